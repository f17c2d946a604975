package dev.sinew.core.animator;

import static dev.sinew.core.animator.Condition.above;
import static dev.sinew.core.animator.Condition.finished;
import static dev.sinew.core.animator.Condition.trigger;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.snapshot.AnimSnapshot;
import dev.sinew.core.snapshot.ClipTable;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.testing.Garbage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AnimatorTest {
    private static final int RATE = 64;
    private static final List<String> LOOPS = List.of("idle", "walk", "run", "left", "right", "back");
    private static final ClipTable CLIPS = new ClipTable(List.of(
            new ClipTable.Entry("idle", 2, true),
            new ClipTable.Entry("walk", 1, true, List.of(new ClipEvent("step", 0.1f), new ClipEvent("step", 0.7f))),
            new ClipTable.Entry("run", 0.5f, true, List.of(new ClipEvent("step", 0.15f), new ClipEvent("step", 0.25f))),
            new ClipTable.Entry("left", 1, true),
            new ClipTable.Entry("right", 1, true),
            new ClipTable.Entry("back", 1, true),
            new ClipTable.Entry("swing", 0.5f, false, List.of(new ClipEvent("start", 0), new ClipEvent("end", 0.5f))),
            new ClipTable.Entry("reload", 1, false),
            new ClipTable.Entry("pose", 0, false, List.of(new ClipEvent("struck", 0)))));

    private final List<String> events = new ArrayList<>();

    /** Every clip is a state, entered from anywhere by a trigger of its name. */
    private static AnimGraph.Builder everyClip(float fade) {
        AnimGraph.Builder graph = AnimGraph.builder(CLIPS).parameter("x", 0).parameter("y", 0);
        for (int id = 0; id < CLIPS.size(); id++) {
            String name = CLIPS.entry(id).name();
            graph.trigger(name)
                    .state(State.clip(name, name))
                    .transition(Transition.of(Transition.ANY, name, fade, trigger(name)));
        }
        return graph;
    }

    private static Animator only(State state) {
        return new Animator(
                AnimGraph.builder(CLIPS)
                        .parameter("x", 0)
                        .parameter("y", 0)
                        .state(state)
                        .build(),
                RATE);
    }

    private static State compass() {
        return State.blend("move", "x", "y")
                .at(1, 0, "walk")
                .at(3, 0, "run")
                .at(0, -1, "left")
                .at(0, 1, "right")
                .at(-1, 0, "back");
    }

    private static Animator withOverlays() {
        return new Animator(
                everyClip(0.2f)
                        .trigger("move")
                        .trigger("attack")
                        .trigger("load")
                        .state(compass())
                        .state(State.clip("attack", "swing").asOverlay())
                        .state(State.clip("load", "reload").asOverlay())
                        .transition(Transition.of(Transition.ANY, "move", 0.3f, trigger("move"))
                                .keepingPhase())
                        .transition(Transition.of(Transition.ANY, "attack", 0.125f, trigger("attack")))
                        .transition(Transition.of(Transition.ANY, "load", 0.125f, trigger("load")))
                        .transition(Transition.of(Transition.ANY, Transition.NONE, 0.125f, finished()))
                        .build(),
                RATE);
    }

    @Test
    void aSwitchThatKeepsThePhaseNeitherDropsNorDoublesAFootfall() {
        ClipTable gaits = new ClipTable(List.of(
                new ClipTable.Entry("idle", 1, true),
                new ClipTable.Entry("a", 1, true, List.of(new ClipEvent("step", 0.25f), new ClipEvent("step", 0.75f))),
                new ClipTable.Entry(
                        "b", 1, true, List.of(new ClipEvent("step", 0.15f), new ClipEvent("step", 0.65f)))));
        for (boolean overlay : new boolean[] {false, true}) {
            AnimGraph.Builder builder = AnimGraph.builder(gaits).state(State.clip("idle", "idle"));
            for (String gait : List.of("a", "b")) {
                State state = State.clip(gait, gait);
                builder.trigger(gait)
                        .state(overlay ? state.asOverlay() : state)
                        .transition(Transition.of(Transition.ANY, gait, 0.125f, trigger(gait))
                                .keepingPhase());
            }
            AnimGraph graph = builder.build();
            for (String switches : List.of("ab", "ba", "aba", "bab")) {
                for (int at = 0; at < RATE; at++) {
                    Animator animator = new Animator(graph, RATE);
                    events.clear();
                    run(animator.trigger(switches.substring(0, 1)), RATE + at);
                    run(animator.trigger(switches.substring(1, 2)), 3);
                    if (switches.length() == 3) {
                        animator.trigger(switches.substring(2));
                    }
                    // To 0.95 of the third cycle, which is clear of both gaits' steps and of the overlay's pause.
                    run(animator, 2 * RATE - at - 6);
                    assertThat(events)
                            .as("%s at %d, overlay %s", switches, at, overlay)
                            .hasSize(6);
                }
            }
        }
    }

    private PackedSnapshot run(Animator animator, int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            animator.step((clip, event) -> events.add(event.name()));
        }
        return new PackedSnapshot().set(animator.snapshot());
    }

    private static double weight(PackedSnapshot snapshot, String clip) {
        return slots(snapshot, clip).mapToDouble(snapshot::weight).sum();
    }

    private static float time(PackedSnapshot snapshot, String clip) {
        return snapshot.timeRatio(slots(snapshot, clip).findFirst().orElseThrow());
    }

    private static IntStream slots(PackedSnapshot snapshot, String clip) {
        return IntStream.range(0, AnimSnapshot.SLOTS).filter(slot -> snapshot.clip(slot) == CLIPS.id(clip));
    }

    private static void disturb(Animator animator, Random random) {
        if (random.nextBoolean()) {
            animator.set(0, random.nextFloat() * 6 - 2).set(1, random.nextFloat() * 4 - 2);
        }
        if (random.nextInt(10) == 0) {
            animator.trigger(random.nextInt(animator.graph().triggers().size()));
        }
    }

    @Test
    void aFinishedClipStillCrossfadesOut() {
        Animator animator = new Animator(
                everyClip(0.25f)
                        .transition(Transition.of("swing", "idle", 0.25f, finished()))
                        .build(),
                RATE);
        assertThat(time(run(animator.trigger("swing"), 32), "swing")).isEqualTo(1);
        PackedSnapshot half = run(animator, 8);
        assertThat(time(half, "swing")).isEqualTo(1);
        assertThat(weight(half, "swing")).isCloseTo(0.5, within(0.005));
        assertThat(weight(run(animator, 8), "idle")).isEqualTo(1);
    }

    @Test
    void aTransitionDuringATransitionStartsFromTheBlendThatWasShowing() {
        Animator animator = new Animator(everyClip(1).build(), RATE);
        PackedSnapshot before = run(animator.trigger("walk"), 16);
        PackedSnapshot after = run(animator.trigger("run"), 32);
        assertThat(weight(after, "run")).isCloseTo(0.5, within(0.005));
        assertThat(weight(after, "idle")).isCloseTo(0.375, within(0.005));
        assertThat(weight(after, "walk")).isCloseTo(0.125, within(0.005));
        assertThat(slots(after, "walk").toArray())
                .isEqualTo(slots(before, "walk").toArray());
        assertThat(time(after, "walk")).isCloseTo(0.75f, within(1e-4f));
    }

    @Test
    void aLoopThatIsFadingOutComesBackAtItsOwnPhase() {
        Animator animator = new Animator(everyClip(1).build(), RATE);
        run(animator.trigger("walk"), 16);
        PackedSnapshot back = run(animator.trigger("idle"), 16);
        assertThat(weight(back, "idle")).isEqualTo(1);
        assertThat(time(back, "idle")).isCloseTo(0.25f, within(1e-4f));
    }

    @Test
    void aRestartedOneShotPlaysInTwoSlots() {
        Animator animator = new Animator(everyClip(0.25f).build(), RATE);
        run(animator.trigger("swing"), 20);
        assertThat(slots(run(animator.trigger("swing"), 4), "swing")).hasSize(2);
    }

    @Test
    void theLightestGivesWayToAFifthClip() {
        Animator animator = new Animator(everyClip(1).build(), RATE);
        run(animator.trigger("walk"), 20);
        run(animator.trigger("run"), 2);
        run(animator.trigger("left"), 20);
        PackedSnapshot snapshot = run(animator.trigger("right"), 1);
        assertThat(LOOPS.stream().filter(clip -> weight(snapshot, clip) > 0))
                .containsExactly("idle", "walk", "left", "right");
    }

    @Test
    void aBlendKeepsItsClipsInPhaseAndHonoursTheirSpeeds() {
        // Walk takes 1 s and run, at half speed, 1 s too: so does any mix of them.
        Animator animator = only(State.blend("move", "x").at(0, "walk").with(new State.Point("run", 1, 0, 0.5f)));
        PackedSnapshot snapshot = run(animator.set("x", 0.25f), 16);
        assertThat(time(snapshot, "walk")).isEqualTo(time(snapshot, "run")).isCloseTo(0.25f, within(1e-4f));
        assertThat(weight(snapshot, "run")).isCloseTo(0.25, within(0.005));

        Animator plain =
                only(State.blend("move", "x").at(0, "walk").at(1, "run").withSpeed(1.5f));
        assertThat(time(run(plain.set("x", 0.5f), 16), "run")).isCloseTo(0.25f * 1.5f / 0.75f, within(1e-4f));
    }

    @Test
    void aParameterScalesTheSpeedAndALoopCanPlayBackwards() {
        Animator animator =
                only(State.blend("move").with(new State.Point("walk", 0, 0, -1)).withSpeedParameter("x"));
        assertThat(time(run(animator.set("x", 2), 8), "walk")).isCloseTo(0.75f, within(1e-4f));
        assertThat(time(run(animator.set("x", -1), 8), "walk")).isCloseTo(0.75f, within(1e-4f));
    }

    @Property(seed = "1", tries = 200)
    void insideABlendSpaceTheWeightsRebuildTheParameters(@ForAll long seed) {
        Random random = new Random(seed);
        float y = random.nextFloat() * 2 - 1;
        float x = (random.nextFloat() * 4 - 1) * (1 - Math.abs(y));
        PackedSnapshot snapshot = run(only(compass()).set("x", x).set("y", y), 1);
        assertThat(weight(snapshot, "walk") + 3 * weight(snapshot, "run") - weight(snapshot, "back"))
                .isCloseTo(x, within(0.02));
        assertThat(weight(snapshot, "right") - weight(snapshot, "left")).isCloseTo(y, within(0.01));
    }

    @Test
    void outsideABlendSpaceTheNearestEdgePlays() {
        assertThat(weight(run(only(compass()).set("x", 50), 1), "run")).isEqualTo(1);
        assertThat(weight(run(only(compass()).set("x", -2).set("y", 2), 1), "back"))
                .isCloseTo(0.5, within(0.005));
    }

    @Test
    void eventsAtBothEndsOfAOneShotFireOnce() {
        Animator animator = new Animator(everyClip(0.1f).build(), RATE);
        run(animator.trigger("swing"), 200);
        run(animator.trigger("pose"), 200);
        assertThat(events).containsExactly("start", "end", "struck");
    }

    @Test
    void anInterruptedStateIsSilent() {
        Animator animator = new Animator(everyClip(1).build(), RATE);
        run(animator.trigger("swing"), 20);
        run(animator.trigger("idle"), 100);
        assertThat(events).containsExactly("start");
    }

    @Test
    void everyCycleOfAVeryFastLoopFiresItsEvents() {
        run(only(State.clip("blur", "walk").withSpeed(160)), 2);
        assertThat(events).hasSize(10);
    }

    @Test
    void aFootstepFiresOnceACycleHoweverOftenTheLeadingClipChanges() {
        Animator animator = only(State.blend("move", "x").at(0, "walk").with(new State.Point("run", 1, 0, 0.5f)));
        Random random = new Random(5);
        for (int cycle = 1; cycle <= 50; cycle++) {
            IntStream.range(0, RATE).forEach(tick -> run(animator.set("x", random.nextInt(2)), 1));
            assertThat(events).hasSize(2 * cycle);
        }
    }

    @Test
    void eachComparisonHoldsOnItsOwnSideOfTheValue() {
        Map<Condition.Kind, String> wanted = Map.of(
                Condition.Kind.ABOVE,
                "--+",
                Condition.Kind.AT_LEAST,
                "-++",
                Condition.Kind.BELOW,
                "+--",
                Condition.Kind.AT_MOST,
                "++-",
                Condition.Kind.EQUAL,
                "-+-",
                Condition.Kind.UNEQUAL,
                "+-+");
        wanted.forEach((kind, pattern) -> {
            AnimGraph graph = everyClip(0)
                    .transition(Transition.of("idle", "run", 0, new Condition(kind, "x", 2)))
                    .build();
            assertThat(Stream.of(1, 2, 3)
                            .map(x -> run(new Animator(graph, RATE).set("x", x), 1))
                            .map(snapshot -> weight(snapshot, "run") > 0 ? "+" : "-")
                            .collect(Collectors.joining()))
                    .as(kind.name())
                    .isEqualTo(pattern);
        });
    }

    @Test
    void aTriggerLastsOneStep() {
        Animator animator = new Animator(
                everyClip(0)
                        .trigger("go")
                        .transition(Transition.of("idle", "run", 0, trigger("go"), above("x", 1)))
                        .build(),
                RATE);
        run(animator.trigger("go"), 1);
        run(animator.set("x", 2), 1);
        assertThat(animator.state()).isEqualTo("idle");
        assertThat(weight(run(animator.trigger("go"), 1), "run")).isEqualTo(1);
    }

    @Test
    void theOverlayFadesInSwapsThroughNothingAndLeavesWhenFinished() {
        Animator animator = withOverlays();
        assertThat(run(animator.trigger("attack"), 4).weight(4)).isCloseTo(0.5f, within(0.005f));
        run(animator, 4);
        assertThat(weight(run(animator.trigger("load"), 2), "swing")).isCloseTo(0.5, within(0.005));
        assertThat(weight(run(animator, 6), "reload")).isEqualTo(1);
        assertThat(run(animator, RATE + 8).isActive(4)).isFalse();
        assertThat(animator.overlayState()).isEqualTo(Transition.NONE);
        assertThat(weight(animator.snapshot(), "idle")).isEqualTo(1);
    }

    @Property(seed = "2", tries = 30)
    void baseWeightsAlwaysSumToOne(@ForAll long seed) {
        Random random = new Random(seed);
        Animator animator = withOverlays();
        for (int tick = 0; tick < 300; tick++) {
            disturb(animator, random);
            PackedSnapshot snapshot = run(animator, 1);
            assertThat(IntStream.range(0, 4)
                            .map(slot -> snapshot.word(slot) >>> 24)
                            .sum())
                    .isEqualTo(255);
        }
    }

    @Property(seed = "3", tries = 30)
    void aRestoredAnimatorGivesTheSameSnapshotsAndEvents(@ForAll long seed) {
        Random random = new Random(seed);
        Animator server = withOverlays();
        Animator client = withOverlays();
        ByteBuffer saved = ByteBuffer.allocate(server.savedSize());
        for (int round = 0; round < 10; round++) {
            IntStream.range(0, 7).forEach(tick -> {
                run(server, 1);
                run(client, 1);
                disturb(server, random);
                disturb(client, random);
            });
            server.save(saved.clear());
            assertThat(saved.hasRemaining()).isFalse();
            client.restore(saved.flip());
            assertThat(client.snapshot()).isEqualTo(server.snapshot());
            long inputs = random.nextLong();
            assertThat(transcript(client, inputs)).isEqualTo(transcript(server, inputs));
        }
    }

    private List<String> transcript(Animator animator, long seed) {
        Random random = new Random(seed);
        events.clear();
        for (int tick = 0; tick < 20; tick++) {
            String snapshot = run(animator, 1).toString();
            events.add(snapshot);
            disturb(animator, random);
        }
        return List.copyOf(events);
    }

    @Test
    void bytesThatAreNoSavedStateAreRefused() {
        byte[] junk = new byte[withOverlays().savedSize()];
        Arrays.fill(junk, (byte) 0x41);
        assertThatThrownBy(() -> withOverlays().restore(ByteBuffer.wrap(junk)))
                .hasMessageContaining("not a saved animator");
    }

    @Test
    void mistakesInAGraphAreNamed() {
        assertThatThrownBy(() -> everyClip(0).state(State.clip("a", "wlak")))
                .hasMessageContaining("nearest are \"walk\"");
        assertThatThrownBy(() ->
                        everyClip(0).state(State.blend("a", "x").at(0, "walk").at(1, "swing")))
                .hasMessageContaining("mixes");
        assertThatThrownBy(() ->
                        everyClip(0).state(State.blend("a", "x").at(0, "walk").at(0, "run")))
                .hasMessageContaining("already");
        assertThatThrownBy(() -> everyClip(0).transition(Transition.of("idle", Transition.NONE, 0)))
                .hasMessageContaining("layer");
        assertThatThrownBy(() -> withOverlays().set("x", Float.NaN)).hasMessageContaining("parameter x");
    }

    @Test
    void steppingMakesNoGarbage() {
        Animator animator = withOverlays();
        Random random = new Random(1);
        assertThat(Garbage.bytes(2000, () -> {
                    disturb(animator, random);
                    animator.step();
                }))
                .isZero();
    }
}
