package dev.sinew.rewind.referee;

import dev.sinew.core.snapshot.ClipTable;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.snapshot.Snapshots;
import dev.sinew.rewind.history.Contact;
import dev.sinew.rewind.history.Filter;
import dev.sinew.rewind.history.History;
import dev.sinew.rewind.history.Rewinder;
import dev.sinew.rewind.history.TickPair;
import dev.sinew.rewind.history.View;
import dev.sinew.rewind.history.Walls;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.weapon.Attack;
import dev.sinew.rewind.weapon.Flight;
import dev.sinew.rewind.weapon.Hitscan;
import dev.sinew.rewind.weapon.Strike;
import dev.sinew.rewind.weapon.Weapon;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Judges clients' shots against a {@link History}. Nothing that a client sends makes it throw.
 *
 * <p>Several threads may judge at once, while none records. Verdicts do not depend on the threads,
 * so long as each shooter's shots keep their order.
 */
public final class Referee {
    private final History history;
    private final Rules rules;
    private final Walls walls;
    private final Admission admission;

    /** What admits a shot that names no weapon. Its ray is its own. */
    private final Weapon unnamed;

    /** Not thread-locals, through which a host's threads would keep an unloaded plugin's classes. */
    private final Queue<Rewinder> idle = new ConcurrentLinkedQueue<>();

    // The first thread to judge has a rewinder of its own, which it takes with no atomic write. A filter may call back.
    private final AtomicReference<@Nullable Thread> firstThread = new AtomicReference<>();
    private final Rewinder own;
    private boolean ownBusy;

    /** A referee with the default rules for the history's tick rate. */
    public Referee(History history, Walls walls) {
        this(history, walls, Rules.forTickRate(history.tickRate()));
    }

    /** A referee with the given rules. The history should be longer than their cap and gap. */
    public Referee(History history, Walls walls, Rules rules) {
        this.history = history;
        this.walls = walls;
        this.rules = rules;
        own = new Rewinder(history, walls);
        admission = new Admission(history, walls, rules);
        unnamed = Weapon.of("", new Hitscan(1), 1)
                .withRate(Math.min(Double.MAX_VALUE, rules.shotsPerSecond()), rules.burst())
                .withOrigin(Math.min(Double.MAX_VALUE, rules.originTolerance()));
    }

    /** The rules in force. */
    public Rules rules() {
        return rules;
    }

    /** Forgets a shooter's sequence numbers and rate of fire, when its id passes to a new player. */
    public void forget(int shooter) {
        admission.forget(shooter);
    }

    /**
     * The view time of a client that cannot name ticks, kept within the cap and the history.
     *
     * @param latency as for {@link #judge}
     */
    public double estimateViewTick(double latency) {
        double age = Math.max(0, Math.min(latency, rules.maxRewind())) * history.tickRate();
        return Math.max((double) history.oldestTick(), history.latestTick() - age);
    }

    /**
     * Judges a shot by the rules' own rate and origin, after the current tick has been recorded.
     *
     * @param latency how old the server expects this shooter's view to be, in seconds: the round trip
     *     that the server itself measured, plus the client's interpolation delay
     */
    public Verdict judge(Shot shot, double latency) {
        return judge(shot, Filter.LIVING, latency);
    }

    /** Likewise, passing through what a filter does. */
    public Verdict judge(Shot shot, Filter filter, double latency) {
        Refusal refusal = admission.firstBrokenRule(shot, unnamed, latency);
        return refusal != null
                ? new Verdict.Refused(refusal)
                : withRewinder(rewinder -> trace(shot, unnamed, 0, filter, rewinder))
                        .get(0);
    }

    /**
     * Judges a shot of a {@link Hitscan} weapon, which sets the ray's length and radius.
     *
     * @return one refusal; or for each pellet in turn, its hits in order, or else its miss
     * @throws IllegalArgumentException if the weapon is of another kind
     */
    public List<Verdict> judge(Shot shot, Weapon weapon, Filter filter, double latency) {
        if (!(weapon.kind() instanceof Hitscan hitscan)) {
            throw new IllegalArgumentException(weapon.name() + " takes time to strike: admit it, and then advance it");
        }
        Refusal refusal = admission.firstBrokenRule(shot, weapon, latency);
        if (refusal != null) {
            return List.of(new Verdict.Refused(refusal));
        }
        return withRewinder(rewinder -> hitscan.rays(shot.ray(), shot.sequence()).stream()
                .map(ray -> new Shot(
                        shot.shooter(), shot.sequence(), shot.life(), shot.viewTick(), ray, shot.pairs(), shot.claim()))
                .flatMap(pellet -> trace(pellet, weapon, hitscan.pierces(), filter, rewinder).stream())
                .toList());
    }

    /**
     * Decides whether an attack may be made, without asking what it hits. Follow it with a swing, a flight or a query of
     * your own. The attack counts against the weapon's rate, and its sequence number is used up.
     *
     * @param shot for a swing, its ray starts where the client believes that it stands, and points where it aims
     * @return the first rule that it breaks, or nothing if it is admitted
     */
    public Optional<Refusal> admit(Shot shot, Weapon weapon, double latency) {
        return Optional.ofNullable(admission.firstBrokenRule(shot, weapon, latency));
    }

    /**
     * Takes an admitted attack one step on, to the time at which its client then drew the others. A time that breaks the
     * rules gives way to the nearest that keeps them.
     *
     * @param pairs those of the client's scene for this step
     * @return the step's hits in order of time, of which one on an earlier life is a refusal; or a miss, if the attack
     *     ends in this step and has struck nobody
     */
    public List<Verdict> advance(Attack attack, double viewTick, List<TickPair> pairs, double latency) {
        if (attack.isOver()) {
            return List.of();
        }
        View view = admission.fairStep(attack, viewTick, pairs, estimateViewTick(Double.isNaN(latency) ? 0 : latency));
        List<Strike> strikes = withRewinder(rewinder -> attack.advance(rewinder.scene(view)));
        if (attack.isOver() && attack.strikes().isEmpty()) {
            return List.of(
                    new Verdict.Miss(null, attack instanceof Flight flight ? flight.wall() : Double.POSITIVE_INFINITY));
        }
        return strikes.isEmpty()
                ? List.of()
                : strikes.stream()
                        .map(strike -> verdict(strike.contact(), strike.point(), null, view))
                        .toList();
    }

    /** Likewise at the {@linkplain #estimateViewTick estimated} time, for a client that names none, is silent or has left. */
    public List<Verdict> advance(Attack attack, double latency) {
        return advance(attack, Double.NaN, List.of(), latency);
    }

    private <T> T withRewinder(Function<Rewinder, T> query) {
        if (isFirstThread() && !ownBusy) {
            ownBusy = true;
            try {
                return query.apply(own);
            } finally {
                ownBusy = false;
            }
        }
        Rewinder rewinder = idle.poll();
        rewinder = rewinder == null ? new Rewinder(history, walls) : rewinder;
        T result = query.apply(rewinder);
        idle.add(rewinder);
        return result;
    }

    private boolean isFirstThread() {
        Thread first = firstThread.get();
        return first == null
                ? firstThread.compareAndSet(null, Thread.currentThread())
                : first == Thread.currentThread();
    }

    private List<Verdict> trace(Shot shot, Weapon weapon, int pierces, Filter filter, Rewinder rewinder) {
        View view = View.of(shot.viewTick(), shot.shooter(), shot.pairs()).filtered(filter);
        Verdict.Drift drift = null;
        Shot.Claim claim = shot.claim();
        CharacterState recorded = claim == null ? null : rewinder.state(claim.target(), view);
        if (claim != null && recorded != null) {
            PackedSnapshot claimed = new PackedSnapshot().set(claim.snapshot());
            ClipTable clips = recorded.body().animations().table();
            if (!clips.knows(claimed)) {
                return List.of(new Verdict.Refused(Refusal.UNKNOWN_CLIP));
            }
            float delta = Snapshots.delta(claimed, recorded.snapshot(), clips.loops());
            drift = new Verdict.Drift(delta, delta <= rules.threshold());
            if (drift.accepted() && rules.traceClaims()) {
                view = view.posing(claim.target(), claimed);
            }
        }
        Contact contact = rewinder.trace(shot.ray(), view);
        if (drift != null && !drift.accepted() && recorded != null && !isComparable(shot, recorded, contact)) {
            drift = null;
        }
        Ray ray = shot.ray();
        if (contact == null) {
            double wall = walls.distance(ray, view.tick());
            return List.of(new Verdict.Miss(drift, wall <= ray.length() ? wall : Double.POSITIVE_INFINITY));
        }
        List<Verdict> verdicts = new ArrayList<>(1);
        for (Contact met :
                pierces == 0 ? List.of(contact) : rewinder.traceAll(ray, view).contacts()) {
            verdicts.add(verdict(met, ray.at(met.distance()), drift, view));
            if (verdicts.size() > pierces || weapon.isBlockedBy(met.hitbox())) {
                break;
            }
        }
        return verdicts;
    }

    private Verdict verdict(Contact contact, Point point, Verdict.@Nullable Drift drift, View view) {
        int target = contact.character();
        if (history.life(target, history.latestTick()) != contact.life()) {
            return new Verdict.Refused(Refusal.EARLIER_LIFE);
        }
        return new Verdict.Hit(
                target,
                contact.hitbox(),
                point,
                contact.distance(),
                drift,
                target == view.substitute() ? Verdict.PoseUsed.CLAIM : Verdict.PoseUsed.SERVER);
    }

    /**
     * Whether the server knows which ticks the shooter drew its claimed target between. A client names them unasked only
     * for those that its ray comes near, so after a loss an honest claim about any other differs from the record.
     */
    private boolean isComparable(Shot shot, CharacterState target, @Nullable Contact contact) {
        int id = Objects.requireNonNull(shot.claim()).target();
        Ray ray = shot.ray();
        double reach =
                contact != null ? contact.distance() : Math.min(ray.length(), walls.distance(ray, shot.viewTick()));
        return target.distanceToBounds(ray, 0) <= reach
                || shot.pairs().stream().anyMatch(pair -> pair.character() == id);
    }
}
