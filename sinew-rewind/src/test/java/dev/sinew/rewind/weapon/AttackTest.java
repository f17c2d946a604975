package dev.sinew.rewind.weapon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.skeleton.Transform;
import dev.sinew.rewind.history.Filter;
import dev.sinew.rewind.history.History;
import dev.sinew.rewind.history.RemoteView;
import dev.sinew.rewind.history.Rewinder;
import dev.sinew.rewind.history.RewoundScene;
import dev.sinew.rewind.history.View;
import dev.sinew.rewind.history.Walls;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.Shape;
import dev.sinew.rewind.referee.Referee;
import dev.sinew.rewind.referee.Refusal;
import dev.sinew.rewind.referee.Shot;
import dev.sinew.rewind.referee.Verdict;
import dev.sinew.rewind.testing.Bodies;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.Test;

class AttackTest {
    private static final int RATE = 20;
    private static final int WAVE = 3;
    private static final Body HUMAN = Bodies.HUMAN;
    private static final Body POST = Bodies.statue(new Shape.Capsule(Point.ZERO, new Point(0, 2, 0), 0.05), 1, 0);
    private static final float CLIP_SECONDS =
            HUMAN.animations().table().entry(WAVE).duration();

    /** A rod that points ahead from the hips. It cuts from tick 2 to tick 6 of {@link #spinning}. */
    private static final Weapon POLE = swung("Hips", new Shape.Capsule(Point.ZERO, new Point(0, 0, 1.5), 0.02));

    private static final Weapon BOLT = Weapon.of("bolt", new Projectile(40, 0.05, 30, 10, 0), 1);

    private static Weapon swung(String joint, Shape shape) {
        Hitbox blade =
                new Hitbox("blade", "blade", HUMAN.animations().skeleton().jointIndex(joint), shape);
        Melee.Window window = new Melee.Window(WAVE, 0.2 * CLIP_SECONDS, 0.6 * CLIP_SECONDS);
        return Weapon.of("sword", Melee.of(HUMAN, List.of(blade), List.of(window)), 1);
    }

    /** Turns from its right to its left at 0.6 radians a tick, and faces +Z at tick 4. */
    private static CharacterState spinning(int tick) {
        CharacterState state = new CharacterState(HUMAN).setFacing(0.6 * (tick - 4));
        state.snapshot().set(4, WAVE, tick / 10f, 1);
        return state;
    }

    private static CharacterState at(Body body, double bearing, double distance) {
        return new CharacterState(body).setPosition(distance * Math.sin(bearing), 0, distance * Math.cos(bearing));
    }

    /** The targets get the ids from 1. */
    private static History standing(CharacterState... targets) {
        History history = new History(targets.length + 1, RATE, 3);
        for (int tick = 0; tick <= 40; tick++) {
            history.beginTick(tick);
            history.record(0, new CharacterState(HUMAN));
            for (int i = 0; i < targets.length; i++) {
                history.record(i + 1, targets[i]);
            }
        }
        return history;
    }

    private static Swing swing(Weapon weapon, History history, Walls walls, IntFunction<CharacterState> attacker) {
        Rewinder rewinder = new Rewinder(history, walls);
        Swing swing = new Swing(weapon, 0, attacker.apply(0), 0, Filter.LIVING);
        for (int tick = 1; tick <= 10; tick++) {
            swing.moveTo(attacker.apply(tick)).advance(rewinder.scene(View.at(tick)));
        }
        assertThat(swing.isOver()).isTrue();
        return swing;
    }

    private static List<Integer> struck(Attack attack) {
        return attack.strikes().stream()
                .map(strike -> strike.contact().character())
                .toList();
    }

    @Test
    void aSwingStrikesThinPostsBetweenTicksOnceEachInOrderAndOnlyInItsWindow() {
        History history = standing(
                at(POST, 0.4, 1.2),
                at(POST, 0.2, 1.2),
                at(POST, -1.5, 1.2),
                at(POST, 1.5, 1.2),
                at(POST, 0, 1.6),
                at(POST, -0.9, 1.2).setDead(true));

        Swing swing = swing(POLE, history, Walls.NONE, AttackTest::spinning);

        assertThat(struck(swing)).containsExactly(2, 1);
        assertThat(swing.strikes().get(0).tick()).isCloseTo(4 + (0.2 - Math.asin(0.07 / 1.2)) / 0.6, within(0.02));
    }

    @Test
    void aCarriedShieldBlocksASwingAndEndsIt() {
        Body plain = Bodies.statue(new Shape.Sphere(Point.ZERO, 1), 1, 0);
        Body shield = new Body(
                plain.animations(),
                List.of(new Hitbox("face", "shield", 0, new Shape.Box(Point.ZERO, new Point(0.02, 0.4, 0.2)))));
        Body guard = POST.carrying("left", 0, Transform.translation(-0.2f, 1, 0), shield);

        Swing swing = swing(POLE, standing(at(guard, 0, 1.2), at(POST, 0.5, 1.2)), Walls.NONE, AttackTest::spinning);

        assertThat(swing.strikes()).singleElement().satisfies(strike -> {
            assertThat(strike.contact().hitbox().name()).isEqualTo("left.face");
            assertThat(strike.point().x()).isCloseTo(-0.22, within(0.01));
        });
    }

    @Test
    void aSwingDoesNotReachThroughAWall() {
        Walls wall = Walls.of(List.of(new Shape.Box(new Point(0.5, 1, 0.6), new Point(0.45, 1, 0.05))));
        History history = standing(at(POST, -0.5, 1.2), at(POST, 0.5, 1.2));

        assertThat(struck(swing(POLE, history, wall, AttackTest::spinning))).containsExactly(1);
    }

    @Test
    void aSwingThatFadesRestartsOrDiesClosesItsWindow() {
        History history = standing(at(POST, -0.5, 1.2), at(POST, 0.5, 1.2));
        List<ObjIntConsumer<CharacterState>> interruptions = List.of(
                (state, tick) -> state.snapshot().set(4, WAVE, tick / 10f, 1 - (tick - 4) / 10f),
                (state, tick) -> state.snapshot().setTimeRatio(4, (tick - 3) / 10f),
                (state, tick) -> state.snapshot().clear(4),
                (state, tick) -> state.setDead(true));
        for (ObjIntConsumer<CharacterState> interruption : interruptions) {
            Swing swing = swing(POLE, history, Walls.NONE, tick -> {
                CharacterState state = spinning(tick);
                if (tick > 4) {
                    interruption.accept(state, tick);
                }
                return state;
            });
            assertThat(struck(swing)).containsExactly(1);
        }
    }

    /** The sub-steps trace the blade as a swept sphere, which shares no geometry with the swing. */
    @Test
    void aSwingFindsJustWhatSixtyFourSubStepsFind() {
        Weapon sword = swung("LeftHand", new Shape.Capsule(Point.ZERO, new Point(0, -0.2, 1.1), 0.02));
        Body blades = ((Melee) sword.kind()).blades();
        PosedBody blade = new PosedBody(blades);
        PosedBody posed = new PosedBody(HUMAN);
        Random random = new Random(1);
        int hits = 0;
        for (int trial = 0; trial < 200; trial++) {
            History history = new History(2, RATE);
            CharacterState target = at(HUMAN, random.nextDouble(-2, 1), random.nextDouble(0.6, 1.6));
            Point step = Bodies.point(random, 0.1);
            target.setFacing(random.nextDouble(7));
            for (int tick = 0; tick <= 10; tick++) {
                target.setPosition(target.x() + step.x(), 0, target.z() + step.z());
                target.snapshot().set(0, Bodies.RUN, tick / 14f, 1);
                history.beginTick(tick);
                history.record(1, target);
            }
            Rewinder rewinder = new Rewinder(history, Walls.NONE);
            double first = -1;
            for (double time = 2; time <= 6 && first < 0; time += 1 / 64.0) {
                CharacterState attacker = new CharacterState(HUMAN)
                        .interpolate(spinning((int) time), spinning((int) time + 1), time % 1)
                        .setBody(blades);
                Shape.Capsule edge = (Shape.Capsule) blade.pose(attacker, 0).shape(0);
                Ray ray = Ray.through(edge.from(), edge.to(), edge.from().distance(edge.to()));
                posed.pose(rewinder.state(1, View.at(time)), 0);
                first = posed.trace(ray.withRadius(edge.radius())) >= 0 ? time : -1;
            }
            List<Strike> strikes =
                    swing(sword, history, Walls.NONE, AttackTest::spinning).strikes();
            assertThat(strikes.isEmpty() ? -1 : strikes.get(0).tick()).isCloseTo(first, within(0.02));
            hits += strikes.size();
        }
        assertThat(hits).isBetween(40, 160);
    }

    @Test
    void aClientThatLosesTicksAndItsServerStrikeToTheBit() {
        Random random = new Random(2);
        int hits = 0;
        for (int trial = 0; trial < 100; trial++) {
            History history = new History(2, RATE);
            RemoteView screen = new RemoteView(2, RATE, 4);
            CharacterState target = new CharacterState(HUMAN);
            for (int tick = 0; tick <= 12; tick++) {
                target.setPosition(random.nextDouble(-0.3, 0.3), 0, random.nextDouble(1, 1.5));
                target.snapshot().set(0, Bodies.RUN, tick / 14f, 1);
                history.beginTick(tick);
                history.record(1, target);
                if (tick % 4 == 0 || random.nextBoolean()) {
                    screen.receive(1, tick, target);
                }
            }
            Ray launch = new Ray(new Point(0, 1.3, -5), new Point(0, 0, 1), 1);
            boolean swings = trial % 2 == 0;
            List<Attack> ends = new ArrayList<>();
            for (int end = 0; end < 2; end++) {
                ends.add(
                        swings
                                ? new Swing(POLE, 0, spinning(0), 0.3, Filter.LIVING)
                                : new Flight(BOLT, 0, launch, 0.3, Filter.LIVING));
            }
            Referee referee = new Referee(history, Walls.NONE);
            for (int tick = 1; tick <= 10; tick++) {
                for (Attack attack : ends) {
                    if (attack instanceof Swing swing) {
                        swing.moveTo(spinning(tick));
                    }
                }
                RewoundScene scene = screen.scene(tick + 0.3, 0, Walls.NONE);
                ends.get(0).advance(scene);
                referee.advance(ends.get(1), scene.tick(), scene.pairs(), (12 - scene.tick()) / RATE);
            }
            assertThat(ends.get(1).strikes()).isEqualTo(ends.get(0).strikes());
            hits += ends.get(0).strikes().size();
        }
        assertThat(hits).isGreaterThan(60);
    }

    @Test
    void aBoltFallsAndMeetsARunnerWhereItThenIsThoughItsShooterHasGone() {
        History history = new History(2, RATE);
        Referee referee = new Referee(history, Walls.NONE);
        Ray launch = new Ray(new Point(0, 1.6, 0), new Point(0, 0, 1), 1);
        Flight flight = new Flight(BOLT, 0, launch, 0, Filter.LIVING);
        List<Verdict> verdicts = new ArrayList<>();
        for (int tick = 0; tick <= 20; tick++) {
            history.beginTick(tick);
            history.record(1, new CharacterState(POST).setPosition(8 * (tick / 20.0 - 0.43), 0, 13));
            if (tick == 0) {
                history.record(0, new CharacterState(HUMAN));
                assertThat(referee.admit(new Shot(0, 0, 0, 0, launch), BOLT, 0)).isEmpty();
            }
            verdicts.addAll(referee.advance(flight, 0));
        }
        assertThat(verdicts)
                .singleElement()
                .isInstanceOfSatisfying(
                        Verdict.Hit.class,
                        hit -> assertThat(hit.point().distance(new Point(0, 1.6 - 5 * 0.43 * 0.43, 12.9)))
                                .isLessThan(1e-3));
    }

    @Test
    void aBoltTellsAWallFromTheEndOfItsRange() {
        Weapon level = Weapon.of("dart", new Projectile(40, 0.05, 30, 0, 0), 1);
        Walls wall = Walls.ofVoxels(1, (x, y, z) -> z == 10);
        for (int way : new int[] {1, -1}) {
            Rewinder rewinder = new Rewinder(standing(at(POST, 0, 12)), wall);
            Flight flight = new Flight(level, 0, new Ray(new Point(0, 1, 0), new Point(0, 0, way), 1), 0, Filter.ALL);
            for (int tick = 1; !flight.isOver(); tick++) {
                assertThat(flight.advance(rewinder.scene(View.at(tick)))).isEmpty();
            }
            assertThat(flight.position().z()).isCloseTo(way > 0 ? 9.95 : -40, within(1e-9));
            assertThat(Double.isFinite(flight.wall())).isEqualTo(way > 0);
        }
    }

    @Test
    void aStepCannotHoldTimeBackBeyondTheTolerance() {
        Referee referee = new Referee(standing(), Walls.NONE);
        Flight flight = new Flight(BOLT, 0, new Ray(Point.ZERO, new Point(0, 1, 0), 1), 30, Filter.ALL);

        referee.advance(flight, 30, List.of(), 0.1);

        assertThat(flight.tick()).isCloseTo(40 - 2 - 5, within(1e-9));
    }

    @Test
    void eachWeaponHasItsOwnRateOriginAndCone() {
        Referee referee = new Referee(standing(), Walls.NONE);
        Weapon narrow = POLE.withRate(1, 100).withOrigin(0.2).withCone(0.1);
        Point eye = new Point(0, 1.5, 0);
        List<Refusal> outcomes = new ArrayList<>();
        List<Weapon> weapons = List.of(BOLT, BOLT, BOLT, narrow, narrow, narrow);
        List<Ray> rays = List.of(
                new Ray(eye, new Point(0, 0, -1), 1),
                new Ray(new Point(0.5, 1.5, 0), new Point(0, 0, 1), 1),
                new Ray(eye, new Point(0, 0, 1), 1),
                new Ray(eye, new Point(0.09, 0, 1), 1),
                new Ray(eye, new Point(0, 0.11, 1), 1),
                new Ray(new Point(0.5, 1.5, 0), new Point(0, 0, 1), 1));
        for (int i = 0; i < rays.size(); i++) {
            outcomes.add(referee.admit(new Shot(0, i, 0, 40, rays.get(i)), weapons.get(i), 0)
                    .orElse(null));
        }
        assertThat(outcomes).containsExactly(null, null, Refusal.TOO_FAST, null, Refusal.OFF_AIM, Refusal.ORIGIN_AWAY);
    }

    @Test
    void pelletsSpreadAndARayPiercesAsManyAsItsWeaponSays() {
        History history =
                standing(at(POST, 0, 9), at(POST, 0, 3), at(POST, 0, 5).setTeam(1), at(POST, 0, 7));
        Referee referee = new Referee(history, Walls.ofVoxels(1, (x, y, z) -> z == 12));
        Ray aim = new Ray(new Point(0, 1.5, 0), new Point(0, 0, 1), 0);
        Weapon gun = Weapon.of("gun", new Hitscan(50, 0, 2, 0.3, 1), 1);

        List<Verdict> verdicts = referee.judge(new Shot(0, 0, 0, 40, aim), gun, Filter.LIVING.exceptTeam(1), 0);

        assertThat(verdicts.subList(0, 2)).extracting("target").containsExactly(2, 4);
        assertThat(verdicts).hasSize(3);
        assertThat(((Verdict.Miss) verdicts.get(2)).wall()).isCloseTo(12 / Math.cos(0.3), within(1e-9));
    }
}
