package dev.sinew.rewind.referee;

import dev.sinew.core.snapshot.ClipTable;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.snapshot.Snapshots;
import dev.sinew.rewind.history.Contact;
import dev.sinew.rewind.history.History;
import dev.sinew.rewind.history.RemoteView;
import dev.sinew.rewind.history.Rewinder;
import dev.sinew.rewind.history.TickPair;
import dev.sinew.rewind.history.View;
import dev.sinew.rewind.history.Walls;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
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
    private final FireRate[] fireRates;
    /** Not thread-locals, through which a host's threads would keep an unloaded plugin's classes. */
    private final Queue<Rewinder> idle = new ConcurrentLinkedQueue<>();

    /** A referee with the default rules for the history's tick rate. */
    public Referee(History history, Walls walls) {
        this(history, walls, Rules.forTickRate(history.tickRate()));
    }

    /** A referee with the given rules. The history should be longer than their cap and gap. */
    public Referee(History history, Walls walls, Rules rules) {
        this.history = history;
        this.walls = walls;
        this.rules = rules;
        fireRates = new FireRate[history.capacity()];
        Arrays.setAll(fireRates, unused -> new FireRate());
    }

    /** The rules in force. */
    public Rules rules() {
        return rules;
    }

    /** Forgets a shooter's sequence numbers and rate of fire, when its id passes to a new player. */
    public void forget(int shooter) {
        fireRates[shooter].reset();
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
     * Judges a shot, after the current tick has been recorded.
     *
     * @param latency how old the server expects this shooter's view to be, in seconds: the round trip
     *     that the server itself measured, plus the client's interpolation delay
     */
    public Verdict judge(Shot shot, double latency) {
        Refusal refusal = firstBrokenRule(shot, latency);
        if (refusal != null) {
            return new Verdict.Refused(refusal);
        }
        Rewinder rewinder = idle.poll();
        if (rewinder == null) {
            rewinder = new Rewinder(history, walls);
        }
        Verdict verdict = trace(shot, rewinder);
        idle.add(rewinder);
        return verdict;
    }

    private Verdict trace(Shot shot, Rewinder rewinder) {
        View view = View.of(shot.viewTick(), shot.shooter(), shot.pairs());
        Verdict.Drift drift = null;
        Shot.Claim claim = shot.claim();
        CharacterState recorded = claim == null ? null : rewinder.state(claim.target(), view);
        if (claim != null && recorded != null) {
            PackedSnapshot claimed = new PackedSnapshot().set(claim.snapshot());
            ClipTable clips = recorded.body().animations().table();
            if (!clips.knows(claimed)) {
                return new Verdict.Refused(Refusal.UNKNOWN_CLIP);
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
        if (contact == null) {
            return new Verdict.Miss(drift);
        }
        int target = contact.character();
        if (history.life(target, history.latestTick()) != contact.life()) {
            return new Verdict.Refused(Refusal.EARLIER_LIFE);
        }
        return new Verdict.Hit(
                target,
                contact.hitbox(),
                shot.ray().at(contact.distance()),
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
        Body body = target.body();
        double reach =
                contact != null ? contact.distance() : Math.min(ray.length(), walls.distance(ray, shot.viewTick()));
        return ray.distanceToBall(target.x(), target.y() + body.boundsHeight(), target.z(), body.boundsRadius())
                        <= reach
                || shot.pairs().stream().anyMatch(pair -> pair.character() == id);
    }

    private @Nullable Refusal firstBrokenRule(Shot shot, double latency) {
        long now = history.latestTick();
        int rate = history.tickRate();
        Refusal tooSoon =
                fireRates[shot.shooter()].admit(shot.sequence(), now, rules.shotsPerSecond() / rate, rules.burst());
        if (tooSoon != null) {
            return tooSoon;
        }
        if (!shot.ray().isValid() || !Double.isFinite(shot.viewTick()) || !Double.isFinite(latency)) {
            return Refusal.NOT_FINITE;
        }
        if (shot.viewTick() > now) {
            return Refusal.FUTURE;
        }
        if (shot.viewTick() < Math.max((double) history.oldestTick(), now - rules.maxRewind() * rate)) {
            return Refusal.TOO_OLD;
        }
        double age = (now - shot.viewTick()) / rate;
        if (Math.abs(age - Math.min(latency, rules.maxRewind())) > rules.latencyTolerance()) {
            return Refusal.LATENCY_MISMATCH;
        }
        if (!hasFairPairs(shot)) {
            return Refusal.BAD_TICK_PAIR;
        }
        int life = history.life(shot.shooter(), now);
        if (life != (shot.life() & 0xFF)) {
            return Refusal.EARLIER_LIFE;
        }
        return startsAtShooter(shot, life) ? null : Refusal.ORIGIN_AWAY;
    }

    private boolean hasFairPairs(Shot shot) {
        for (TickPair pair : shot.pairs()) {
            if (!pair.isPlausible(shot.viewTick(), rules.maxGap()) || pair.to() > history.latestTick()) {
                return false;
            }
        }
        return shot.pairs().size() <= RemoteView.MAX_PAIRS;
    }

    /** A client may fire from where it predicts itself to be, or from where it last heard it was. */
    private boolean startsAtShooter(Shot shot, int life) {
        Point origin = shot.ray().origin();
        long earliest = (long) Math.floor(shot.viewTick());
        for (long tick = history.latestTick(); tick >= earliest; tick--) {
            CharacterState shooter = history.state(shot.shooter(), tick);
            if (shooter == null || shooter.life() != life) {
                return false;
            }
            double up = Math.max(0, Math.min(shooter.body().height(), origin.y() - shooter.y()));
            Point spine = new Point(shooter.x(), shooter.y() + up, shooter.z());
            double away = spine.distance(origin);
            if (away <= rules.originTolerance()
                    && (away < 1e-6 || walls.distance(Ray.through(spine, origin, away), (double) tick) >= away)) {
                return true;
            }
        }
        return false;
    }
}
