package dev.sinew.match.log;

import dev.sinew.character.ClipSpec;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.BadInputException;
import dev.sinew.core.animator.State;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Joint;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the snapshots mean in a log of version 1 that was played on a drafted model: the clips, in order, and the aim that
 * release 0.1.0 chose. Such a log does not say, so these rules are part of its format, and must never be improved.
 */
final class FirstReleaseDraft {
    private static final String GAIT = "(walk|run|jog|sprint)";
    private static final String LOW = "(crouch|stealth|sneak)";

    /** Words that mark a variant of a gait or a stance, or a part of one. */
    private static final String NOT_PLAIN = "back|left|right|strafe|swim|fly|levitat|jump|sit|\\blie|sleep|crouch|"
            + "stealth|sneak|turn|start|stop|enter|exit|\\bup\\b|wound|hit|attack|drunk";

    /**
     * A use for a clip.
     *
     * @param never rules a name out
     * @param patterns best first; of the names that match one, the shortest wins
     */
    private record Role(String name, String never, List<String> patterns) {
        Role(String name, String never, String... patterns) {
            this(name, never, List.of(patterns));
        }
    }

    private static final List<Role> ROLES = List.of(
            new Role("idle", NOT_PLAIN, "\\bidle", "\\bstand", "survey|breath|wait|\\brest"),
            new Role("walk", NOT_PLAIN, "\\bwalk"),
            new Role("run", NOT_PLAIN, "\\brun", "\\bjog", "\\bsprint"),
            new Role("back", "left|right|swim|" + LOW, GAIT + ".*(back|bwd)", "back.*" + GAIT),
            new Role("left", "turn|back|swim|" + LOW, "strafe.*left|left.*strafe", GAIT + ".*left", "shuffle.*left"),
            new Role(
                    "right",
                    "turn|back|swim|" + LOW,
                    "strafe.*right|right.*strafe",
                    GAIT + ".*right",
                    "shuffle.*right"),
            new Role(
                    "crouch",
                    GAIT + "|fwd|forward|start|end|enter|exit|\\bup\\b|down",
                    LOW + ".*(idle|stand)",
                    "crouch|duck",
                    "\\bkneel",
                    "\\bsit (floor idle|ground)"),
            new Role("sneak", "idle|stand|back|left|right", LOW + ".*(walk|fwd|forward)", "sneak", "\\bcrawl"),
            new Role("jump", "jack|start|land|end", "jump.*(idle|loop|air)", "\\bjump", "\\bfall"),
            new Role("fire", "idle|enter|exit|ready", "shoot|\\bfire", "attack", "punch|\\bjab|throw", "\\bwave"));

    private static final Pattern SPINE = Pattern.compile("spine|chest|torso|abdomen");
    private static final Pattern HEAD = Pattern.compile("head|neck|jaw|helm");
    private static final Pattern ARM =
            Pattern.compile("arm(?!ature|ou?r)|hand|shoulder|clavicle|wrist|elbow|finger|thumb");
    private static final Pattern LEG = Pattern.compile("leg|thigh|calf|shin|knee|foot|toe|ankle");

    private FirstReleaseDraft() {}

    /** Today's draft of a model, with its hitboxes and scale kept, and the rest as it was then. It has one state only. */
    static GameCharacter of(GameCharacter drafted) {
        Model model = drafted.model();
        GameCharacter.Builder builder =
                GameCharacter.builder(model).scale(drafted.body().scale());
        drafted.body().hitboxes().forEach(builder::hitbox);
        List<Integer> spine = spine(model.skeleton().joints());
        spine.forEach(joint -> builder.aim(joint, 1));
        for (Role role : ROLES) {
            clipFor(role, model)
                    .ifPresent(curves -> builder.clip(
                            role.name.equals("fire")
                                    ? ClipSpec.once(role.name, curves)
                                            .masked(spine.stream()
                                                    .limit(1)
                                                    .mapToInt(joint -> joint)
                                                    .toArray())
                                    : ClipSpec.loop(role.name, curves)));
        }
        return builder.states(graph -> graph.state(State.clip("idle", "idle"))).build();
    }

    private static Optional<ClipCurves> clipFor(Role role, Model model) {
        List<String> names =
                model.clips().stream().map(clip -> words(clip.name())).toList();
        List<Integer> playable = IntStream.range(0, names.size())
                .filter(clip -> model.clips().get(clip).playback() != ClipInfo.Playback.GLOBAL)
                .boxed()
                .toList();
        Predicate<String> allowed = Pattern.compile(role.never).asPredicate().negate();
        Stream<Integer> named = role.patterns.stream()
                .map(pattern -> Pattern.compile(pattern).asPredicate().and(allowed))
                .flatMap(suits -> playable.stream()
                        .filter(clip -> suits.test(names.get(clip)))
                        .sorted(Comparator.comparingInt(clip -> names.get(clip).length())));
        for (int clip : Stream.concat(named, role.name.equals("idle") ? playable.stream() : Stream.empty())
                .toList()) {
            try {
                return Optional.of(model.curves(clip));
            } catch (BadInputException missing) {
                // The draft passed over a clip that could not be read.
            }
        }
        return Optional.empty();
    }

    /** The spine joints below the first head, lowest first, without any that carry the legs. */
    private static List<Integer> spine(List<Joint> joints) {
        List<String> names = joints.stream().map(joint -> words(joint.name())).toList();
        BitSet carryLegs = new BitSet();
        int head = -1;
        for (int joint = joints.size() - 1; joint >= 0; joint--) {
            String name = names.get(joint);
            head = HEAD.matcher(name).find() ? joint : head;
            boolean leg = head != joint
                    && !ARM.matcher(name).find()
                    && LEG.matcher(name).find();
            int parent = joints.get(joint).parent();
            if (parent >= 0 && (leg || carryLegs.get(joint))) {
                carryLegs.set(parent);
            }
        }
        return IntStream.iterate(
                        head, joint -> joint >= 0, joint -> joints.get(joint).parent())
                .filter(joint ->
                        !carryLegs.get(joint) && SPINE.matcher(names.get(joint)).find())
                .sorted()
                .boxed()
                .toList();
    }

    private static String words(String name) {
        return name.substring(0, Math.min(name.length(), 200))
                .replaceAll("(?<=[a-z])(?=[A-Z0-9])|[^A-Za-z0-9]+", " ")
                .toLowerCase(Locale.ROOT)
                .strip();
    }
}
