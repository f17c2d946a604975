package dev.sinew.core.internal.humanoid;

import static dev.sinew.core.skeleton.HumanBone.LEFT_EYE;
import static dev.sinew.core.skeleton.HumanBone.LEFT_FOOT;
import static dev.sinew.core.skeleton.HumanBone.LEFT_HAND;
import static dev.sinew.core.skeleton.HumanBone.LEFT_LOWER_ARM;
import static dev.sinew.core.skeleton.HumanBone.LEFT_LOWER_LEG;
import static dev.sinew.core.skeleton.HumanBone.LEFT_SHOULDER;
import static dev.sinew.core.skeleton.HumanBone.LEFT_TOES;
import static dev.sinew.core.skeleton.HumanBone.LEFT_UPPER_ARM;
import static dev.sinew.core.skeleton.HumanBone.LEFT_UPPER_LEG;

import dev.sinew.core.skeleton.HumanBone;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds bones by the names that Mixamo, Unreal, Rigify, Biped, Character Creator, CMU, Daz and VRoid give them. */
final class NameSearch {
    /** The words for each finger, and Biped's number for it. */
    private static final List<String> FINGERS =
            List.of("thumb|finger 0", "index|finger 1", "mid(dle)?|finger 2", "ring|finger 3", "pinky|little|finger 4");

    private static final Pattern PALM = Pattern.compile("carpal|palm|toe");

    private final Figure figure;
    private final List<JointLabel> labels;

    NameSearch(Figure figure) {
        this.figure = figure;
        labels = figure.names().stream().map(JointLabel::of).toList();
    }

    JointLabel label(int joint) {
        return labels.get(joint);
    }

    /** The limbs and the head. A word with two meanings, such as "leg", gets the one that the surer words leave. */
    BoneMap limbs() {
        BoneMap bones = new BoneMap();
        for (BodySide side : BodySide.values()) {
            offer(bones, side, LEFT_UPPER_LEG, "thigh|up(per)? ?leg|leg up(per)?|femur");
            offer(bones, side, LEFT_LOWER_LEG, "low(er)? ?leg|leg low(er)?|calf|shin|tibia");
            boolean thighKnown = bones.has(side.of(LEFT_UPPER_LEG));
            offer(bones, side, thighKnown ? LEFT_LOWER_LEG : LEFT_UPPER_LEG, "(?<!(up|upper|low|lower) )leg");
            offer(bones, side, LEFT_LOWER_LEG, "knee");
            offer(bones, side, LEFT_UPPER_LEG, "hip");
            offer(bones, side, LEFT_FOOT, "ankle|foot");
            offer(bones, side, LEFT_TOES, "toes?|toe ?base|ball|foot");
            offer(bones, side, LEFT_LOWER_ARM, "fore ?arm|low(er)? ?arm|arm low(er)?|radius");
            offer(bones, side, LEFT_LOWER_ARM, "elbow");
            offer(bones, side, LEFT_UPPER_ARM, "up(per)? ?arm|arm up(per)?|humerus");
            offer(bones, side, LEFT_UPPER_ARM, "(?<!(fore|low|lower) )arm");
            offer(bones, side, LEFT_SHOULDER, "clavicle|collar");
            offer(bones, side, LEFT_UPPER_ARM, "shoulder|shldr");
            offer(bones, side, LEFT_SHOULDER, "shoulder");
            offer(bones, side, LEFT_HAND, "wrist|hand");
            offer(bones, side, LEFT_EYE, "eye");
        }
        bones.offer(HumanBone.HEAD, central("head", joint -> true));
        // Rigify numbers its spine right up to the head.
        bones.offer(
                HumanBone.HEAD, central("spine", joint -> label(joint).words().endsWith("spine 006")));
        bones.offer(HumanBone.JAW, central("jaw|jaw root", joint -> true));
        return bones;
    }

    /** The best joint that has no side and whose name ends in one of these words, or -1. */
    int central(String words, IntPredicate allowed) {
        return best(named(null, words).filter(allowed));
    }

    /** The joints that have no side and whose names end in one of these words. */
    IntStream central(String words) {
        return named(null, words);
    }

    /** The first joint of a finger, or -1. */
    int finger(BodySide side, int finger) {
        Pattern pattern = Pattern.compile("\\b(" + FINGERS.get(finger) + ")\\b");
        // "IndexFinger1" is no concern of Biped's numbers.
        Pattern another = Pattern.compile("(thumb|index|middle|ring|pinky|little) finger");
        return best(candidates(side).filter(joint -> {
            String words = another.matcher(label(joint).words()).replaceAll("$1");
            return pattern.matcher(words).find()
                    && (finger == 0 || !PALM.matcher(words).find());
        }));
    }

    private void offer(BoneMap bones, BodySide side, HumanBone left, String words) {
        int foot = bones.get(side, LEFT_FOOT);
        bones.offer(
                side.of(left),
                best(named(side, words)
                        .filter(joint -> !bones.uses(joint)
                                && (left != LEFT_TOES || (figure.holds(foot, joint) && !isMeshNode(joint))))));
    }

    private IntStream named(@Nullable BodySide side, String words) {
        Pattern pattern = Pattern.compile("\\b(" + words + ")$");
        return candidates(side)
                .filter(joint -> pattern.matcher(label(joint).part()).find());
    }

    private IntStream candidates(@Nullable BodySide side) {
        return IntStream.range(0, labels.size())
                .filter(joint -> label(joint).side() == side && !label(joint).auxiliary());
    }

    /** The first of those that move the mesh. Rigify has each bone twice, and the one named "ORG" only leads the other. */
    private int best(IntStream joints) {
        return joints.boxed()
                .min(Comparator.comparing((Integer joint) -> !figure.isFlesh(joint))
                        .thenComparing(joint -> label(joint).words().startsWith("org "))
                        .thenComparing(joint -> isMeshNode(joint)))
                .orElse(-1);
    }

    /** A leaf with a rigid mesh is often named for the part that it draws. */
    private boolean isMeshNode(int joint) {
        return figure.children(joint).isEmpty()
                && figure.skins().stream().anyMatch(skin -> skin.slotCount() == 1 && skin.joint(0) == joint);
    }
}
