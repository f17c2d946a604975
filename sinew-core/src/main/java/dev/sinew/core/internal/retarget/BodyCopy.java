package dev.sinew.core.internal.retarget;

import static dev.sinew.core.skeleton.HumanBone.HEAD;
import static dev.sinew.core.skeleton.HumanBone.HIPS;
import static dev.sinew.core.skeleton.HumanBone.LEFT_FOOT;
import static dev.sinew.core.skeleton.HumanBone.LEFT_TOES;
import static dev.sinew.core.skeleton.HumanBone.LEFT_UPPER_LEG;
import static dev.sinew.core.skeleton.HumanBone.RIGHT_UPPER_LEG;
import static dev.sinew.core.support.Spatial.about;
import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.cross;
import static dev.sinew.core.support.Spatial.degrees;
import static dev.sinew.core.support.Spatial.inverse;
import static dev.sinew.core.support.Spatial.mix;
import static dev.sinew.core.support.Spatial.product;
import static dev.sinew.core.support.Spatial.ramp;
import static dev.sinew.core.support.Spatial.swing;
import static dev.sinew.core.support.Spatial.turn;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.internal.humanoid.BodySide;
import dev.sinew.core.internal.humanoid.Physique;
import dev.sinew.core.internal.retarget.JointLinks.Link;
import dev.sinew.core.internal.retarget.JointLinks.Twist;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives one humanoid another's pose. Each joint turns from its T-pose as the lender's does from its own, and the pelvis
 * goes where the lender's is, scaled by the length of the legs. All is in upright space. Immutable.
 */
final class BodyCopy {
    /** The most degrees that the line from hips to head may differ, which leaves a hunched back some of its hunch. */
    private static final double MOST_LEAN = 10;

    /** The most degrees by which the spine is leant to get there. A head that grows from the chest stays before it. */
    private static final double MOST_STRAIGHTENING = 25;

    /** The most degrees that a foot's pitch may differ. */
    private static final double MOST_TILT = 30;

    final Physique from;
    final Physique to;
    final JointLinks links;

    /** Left, then right. */
    final List<Sole> soles;

    /** The borrower's legs over the lender's. */
    final double growth;

    BodyCopy(Physique from, Physique to, JointLinks links) {
        this.from = from;
        this.to = to;
        this.links = links;
        soles = Stream.of(BodySide.values())
                .map(side -> new Sole(to, side, from.bones().has(side.of(LEFT_TOES))))
                .toList();
        growth = to.legLength() / from.legLength();
    }

    /** @param frames the lender's pose, in its model space */
    Puppet pose(Affine[] frames) {
        Puppet puppet = new Puppet(to.figure());
        for (Link link : links.all) {
            if (link.first() < 0) {
                puppet.turns[link.joint()] = puppet.turns[link.carrier()];
            } else {
                Quat motion = motion(frames, link.first());
                puppet.turns[link.joint()] = product(
                        link.share() == 0 ? motion : mix(motion, motion(frames, link.second()), link.share()),
                        to.straightening(link.joint()));
            }
        }
        for (BodySide side : BodySide.values()) {
            point(puppet, frames, side.arm());
            point(puppet, frames, side.leg());
            pitchFoot(puppet, frames, side);
        }
        links.twists.forEach(twist -> twist(puppet, twist));
        int hips = to.bones().get(HIPS);
        Vec pelvis = mix(
                puppet.reach(hips, to.bones().get(LEFT_UPPER_LEG)),
                puppet.reach(hips, to.bones().get(RIGHT_UPPER_LEG)),
                0.5);
        puppet.places[hips] = between(pelvis, pelvis(frames));
        settle(puppet);
        if (from.bones().has(HEAD) && to.bones().has(HEAD) && !links.spine.isEmpty()) {
            lean(puppet, between(lent(frames, HIPS), lent(frames, HEAD)));
        }
        return puppet;
    }

    /** Puts every joint but the hips where its carrier has it. */
    void settle(Puppet puppet) {
        for (Link link : links.all.subList(1, links.all.size())) {
            puppet.places[link.joint()] = puppet.carried(link.joint(), link.carrier());
        }
    }

    /** Where the lender has a bone, at the borrower's scale. */
    Vec lent(Affine[] frames, HumanBone bone) {
        return turned(from.orientation(), frames[from.bones().get(bone)].origin())
                .scale(growth);
    }

    Vec pelvis(Affine[] frames) {
        return mix(lent(frames, LEFT_UPPER_LEG), lent(frames, RIGHT_UPPER_LEG), 0.5);
    }

    /** How a joint of the borrower has turned from the T-pose. */
    Quat motion(Puppet puppet, int joint) {
        return product(puppet.turns[joint], inverse(to.straightening(joint)));
    }

    /** How a joint of the lender has. */
    private Quat motion(Affine[] frames, int joint) {
        return product(
                from.orientation(), turn(from.figure().rest(joint), frames[joint]), inverse(from.straightening(joint)));
    }

    /** Makes a limb's two bones point exactly, for a clip may slide joints as well as turn them. */
    private void point(Puppet puppet, Affine[] frames, List<HumanBone> limb) {
        for (int step = 0; step < 2; step++) {
            List<HumanBone> ends = limb.subList(step, step + 2);
            if (ends.stream()
                    .allMatch(end -> from.bones().has(end) && to.bones().has(end))) {
                int joint = to.bones().get(ends.get(0));
                Vec wanted = between(lent(frames, ends.get(0)), lent(frames, ends.get(1)));
                Vec actual = puppet.reach(joint, to.bones().get(ends.get(1)));
                puppet.turns[joint] = product(swing(actual, wanted), puppet.turns[joint]);
            }
        }
    }

    /**
     * Flattens a long foot whose heel is up, so that the heel rises no higher than the lender's. At the same angle it would
     * push the knee far from the lender's.
     */
    private void pitchFoot(Puppet puppet, Affine[] frames, BodySide side) {
        if (!from.bones().has(side.of(LEFT_TOES)) || !to.bones().has(side.of(LEFT_TOES))) {
            return;
        }
        int foot = to.bones().get(side, LEFT_FOOT);
        Vec lent = between(lent(frames, side.of(LEFT_FOOT)), lent(frames, side.of(LEFT_TOES)));
        Vec own = puppet.reach(foot, to.bones().get(side, LEFT_TOES));
        double heel = -lent.y - growth * from.instep(side);
        double excess = -own.y - to.instep(side) - heel;
        Vec level = new Vec(own.x, 0, own.z);
        double ahead = level.dot(turned(motion(puppet, foot), new Vec(0, 1, 1)).normalise());
        if (heel > 0 && ahead > 0 && excess > 0) {
            double tilt = excess / Math.max(level.length(), 0.5 * own.length()) * (180 / Math.PI);
            double share = ramp(ahead, 0, 0.3 * own.length()) * ramp(heel, 0, 0.01 * to.legLength());
            Vec axis = cross(level, new Vec(0, 1, 0)).normalise();
            puppet.turns[foot] = product(about(axis, share * Math.min(MOST_TILT, tilt)), puppet.turns[foot]);
        }
    }

    private void twist(Puppet puppet, Twist twist) {
        Quat forearm = motion(puppet, twist.forearm());
        Quat wrist = product(inverse(forearm), motion(puppet, twist.hand()));
        Quat roll = new Quat().set(wrist.x, 0, 0, wrist.w).normalise().fade(twist.share());
        puppet.turns[twist.joint()] = product(forearm, roll, to.straightening(twist.forearm()));
    }

    /** Leans the spine where other proportions have put the head too far from the lender's line. */
    private void lean(Puppet puppet, Vec wanted) {
        double spare = MOST_STRAIGHTENING;
        for (int pass = 0; pass < 4; pass++) {
            Vec actual = between(
                    puppet.places[to.bones().get(HIPS)],
                    puppet.places[to.bones().get(HEAD)]);
            double off = degrees(actual, wanted);
            if (off <= MOST_LEAN) {
                return;
            }
            double step = Math.min(spare, off - MOST_LEAN);
            spare -= step;
            Quat lean = about(cross(actual, wanted).normalise(), step);
            links.spine.forEach(joint -> puppet.turns[joint] = product(lean, puppet.turns[joint]));
            settle(puppet);
        }
    }
}
