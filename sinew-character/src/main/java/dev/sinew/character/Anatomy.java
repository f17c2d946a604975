package dev.sinew.character;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Humanoid;
import dev.sinew.core.skeleton.Joint;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Guesses what a skeleton's joints are, from its humanoid map and their names. */
final class Anatomy {
    private static final Pattern SPINE = Pattern.compile("spine|chest|torso|abdomen");
    private static final Pattern DIGIT = Pattern.compile("finger|thumb|\\b(index|middle|ring|pinky|toes?)\\b");
    private static final List<Map.Entry<String, Pattern>> GROUPS = List.of(
            Map.entry("head", Pattern.compile("head|neck|jaw|helm")),
            Map.entry("arm", Pattern.compile("arm(?!ature|ou?r)|hand|shoulder|clavicle|wrist|elbow|finger|thumb")),
            Map.entry("leg", Pattern.compile("leg|thigh|calf|shin|knee|foot|toe|ankle")),
            Map.entry("tail", Pattern.compile("\\btail")),
            Map.entry("wing", Pattern.compile("\\bwing")),
            Map.entry("body", Pattern.compile("spine|chest|torso|abdomen|hip|pelvis|waist|body")));

    private final List<Joint> joints;
    private final List<String> names;
    private final List<String> words;

    private final Optional<Humanoid> humanoid;

    /** By joint, the group of the humanoid's bone that it is. */
    private final Map<Integer, String> boneGroups = new HashMap<>();

    Anatomy(Model model) {
        humanoid = model.humanoid();
        humanoid.ifPresent(map -> map.joints().forEach((bone, joint) -> boneGroups.put(joint, groupOf(bone))));
        joints = model.skeleton().joints();
        names = model.jointNames();
        words = joints.stream().map(Joint::name).map(ClipRoles::words).toList();
    }

    /** How a file names a joint: by name, or by index where an earlier joint has that name. */
    JsonNode reference(int joint) {
        return names.indexOf(names.get(joint)) == joint ? new TextNode(names.get(joint)) : new IntNode(joint);
    }

    /** What a joint is called, unless that says nothing. */
    Optional<String> name(int joint) {
        Joint own = joints.get(joint);
        return Optional.of(names.get(joint)).filter(name -> own.isNamed() || !name.equals(own.name()));
    }

    /** The group that a joint's own name suggests. */
    Optional<String> namedGroup(int joint) {
        return groupOf(words.get(joint));
    }

    private static Optional<String> groupOf(String words) {
        return GROUPS.stream()
                .filter(group -> group.getValue().matcher(words).find())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Only the eyes and the fingers have names that give no group. */
    private static String groupOf(HumanBone bone) {
        return groupOf(ClipRoles.words(bone.key())).orElse(bone.key().endsWith("Eye") ? "head" : "arm");
    }

    boolean isHumanoid() {
        return humanoid.isPresent();
    }

    /** Whether a joint is named as a finger or a toe, which no game gives a hitbox of its own. */
    boolean isDigit(int joint) {
        return DIGIT.matcher(words.get(joint)).find()
                && !inherited(joint, this::namedGroup).equals("body");
    }

    /** The group of the joint, or of its nearest ancestor that is a humanoid's bone or has a telling name. */
    String group(int joint) {
        return inherited(joint, j -> Optional.ofNullable(boneGroups.get(j)).or(() -> namedGroup(j)));
    }

    private String inherited(int joint, IntFunction<Optional<String>> group) {
        return lineOf(joint)
                .mapToObj(group)
                .flatMap(Optional::stream)
                .findFirst()
                .orElse("body");
    }

    /** The spine joints below the head, lowest first, without any that carry the legs. */
    List<Integer> spine() {
        int head = humanoid.map(map -> map.joint(HumanBone.HEAD))
                .filter(joint -> joint >= 0)
                .orElseGet(() -> IntStream.range(0, joints.size())
                        .filter(joint -> namedGroup(joint).equals(Optional.of("head")))
                        .findFirst()
                        .orElse(-1));
        BitSet carryLegs = new BitSet();
        for (int joint = joints.size() - 1; joint >= 0; joint--) {
            int parent = joints.get(joint).parent();
            if (parent >= 0 && (carryLegs.get(joint) || isOf("leg", joint))) {
                carryLegs.set(parent);
            }
        }
        return lineOf(head)
                .filter(joint -> !carryLegs.get(joint))
                .filter(joint -> boneGroups.containsKey(joint)
                        ? isOf("body", joint)
                        : SPINE.matcher(words.get(joint)).find())
                .sorted()
                .boxed()
                .toList();
    }

    private boolean isOf(String group, int joint) {
        return group.equals(boneGroups.getOrDefault(joint, namedGroup(joint).orElse("")));
    }

    /** A joint and then its ancestors. */
    IntStream lineOf(int joint) {
        return IntStream.iterate(joint, j -> j >= 0, j -> joints.get(j).parent());
    }
}
