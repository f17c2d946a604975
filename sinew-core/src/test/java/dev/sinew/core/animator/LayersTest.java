package dev.sinew.core.animator;

import static dev.sinew.core.animator.Condition.finished;
import static dev.sinew.core.animator.Condition.trigger;
import static dev.sinew.core.animator.Transition.ANY;
import static dev.sinew.core.animator.Transition.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.ClipTable;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.snapshot.Snapshots;
import dev.sinew.core.testing.Garbage;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final Model MODEL = Mannequin.create();
    private static final Skeleton SKELETON = MODEL.skeleton();
    private static final JointMask UPPER = JointMask.subtree(SKELETON, SKELETON.jointIndex("Spine"));
    private static final JointMask CHEST = JointMask.subtree(SKELETON, SKELETON.jointIndex("Chest"));
    private static final int GUARD = 3;
    private static final int FLINCH = 4;
    private static final int NOD = 5;
    private static final int SHRUG = 6;
    private static final AnimSet SET = new AnimSet(
            SKELETON,
            List.of(
                    AnimSet.Entry.loop(MODEL.clip("Walk")),
                    AnimSet.Entry.loop(MODEL.clip("Run")),
                    AnimSet.Entry.loop(MODEL.clip("Crouch")),
                    new AnimSet.Entry("guard", MODEL.clip("Wave"), true, UPPER, false, List.of()),
                    once("flinch", "Jump").asAdditive().inLayer(1),
                    once("nod", "Idle").masked(CHEST).inLayer(7),
                    once("shrug", "Run").masked(UPPER).inLayer(3)));
    private static final ClipTable CLIPS = SET.table();
    private static final List<String> OVERLAYS = List.of("guard", "flinch", "nod", "shrug");

    private final Poser poser = new Poser(SKELETON);

    private static AnimSet.Entry once(String name, String clip) {
        return new AnimSet.Entry(name, MODEL.clip(clip), false, null, false, List.of());
    }

    private static AnimGraph.Builder graph() {
        AnimGraph.Builder graph = AnimGraph.builder(CLIPS)
                .parameter("speed", 0.5f)
                .trigger("duck")
                .trigger("drop")
                .state(State.blend("move", "speed").at(0, "Walk").at(1, "Run"))
                .state(State.clip("crouch", "Crouch"))
                .transition(Transition.of("move", "crouch", 0.4f, trigger("duck")))
                .transition(Transition.of("crouch", "move", 0.4f, trigger("duck")))
                .transition(Transition.of(ANY, NONE, 0.1f, trigger("drop")));
        for (String name : OVERLAYS) {
            State state = State.clip(name, name);
            graph.trigger(name)
                    .state(name.equals("guard") ? state.asOverlay() : state)
                    .transition(Transition.of(ANY, name, 0.1f, trigger(name)));
        }
        return graph.transition(Transition.of("flinch", NONE, 0.1f, finished()))
                .transition(Transition.of("nod", NONE, 0.1f, finished()))
                .transition(Transition.of("shrug", NONE, 0.1f, finished()));
    }

    private static long hash(Poser loaded) {
        Pose pose = new Pose(SKELETON);
        loaded.into(pose);
        return pose.hash();
    }

    private static int steps(PackedSnapshot snapshot, int firstClip, int lastClip) {
        return IntStream.range(0, 5)
                .filter(slot -> snapshot.clip(slot) >= firstClip && snapshot.clip(slot) <= lastClip)
                .map(slot -> Math.round(255 * snapshot.weight(slot)))
                .sum();
    }

    private static void drive(Animator animator, Random random) {
        animator.set(0, random.nextFloat());
        for (int trigger = 0; trigger < 6; trigger++) {
            if (random.nextInt(trigger == 1 ? 60 : 15) == 0) {
                animator.trigger(trigger);
            }
        }
        animator.step();
    }

    @Test
    void anAdditiveFlinchLeavesTheGuardUp() {
        Animator flinching = new Animator(graph().build(), 64).trigger("guard");
        Animator calm = new Animator(graph().build(), 64).trigger("guard");
        int most = 0;
        for (int tick = 0; tick < 200; tick++) {
            if (tick == 20) {
                flinching.trigger("flinch");
            }
            flinching.step();
            calm.step();
            PackedSnapshot rest = new PackedSnapshot().set(flinching.snapshot());
            most = Math.max(most, steps(rest, FLINCH, FLINCH));
            IntStream.range(0, 5).filter(slot -> rest.clip(slot) == FLINCH).forEach(rest::clear);
            assertThat(rest).isEqualTo(calm.snapshot());
            assertThat(flinching.overlayState()).isEqualTo("guard");
        }
        assertThat(most).isEqualTo(255);
        assertThat(flinching.overlayState(1)).isEqualTo(NONE);
    }

    @Test
    void layersLieInTheOrderOfTheirNumbersWhateverTheirSlots() {
        Clip[] clips = SET.entries().stream().map(AnimSet.Entry::clip).toArray(Clip[]::new);
        long wanted = hash(poser.layer(clips[0], 0, 1)
                .override(clips[GUARD], clips[GUARD].duration(), 1, UPPER)
                .override(clips[SHRUG], 0, 0.6f, UPPER)
                .override(clips[NOD], 0, 0.4f, CHEST)
                .additive(clips[FLINCH], 0.2f * clips[FLINCH].duration(), 1, JointMask.all(SKELETON)));
        for (int shift = 0; shift < 4; shift++) {
            PackedSnapshot snapshot = new PackedSnapshot()
                    .set(shift, NOD, 0, 0.4f)
                    .set((shift + 1) % 4, FLINCH, 0.2f, 1)
                    .set((shift + 2) % 4, 0, 0, 1)
                    .set((shift + 3) % 4, SHRUG, 0, 0.6f)
                    .set(4, GUARD, 1, 1);
            assertThat(hash(SET.apply(snapshot, 0, 0, 0, poser))).isEqualTo(wanted);
        }
    }

    @Test
    void theBaseStaysWholeAndEveryLayerShowsAtTicksAndBetweenThem() {
        Animator animator = new Animator(graph().build(), 20);
        Random random = new Random(1);
        PackedSnapshot before = new PackedSnapshot();
        PackedSnapshot between = new PackedSnapshot();
        int crowded = 0;
        for (int tick = 0; tick < 5000; tick++) {
            before.set(animator.snapshot());
            drive(animator, random);
            PackedSnapshot now = animator.snapshot();
            Snapshots.interpolate(before, now, 0.3, CLIPS, between);
            assertThat(steps(now, 0, 2)).isEqualTo(255);
            assertThat(steps(between, 0, 2)).isEqualTo(255);
            int showing = 0;
            for (int clip = GUARD; clip <= SHRUG; clip++) {
                int was = steps(before, clip, clip);
                int is = steps(now, clip, clip);
                showing += is > 0 ? 1 : 0;
                assertThat(is > 0 || animator.overlayState(CLIPS.layer(clip)).equals(NONE))
                        .isTrue();
                if (was > 0 && is > 0) {
                    assertThat((double) steps(between, clip, clip)).isCloseTo(0.7 * was + 0.3 * is, within(0.6));
                }
            }
            crowded += showing == 4 ? 1 : 0;
        }
        assertThat(crowded).isGreaterThan(100);
    }

    @Test
    void aRestoredAnimatorKeepsItsLayersInTheirSlots() {
        AnimGraph graph = graph().build();
        Animator original = new Animator(graph, 20);
        Animator copy = new Animator(graph, 20);
        for (int round = 0; round < 100; round++) {
            drive(copy.trigger("nod"), new Random(-round));
            ByteBuffer saved = ByteBuffer.allocate(original.savedSize());
            original.save(saved);
            copy.restore(saved.flip());
            assertThat(saved.remaining()).isZero();
            Random ours = new Random(round);
            Random theirs = new Random(round);
            for (int tick = 0; tick < 17; tick++) {
                drive(original, ours);
                drive(copy, theirs);
                assertThat(copy.snapshot()).isEqualTo(original.snapshot());
            }
        }
    }

    /** One that has just been restored works out every layer, where one that is left alone steps only those that need it. */
    @Test
    void layersThatComeAndGoOverACoastingBaseMatchThoseWorkedOutInFull() {
        AnimGraph graph = graph().build();
        Animator alone = new Animator(graph, 64);
        Animator restored = new Animator(graph, 64);
        ByteBuffer saved = ByteBuffer.allocate(alone.savedSize());
        Random random = new Random(5);
        for (int tick = 0; tick < 10_000; tick++) {
            restored.save(saved.clear());
            restored.restore(saved.flip());
            if (random.nextInt(25) == 0) {
                int trigger = random.nextInt(graph.triggers().size());
                alone.trigger(trigger);
                restored.trigger(trigger);
            }
            alone.step();
            restored.step();
            assertThat(alone.snapshot()).isEqualTo(restored.snapshot());
        }
    }

    @Test
    void aTransitionMayNotCrossLayers() {
        assertThatThrownBy(() -> graph().transition(Transition.of("guard", "flinch", 0)))
                .hasMessageContaining("guard is an overlay in layer 0 and flinch is an overlay in layer 1");
    }

    @Test
    void steppingLayersMakesNoGarbage() {
        Animator animator = new Animator(graph().build(), 20);
        Random random = new Random(2);
        assertThat(Garbage.bytes(2000, () -> drive(animator, random))).isZero();
    }
}
