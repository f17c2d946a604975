package dev.sinew.character;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.model.Model;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Guesses what a model's clips are for, from their names. */
final class ClipRoles {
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

    private final Map<String, Integer> found = new LinkedHashMap<>();

    ClipRoles(Model model) {
        List<String> words =
                model.clips().stream().map(clip -> words(clip.name())).toList();
        List<Integer> playable = IntStream.range(0, words.size())
                .filter(clip -> model.clips().get(clip).playback() != ClipInfo.Playback.GLOBAL)
                .boxed()
                .toList();
        List<Integer> shortestFirst = playable.stream()
                .sorted(Comparator.comparingInt(clip -> words.get(clip).length()))
                .toList();
        for (Role role : ROLES) {
            Predicate<String> never = Pattern.compile(role.never).asPredicate();
            Optional<Integer> best = role.patterns.stream()
                    .map(pattern -> Pattern.compile(pattern).asPredicate().and(never.negate()))
                    .flatMap(suits -> shortestFirst.stream().filter(clip -> suits.test(words.get(clip))))
                    .filter(clip -> isReadable(model, clip))
                    .findFirst();
            if (best.isEmpty() && found.isEmpty()) {
                best = playable.stream().filter(clip -> isReadable(model, clip)).findFirst();
            }
            best.ifPresent(clip -> found.put(role.name, clip));
            if (found.isEmpty()) {
                throw new BadInputException(
                        model.name(),
                        "has no clip that can be read, and a character needs one. Take clips from another model:"
                                + " --clips-from FILE");
            }
        }
    }

    /** The index of the model's clip for each role that has one. There is always an "idle". */
    Map<String, Integer> found() {
        return found;
    }

    boolean has(String role) {
        return found.containsKey(role);
    }

    /** A name as lower-case words: "Armature|WalkBack_01" gives "armature walk back 01". */
    static String words(String name) {
        return name.substring(0, Math.min(name.length(), 200))
                .replaceAll("(?<=[a-z])(?=[A-Z0-9])|[^A-Za-z0-9]+", " ")
                .toLowerCase(Locale.ROOT)
                .strip();
    }

    private static boolean isReadable(Model model, int clip) {
        try {
            model.curves(clip);
            return true;
        } catch (BadInputException missing) {
            return false;
        }
    }
}
