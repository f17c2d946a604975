package dev.sinew.core.pose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.testing.Points;
import dev.sinew.core.testing.Rigs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CrowdTest {
    private final Skeleton skeleton = Rigs.chain("a", "b");
    private final Clip slide = Rigs.bake(skeleton, 1, Rigs.moving(0, 0, 0, 0, 1, 0, 0));
    private final Crowd crowd = new Crowd(skeleton, 1001);
    private final Crowd.Director spread = (character, poser) -> poser.layer(slide, character / 1000f, 1);
    private final ExecutorService pool = Executors.newFixedThreadPool(3);

    @AfterEach
    void stop() {
        pool.shutdownNow();
    }

    private void assertSpread() {
        for (int i = 0; i < crowd.size(); i++) {
            Points.assertAt(crowd.get(i), 1, i / 1000.0, 1, 0);
        }
    }

    private static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(60, TimeUnit.SECONDS)).isTrue();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void everyThreadTakesPartAndEveryoneIsPosedOnReturn() {
        CountDownLatch arrived = new CountDownLatch(4);
        crowd.pose(
                (character, poser) -> {
                    arrived.countDown();
                    await(arrived);
                    spread.direct(character, poser);
                },
                pool,
                4);
        assertSpread();
    }

    @Test
    void tasksThatNeverStartAreNotWaitedForAndDoNothingLater() {
        List<Runnable> late = new ArrayList<>();
        AtomicInteger directed = new AtomicInteger();
        crowd.pose((character, poser) -> directed.incrementAndGet(), late::add, 3);
        late.forEach(Runnable::run);
        assertThat(late).hasSize(2);
        assertThat(directed).hasValue(1001);
    }

    @Test
    void aFailureOnAnotherThreadReachesTheCallerAndLeavesTheCrowdUsable() {
        Thread caller = Thread.currentThread();
        CountDownLatch failing = new CountDownLatch(1);
        assertThatThrownBy(() -> crowd.pose(
                        (character, poser) -> {
                            poser.layer(slide, 1, 1);
                            if (!Thread.currentThread().equals(caller)) {
                                failing.countDown();
                                throw new IllegalStateException("no such character");
                            }
                            await(failing);
                        },
                        pool,
                        2))
                .hasMessage("no such character");
        crowd.pose(spread, Runnable::run, 2);
        assertSpread();
    }
}
