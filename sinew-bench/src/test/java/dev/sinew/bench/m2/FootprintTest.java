package dev.sinew.bench.m2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FootprintTest {
    private static final int EMOTE_ROAR = 43;

    @Test
    void playingAStreamedClipKeepsAtMostOneAndAHalfTimesTheFile() throws IOException {
        Path file = Corpus.file("m2/v264-hobgoblin/Hobgoblin.M2");
        long size = Files.size(file);

        assertThat(Footprint.afterPlaying(file, new int[] {EMOTE_ROAR}, 0, 16)).isBetween(size / 2, size * 3 / 2);
    }
}
