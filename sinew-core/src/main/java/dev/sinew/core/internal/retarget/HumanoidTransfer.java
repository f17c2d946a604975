package dev.sinew.core.internal.retarget;

import static dev.sinew.core.skeleton.HumanBone.LEFT_FOOT;
import static dev.sinew.core.skeleton.HumanBone.LEFT_LOWER_LEG;
import static dev.sinew.core.skeleton.HumanBone.LEFT_TOES;
import static dev.sinew.core.skeleton.HumanBone.LEFT_UPPER_LEG;
import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.distance;
import static dev.sinew.core.support.Spatial.plus;
import static dev.sinew.core.support.Spatial.product;
import static dev.sinew.core.support.Spatial.ramp;
import static dev.sinew.core.support.Spatial.scaled;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.internal.humanoid.BodySide;
import dev.sinew.core.internal.humanoid.Physique;
import dev.sinew.core.internal.retarget.FootTrack.Foot;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.GroundSpeed;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Carries one clip between two humanoids: it copies each pose, and then puts the feet where they belong. */
final class HumanoidTransfer {
    private static final List<BodySide> SIDES = List.of(BodySide.values());

    /** Each pass moves the hips by what the legs could not reach in the one before. */
    private static final int PASSES = 6;

    private final BodyCopy copy;
    private final Physique from;
    private final Physique to;
    private final ClipCurves curves;
    private final float[] times;
    private final double leg;

    /** Left, then right. */
    private final List<FootTrack> feet;

    private HumanoidTransfer(BodyCopy copy, ClipCurves curves) {
        this.copy = copy;
        this.curves = curves;
        from = copy.from;
        to = copy.to;
        times = KeyTimes.of(curves, Math.max(from.figure().count(), to.figure().count()));
        leg = to.legLength();
        feet = SIDES.stream().map(side -> new FootTrack(times, leg)).toList();
    }

    static List<Channel> channels(BodyCopy copy, ClipCurves curves) {
        return new HumanoidTransfer(copy, curves).channels();
    }

    /** Poses every key twice, since keeping the poses of a long capture would take far more memory than its curves. */
    private List<Channel> channels() {
        for (int key = 0; key < times.length; key++) {
            trackFeet(key);
        }
        double floor = floor();
        Vec shift = between(origin(floor), to.stand());
        Vec ground = ground();
        boolean loops = loops();
        List<Vec[]> corrections =
                feet.stream().map(foot -> foot.corrections(ground, loops)).toList();
        LocalKeys keys = new LocalKeys(to.figure(), times, copy.links.driven, copy.links.moved, to.orientation());
        for (int key = 0; key < times.length; key++) {
            Puppet puppet = copy.pose(frames(key));
            Vec nudge = plant(
                    puppet,
                    key,
                    floor,
                    List.of(corrections.get(0)[key], corrections.get(1)[key]));
            puppet.places[to.bones().get(HumanBone.HIPS)].add(1, shift).add(1, nudge);
            copy.settle(puppet);
            for (int side = 0; side < 2 && to.isGrounded(); side++) {
                // Where the lender's foot goes through the floor, as a swimmer's does, so may this one.
                copy.soles
                        .get(side)
                        .keepAbove(Math.min(0, feet.get(side).lent[key].level() - floor), puppet);
            }
            copy.settle(puppet);
            keys.put(key, puppet);
        }
        return keys.channels();
    }

    private Affine[] frames(int key) {
        return from.figure().pose(curves, times[key]);
    }

    private void trackFeet(int key) {
        Affine[] frames = frames(key);
        Puppet puppet = copy.pose(frames);
        for (BodySide side : SIDES) {
            Vec lent = copy.lent(frames, side.of(LEFT_FOOT));
            Vec own = puppet.places[to.bones().get(side, LEFT_FOOT)];
            Vec lentToes = lent;
            Vec ownToes = own;
            if (from.bones().has(side.of(LEFT_TOES))) {
                lentToes = copy.lent(frames, side.of(LEFT_TOES));
                lentToes.y += copy.growth * from.instep(side);
                ownToes = plus(own, 1, between(lent, lentToes));
                if (to.bones().has(side.of(LEFT_TOES))) {
                    ownToes = plus(puppet.places[to.bones().get(side, LEFT_TOES)], to.instep(side), new Vec(0, 1, 0));
                }
            }
            feet.get(SIDES.indexOf(side)).lent[key] = new Foot(lent, lentToes);
            feet.get(SIDES.indexOf(side)).own[key] = new Foot(own, ownToes);
        }
    }

    /** The height of the lender's ankle when it stands. Where its file does not show that, the clip's low points do. */
    private double floor() {
        if (from.isFloorKnown()) {
            return copy.growth * from.stand().y;
        }
        double[] levels = IntStream.range(0, times.length)
                .mapToDouble(key -> Math.min(
                        feet.get(0).lent[key].level(), feet.get(1).lent[key].level()))
                .sorted()
                .toArray();
        return levels[levels.length / 8];
    }

    /** The lender's spot that becomes the borrower's. A capture that begins and ends elsewhere in the room starts on it. */
    private Vec origin(double floor) {
        Vec home = scaled(from.stand(), copy.growth);
        Vec start = copy.pelvis(frames(0));
        Vec end = copy.pelvis(frames(times.length - 1));
        home.y = floor;
        start.y = floor;
        end.y = floor;
        return distance(start, home) > leg && distance(end, home) > leg ? start : home;
    }

    private Vec ground() {
        List<Vec[]> paths = new ArrayList<>();
        for (FootTrack foot : feet) {
            paths.add(Arrays.stream(foot.lent).map(Foot::ankle).toArray(Vec[]::new));
            paths.add(Arrays.stream(foot.lent).map(Foot::toes).toArray(Vec[]::new));
        }
        return GroundSpeed.of(times, paths, 0.03 * leg);
    }

    /** Whether the feet end, relative to the pelvis, where they start. */
    private boolean loops() {
        int last = times.length - 1;
        Vec travel = between(copy.pelvis(frames(0)), copy.pelvis(frames(last)));
        return feet.stream()
                .allMatch(foot ->
                        distance(plus(foot.lent[0].ankle(), 1, travel), foot.lent[last].ankle()) < 0.05 * leg);
    }

    /** Bends the legs to where the feet belong, and returns how far the hips must move for them to get there. */
    private Vec plant(Puppet puppet, int key, double floor, List<Vec> corrections) {
        double[] nearness = new double[2];
        double[] lack = new double[2];
        for (int side = 0; side < 2; side++) {
            FootTrack foot = feet.get(side);
            nearness[side] = ramp(foot.lent[key].level() - floor, 0.3 * leg, 0.03 * leg);
            lack[side] = foot.lent[key].level() - foot.own[key].level();
        }
        double shares = Math.max(1, nearness[0] + nearness[1]);
        Vec nudge = new Vec(0, (nearness[0] * lack[0] + nearness[1] * lack[1]) / shares, 0);
        LegReach[] reaches = new LegReach[2];
        for (int pass = 0; pass < PASSES; pass++) {
            Vec unmet = new Vec();
            for (int side = 0; side < 2; side++) {
                Vec step = plus(corrections.get(side), nearness[side], between(nudge, new Vec(0, lack[side], 0)));
                int thigh = to.bones().get(SIDES.get(side), LEFT_UPPER_LEG);
                Vec knee = puppet.places[to.bones().get(SIDES.get(side), LEFT_LOWER_LEG)];
                Vec ankle = feet.get(side).own[key].ankle();
                Vec goal = between(puppet.places[thigh], ankle).add(1, step);
                reaches[side] = LegReach.of(
                        between(puppet.places[thigh], knee),
                        between(knee, ankle),
                        turned(copy.motion(puppet, thigh), new Vec(1, 0, 0)),
                        goal);
                unmet.add(nearness[side], between(reaches[side].ankle(), goal));
            }
            nudge.add(1 / shares, unmet);
        }
        for (BodySide side : SIDES) {
            int thigh = to.bones().get(side, LEFT_UPPER_LEG);
            int shin = to.bones().get(side, LEFT_LOWER_LEG);
            puppet.turns[thigh] = product(reaches[SIDES.indexOf(side)].thigh(), puppet.turns[thigh]);
            puppet.turns[shin] = product(reaches[SIDES.indexOf(side)].shin(), puppet.turns[shin]);
        }
        return nudge;
    }
}
