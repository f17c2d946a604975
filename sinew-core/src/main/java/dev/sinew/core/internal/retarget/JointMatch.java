package dev.sinew.core.internal.retarget;

import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.degrees;
import static dev.sinew.core.support.Spatial.distance;
import static dev.sinew.core.support.Spatial.scaled;
import static dev.sinew.core.support.Spatial.turn;

import dev.sinew.core.internal.JointNames;
import dev.sinew.core.internal.humanoid.Figure;
import dev.sinew.core.support.Vec;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The joints of two skeletons that have the same name and hang from the same ancestors. Immutable. */
final class JointMatch {
    /** How far two exports of one rig may differ in a bone, as a share of the longest. */
    private static final double ROUNDING = 0.005;

    final Figure from;
    final Figure to;

    /** By joint of {@code from}, its match or -1. */
    private final int[] matches;

    /** By joint of {@code from}, its nearest matched ancestor or -1. */
    private final int[] leaders;

    /** The matched joints of {@code from} whose offset is a bone. That of the hips and above is part of a pose. */
    private final int[] bones;

    private final boolean sameTree;

    JointMatch(Figure from, Figure to) {
        this.from = from;
        this.to = to;
        matches = JointNames.match(from.names(), to.names());
        BitSet targets = new BitSet();
        Arrays.stream(matches).filter(joint -> joint >= 0).forEach(targets::set);
        int[] above = LocalKeys.leaders(to, targets);
        int[] named = LocalKeys.leaders(from, matched());
        int[] strays = matched().stream()
                .filter(joint -> above[matches[joint]] != (named[joint] < 0 ? -1 : matches[named[joint]]))
                .toArray();
        sameTree = Arrays.stream(strays).allMatch(joint -> from.children(joint).isEmpty());
        Arrays.stream(strays).forEach(joint -> matches[joint] = -1);
        leaders = LocalKeys.leaders(from, matched());
        int[] carried = new int[from.count()];
        for (int joint = carried.length - 1; joint >= 0; joint--) {
            if (matches[joint] >= 0 && leaders[joint] >= 0) {
                carried[leaders[joint]] += carried[joint] + 1;
            }
        }
        int count = matched().cardinality();
        bones = matched().stream()
                .filter(joint -> leaders[joint] >= 0 && 2 * (carried[joint] + 1) <= count)
                .filter(joint -> from.isFlesh(joint) && to.isFlesh(matches[joint]))
                .toArray();
    }

    /** A joint's match, or -1. */
    int of(int joint) {
        return joint < 0 ? -1 : matches[joint];
    }

    int leader(int joint) {
        return leaders[joint];
    }

    BitSet matched() {
        BitSet matched = new BitSet();
        IntStream.range(0, matches.length).filter(joint -> matches[joint] >= 0).forEach(matched::set);
        return matched;
    }

    List<Integer> bones() {
        return Arrays.stream(bones).boxed().toList();
    }

    /** A bone of {@code from} at rest, in model space. */
    Vec bone(int joint) {
        return between(from.place(leaders[joint]), from.place(joint));
    }

    /** The same bone of {@code to}. */
    Vec twin(int joint) {
        return between(to.place(matches[leaders[joint]]), to.place(matches[joint]));
    }

    /** The size of {@code to} over that of {@code from}. */
    double growth() {
        double before = 0;
        double after = 0;
        for (int joint : bones) {
            before += bone(joint).length();
            after += twin(joint).length();
        }
        return before > 0 && after > 0 ? after / before : 1;
    }

    /** The matches as a share of the body's joints, in whichever skeleton has fewer. */
    double coverage() {
        long found = matched().stream()
                .filter(joint -> from.isFlesh(joint) && to.isFlesh(matches[joint]))
                .count();
        return (double) found / Math.max(1, Math.min(flesh(from), flesh(to)));
    }

    /**
     * Whether the two are one rig, perhaps in other units or resting in another pose: each bone is the same in its joint's
     * own axes. Bones that lie along an axis would hide a roll about it, so where the rest poses agree the axes must too.
     */
    boolean isSameRig() {
        double growth = growth();
        double allowed = ROUNDING
                * Arrays.stream(bones).mapToDouble(j -> twin(j).length()).max().orElse(0);
        boolean samePose = true;
        boolean sameAxes = true;
        for (int joint : bones) {
            int leader = leaders[joint];
            if (from.parent(joint) != leader
                    || to.parent(matches[joint]) != matches[leader]
                    || distance(offset(from, joint).scale(growth), offset(to, matches[joint])) > allowed) {
                return false;
            }
            samePose &= distance(scaled(bone(joint), growth), twin(joint)) <= allowed;
            sameAxes &= degrees(turn(from.rest(leader), to.rest(matches[leader]))) < 1;
        }
        return sameTree && (sameAxes || !samePose);
    }

    /** A joint's offset along its parent's axes, in the model's units. */
    static Vec offset(Figure figure, int joint) {
        return Vec.of(figure.joint(joint).rest().translation())
                .scale(figure.rest(figure.parent(joint)).scale());
    }

    private static long flesh(Figure figure) {
        return IntStream.range(0, figure.count()).filter(figure::isFlesh).count();
    }
}
