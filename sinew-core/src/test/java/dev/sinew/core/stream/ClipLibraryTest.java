package dev.sinew.core.stream;

import static dev.sinew.core.stream.ClipLibrary.State.ABSENT;
import static dev.sinew.core.stream.ClipLibrary.State.LOADING;
import static dev.sinew.core.stream.ClipLibrary.State.MISSING;
import static dev.sinew.core.stream.ClipLibrary.State.RESIDENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.testing.Garbage;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ClipLibraryTest {
    private static final int[] UNLINKED = {-1, -1, -1, -1, -1, -1};

    private final Queue<Integer> reads = new ConcurrentLinkedQueue<>();
    private final Queue<WeakReference<ClipCurves>> curves = new ConcurrentLinkedQueue<>();
    private final Set<Integer> absent = ConcurrentHashMap.newKeySet();
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private IntConsumer whileReading = clip -> {};

    /** Clip {@code i} slides one joint from {@code i} to {@code i + 1}, so all bake to the same size. */
    private Model model(int... nextVariation) {
        List<ClipSource> sources = new ArrayList<>();
        for (int next : nextVariation) {
            int index = sources.size();
            String name = "Clip" + index;
            sources.add(new ClipSource(new ClipInfo(name, 1, ClipInfo.Playback.LOOP, true, next), () -> {
                reads.add(index);
                whileReading.accept(index);
                if (absent.contains(index)) {
                    throw new BadInputException(name + ".anim", "is missing");
                }
                Curve slide = new Curve(
                        Curve.Interpolation.LINEAR, 3, new float[] {0, 1}, new float[] {index, 0, 0, index + 1, 0, 0});
                var made = new ClipCurves(name, 1, List.of(new Channel(0, Channel.Kind.TRANSLATION, slide)), List.of());
                curves.add(new WeakReference<>(made));
                return made;
            }));
        }
        Skeleton skeleton = new Skeleton(List.of(new Joint("Root", 0, -1, Transform.IDENTITY)));
        return new Model("Slider", skeleton, List.of(), List.of(), sources);
    }

    private long clipBytes() {
        long bytes = model(-1).clip(0).bytes();
        reads.clear();
        return bytes;
    }

    /** A library for so many clips, whose loads wait for {@link #drain}. */
    private ClipLibrary library(int room, int... nextVariation) {
        return new ClipLibrary(model(nextVariation), room * clipBytes(), tasks::add);
    }

    private void drain() {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }

    private void play(ClipLibrary library, int... clips) {
        for (int clip : clips) {
            library.request(clip);
            drain();
        }
    }

    private static List<Integer> resident(ClipLibrary library) {
        return IntStream.range(0, library.model().clips().size())
                .filter(clip -> library.state(clip) == RESIDENT)
                .boxed()
                .toList();
    }

    @Test
    void askingSaysNotYetAndLaterGivesTheClip() {
        ClipLibrary library = library(3, UNLINKED);
        assertThat(library.state(1)).isEqualTo(ABSENT);

        assertThat(library.request(1)).isNull();
        assertThat(library.state(1)).isEqualTo(LOADING);
        assertThat(reads).isEmpty();
        drain();

        assertThat(library.request(1)).extracting(Clip::name).isEqualTo("Clip1");
        assertThat(library.stats()).isEqualTo(new ClipLibrary.Stats(3 * clipBytes(), clipBytes(), 1, 1, 0, 0));
    }

    @Test
    void manyThreadsAskingStartOneLoad() {
        ClipLibrary library = library(3, UNLINKED);

        IntStream.range(0, 10_000).parallel().forEach(i -> library.request(2));
        CompletableFuture<Clip> future = library.load(2);

        assertThat(tasks).hasSize(1);
        drain();
        assertThat(reads).containsExactly(2);
        assertThat(future.join()).isSameAs(library.request(2));
    }

    @Test
    void theWholeChainFollowsTheAskedClipEvenFromItsMiddle() {
        ClipLibrary library = library(9, 1, 3, -1, 4, -1, -1);

        play(library, 3);

        assertThat(reads).containsExactly(3, 4, 0, 1);
    }

    @Test
    void chainsThatLoopMergeOrLeadNowhereEnd() {
        ClipLibrary library = library(9, 1, 0, 0, 3, 99);

        play(library, 2, 3, 4);

        assertThat(reads).containsExactlyInAnyOrder(0, 1, 2, 3, 4);
    }

    @Test
    void anAskedClipOvertakesPrefetches() {
        ClipLibrary library = library(9, 1, 2, 3, -1, -1);

        library.request(0);
        library.request(4);
        play(library, 3);

        assertThat(reads).containsExactly(0, 4, 3, 1, 2);
    }

    @Test
    void aPrefetchDisplacesIdleClipsButNotThoseBeingPlayed() {
        ClipLibrary library = library(3, -1, -1, 3, 4, 5, -1);

        play(library, 0, 1, 2);

        assertThat(resident(library)).containsExactly(1, 2, 3);
        assertThat(reads).containsExactly(0, 1, 2, 3, 4);
        assertThat(library.state(5)).isEqualTo(ABSENT);
        assertThat(library.stats().evictions()).isEqualTo(2);
    }

    @Test
    void theClipLeastRecentlyAskedForIsEvicted() {
        ClipLibrary library = library(3, UNLINKED);

        play(library, 0, 1, 2, 0, 3);
        assertThat(resident(library)).containsExactly(0, 2, 3);
        play(library, 1);

        assertThat(reads).containsExactly(0, 1, 2, 3, 1);
        assertThat(library.stats()).isEqualTo(new ClipLibrary.Stats(3 * clipBytes(), 3 * clipBytes(), 3, 5, 2, 0));
    }

    @Test
    void aClipLargerThanTheBudgetStillReachesItsAsker() {
        ClipLibrary library = library(0, UNLINKED);

        play(library, 0, 1);

        assertThat(resident(library)).containsExactly(1);
    }

    @Test
    void aPinnedClipStaysUntilItsLastUnpin() {
        ClipLibrary library = library(1, UNLINKED);
        List<CompletableFuture<Clip>> pins = List.of(library.pin(0), library.pin(0));

        play(library, 1, 2);
        library.unpin(0);
        assertThat(pins).allMatch(CompletableFuture::isDone);
        assertThat(resident(library)).containsExactly(0, 2);

        library.unpin(0);
        assertThat(resident(library)).containsExactly(2);
        assertThatThrownBy(() -> library.unpin(0)).hasMessageContaining("Clip0");
    }

    @Test
    void aClipInUseStaysUntilItIsReleased() {
        ClipLibrary library = library(1, UNLINKED);
        assertThat(library.acquire(0)).isNull();
        drain();
        assertThat(library.acquire(0)).isNotNull();

        play(library, 1, 2);
        assertThat(resident(library)).containsExactly(0, 2);

        library.release(0);
        assertThat(resident(library)).containsExactly(2);
        assertThatThrownBy(() -> library.release(0)).hasMessageContaining("Clip0");
    }

    @Test
    void unloadingDropsOnlyAResidentClipThatNobodyHolds() {
        ClipLibrary library = library(9, UNLINKED);
        play(library, 0, 1, 2);
        library.pin(0).join();
        library.acquire(1);

        assertThat(IntStream.range(0, 4).filter(library::unload)).containsExactly(2);

        assertThat(resident(library)).containsExactly(0, 1);
        assertThat(library.stats()).isEqualTo(new ClipLibrary.Stats(9 * clipBytes(), 2 * clipBytes(), 2, 3, 1, 0));
    }

    @Test
    void aMissIsRememberedUntilItIsForgotten() {
        ClipLibrary library = library(3, 1, -1);
        absent.add(0);

        IntStream.range(0, 1000).forEach(frame -> play(library, 0));

        assertThat(reads).containsExactly(0, 1);
        assertThat(library.state(0)).isEqualTo(MISSING);
        assertThat(library.stats().missingClips()).isEqualTo(1);
        assertThatThrownBy(() -> library.await(0))
                .isSameAs(library.failure(0).orElseThrow())
                .hasMessageContaining("Clip0.anim");

        absent.clear();
        library.forgetMissing();
        play(library, 0);
        assertThat(library.state(0)).isEqualTo(RESIDENT);
    }

    @Test
    void aSourceThatBreaksFailsOnlyItsClip() {
        whileReading = clip -> Objects.checkIndex(clip, 1);
        try (ClipLibrary library = new ClipLibrary(model(UNLINKED), 0)) {
            assertThatThrownBy(() -> library.await(1))
                    .isInstanceOf(BadInputException.class)
                    .hasCauseInstanceOf(IndexOutOfBoundsException.class);
            assertThat(library.await(0).name()).isEqualTo("Clip0");
        }
    }

    @Test
    void aRejectedLoadCanBeAskedForAgain() {
        ClipLibrary library = new ClipLibrary(model(1, -1), 0, task -> {
            throw new RejectedExecutionException("full");
        });

        assertThatThrownBy(() -> library.await(0)).hasMessage("full");
        assertThat(List.of(library.state(0), library.state(1))).containsOnly(ABSENT);
    }

    @Test
    void neitherCurvesNorEvictedClipsAreKept() {
        ClipLibrary library = library(1, UNLINKED);
        play(library, 0);
        WeakReference<Clip> evicted = new WeakReference<>(library.request(0));
        play(library, 1);

        System.gc();

        assertThat(evicted.get()).isNull();
        assertThat(curves).isNotEmpty().allMatch(reference -> reference.get() == null);
        assertThat(library.state(1)).isEqualTo(RESIDENT);
    }

    @Test
    void askingMakesNoGarbage() {
        ClipLibrary library = library(3, UNLINKED);
        absent.add(1);
        play(library, 0, 1);
        library.request(2);

        assertThat(Garbage.bytes(1000, () -> {
                    library.request(0);
                    library.request(1);
                    library.request(2);
                    library.acquire(0);
                    library.release(0);
                }))
                .isZero();
    }

    @Test
    void aStuckLoadBlocksNobodyAndClosingEndsItsThread() throws InterruptedException {
        CountDownLatch stuck = new CountDownLatch(1);
        Thread[] loader = new Thread[1];
        ClipLibrary library = new ClipLibrary(model(UNLINKED), Long.MAX_VALUE);
        Clip first = library.await(0);
        whileReading = clip -> {
            loader[0] = Thread.currentThread();
            stuck.countDown();
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException closing) {
                Thread.currentThread().interrupt();
            }
        };
        CompletableFuture<Clip> waiting = library.load(1);
        stuck.await();

        assertThat(library.request(0)).isSameAs(first);
        assertThat(library.request(2)).isNull();
        library.close();

        assertThat(loader[0].isAlive()).isFalse();
        assertThatThrownBy(waiting::join).hasRootCauseInstanceOf(CancellationException.class);
        assertThat(library.stats().residentBytes()).isZero();
        assertThatThrownBy(() -> library.request(0)).hasMessageContaining("closed");
    }

    @Test
    void posesEqualTheEagerOnesWhileClipsLoadAndAreEvicted() throws Exception {
        Model eager = model(1, 2, -1, -1, 5, -1, -1, -1, -1);
        ExecutorService pool = Executors.newFixedThreadPool(6);
        try (ClipLibrary library = new ClipLibrary(eager, 2 * clipBytes(), pool)) {
            library.pin(8).join();
            List<Callable<Void>> players = IntStream.range(0, 4)
                    .<Callable<Void>>mapToObj(seed -> () -> poseAtRandom(library, new Random(seed)))
                    .toList();
            for (Future<Void> player : pool.invokeAll(players)) {
                player.get();
            }

            ClipLibrary.Stats stats = library.stats();
            assertThat(stats.evictions()).isGreaterThan(100);
            assertThat(stats.loads() - stats.evictions()).isEqualTo(stats.residentClips());
            assertThat(stats.residentBytes()).isLessThanOrEqualTo(stats.budgetBytes());
            assertThat(library.state(8)).isEqualTo(RESIDENT);
        } finally {
            pool.shutdownNow();
        }
    }

    private static Void poseAtRandom(ClipLibrary library, Random random) {
        Model model = library.model();
        Poser poser = new Poser(model.skeleton());
        Pose streamed = new Pose(model.skeleton());
        Pose wanted = new Pose(model.skeleton());
        for (int frame = 0; frame < 300; frame++) {
            int index = random.nextInt(9);
            Clip clip = library.acquire(index);
            while (clip == null) {
                library.await(index);
                clip = library.acquire(index);
            }
            float seconds = random.nextFloat();
            poser.layer(clip, seconds, 1).into(streamed);
            poser.layer(model.clip(index), seconds, 1).into(wanted);
            assertThat(streamed.hash()).isEqualTo(wanted.hash());
            assertThat(library.request(index)).as("a clip in use").isSameAs(clip);
            library.release(index);
        }
        return null;
    }
}
