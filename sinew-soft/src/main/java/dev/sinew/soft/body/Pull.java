package dev.sinew.soft.body;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.contact.Encounter;
import dev.sinew.soft.internal.contact.Glides;
import dev.sinew.soft.internal.contact.SelfEncounter;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.RigidPush;
import java.util.ArrayList;
import java.util.List;

/** What a {@link Grab} does to its particles in each substep, and what its hand feels. */
final class Pull {
    /** In masses of the piece: the most inertia of a patch that is made up for. With more, a push would shake the piece. */
    private static final double MOST_INERTIA = 8;

    /** About how much farther a push moves a patch at a corner than it would the piece's centre. */
    private static final double LEVERAGE = 4;

    /** A pull that covers less than this share of the way to the hand is as good as a constant force. */
    private static final double FAR_BEHIND = 0.01;

    /** Where the hand is at the end of the substep, and how it is turned. */
    final Vec hand = new Vec();

    final Quat turn = new Quat();

    /** On the hand: sums during a step, and then its means. */
    final Vec force = new Vec();

    final Vec torque = new Vec();

    /** Newtons. */
    double limit = Double.POSITIVE_INFINITY;

    private final Tissue tissue;
    private final RigidPush push;

    /** The particles that pull during the step under way, and where each belongs from the unturned hand. */
    private final IntList held = new IntList();

    private final List<Vec> offsets = new ArrayList<>();

    /** Each one's motion in the substep before. */
    private final List<Vec> motions = new ArrayList<>();

    /** The newtons that each one's extra inertia and damping have taken in this substep. */
    private final List<Vec> spending = new ArrayList<>();

    private final Vec gap = new Vec();
    private final Vec total = new Vec();
    private final Vec totalSpent = new Vec();
    private final Vec twist = new Vec();
    private final Vec arm = new Vec();

    /** The share of the way to the hand that this substep's pull covered. */
    private double closed;

    private boolean atLimit;

    Pull(Tissue tissue) {
        this.tissue = tissue;
        push = new RigidPush(tissue.particles);
    }

    /** Begins a step, with no particles yet. */
    void clear() {
        force.set(0, 0, 0);
        torque.set(0, 0, 0);
        held.clear();
        offsets.clear();
        push.clear();
    }

    void hold(int particle, Vec offset) {
        if (held.size() == motions.size()) {
            motions.add(new Vec());
            spending.add(new Vec());
        }
        readMotion(particle, motions.get(held.size()));
        held.add(particle);
        offsets.add(offset);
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

    /** Pulls the particles to the hand, or as far as the limit allows. */
    void pull() {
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
            count += tissue.grabs.get(i).reaches(particle) ? 1 : 0;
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
            glides.addForce(held.get(0), total);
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

    /** From a held particle to where the hand wants it. Leaves in the arm where it is from the hand. */
    private Vec gap(int i) {
        return turn.rotate(gap.set(offsets.get(i))).sub(findArm(i));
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
}
