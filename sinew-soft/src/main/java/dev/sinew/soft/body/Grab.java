package dev.sinew.soft.body;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.cut.MaterialPoint;
import dev.sinew.soft.internal.solver.Tets;
import java.util.Arrays;
import java.util.BitSet;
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

    final Pull pull;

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

    private final Vec from;
    private final Vec to;
    private final Quat turnFrom = new Quat();
    private final Quat turnTo = new Quat();
    private final Quat turned = new Quat();
    private boolean released;

    Grab(Tissue tissue, Pick pick, float radius) {
        this.tissue = tissue;
        pull = new Pull(tissue);
        anchor = pick.track(tissue);
        from = Vec.of(Arguments.finite(pick.point(), "point"));
        to = new Vec().set(from);
        spread(corner -> (corner >> 2 == anchor.tet() && (corner & 3) != pick.faceSlot())
                || (corner >> 2 == anchor.tet() && anchor.weight(corner & 3) > OFF_FACE)
                || offset(corner, new Vec()).length() <= radius);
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
        pull = new Pull(tissue);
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
        Stream.concat(Arrays.stream(grab.offsets), Stream.of(grab.from, grab.to, grab.pull.force, grab.pull.torque))
                .forEachOrdered(archive::vec);
        archive.quat(grab.turnFrom);
        archive.quat(grab.turnTo);
        grab.pull.limit = archive.number(grab.pull.limit);
        archive.require(grab.pull.limit >= 0, "a grab's limit is out of range");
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
        pull.limit = Arguments.notNegative(newtons, "newtons");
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
        return dest.set(pull.force.x, pull.force.y, pull.force.z);
    }

    /** Stores the mean torque in newton metres, about the grabbed point, that the body put on the hand. */
    public Vector3f torque(Vector3f dest) {
        return dest.set(pull.torque.x, pull.torque.y, pull.torque.z);
    }

    /** Lets go. */
    public void release() {
        released = true;
        anchor.release();
        pull.force.set(0, 0, 0);
        pull.torque.set(0, 0, 0);
    }

    /** False once released, or once the material that was hit has been removed. */
    public boolean isHolding() {
        return !released && anchor.tet() >= 0;
    }

    /** A particle of the piece that is held. */
    int particle() {
        return tissue.tets.particleAt(4 * anchor.tet());
    }

    /** Whether a particle is joined to the picked point through the patch. */
    boolean reaches(int particle) {
        return seen.get(particle);
    }

    /** Begins a step. Particles that are pinned or have been cut away are left alone. */
    void begin() {
        if (revision != tissue.tets.revision()) {
            spread(inPatch);
        }
        pull.clear();
        for (int i = 0; i < corners.size(); i++) {
            int particle = tissue.tets.particleAt(corners.get(i));
            if (tissue.particles.isMobile(particle)) {
                pull.hold(particle, offsets[placeInPatch(corners.get(i))]);
            }
        }
    }

    /** Pulls the patch to where the hand is, a share of the way through the step. */
    void pull(double progress) {
        pull.hand.set(from).scale(1 - progress).add(progress, to);
        pull.turn.set(turnFrom).mul(turned.set(turnFrom).invert().mul(turnTo).fade(progress));
        pull.pull();
    }

    void end(int substeps) {
        from.set(to);
        turnFrom.set(turnTo);
        pull.force.scale(1.0 / substeps);
        pull.torque.scale(1.0 / substeps);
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
