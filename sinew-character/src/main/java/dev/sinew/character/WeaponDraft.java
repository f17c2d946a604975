package dev.sinew.character;

import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.distance;
import static dev.sinew.core.support.Spatial.plus;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sinew.core.BadInputException;
import dev.sinew.core.animator.Transition;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.ExactPose;
import dev.sinew.core.support.Vec;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Drafts a sword, with the clip, trigger and state that swing it, and a bolt. */
final class WeaponDraft {
    /** What the weapon, its clip, its trigger and its state are all called. */
    static final String SWORD = "sword";

    private static final List<Pattern> ATTACKS = Stream.of(
                    "(1 ?h|one hand).*(slice|slash).*horizontal",
                    "slash|slice|swing|sword.*attack|attack.*(sword|1 ?h)",
                    "melee.*attack|chop")
            .map(Pattern::compile)
            .toList();
    private static final Pattern NO_ATTACK =
            Pattern.compile("idle|ready|block|\\bhit|jump|spin|dual|combo|\\brec|\\brm\\b");
    private static final Pattern BLADE = Pattern.compile("\\b(sword|axe|knife|dagger|spear|blade|mace)\\b");

    private static final int MOST_TRIED = 8;
    private static final int SAMPLES = 60;

    /** The window is open while the tip moves at this share of its top speed. */
    private static final double CUTTING = 0.25;

    /** A clip of the model, and the seconds between which it cuts. */
    private record Cut(int clip, double duration, double from, double to) {}

    /** A capsule's axis, in the model's frame at rest, and the joint that moves it. */
    private record Blade(int joint, Vec hilt, Vec tip) {}

    private final Model model;
    private final Anatomy anatomy;
    private final ClipRoles roles;
    private final double size;
    private final Affine[] rest;

    /** The size is the body's longest side, in the model's units. */
    WeaponDraft(Model model, Anatomy anatomy, ClipRoles roles, double size) {
        this.model = model;
        this.anatomy = anatomy;
        this.roles = roles;
        this.size = size;
        rest = ExactPose.atRest(model.skeleton());
    }

    /**
     * Adds to a file that has its clips and states, and returns the model's clip behind the attack.
     *
     * @param sources for each clip of the model, the keys that say where it comes from
     */
    int writeTo(ObjectNode file, List<ObjectNode> sources, List<Hitbox> hitboxes) {
        List<Integer> arm = arm();
        Optional<Blade> held = arm.isEmpty() ? Optional.empty() : heldBlade(arm.get(3));
        Blade bare = arm.isEmpty() ? horn(hitboxes) : alongForearm(arm);
        Optional<Cut> own = arm.isEmpty() ? Optional.empty() : ownAttack(held.orElse(bare), arm.get(0));
        Cut cut = own.orElse(new Cut(roles.picks().get(0).clip(), Slash.DURATION, Slash.CUT_STARTS, Slash.CUT_ENDS));

        ObjectNode clip = file.withObjectProperty("clips").putObject(SWORD);
        clip.setAll(sources.get(cut.clip));
        clip.put("loop", false).put("rootMotion", own.isPresent() ? "remove" : "keep");
        if (own.isEmpty()) {
            ArrayNode joints = clip.putArray("slash");
            (arm.isEmpty() ? List.of(anatomy.lineOf(bare.joint).min().orElseThrow()) : arm)
                    .forEach(joint -> joints.add(anatomy.reference(joint)));
        }
        if (!arm.isEmpty()) {
            clip.set("mask", anatomy.reference(arm.get(0)));
        }
        file.withArrayProperty("triggers").add(SWORD);
        file.withObjectProperty("states").putObject(SWORD).put("clip", SWORD).put("overlay", true);
        ArrayNode transitions = file.withArrayProperty("transitions");
        transitions
                .addObject()
                .put("from", Transition.ANY)
                .put("to", SWORD)
                .put("when", SWORD)
                .put("fade", 0.05);
        transitions.addObject().put("from", SWORD).put("to", Transition.NONE).put("when", "finished");

        ObjectNode weapons = file.putObject("weapons");
        writeSword(weapons.putObject(SWORD), own.isPresent() ? held.orElse(bare) : bare, cut);
        weapons.putObject("bolt")
                .put("kind", "projectile")
                .put("rate", 2)
                .put("burst", 3)
                .put("range", 60)
                .put("radius", 0.04)
                .put("speed", 45)
                .put("gravity", 9.8);
        return cut.clip;
    }

    private void writeSword(ObjectNode sword, Blade blade, Cut cut) {
        sword.put("kind", "melee").put("rate", Draft.rounded(1.1 / cut.duration, 2));
        Affine toJoint = rest[blade.joint].inverse();
        Shape shape = new Shape.Capsule(
                point(toJoint.point(blade.hilt.copy())),
                point(toJoint.point(blade.tip.copy())),
                0.015 * size * toJoint.scale());
        Draft.writeShape(shape, sword.putArray("shapes").addObject().set("joint", anatomy.reference(blade.joint)));
        sword.putArray("windows")
                .addObject()
                .put("clip", SWORD)
                .put("from", Draft.rounded(cut.from, 3))
                .put("to", Draft.rounded(cut.to, 3));
    }

    /** The lowest joint of the spine and the right arm's three; none unless each hangs from the one before. */
    private List<Integer> arm() {
        List<Integer> joints = new ArrayList<>(anatomy.spine().stream().limit(1).toList());
        model.humanoid()
                .ifPresent(map -> Stream.of(HumanBone.RIGHT_UPPER_ARM, HumanBone.RIGHT_LOWER_ARM, HumanBone.RIGHT_HAND)
                        .map(map::joint)
                        .filter(joint -> !joints.isEmpty()
                                && anatomy.lineOf(joint).skip(1).anyMatch(joints.get(joints.size() - 1)::equals))
                        .forEachOrdered(joints::add));
        return joints.size() == 4 ? joints : List.of();
    }

    private Blade alongForearm(List<Integer> arm) {
        Vec hand = rest[arm.get(3)].origin();
        Vec along = between(rest[arm.get(2)].origin(), hand).normalise();
        return new Blade(arm.get(3), hand, plus(hand, 0.45 * size, along));
    }

    /** A creature with no arm strikes with what is ahead of its head. */
    private Blade horn(List<Hitbox> hitboxes) {
        Hitbox head = hitboxes.stream()
                .filter(hitbox -> hitbox.group().equals("head"))
                .findFirst()
                .orElse(hitboxes.get(0));
        Point centre = head.shape().centre();
        Vec hilt = rest[head.joint()].point(new Vec(centre.x(), centre.y(), centre.z()));
        return new Blade(head.joint(), hilt, plus(hilt, 0.45 * size, Slash.ahead(roles.facing())));
    }

    /** The long axis of a part in the hand that is named as a weapon. */
    private Optional<Blade> heldBlade(int hand) {
        JointMask grip = JointMask.subtree(model.skeleton(), hand);
        for (MeshPart part : model.parts()) {
            int joint = part.skin().slotCount() == 1 ? part.skin().joint(0) : -1;
            if (joint < 0 || !part.visible() || part.vertexCount() == 0 || !grip.contains(joint)) {
                continue;
            }
            String name =
                    part.name() + " " + model.skeleton().joints().get(joint).name();
            if (BLADE.matcher(ClipRoles.words(name)).find()) {
                List<Vec> points = BodySurface.skinned(part, new Pose(model.skeleton())).stream()
                        .map(Vec::of)
                        .toList();
                Vec hilt = rest[joint].origin();
                return points.stream()
                        .max(Comparator.comparingDouble(point -> distance(point, hilt)))
                        .map(tip -> new Blade(joint, hilt, tip));
            }
        }
        return Optional.empty();
    }

    private Optional<Cut> ownAttack(Blade blade, int spine) {
        List<ClipInfo> clips = model.clips();
        List<String> words =
                clips.stream().map(clip -> ClipRoles.words(clip.name())).toList();
        return ATTACKS.stream()
                .flatMap(pattern -> IntStream.range(0, words.size())
                        .filter(clip -> pattern.matcher(words.get(clip)).find())
                        .boxed())
                .filter(clip -> !NO_ATTACK.matcher(words.get(clip)).find()
                        && clips.get(clip).playback() != ClipInfo.Playback.GLOBAL)
                .distinct()
                .limit(MOST_TRIED)
                .flatMap(clip -> measure(clip, blade, spine).stream())
                .findFirst();
    }

    /** Finds the fastest stroke that passes ahead of the body, below its head, when only the upper body plays the clip. */
    private Optional<Cut> measure(int clip, Blade blade, int spine) {
        ClipCurves whole;
        try {
            whole = model.curves(clip);
        } catch (BadInputException unreadable) {
            return Optional.empty();
        }
        double duration = whole.duration();
        if (duration < 0.3 || duration > 2.5) {
            return Optional.empty();
        }
        JointMask upper = JointMask.subtree(model.skeleton(), spine);
        List<Channel> channels = whole.channels().stream()
                .filter(channel -> channel.kind().width() > 1 && upper.contains(channel.target()))
                .toList();
        ClipCurves played = new ClipCurves(whole.name(), whole.duration(), channels, List.of());
        Vec tip = rest[blade.joint].inverse().point(blade.tip.copy());
        List<Vec> path = IntStream.rangeClosed(0, SAMPLES)
                .mapToObj(i ->
                        ExactPose.at(model.skeleton(), played, (float) (duration * i / SAMPLES))[blade.joint].point(
                                tip.copy()))
                .map(point -> between(rest[spine].origin(), point))
                .toList();
        double[] steps = IntStream.range(0, SAMPLES)
                .mapToDouble(i -> distance(path.get(i), path.get(i + 1)))
                .toArray();
        Vec ahead = Slash.ahead(roles.facing());
        int peak = IntStream.range(0, SAMPLES)
                .filter(i -> path.get(i).dot(ahead)
                        > Math.max(0.3 * size, 0.7 * path.get(i).length()))
                .boxed()
                .max(Comparator.comparingDouble(i -> steps[i]))
                .orElse(-1);
        if (peak < 0 || steps[peak] * SAMPLES / duration < 2 * size) {
            return Optional.empty();
        }
        int first = peak;
        int last = peak;
        while (first > 0 && steps[first - 1] >= CUTTING * steps[peak]) {
            first--;
        }
        while (last < SAMPLES - 1 && steps[last + 1] >= CUTTING * steps[peak]) {
            last++;
        }
        return Optional.of(new Cut(clip, duration, duration * first / SAMPLES, duration * (last + 1) / SAMPLES));
    }

    private static Point point(Vec v) {
        return new Point(v.x, v.y, v.z);
    }
}
