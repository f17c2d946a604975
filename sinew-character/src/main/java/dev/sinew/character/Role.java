package dev.sinew.character;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A use for a clip in a draft, and the names that suggest it. They are drafted in this order. */
enum Role {
    IDLE("idle", Words.NOT_PLAIN, "\\bidle", "\\bstand", "survey|breath|wait|\\brest"),
    WALK("walk", 0, 1.5, Words.NOT_PLAIN, "\\bwalk"),
    RUN("run", 0, 4.5, Words.NOT_PLAIN, "\\brun", "\\bjog", "\\bsprint", "\\bgallop"),
    BACK("back", 180, 1.5, "left|right|" + Words.NOT_GAIT, Words.gait(Words.BACK)),
    LEFT("left", -90, 3, Words.BACK + "|" + Words.NOT_GAIT, Words.sideways("left")),
    RIGHT("right", 90, 3, Words.BACK + "|" + Words.NOT_GAIT, Words.sideways("right")),
    FORWARD_LEFT("forwardLeft", -45, 0, Words.NOT_GAIT, Words.gait("(forward|fwd) ?left")),
    FORWARD_RIGHT("forwardRight", 45, 0, Words.NOT_GAIT, Words.gait("(forward|fwd) ?right")),
    BACK_LEFT("backLeft", -135, 0, Words.NOT_GAIT, Words.gait(Words.BACK + "\\w* ?left")),
    BACK_RIGHT("backRight", 135, 0, Words.NOT_GAIT, Words.gait(Words.BACK + "\\w* ?right")),

    /** Sideways and backward steps cancel in a blend, so these two narrow the sector in which they meet. */
    WIDE_LEFT("wideBackLeft", -105, 0, ""),
    WIDE_RIGHT("wideBackRight", 105, 0, ""),
    CROUCH(
            "crouch",
            Words.GAIT + "|strafe|fwd|forward|start|end|enter|exit|\\bup\\b|down|\\bto\\b|turn",
            Words.LOW + ".*(idle|stand)|idle.*" + Words.LOW,
            "crouch|duck",
            "\\bkneel"),
    SNEAK(
            "sneak",
            0,
            1.5,
            "idle|stand|back|left|right",
            Words.LOW + ".*(walk|fwd|forward)|walk.*" + Words.LOW,
            "sneak",
            "\\bcrawl"),
    JUMP("jump", "jack|start|land|end", "jump.*(idle|loop|air)", "fall.*(idle|loop)", "\\bjump", "\\bfall"),
    FIRE("fire", "idle|enter|exit|ready", "shoot|\\bfir(e|ing)", "attack", "punch|\\bjab|throw", "\\bwave");

    /** Parts of the patterns, which match a name as {@link ClipRoles#words} gives it. */
    static final class Words {
        static final String GAIT = "(walk|run|jog|sprint)";
        static final String LOW = "(crouch|stealth|sneak)";
        static final String BACK = "(back|bwd)";
        static final String DOWN = "death|dead|\\bdie|dying|\\bsit|\\blie|lying|sleep|drown";

        /** Words that mark something other than getting about on foot. */
        static final String NOT_GAIT =
                LOW + "|swim|fly|levitat|jump|fall|turn|start|stop|enter|exit|\\bup\\b|wound|\\bhit|attack|drunk";

        /** Words that mark a variant of a gait or a stance, or a part of one. */
        static final String NOT_PLAIN = NOT_GAIT + "|" + BACK + "|left|right|strafe";

        private Words() {}

        static String gait(String way) {
            return GAIT + ".*" + way + "|" + way + ".*" + GAIT;
        }

        static String[] sideways(String side) {
            return new String[] {"straf.*" + side + "|" + side + ".*straf", gait(side), "side ?step.*" + side, "straf"};
        }
    }

    final String key;

    /** Degrees to the right of straight ahead; NaN for a role that stays on the spot. */
    final double course;

    /** Metres a second, for a clip whose speed cannot be measured; 0 if such a clip will not do. */
    final double usualSpeed;

    private final Pattern never;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Pattern> patterns;

    Role(String key, String never, String... patterns) {
        this(key, Double.NaN, 0, never, patterns);
    }

    /**
     * @param never rules a name out
     * @param patterns best first
     */
    Role(String key, double course, double usualSpeed, String never, String... patterns) {
        this.key = key;
        this.course = course;
        this.usualSpeed = usualSpeed;
        this.never = Pattern.compile(never + "|" + Words.DOWN);
        this.patterns = Stream.of(patterns).map(Pattern::compile).toList();
    }

    /** What a character file calls this role's first clip, or its second and faster one. */
    String nameAt(int pace) {
        return pace == 0 ? key : "run" + Character.toUpperCase(key.charAt(0)) + key.substring(1);
    }

    boolean isGait() {
        return !Double.isNaN(course);
    }

    /** The clips whose names suggest this role, best first: by pattern, and then in the order given. */
    Stream<Integer> suggested(List<Integer> clips, List<String> words) {
        return patterns.stream()
                .flatMap(pattern -> clips.stream()
                        .filter(clip -> pattern.matcher(words.get(clip)).find()))
                .filter(clip -> !never.matcher(words.get(clip)).find())
                .distinct();
    }
}
