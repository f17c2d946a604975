package dev.sinew.character;

import static dev.sinew.core.support.Spatial.about;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.model.ClipOrigin;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Humanoid;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks a model's clips for a draft. A name suggests a role, and the clip's motion must bear it out. */
final class ClipRoles {
    /** How many clips are measured for one role before it is given up. */
    private static final int MOST_TRIED = 24;

    /** A second gait in one direction is worth having if the two differ in speed by this factor. */
    private static final double OTHER_PACE = 1.4;

    private static final Pattern DOWN = Pattern.compile(Role.Words.DOWN);

    /**
     * A clip in a role.
     *
     * @param name what the character file calls it
     * @param clip its index in the model
     * @param velocity x to the character's left and z ahead, in the model's units a second; zero if it is not known
     */
    record Pick(String name, Role role, int clip, ClipMotion motion, Vec velocity) {}

    private final Model own;
    private final Model model;
    private final Map<Model, Optional<Integer>> soleClips = new HashMap<>();
    private final MotionGauge gauge;
    private final List<String> words;

    /** The clips that can be played, with the shortest names first. */
    private final List<Integer> clips;

    private final double facing;
    private final List<Pick> picks = new ArrayList<>();

    /** @param model {@code own} with the clips that it borrows */
    ClipRoles(Model own, Model model, MotionGauge gauge, Consumer<String> warnings) {
        this.own = own;
        this.model = model;
        this.gauge = gauge;
        words = IntStream.range(0, model.clips().size()).mapToObj(this::wordsOf).toList();
        clips = IntStream.range(0, words.size())
                .filter(clip -> model.clips().get(clip).playback() != ClipInfo.Playback.GLOBAL)
                .filter(clip -> soleClipBeside(clip)
                        .map(sole -> sole == indexInFile(clip))
                        .orElse(true))
                .boxed()
                .sorted(Comparator.comparingInt(clip -> words.get(clip).length()))
                .toList();
        facing = findFacing();
        for (Role role : Role.values()) {
            List<Pick> suited = candidates(role, role.suggested(clips, words))
                    .filter(this::suits)
                    .limit(role.isGait() && role.course != 0 ? MOST_TRIED : 1)
                    .toList();
            if (!suited.isEmpty()) {
                addPaces(suited);
            } else if (role == Role.IDLE) {
                picks.add(standIn(warnings));
            } else if (role == Role.RUN && find(Role.WALK).isEmpty()) {
                candidates(Role.WALK, clips.stream().filter(this::isNameless))
                        .filter(pick -> pick.motion.moves() && pick.motion.gap() < 0.05 && suits(pick))
                        .findFirst()
                        .ifPresent(picks::add);
            }
        }
    }

    /** In the order of their roles. The first is the idle, which there always is. */
    List<Pick> picks() {
        return picks;
    }

    /** The first pick for a role, which is its slowest. */
    Optional<Pick> find(Role role) {
        return picks.stream().filter(pick -> pick.role == role).findFirst();
    }

    /** The turn about +Y, in degrees, that makes the model face +Z. */
    double facing() {
        return facing;
    }

    /** A name as lower-case words: "Armature|WalkBack_01" gives "armature walk back 01". */
    static String words(String name) {
        return name.substring(0, Math.min(name.length(), 200))
                .replaceAll("(?<=[a-z])(?=[A-Z0-9])|[^A-Za-z0-9]+", " ")
                .toLowerCase(Locale.ROOT)
                .strip();
    }

    /** A file that was made for one clip may be the only one of the two with a telling name. */
    private String wordsOf(int clip) {
        String name = words(model.clips().get(clip).name());
        String file = words(fileOf(clip).name());
        return soleClipBeside(clip).isPresent() && !name.contains(file) ? file + " " + name : name;
    }

    private Model fileOf(int clip) {
        return model.origin(clip).map(ClipOrigin::lender).orElse(own);
    }

    private int indexInFile(int clip) {
        return model.origin(clip).map(ClipOrigin::clip).orElse(clip);
    }

    /** The one clip that matters in the file that a clip comes from, if there is such a one. */
    private Optional<Integer> soleClipBeside(int clip) {
        return soleClips.computeIfAbsent(
                fileOf(clip), file -> file.soleClip().stream().boxed().findFirst());
    }

    private boolean isNameless(int clip) {
        return words.get(clip).matches(".*\\b(take|anim|animation|action|clip|track|mixamo|scene)\\b.*|[ 0-9]*");
    }

    /** As its humanoid's sides say, or else the way that it walks. M2 files, which give move speeds, always face +Z. */
    private double findFacing() {
        Optional<Humanoid> humanoid = model.humanoid();
        if (model.clips().stream().anyMatch(clip -> clip.moveSpeed() > 0)) {
            return 0;
        }
        return humanoid.filter(map -> map.evidence() != Humanoid.Evidence.SHAPE)
                .map(Humanoid::facing)
                .or(() -> Stream.concat(Role.WALK.suggested(clips, words), Role.RUN.suggested(clips, words))
                        .limit(MOST_TRIED)
                        .flatMap(clip -> gauge.of(clip).stream())
                        .filter(ClipMotion::moves)
                        .map(motion -> course(motion.velocity()))
                        .filter(course -> Math.abs(Math.IEEEremainder(course, 90)) < 15)
                        .map(course -> (90 * Math.rint(course / 90) + 360) % 360)
                        .findFirst())
                .or(() -> humanoid.map(Humanoid::facing))
                .orElse(0.0);
    }

    /** Degrees from +Z towards -X, which is a character's right. */
    static double course(Vec velocity) {
        return StrictMath.atan2(-velocity.x, velocity.z) * (180 / Math.PI);
    }

    /** Those of some clips that can be read, each measured only when it is reached. */
    private Stream<Pick> candidates(Role role, Stream<Integer> clips) {
        return clips.limit(MOST_TRIED).toList().stream()
                .flatMap(clip -> gauge.of(clip).stream()
                        .map(motion -> new Pick(role.key, role, clip, motion, velocity(role, clip, motion))));
    }

    /** A move speed gives no direction. The name is believed for that along the line of march, and the feet otherwise. */
    private Vec velocity(Role role, int clip, ClipMotion motion) {
        Vec velocity = turned(about(new Vec(0, 1, 0), facing), motion.velocity());
        float stated = model.clips().get(clip).moveSpeed();
        if (stated == 0 || motion.travels()) {
            return velocity;
        }
        return role.course % 180 == 0
                ? new Vec(0, 0, role.course == 0 ? stated : -stated)
                : velocity.normalise().scale(stated);
    }

    private boolean suits(Pick pick) {
        Role role = pick.role;
        ClipMotion motion = pick.motion;
        if (!role.isGait()) {
            return role == Role.IDLE ? motion.idles() : role != Role.CROUCH || (motion.standing() && !motion.moves());
        }
        if (motion.duration() == 0
                || motion.turn() > 40
                || picks.stream().anyMatch(other -> other.role.isGait() && other.clip == pick.clip)) {
            return false;
        }
        if (pick.velocity.length() == 0) {
            // A body may float or roll, but one that goes sideways without a step is turning on the spot.
            return role.usualSpeed > 0
                    && (role.course % 180 == 0
                            || (words.get(pick.clip).contains("straf")
                                    && words.get(pick.clip).contains(role.key)));
        }
        double off = Math.abs(Math.IEEEremainder(course(pick.velocity) - role.course, 360));
        return off < (Math.abs(role.course) == 90 && words.get(pick.clip).contains("straf") ? 55 : 35);
    }

    /** Adds the best clip for a role, a walk for choice, and, if there is one, the best at another pace. The faster is named as a run. */
    private void addPaces(List<Pick> suited) {
        Pick best = suited.stream()
                .filter(pick -> words.get(pick.clip).contains("walk"))
                .findFirst()
                .orElse(suited.get(0));
        double speed = best.velocity.length();
        List<Pick> paces = Stream.concat(
                        Stream.of(best),
                        suited.stream()
                                .filter(other -> speed > 0 && other.velocity.length() > 0)
                                .filter(other -> other.velocity.length() > OTHER_PACE * speed
                                        || speed > OTHER_PACE * other.velocity.length())
                                .limit(1))
                .sorted(Comparator.comparingDouble(pick -> pick.velocity.length()))
                .toList();
        picks.add(paces.get(0));
        if (paces.size() > 1) {
            Pick fast = paces.get(1);
            picks.add(new Pick(fast.role.nameAt(1), fast.role, fast.clip, fast.motion, fast.velocity));
        }
    }

    /** The calmest clip that idles, or else the calmest of all, of which the draft holds the first frame. */
    private Pick standIn(Consumer<String> warnings) {
        Stream<Integer> likeliestFirst = clips.stream()
                .sorted(Comparator.comparing((Integer clip) -> isDown(clip))
                        .thenComparing(clip -> model.clips().get(clip).streamed()));
        Pick pick = candidates(Role.IDLE, likeliestFirst)
                .min(Comparator.comparing((Pick other) -> isDown(other.clip))
                        .thenComparing(other -> !other.motion.idles())
                        .thenComparing(other -> !other.motion.standing())
                        .thenComparing(other -> other.motion.moves())
                        .thenComparingDouble(other -> other.motion.unrest()))
                .orElseThrow(() -> new BadInputException(
                        model.name(),
                        "has no clip that can be read, and a character needs one. Take clips from another model:"
                                + " --clips-from FILE"));
        warnings.accept(model.name() + ": no clip is both named and made for standing idle, so "
                + (isHeld(pick) ? "the first frame of " : "")
                + model.clips().get(pick.clip).name() + " stands in");
        return pick;
    }

    /** Whether only the first frame of an idle will do. */
    boolean isHeld(Pick idle) {
        return !idle.motion.idles()
                || (idle.motion.moves()
                        && Role.IDLE
                                .suggested(List.of(idle.clip), words)
                                .findAny()
                                .isEmpty());
    }

    private boolean isDown(int clip) {
        return DOWN.matcher(words.get(clip)).find();
    }
}
