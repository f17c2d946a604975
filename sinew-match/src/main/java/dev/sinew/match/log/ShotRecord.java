package dev.sinew.match.log;

import dev.sinew.arena.match.Arms;
import dev.sinew.arena.match.Course;
import dev.sinew.arena.match.Field;
import dev.sinew.arena.match.JudgedShot;
import dev.sinew.arena.match.MatchServer;
import dev.sinew.arena.match.MatchSettings;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.rewind.history.Rewinder;
import dev.sinew.rewind.history.TickPair;
import dev.sinew.rewind.history.View;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.referee.Refusal;
import dev.sinew.rewind.referee.Rules;
import dev.sinew.rewind.referee.Shot;
import dev.sinew.rewind.referee.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a shot log. Pose the seen and rewound states on the clock {@code viewTick / tickRate}, and the present
 * one on {@code tick / tickRate}.
 *
 * @param character the fingerprint of the character played
 * @param fieldRadius in metres, which gives the {@link Field} and so the walls
 * @param tick when the shot was judged
 * @param latency how old the server expected the shooter's view to be, in seconds
 * @param pairs the ticks that the shooter said it drew characters between
 * @param outcome "HIT", "MISS", or the name of a {@link Refusal}
 * @param hit the first that was hit, if anything
 * @param laterHits a ray's other hits: those that it pierced to, and then each further pellet's in turn
 * @param claim what the shooter said it saw, if it did
 * @param rewound everybody within the ray's reach, but for the shooter, as the server rebuilt them at the view time
 * @param present the shooter, the {@link #subject} and the player struck, at the tick of judging
 * @param definition the character's {@link GameCharacter#definitionHash}; null in a log of version 1
 * @param draft what the character was drafted as, if it was. A log holds it on some lines only
 * @param attack for a swing or a bolt, and null for a ray. Unless it was refused, the two ticks and the states are those of
 *     its {@linkplain Course#moment decisive moment}, and {@code rewound} holds only the players struck and aimed at
 * @param limits those that the shot was held to; null in a log of version 1
 */
public record ShotRecord(
        String character,
        int tickRate,
        double fieldRadius,
        long tick,
        int shooter,
        int sequence,
        double viewTick,
        double latency,
        Ray ray,
        List<TickPair> pairs,
        String outcome,
        @Nullable Hit hit,
        List<Hit> laterHits,
        @Nullable Claim claim,
        List<LoggedState> rewound,
        List<LoggedState> present,
        @Nullable String definition,
        @Nullable Draft draft,
        @Nullable Attack attack,
        @Nullable Limits limits) {

    /** The parts of the server's {@link Rules} that explain a verdict. */
    public record Limits(double maxRewind, double latencyTolerance, float threshold) {}

    /**
     * A swing or a bolt.
     *
     * @param target the player that it was aimed at, or -1
     * @param trail where it was while it could strike, in order of time; empty if it was refused
     * @param hits all of them, in order of time
     * @param hitWall whether a wall stopped a bolt that had struck nobody, at the end of its trail
     */
    public record Attack(Arms arms, int target, List<Course.Mark> trail, List<Hit> hits, boolean hitWall) {
        /** Copies the lists. */
        public Attack {
            Objects.requireNonNull(arms, "arms");
            trail = List.copyOf(trail);
            hits = List.copyOf(hits);
        }
    }

    /**
     * A drafted character, which has no file of its own.
     *
     * @param vertices the model's, to tell it from others on the same rig
     * @param text its {@linkplain GameCharacter#draft character file}
     */
    public record Draft(long vertices, String text) {
        /** Refuses a draft with no text. */
        public Draft {
            Objects.requireNonNull(text, "text");
        }
    }

    /**
     * A verdict of a hit.
     *
     * @param distance along the ray, in metres
     */
    public record Hit(int target, String hitbox, String group, Point point, double distance, Verdict.PoseUsed pose) {
        /** Refuses a hit with no point. */
        public Hit {
            Objects.requireNonNull(point, "point");
        }

        static Hit of(Verdict.Hit hit) {
            return new Hit(
                    hit.target(), hit.hitbox().name(), hit.hitbox().group(), hit.point(), hit.distance(), hit.pose());
        }
    }

    /**
     * A shooter's claim.
     *
     * @param snapshot 40 hex digits
     * @param drift from the server's snapshot; null if the shot was refused or the target absent
     * @param traced whether the server traced the target in this snapshot instead of its own
     */
    public record Claim(int target, String snapshot, Verdict.@Nullable Drift drift, boolean traced) {
        /** Refuses a snapshot that is not one. */
        public Claim {
            snapshot = PackedSnapshot.parse(snapshot).toString();
        }
    }

    /** Copies the lists, and refuses a tick rate or a radius that is not above 0. */
    public ShotRecord {
        Objects.requireNonNull(character, "character");
        Objects.requireNonNull(ray.origin(), "origin");
        Objects.requireNonNull(outcome, "outcome");
        if (tickRate <= 0 || !(fieldRadius > 0 && Double.isFinite(fieldRadius))) {
            throw new IllegalArgumentException("the tick rate and the field's radius must be above 0");
        }
        pairs = List.copyOf(pairs);
        laterHits = List.copyOf(laterHits);
        rewound = List.copyOf(rewound);
        present = List.copyOf(present);
    }

    /** Describes a shot. Call it on the match's thread, before the tick after the one that judged the shot. */
    public static ShotRecord of(MatchServer server, JudgedShot judged) {
        Shot shot = judged.shot();
        Hit hit = null;
        Verdict.Drift drift = null;
        String outcome = "MISS";
        if (judged.verdict() instanceof Verdict.Hit h) {
            hit = Hit.of(h);
            drift = h.drift();
            outcome = "HIT";
        } else if (judged.verdict() instanceof Verdict.Miss miss) {
            drift = miss.drift();
        } else if (judged.verdict() instanceof Verdict.Refused refused) {
            outcome = refused.reason().name();
        }
        MatchSettings settings = server.settings();
        Shot.Claim claimed = shot.claim();
        Attack attack = settings.arms() == Arms.RIFLE ? null : attack(settings.arms(), judged);
        Course.Moment moment = judged.course() == null ? null : judged.course().moment();
        Claim claim = claimed == null || attack != null
                ? null
                : new Claim(
                        claimed.target(),
                        new PackedSnapshot().set(claimed.snapshot()).toString(),
                        drift,
                        settings.traceClaims() && drift != null && drift.accepted());
        List<LoggedState> present = new ArrayList<>();
        int struck = hit == null ? View.NOBODY : hit.target;
        for (int player : IntStream.of(shot.shooter(), subject(hit, claim, attack), struck)
                .distinct()
                .toArray()) {
            CharacterState state = server.history().state(player, judged.tick());
            if (state != null) {
                present.add(LoggedState.of(player, state));
            }
        }
        GameCharacter played = server.character();
        Rules rules = server.rules();
        return new ShotRecord(
                played.fingerprint(),
                settings.tickRate(),
                settings.fieldRadius(),
                moment == null ? judged.tick() : moment.tick(),
                shot.shooter(),
                shot.sequence(),
                moment == null ? shot.viewTick() : moment.viewTick(),
                judged.latency(),
                shot.ray(),
                shot.pairs(),
                outcome,
                hit,
                attack == null ? hitsOf(judged).skip(1).toList() : List.of(),
                claim,
                moment == null ? rewind(server, shot) : logged(moment.rewound()),
                moment == null ? present : logged(moment.present()),
                played.definitionHash(),
                played.draft()
                        .map(text -> new Draft(played.model().vertexCount(), text))
                        .orElse(null),
                attack,
                new Limits(rules.maxRewind(), rules.latencyTolerance(), rules.threshold()));
    }

    /** Every hit of a ray, its pellets, a swing or a bolt. The first is {@link #hit}. */
    public List<Hit> hits() {
        return attack != null
                ? attack.hits
                : Stream.concat(Stream.ofNullable(hit), laterHits.stream()).toList();
    }

    /** The player that the shot is about: the one claimed or aimed at, or else the one hit, or else -1. */
    public int subject() {
        return subject(hit, claim, attack);
    }

    /** The subject as the shooter said it saw it: where the server rewound it to, in the claimed animation. */
    public Optional<CharacterState> seenState(Body body) {
        return rewoundState(body)
                .map(state -> claim == null ? state : state.setSnapshot(PackedSnapshot.parse(claim.snapshot)))
                .filter(state -> body.animations().table().knows(state.snapshot()));
    }

    /** The subject as the server rebuilt it. Empty if the history did not hold it at the view time. */
    public Optional<CharacterState> rewoundState(Body body) {
        return subjectIn(rewound, body);
    }

    /** The subject when the shot was judged. */
    public Optional<CharacterState> presentState(Body body) {
        return subjectIn(present, body);
    }

    private Optional<CharacterState> subjectIn(List<LoggedState> states, Body body) {
        return states.stream()
                .filter(state -> state.player() == subject())
                .findFirst()
                .map(state -> state.on(body));
    }

    private static int subject(@Nullable Hit hit, @Nullable Claim claim, @Nullable Attack attack) {
        int aimedAt = claim != null ? claim.target : attack != null ? attack.target : View.NOBODY;
        return aimedAt == View.NOBODY && hit != null ? hit.target : aimedAt;
    }

    private static Attack attack(Arms arms, JudgedShot judged) {
        Shot.Claim claim = judged.shot().claim();
        Course course = judged.course();
        return new Attack(
                arms,
                claim == null ? View.NOBODY : claim.target(),
                course == null ? List.of() : course.trail(),
                hitsOf(judged).toList(),
                judged.verdict() instanceof Verdict.Miss miss && miss.hitWall());
    }

    private static Stream<Hit> hitsOf(JudgedShot judged) {
        Course course = judged.course();
        return (course == null ? Stream.of(judged.verdict()) : course.verdicts().stream())
                .flatMap(verdict -> verdict instanceof Verdict.Hit hit ? Stream.of(Hit.of(hit)) : Stream.empty());
    }

    private static List<LoggedState> logged(Map<Integer, CharacterState> states) {
        return states.entrySet().stream()
                .map(state -> LoggedState.of(state.getKey(), state.getValue()))
                .toList();
    }

    private static List<LoggedState> rewind(MatchServer server, Shot shot) {
        Rewinder rewinder = new Rewinder(server.history(), server.field());
        View view = View.of(shot.viewTick(), shot.shooter(), shot.pairs());
        List<LoggedState> states = new ArrayList<>();
        for (int player = 0;
                player < server.settings().capacity() && server.history().holds(view.tick());
                player++) {
            CharacterState state = player == shot.shooter() ? null : rewinder.state(player, view);
            if (state != null
                    && state.position().distance(shot.ray().origin())
                            <= shot.ray().length()
                                    + shot.ray().radius()
                                    + state.boundsRadius()
                                    + Math.abs(state.boundsHeight())) {
                states.add(LoggedState.of(player, state));
            }
        }
        return states;
    }
}
