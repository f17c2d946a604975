package dev.sinew.core.internal.humanoid;

import static dev.sinew.core.skeleton.HumanBone.HEAD;
import static dev.sinew.core.skeleton.HumanBone.HIPS;
import static dev.sinew.core.skeleton.HumanBone.LEFT_FOOT;
import static dev.sinew.core.skeleton.HumanBone.LEFT_HAND;
import static dev.sinew.core.skeleton.HumanBone.LEFT_LOWER_ARM;
import static dev.sinew.core.skeleton.HumanBone.LEFT_LOWER_LEG;
import static dev.sinew.core.skeleton.HumanBone.LEFT_SHOULDER;
import static dev.sinew.core.skeleton.HumanBone.LEFT_UPPER_ARM;
import static dev.sinew.core.skeleton.HumanBone.LEFT_UPPER_LEG;
import static dev.sinew.core.skeleton.HumanBone.RIGHT_UPPER_ARM;
import static dev.sinew.core.skeleton.HumanBone.RIGHT_UPPER_LEG;
import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.distance;
import static dev.sinew.core.support.Spatial.mix;

import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Humanoid.Evidence;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Looks for a humanoid's bones: the limbs by name or else by shape, and the rest by where they hang from those. */
final class BoneSearch {
    private static final String SPINE = "spine|chest|neck|abdomen|torso|waist";

    private final Figure figure;
    private final NameSearch names;
    private final BoneMap bones;
    private Evidence evidence = Evidence.NAMES;

    BoneSearch(Figure figure) {
        this.figure = figure;
        names = new NameSearch(figure);
        bones = names.limbs();
        boolean arms = bones.hasBoth(LEFT_UPPER_ARM, LEFT_LOWER_ARM);
        if (!hasLegs() || !arms) {
            BoneMap shaped = ShapeSearch.limbs(figure, names, bones);
            if (!hasLegs()) {
                adopt(shaped, BodySide::leg);
            }
            if (!arms) {
                adopt(shaped, BodySide::arm);
            }
        }
        if (hasLegs()) {
            findTrunk();
            for (BodySide side : BodySide.values()) {
                findShoulderAndHand(side);
                findFingers(side);
            }
        }
    }

    /** What was found, which may be too little for a humanoid. */
    BoneMap bones() {
        return bones;
    }

    Evidence evidence() {
        return evidence;
    }

    private boolean hasLegs() {
        return bones.hasBoth(LEFT_UPPER_LEG, LEFT_LOWER_LEG, LEFT_FOOT);
    }

    private void adopt(BoneMap shaped, Function<BodySide, List<HumanBone>> limb) {
        if (shaped.has(LEFT_UPPER_LEG)) {
            evidence = Evidence.SHAPE;
            for (BodySide side : BodySide.values()) {
                bones.remove(limb.apply(side));
            }
            for (BodySide side : BodySide.values()) {
                limb.apply(side).forEach(bone -> bones.offer(bone, shaped.get(bone)));
            }
        }
    }

    private void findTrunk() {
        int thighs = figure.fork(bones.get(LEFT_UPPER_LEG), bones.get(RIGHT_UPPER_LEG));
        int arms = figure.fork(bones.get(LEFT_UPPER_ARM), bones.get(RIGHT_UPPER_ARM));
        if (!bones.has(HEAD) && arms >= 0) {
            bones.offer(HEAD, headAbove(arms));
        }
        int top = bones.has(HEAD) ? bones.get(HEAD) : arms >= 0 ? arms : names.central(SPINE, j -> j != thighs);
        int hips = hips(top < 0 ? thighs : figure.fork(thighs, top));
        bones.offer(HIPS, hips);
        if (hips < 0 || top < 0) {
            return;
        }
        List<Integer> trunk = figure.holds(hips, top) ? figure.path(hips, top) : namedTrunk(hips);
        trunk.removeIf(bones::uses);
        int neck = neckIn(trunk, arms);
        bones.offer(HumanBone.NECK, neck < trunk.size() ? trunk.get(neck) : -1);
        if (neck > 0) {
            bones.offer(HumanBone.SPINE, trunk.get(0));
            bones.offer(HumanBone.CHEST, trunk.get(neck / 2));
            bones.offer(HumanBone.UPPER_CHEST, trunk.get(neck - 1));
        }
    }

    /**
     * Where the legs and the spine part, unless a name says otherwise: Biped hangs the legs from its first spine joint,
     * and Rigify may leave them to meet at the root.
     */
    private int hips(int fork) {
        Vec pelvis = mix(place(LEFT_UPPER_LEG), place(RIGHT_UPPER_LEG), 0.5);
        double near = 0.6 * distance(place(LEFT_UPPER_LEG), place(LEFT_FOOT));
        if (fork >= 0 && distance(figure.place(fork), pelvis) < near) {
            int named = names.central("hips?|pelvis", joint -> joint == figure.parent(fork));
            return named >= 0 && names.label(fork).part().endsWith("spine") ? named : fork;
        }
        int named = names.central("hips?|pelvis|spine", joint -> distance(figure.place(joint), pelvis) < near);
        return named >= 0 ? named : fork;
    }

    /** The spine of a skeleton whose hierarchy does not join the hips to the head, from the bottom up. */
    private List<Integer> namedTrunk(int hips) {
        return new ArrayList<>(names.central(SPINE)
                .filter(joint -> figure.weight(joint) > 0 && figure.place(joint).y > figure.place(hips).y)
                .boxed()
                .sorted(Comparator.comparingDouble(joint -> figure.place(joint).y))
                .toList());
    }

    /** Where the neck begins in the trunk: at its name, or above the joint that carries the arms. */
    private int neckIn(List<Integer> trunk, int arms) {
        for (int step = 0; step < trunk.size(); step++) {
            String words = names.label(trunk.get(step)).words();
            if (words.contains("neck") || (!trunk.contains(arms) && words.endsWith("spine 004"))) {
                return step;
            }
        }
        return trunk.contains(arms) ? trunk.indexOf(arms) + 1 : trunk.size();
    }

    /** Of the joints that rise between the arms, the first is the neck. The head moves most of the mesh, or else is next. */
    private int headAbove(int chest) {
        Vec left = place(LEFT_UPPER_ARM);
        Vec right = place(RIGHT_UPPER_ARM);
        List<Integer> line = IntStream.range(0, figure.count())
                .filter(joint -> joint != chest && figure.holds(chest, joint) && figure.isFlesh(joint))
                .filter(joint -> {
                    Vec place = figure.place(joint);
                    return place.y > left.y
                            && Math.abs(distance(place, left) - distance(place, right)) < 0.1 * distance(left, right);
                })
                .boxed()
                .max(Comparator.comparingDouble(joint -> figure.place(joint).y))
                .map(highest -> figure.path(chest, highest))
                .orElse(List.of());
        return line.stream()
                .skip(1)
                .filter(joint -> figure.weight(joint) > 0)
                .max(Comparator.comparingDouble(figure::weight))
                .orElse(line.isEmpty() ? -1 : line.get(Math.min(1, line.size() - 1)));
    }

    private void findShoulderAndHand(BodySide side) {
        int arm = bones.get(side, LEFT_UPPER_ARM);
        if (arm >= 0 && figure.holds(bones.chest(), arm)) {
            List<Integer> collar = figure.path(bones.get(BodySide.opposite(side.of(LEFT_UPPER_ARM))), arm);
            bones.offer(side.of(LEFT_SHOULDER), collar.isEmpty() ? -1 : collar.get(0));
        }
        int forearm = bones.get(side, LEFT_LOWER_ARM);
        if (forearm >= 0 && branches(forearm).size() == 1) {
            bones.offer(side.of(LEFT_HAND), branches(forearm).get(0));
        }
    }

    private void findFingers(BodySide side) {
        List<Integer> roots = IntStream.range(0, BodySide.FINGERS)
                .mapToObj(finger -> names.finger(side, finger))
                .toList();
        int hand = bones.get(side, LEFT_HAND);
        if (hand >= 0 && roots.stream().allMatch(root -> root < 0)) {
            roots = fingersByShape(hand);
        }
        for (int finger = 0; finger < roots.size(); finger++) {
            int joint = roots.get(finger);
            for (HumanBone bone : side.finger(finger)) {
                bones.offer(bone, joint);
                joint = joint < 0 || branches(joint).isEmpty()
                        ? -1
                        : branches(joint).get(0);
            }
        }
    }

    /** The thumb starts nearest to the wrist, and the others follow by their distance from it. */
    private List<Integer> fingersByShape(int hand) {
        List<Integer> roots = new ArrayList<>(branches(hand));
        roots.removeIf(root -> figure.weight(root) == 0 && branches(root).isEmpty());
        if (roots.size() < 3 || roots.size() > BodySide.FINGERS) {
            return List.of();
        }
        roots.sort(Comparator.comparingDouble(root -> distance(figure.place(hand), figure.place(root))));
        Vec thumb = figure.place(roots.get(0));
        roots.sort(Comparator.comparingDouble(
                root -> between(thumb, figure.place(root)).length()));
        return roots;
    }

    private List<Integer> branches(int joint) {
        return figure.children(joint).stream()
                .filter(child -> figure.isFlesh(child) && !names.label(child).auxiliary())
                .toList();
    }

    private Vec place(HumanBone bone) {
        return figure.place(bones.get(bone));
    }
}
