package dev.sinew.m2.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.stream.ClipLibrary;
import dev.sinew.core.testing.Corpus;
import dev.sinew.m2.fixture.Imp;
import dev.sinew.m2.format.M2;
import dev.sinew.m2.format.M2Parser;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StreamingTest {
    @Test
    void aGeneratedModelStreamsToTheEagerPoses() throws Exception {
        assertStreamsLikeEager(Imp.archive().lazy(), Imp.archive().eager(), 100);
    }

    @Test
    void aRealCharacterStreamsToTheEagerPoses() throws Exception {
        Path file = Corpus.file("m2/v264-hobgoblin/Hobgoblin.M2");

        assertStreamsLikeEager(new M2Parser().setLazyAnimations(true).parse(file), new M2Parser().parse(file), 12);
    }

    /** Three threads play the streamed sequences at random, under a budget of two clips. */
    private static void assertStreamsLikeEager(M2 lazy, M2 whole, int frames) throws Exception {
        Model model = M2Model.builder(lazy).build().model();
        Model eager = M2Model.builder(whole).build().model();
        int[] streamed = IntStream.range(0, model.clips().size())
                .filter(lazy::sequenceKeysPending)
                .toArray();
        ExecutorService players = Executors.newFixedThreadPool(3);
        try (ClipLibrary library =
                new ClipLibrary(model, 2 * eager.clip(streamed[0]).bytes())) {
            var work = IntStream.range(0, 3).<Callable<Integer>>mapToObj(seed -> () -> {
                Random random = new Random(seed);
                for (int frame = 0; frame < frames; frame++) {
                    int index = streamed[random.nextInt(streamed.length)];
                    float seconds =
                            random.nextFloat() * model.clips().get(index).duration();
                    assertThat(hash(model, library.await(index), seconds))
                            .isEqualTo(hash(eager, eager.clip(index), seconds));
                }
                return seed;
            });
            for (Future<Integer> player : players.invokeAll(work.toList())) {
                player.get();
            }
            assertThat(library.stats().evictions()).isGreaterThan(5);
            assertThat(IntStream.of(streamed)).allMatch(lazy::sequenceKeysPending);
        } finally {
            players.shutdown();
        }
    }

    private static long hash(Model model, Clip clip, float seconds) {
        Pose pose = new Pose(model.skeleton());
        new Poser(model.skeleton()).layer(clip, seconds, 1).into(pose);
        return pose.hash();
    }
}
