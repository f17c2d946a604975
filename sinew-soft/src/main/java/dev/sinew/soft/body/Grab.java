package dev.sinew.soft.body;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.contact.Encounter;
import dev.sinew.soft.internal.contact.Glides;
import dev.sinew.soft.internal.contact.SelfEncounter;
import dev.sinew.soft.internal.cut.MaterialPoint;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.RigidPush;
import dev.sinew.soft.internal.solver.Tets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A hold on a patch of a body, from {@link SoftBody#grab}. If the patch is cut, the hold stays with
 * the piece that was picked. Use it on the body's thread.
 */
public final class Grab {
    /** A picked point with more weight than this on the fourth corner is on a wall within its tet. */
    private static final double OFF_FACE = 1e-3;

    /** In masses of the piece: the most inertia of a patch that is made up for. With more, a push would shake the piece. */
    private static final double MOST_INERTIA = 8;

    /** About how much farther a push moves a patch at a corner than it would the piece's centre. */
    private static final double LEVERAGE = 4;

    /** A pull that covers less than this share of the way to the hand is as good as a constant force. */
    private static final double FAR_BEHIND = 0.01;

    private final Tissue tissue;
    private final MaterialPoint anchor;

    /** The particles of the mesh that were in reach, ascending, and where each was from the grabbed point. */
    private final int[] patch;

    private final Vec[] offsets;

    /** A corner for each particle that is joined to the anchor through the patch, as of a revision of the tets. */
    private final IntList corners = new IntList();

    private final BitSet seen = new BitSet();
    private final IntPredicate inPatch = this::isInPatch;
    private int revision;

    /** The particles that pull during the step under way, and the place of each in the patch. */
    private final IntList held = new IntList();

    private final IntList places = new IntList();

    /** Each one's motion in the substep before. */
    private final List<Vec> motions = new ArrayList<>();

    /** The newtons that each one's extra inertia and damping have taken in this substep. */
    private final List<Vec> spending = new ArrayList<>();

    private final RigidPush push;
    private final Vec from;
    private final Vec to;
    private final Quat turnFrom = new Quat();
    private final Quat turnTo = new Quat();
    private final Quat turn = new Quat();
    private final Quat turned = new Quat();
    private final Vec hand = new Vec();
    private final Vec gap = new Vec();
    private final Vec total = new Vec();
    private final Vec totalSpent = new Vec();
    private final Vec twist = new Vec();
    private final Vec arm = new Vec();
    private final Vec force = new Vec();
    private final Vec torque = new Vec();
    private double limit = Double.POSITIVE_INFINITY;

    /** The share of the way to the hand that this substep's pull covered. */
    private double closed;

    private boolean atLimit;
    private boolean released;

    Grab(Tissue tissue, Pick pick, float radius) {
        this.tissue = tissue;
        push = new RigidPush(tissue.particles);
        anchor = pick.track(tissue);
        from = Vec.of(Arguments.finite(pick.point(), "point"));
        to = new Vec().set(from);
        spread(corner -> (corner >> 2 == anchor.tet() && (corner & 3) != pick.faceSlot())
                || (corner >> 2 == anchor.tet() && anchor.weight(corner & 3) > OFF_FACE)
                || offset(corner, arm).length() <= radius);
        patch = Arrays.stream(corners.toArray())
                .map(this::meshParticle)
                .sorted()
                .distinct()
                .toArray();
        offsets = new Vec[patch.length];
        for (int i = corners.size() - 1; i >= 0; i--) {
            offsets[placeInPatch(corners.get(i))] = offset(corners.get(i), new Vec());
        }
        spread(inPatch);
    }

    private Grab(Tissue tissue, MaterialPoint anchor, int[] patch) {
        this.tissue = tissue;
        push = new RigidPush(tissue.particles);
        this.anchor = anchor;
        this.patch = patch;
        offsets = new Vec[patch.length];
        Arrays.setAll(offsets, i -> new Vec());
        from = new Vec();
        to = new Vec();
        spread(inPatch);
    }

    /** Writes a grab that is holding, or is given null and reads one. */
    static Grab transfer(Archive archive, Tissue tissue, @Nullable Grab written) {
        MaterialPoint anchor = tissue.topology.transfer(archive, written == null ? null : written.anchor);
        int[] patch = written == null ? new int[0] : written.patch;
        patch = archive.ints(patch, archive.count(patch.length), 0, tissue.mesh.particleCount());
        Grab grab = written == null ? new Grab(tissue, anchor, patch) : written;
        Stream.concat(Arrays.stream(grab.offsets), Stream.of(grab.from, grab.to, grab.force, grab.torque))
                .forEachOrdered(archive::vec);
        archive.quat(grab.turnFrom);
        archive.quat(grab.turnTo);
        grab.limit = archive.number(grab.limit);
        archive.require(grab.limit >= 0, "a grab's limit is out of range");
        return grab;
    }

    /** Sends the grabbed point somewhere, steadily over the next step. Metres. */
    public void moveTo(Vector3fc point) {
        Arguments.finite(point, "point");
        to.set(point.x(), point.y(), point.z());
    }

    /**
     * Sends the grabbed point somewhere and turns the patch about it, steadily over the next step.
     *
     * @param rotation from how the patch lay when it was grabbed
     */
    public void moveTo(Vector3fc point, Quaternionfc rotation) {
        Arguments.rotation(rotation, turnTo);
        moveTo(point);
    }

    /** Makes the hold lag rather than pull harder than this. At first there is no limit. */
    public Grab limitForce(float newtons) {
        limit = Arguments.notNegative(newtons, "newtons");
        return this;
    }

    /** Stores where the grabbed material is, which may lag behind the hand. Once let go, it is the hand's last place. */
    public Vector3f position(Vector3f dest) {
        if (!isHolding()) {
            return dest.set(to.x, to.y, to.z);
        }
        for (int axis = 0; axis < 3; axis++) {
            double sum = 0;
            for (int k = 0; k < 4; k++) {
                sum += anchor.weight(k) * tissue.particles.position(tissue.tets.particleAt(4 * anchor.tet() + k), axis);
            }
            dest.setComponent(axis, (float) sum);
        }
        return dest;
    }

    /** Stores the mean force in newtons that the body put on the hand during the last step. */
    public Vector3f force(Vector3f dest) {
        return dest.set(force.x, force.y, force.z);
    }

    /** Stores the mean torque in newton metres, about the grabbed point, that the body put on the hand. */
    public Vector3f torque(Vector3f dest) {
        return dest.set(torque.x, torque.y, torque.z);
    }

    /** Lets go. */
    public void release() {
        released = true;
        anchor.release();
        force.set(0, 0, 0);
        torque.set(0, 0, 0);
    }

    /** False once released, or once the material that was hit has been removed. */
    public boolean isHolding() {
        return !released && anchor.tet() >= 0;
    }

    /** Whether the body is one piece that no other grab holds, and that touches no collider and no other body. */
    boolean isAlone(List<Encounter> encounters) {
        boolean alone = tissue.pieces.count() == 1 && tissue.grabs.size() == 1;
        for (int i = 0; i < encounters.size() && alone && atLimit; i++) {
            Encounter encounter = encounters.get(i);
            alone = encounter instanceof SelfEncounter
                    || !encounter.involves(tissue.contactSurface)
                    || !encounter.isTouching();
        }
        return alone;
    }

    /** A particle of the piece that is held. */
    int particle() {
        return tissue.tets.particleAt(4 * anchor.tet());
    }

    /** Begins a step. Particles that are pinned or have been cut away are left alone. */
    void begin() {
        force.set(0, 0, 0);
        torque.set(0, 0, 0);
        if (revision != tissue.tets.revision()) {
            spread(inPatch);
        }
        places.clear();
        held.clear();
        for (int i = 0; i < corners.size(); i++) {
            int particle = tissue.tets.particleAt(corners.get(i));
            if (tissue.particles.isMobile(particle)) {
                places.add(placeInPatch(corners.get(i)));
                if (held.size() == motions.size()) {
                    motions.add(new Vec());
                    spending.add(new Vec());
                }
                held.add(particle);
            }
        }
        noteMotions();
        push.clear();
    }

    /** Pulls the patch to where the hand is, a share of the way through the step. */
    void pull(double progress) {
        hand.set(from).scale(1 - progress).add(progress, to);
        turn.set(turnFrom).mul(turned.set(turnFrom).invert().mul(turnTo).fade(progress));
        Particles particles = tissue.particles;
        total.set(0, 0, 0);
        twist.set(0, 0, 0);
        for (int i = 0; i < held.size(); i++) {
            double stiffness = 1.0 / particles.mobility(held.get(i));
            total.add(stiffness, gap(i));
            twist.add(stiffness, arm.cross(gap));
        }
        double needed = total.length();
        double share = needed > limit ? limit / needed : 1;
        for (int i = 0; i < held.size(); i++) {
            int particle = held.get(i);
            gap(i).scale(share).add(1, readMotion(particle, arm));
            particles.setMotion(particle, 0, gap.x);
            particles.setMotion(particle, 1, gap.y);
            particles.setMotion(particle, 2, gap.z);
        }
        total.scale(share);
        force.sub(total);
        torque.add(-share, twist);
        closed = share;
    }

    /** Finds what the held particles' extra inertia and damping have taken, once all else has acted on them in a substep. */
    void measureSpending() {
        totalSpent.set(0, 0, 0);
        for (int i = 0; i < held.size(); i++) {
            int particle = held.get(i);
            Vec spent = readMotion(particle, spending.get(i)).sub(motions.get(i));
            int piece = tissue.pieces.of(particle);
            tissue.solver.spentOnExtraInertia(particle, piece, spent);
            spent.add(1, tissue.solver.spentOnDamping(particle, piece, gap.set(motions.get(i))));
            totalSpent.add(1, spent.scale(1.0 / holders(particle)));
        }
        atLimit = closed < 1 || gap.set(total).sub(totalSpent).length() > limit;
        if (!atLimit) {
            markHeld();
        }
    }

    /** The number of grabs that hold a particle, and so share what is spent on it. */
    private int holders(int particle) {
        int count = 0;
        for (int i = 0; i < tissue.grabs.size(); i++) {
            count += tissue.grabs.get(i).seen.get(particle) ? 1 : 0;
        }
        return count;
    }

    /**
     * No real mass has gained that, so it is kept out of what the hand feels. At its limit the hand feels the whole pull,
     * and a free piece gets the rest of it as a rigid push. Pulling the patch harder instead would take away the inertia
     * that keeps it from shaking, and so would pushing a piece that something else holds.
     *
     * @param alone whether nothing but the piece itself can have pushed its particles
     */
    void refund(boolean alone) {
        double relief = 1;
        if (atLimit && held.size() > 0) {
            push.choose(tissue.pieces.of(held.get(0)), tissue.pieceOf);
            relief = push.isHeld(!alone) ? 0 : 1 - pushPiece();
        }
        if (gap.set(total).add(-relief, totalSpent).length() <= limit) {
            for (int i = 0; i < held.size(); i++) {
                force.add(relief, spending.get(i));
                torque.add(relief, findArm(i).cross(spending.get(i)));
            }
        }
    }

    /** Gives the piece what was spent, or as much as does not carry the patch past the hand. Returns the share given. */
    private double pushPiece() {
        double square = tissue.substep() * tissue.substep();
        double ratio = 0;
        for (int i = 0; i < held.size(); i++) {
            ratio += square / tissue.particles.mobility(held.get(i)) / push.mass();
        }
        double given = Math.min(1, MOST_INERTIA / ratio);
        if (given * LEVERAGE * ratio * closed > 1 - closed) {
            given = (1 - closed) / (LEVERAGE * ratio * closed);
        }
        for (int i = 0; i < held.size(); i++) {
            push.add(held.get(i), gap.set(spending.get(i)).scale(given));
        }
        push.apply(tissue.substep());
        return given;
    }

    void endSubstep() {
        markHeld();
        noteMotions();
    }

    /** Far behind the hand, the pull does not depend on how the patch moves, and so leaves the piece free to slide. */
    private boolean isKnownForce() {
        return closed < FAR_BEHIND;
    }

    boolean isLimited() {
        return limit < Double.POSITIVE_INFINITY;
    }

    /** Adds this substep's pull to the forces under which the piece slides. */
    void describe(Glides glides) {
        if (isKnownForce()) {
            glides.addForce(particle(), total);
        }
    }

    /** This is put off at the limit, so that until then the marks show what else holds the piece. */
    private void markHeld() {
        for (int i = 0; i < held.size(); i++) {
            if (isKnownForce()) {
                tissue.particles.pushByCollider(held.get(i), 0, 0, 0);
            } else {
                tissue.particles.push(held.get(i), 0, 0, 0);
            }
        }
    }

    /** Notes the held particles' motions, from which the next substep's gains are measured. */
    private void noteMotions() {
        for (int i = 0; i < held.size(); i++) {
            readMotion(held.get(i), motions.get(i));
        }
    }

    private Vec readMotion(int particle, Vec dest) {
        Particles particles = tissue.particles;
        return dest.set(particles.motion(particle, 0), particles.motion(particle, 1), particles.motion(particle, 2));
    }

    void end(int substeps) {
        from.set(to);
        turnFrom.set(turnTo);
        force.scale(1.0 / substeps);
        torque.scale(1.0 / substeps);
    }

    /** From a held particle to where the hand wants it. Leaves in the arm where it is from the hand. */
    private Vec gap(int i) {
        return turn.rotate(gap.set(offsets[places.get(i)])).sub(findArm(i));
    }

    private Vec findArm(int i) {
        Particles particles = tissue.particles;
        int particle = held.get(i);
        return arm.set(
                        particles.predicted(particle, 0),
                        particles.predicted(particle, 1),
                        particles.predicted(particle, 2))
                .sub(hand);
    }

    private Vec offset(int corner, Vec dest) {
        return tissue.position(tissue.tets.particleAt(corner), dest).sub(from);
    }

    private int meshParticle(int corner) {
        return tissue.mesh.corner(tissue.tets.origin(corner >> 2), corner & 3);
    }

    private boolean isInPatch(int corner) {
        return placeInPatch(corner) >= 0;
    }

    private int placeInPatch(int corner) {
        return Arrays.binarySearch(patch, meshParticle(corner));
    }

    /** Spreads from the anchor through the tissue, so that the hold does not reach across a gap or a cut. */
    private void spread(IntPredicate inReach) {
        Tets tets = tissue.tets;
        revision = tets.revision();
        corners.clear();
        seen.clear();
        if (anchor.tet() >= 0) {
            take(anchor.tet(), inReach);
        }
        for (int i = 0; i < corners.size(); i++) {
            int particle = tets.particleAt(corners.get(i));
            for (int corner = tets.firstCorner(particle); corner != Tets.NONE; corner = tets.nextCorner(corner)) {
                take(corner >> 2, inReach);
            }
        }
    }

    private void take(int tet, IntPredicate inReach) {
        for (int corner = 4 * tet; corner < 4 * tet + 4; corner++) {
            int particle = tissue.tets.particleAt(corner);
            if (!seen.get(particle) && inReach.test(corner)) {
                seen.set(particle);
                corners.add(corner);
            }
        }
    }
}
