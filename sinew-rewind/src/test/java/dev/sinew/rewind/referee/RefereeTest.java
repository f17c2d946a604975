package dev.sinew.rewind.referee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.snapshot.AnimSlot;
import dev.sinew.core.snapshot.AnimSnapshot;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.rewind.history.History;
import dev.sinew.rewind.history.Rewinder;
import dev.sinew.rewind.history.TickPair;
import dev.sinew.rewind.history.View;
import dev.sinew.rewind.history.Walls;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.Shape;
import dev.sinew.rewind.testing.Bodies;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RefereeTest {
    private static final int SHOOTER = 0;
    private static final int TARGET = 1;
    private static final int NOW = 40;
    private static final double THEN = 32;
    private static final double LATENCY = 0.125;
    private static final Point EYE = new Point(0, 1.6, 0);

    private History history;
    private Referee referee;
    private int sequence;

    /** The shooter stands at the origin, and a script moves an idle target that starts 10 m ahead. */
    private void play(int tickRate, ObjIntConsumer<CharacterState> script) {
        history = new History(3, tickRate);
        referee = new Referee(history, Walls.NONE, Rules.forTickRate(tickRate).withRateOfFire(20, 100));
        CharacterState target = new CharacterState(Bodies.HUMAN).setPosition(0, 0, 10);
        target.snapshot().set(0, Bodies.IDLE, 0, 1);
        for (int tick = 0; tick <= NOW; tick++) {
            script.accept(target, tick);
            history.beginTick(tick);
            history.record(SHOOTER, new CharacterState(Bodies.HUMAN));
            history.record(TARGET, target);
        }
    }

    private void standStill() {
        play(64, (target, tick) -> {});
    }

    private Point limb(CharacterState state, String hitbox) {
        return new PosedBody(state.body())
                .pose(state, 0)
                .shape(state.body().hitboxIndex(hitbox))
                .centre();
    }

    private Point head(long tick) {
        return limb(history.state(TARGET, tick), "head");
    }

    private Shot shot(double viewTick, Point at) {
        return new Shot(SHOOTER, sequence++, 0, viewTick, Ray.through(EYE, at, 100));
    }

    private Shot withPairs(TickPair... pairs) {
        return new Shot(SHOOTER, sequence++, 0, THEN, Ray.through(EYE, head(NOW), 100), List.of(pairs), null);
    }

    private String outcome(Shot shot) {
        return outcome(referee.judge(shot, LATENCY));
    }

    private static String outcome(Verdict verdict) {
        return verdict instanceof Verdict.Hit hit
                ? hit.hitbox().name()
                : verdict instanceof Verdict.Refused refused ? refused.reason().name() : "miss";
    }

    @Test
    void aHitGivesTargetHitboxPointAndDistance() {
        standStill();
        Verdict.Hit hit = (Verdict.Hit) referee.judge(shot(THEN, head(NOW)), LATENCY);
        assertThat(hit.target()).isEqualTo(TARGET);
        assertThat(hit.hitbox().group()).isEqualTo("head");
        assertThat(hit.distance()).isCloseTo(EYE.distance(head(NOW)) - 0.12, within(1e-5));
        assertThat(hit.point().distance(head(NOW))).isCloseTo(0.12, within(1e-5));
        assertThat(hit.pose()).isEqualTo(Verdict.PoseUsed.SERVER);
        assertThat(hit.drift()).isNull();
    }

    @Test
    void theRewindIsNotOneTickOff() {
        play(64, (target, tick) -> target.setPosition(tick - 32.5, 0, 10));
        Point crossing = new Point(head(32).x() + 0.5, head(32).y(), head(32).z());
        assertThat(Stream.of(31.5, 32.0, 32.5, 33.0, 33.5).map(time -> outcome(shot(time, crossing))))
                .containsExactly("miss", "miss", "head", "miss", "miss");
    }

    @Test
    void crouchAndAimAreRewoundWithThePosition() {
        play(64, (target, tick) -> target.snapshot().set(0, tick > 34 ? Bodies.CROUCH : Bodies.IDLE, 0, 1));
        assertThat(outcome(shot(THEN, head(32)))).isEqualTo("head");
        assertThat(outcome(shot(36, head(32)))).isEqualTo("miss");

        play(64, (target, tick) -> target.setFacing(Math.PI / 2).setAim(0, tick > 34 ? 0 : -1));
        assertThat(outcome(shot(THEN, head(32)))).isEqualTo("head");
        assertThat(outcome(shot(36, head(32)))).isEqualTo("miss");
    }

    @Test
    void onlyAnExplicitTeleportStopsInterpolation() {
        // At 20 Hz a vehicle covers 5 m a tick, and a blink may cover less.
        play(20, (target, tick) -> target.setPosition(5 * (tick - 37.5), 0, 10));
        Point between = new Point(head(37).x() + 2.5, head(37).y(), head(37).z());
        assertThat(outcome(shot(37.5, between))).isEqualTo("head");

        play(
                20,
                (target, tick) -> (tick == 38 ? target.teleport() : target).setPosition(tick < 38 ? -0.5 : 0.5, 0, 10));
        assertThat(outcome(shot(37.5, between))).isEqualTo("miss");
        assertThat(outcome(shot(37.5, head(37)))).isEqualTo("head");
    }

    @Test
    void aHitOnAnEarlierLifeIsRefused() {
        play(64, (target, tick) -> target.setCounts(tick > 35 ? 1 : 0, 0));
        assertThat(outcome(shot(THEN, head(32)))).isEqualTo("EARLIER_LIFE");
        assertThat(outcome(shot(36, head(36)))).isEqualTo("head");
        assertThat(outcome(new Shot(SHOOTER, 9, 255, 36, Ray.through(EYE, head(36), 100))))
                .isEqualTo("EARLIER_LIFE");
    }

    @Test
    void eachTickKeepsTheHitboxesThatItHad() {
        Body helmeted = new Body(
                Bodies.HUMAN.animations(),
                List.of(new Hitbox(
                        "helmet",
                        "armour",
                        Bodies.HUMAN.hitboxes().get(0).joint(),
                        new Shape.Sphere(Point.ZERO, 0.4))));
        play(64, (target, tick) -> target.setBody(tick > 32 ? helmeted : Bodies.HUMAN));
        assertThat(Stream.of(32.0, 32.9, 33.0).map(time -> outcome(shot(time, head(32)))))
                .containsExactly("head", "head", "helmet");
    }

    @Test
    void timesAreHeldToTheCapAndToTheLatency() {
        standStill();
        assertThat(outcome(shot(NOW + 0.01, head(NOW)))).isEqualTo("FUTURE");
        assertThat(outcome(referee.judge(shot(NOW - 38, head(NOW)), 0.6))).isEqualTo("head");
        assertThat(outcome(referee.judge(shot(NOW - 38.01, head(NOW)), 0.6))).isEqualTo("TOO_OLD");
        assertThat(outcome(referee.judge(shot(NOW - 15, head(NOW)), 0.04))).isEqualTo("LATENCY_MISMATCH");
        assertThat(outcome(referee.judge(shot(NOW, head(NOW)), 0.2))).isEqualTo("LATENCY_MISMATCH");
    }

    @Test
    void aClaimAwayFromTheRayIsFlaggedOnlyIfItsTicksAreNamed() {
        standStill();
        AnimSnapshot crouching =
                new PackedSnapshot().set(0, Bodies.CROUCH, 0, 1).toSnapshot();
        Ray away = Ray.through(EYE, new Point(10, 1.6, 0), 100);
        Shot unnamed = new Shot(SHOOTER, 0, 0, THEN, away).claiming(TARGET, crouching);
        Shot named = new Shot(SHOOTER, 1, 0, THEN, away, List.of(new TickPair(TARGET, 30, 34)), unnamed.claim());

        assertThat(referee.judge(unnamed, LATENCY)).isEqualTo(new Verdict.Miss(null));
        assertThat(((Verdict.Miss) referee.judge(named, LATENCY)).drift().accepted())
                .isFalse();
    }

    @Test
    void aQueryOutsideTheHistorySaysSoAndIsNoMiss() {
        play(20, (target, tick) -> {});
        Rewinder rewinder = new Rewinder(history, Walls.NONE);
        Ray ray = Ray.through(EYE, head(NOW), 100);

        assertThat(rewinder.trace(ray, View.of(20, SHOOTER, List.of()))).isNotNull();
        for (double tick : new double[] {19.9, NOW + 1, Double.NaN}) {
            View view = View.at(tick);
            assertThatThrownBy(() -> rewinder.trace(ray, view)).hasMessageContaining("holds ticks 20 to 40");
            assertThatThrownBy(() -> rewinder.overlap(EYE, 1, view)).isInstanceOf(IllegalArgumentException.class);
            assertThatThrownBy(() -> rewinder.state(TARGET, view)).isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void aClientThatCannotNameTicksGetsAnEstimate() {
        standStill();
        assertThat(referee.estimateViewTick(LATENCY)).isEqualTo(THEN);
        assertThat(outcome(referee.judge(shot(referee.estimateViewTick(3), head(NOW)), 3)))
                .isEqualTo("head");
    }

    @Test
    void shotsMayComeOutOfOrderButOnlyOnce() {
        standStill();
        Ray ray = Ray.through(EYE, head(NOW), 100);
        assertThat(IntStream.of(5, 3, 5, 3, 4, 200, 6, -1).mapToObj(n -> outcome(new Shot(SHOOTER, n, 0, THEN, ray))))
                .containsExactly("head", "head", "REPEATED", "REPEATED", "head", "head", "REPEATED", "REPEATED");
        referee.forget(SHOOTER);
        assertThat(outcome(new Shot(SHOOTER, 5, 0, THEN, ray))).isEqualTo("head");
    }

    @Test
    void theRateOfFireAllowsABurstAndThenRecovers() {
        standStill();
        referee = new Referee(history, Walls.NONE, Rules.forTickRate(64).withRateOfFire(64, 2));
        assertThat(Stream.generate(() -> outcome(shot(THEN, head(NOW)))).limit(3))
                .containsExactly("head", "head", "TOO_FAST");
        history.beginTick(NOW + 1);
        history.record(SHOOTER, history.state(SHOOTER, NOW));
        history.record(TARGET, history.state(TARGET, NOW));
        assertThat(Stream.generate(() -> outcome(shot(THEN, head(NOW)))).limit(2))
                .containsExactly("head", "TOO_FAST");
    }

    @Test
    void anOriginAwayFromTheShooterOrThroughAWallIsRefused() {
        standStill();
        Function<Double, String> from =
                z -> outcome(new Shot(SHOOTER, sequence++, 0, THEN, Ray.through(new Point(0, 1.6, z), head(NOW), 100)));
        assertThat(from.apply(0.9)).isEqualTo("head");
        assertThat(from.apply(1.1)).isEqualTo("ORIGIN_AWAY");
        referee = new Referee(
                history,
                (ray, tick) -> ray.origin().z() < 0.5
                        ? (0.5 - ray.origin().z()) / ray.direction().z()
                        : 1e9);
        assertThat(from.apply(0.9)).isEqualTo("ORIGIN_AWAY");
        assertThat(from.apply(0.2)).isEqualTo("miss");
    }

    @Test
    void numbersThatAreNotFiniteAreRefused() {
        standStill();
        assertThat(Stream.of(
                                shot(Double.NaN, head(NOW)),
                                shot(THEN, EYE),
                                shot(THEN, new Point(Double.POSITIVE_INFINITY, 0, 0)))
                        .map(this::outcome))
                .containsOnly("NOT_FINITE");
    }

    @Test
    void tickPairsMustBeNarrowAndAroundTheViewTime() {
        standStill();
        assertThat(outcome(withPairs(new TickPair(TARGET, 28, 36), new TickPair(2, 31, 33), new TickPair(-4, 32, 32))))
                .isEqualTo("head");
        assertThat(Stream.of(
                                new TickPair(TARGET, 27, 36),
                                new TickPair(TARGET, 28, 31),
                                new TickPair(TARGET, 23, 23),
                                new TickPair(TARGET, Long.MIN_VALUE, Long.MAX_VALUE))
                        .map(pair -> outcome(withPairs(pair))))
                .containsOnly("BAD_TICK_PAIR");
    }

    @Test
    void theServersPoseDecidesUnlessThePolicyTracesAcceptedClaims() {
        play(64, (target, tick) -> target.setFacing(Math.PI / 2).snapshot().set(0, Bodies.RUN, 0.25f, 1));
        CharacterState forged = history.state(TARGET, NOW);
        AnimSnapshot near = forged.snapshot().set(0, Bodies.RUN, 0.34f, 1).toSnapshot();
        AnimSnapshot far = AnimSnapshot.of(new AnimSlot(Bodies.RUN, 0.36f, 1));
        Point onlyInTheClaim = IntStream.range(2, Bodies.HUMAN.hitboxes().size())
                .mapToObj(i -> limb(forged, Bodies.HUMAN.hitboxes().get(i).name()))
                .filter(at -> outcome(shot(THEN, at)).equals("miss"))
                .findFirst()
                .orElseThrow();
        Verdict.Miss miss =
                (Verdict.Miss) referee.judge(shot(THEN, onlyInTheClaim).claiming(TARGET, near), LATENCY);
        assertThat(miss.drift().accepted()).isTrue();
        assertThat(miss.drift().delta()).isCloseTo(0.09f, within(1e-4f));

        referee = new Referee(history, Walls.NONE, Rules.forTickRate(64).withClaims(0.1f, true));
        Verdict.Hit hit = (Verdict.Hit) referee.judge(shot(THEN, onlyInTheClaim).claiming(TARGET, near), LATENCY);
        assertThat(hit.pose()).isEqualTo(Verdict.PoseUsed.CLAIM);
        miss = (Verdict.Miss) referee.judge(shot(THEN, onlyInTheClaim).claiming(TARGET, far), LATENCY);
        assertThat(miss.drift().accepted()).isFalse();
        assertThat(outcome(shot(THEN, head(NOW)).claiming(TARGET, AnimSnapshot.of(new AnimSlot(77, 0, 0.01f)))))
                .isEqualTo("UNKNOWN_CLIP");
    }

    @Test
    void threadsAndAMillionMetresChangeNoVerdict() {
        List<String> near = crowdFire(0, false);
        assertThat(near).contains("miss", "hips").doesNotContain("ORIGIN_AWAY");
        assertThat(crowdFire(0, true)).isEqualTo(near);
        assertThat(crowdFire(1e6, true)).isEqualTo(near);
    }

    private static List<String> crowdFire(double offset, boolean parallel) {
        Random random = new Random(4);
        History crowd = new History(900, 64);
        for (int tick = 0; tick < 2; tick++) {
            crowd.beginTick(tick);
            for (int id = 0; id < 900; id++) {
                CharacterState state = Bodies.scramble(new CharacterState(Bodies.HUMAN), random);
                crowd.record(id, state.setPosition(offset + id % 30 * 3, offset, offset + Math.floorDiv(id, 30) * 3));
            }
        }
        List<Shot> shots = new ArrayList<>();
        for (int id = 0; id < 900; id++) {
            CharacterState state = crowd.state(id, 1);
            Point direction = new Point(random.nextGaussian(), 0, random.nextGaussian());
            shots.add(new Shot(id, 0, 0, 0.5, new Ray(new Point(state.x(), offset + 1, state.z()), direction, 50)));
        }
        Referee judge = new Referee(crowd, Walls.NONE);
        return (parallel ? shots.parallelStream() : shots.stream())
                .map(shot -> outcome(judge.judge(shot, 0)))
                .toList();
    }
}
