package dev.sinew.core.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SnapshotCodecTest {
    static final ClipTable CLIPS = new ClipTable(List.of(
            new ClipTable.Entry("run", 0.8f, true),
            new ClipTable.Entry("swing", 1.1f, false),
            new ClipTable.Entry("pose", 0, true)));

    private final SnapshotCodec codec = new SnapshotCodec(CLIPS, 64);

    private int roundTrip(PackedSnapshot snapshot, PackedSnapshot baseline, int ticks) {
        ByteBuffer buffer = ByteBuffer.allocate(SnapshotCodec.MAX_SIZE);
        codec.encode(snapshot, baseline, ticks, buffer);
        assertThat(codec.decode(buffer.flip(), baseline, ticks, new PackedSnapshot()))
                .isEqualTo(snapshot);
        assertThat(buffer.hasRemaining()).isFalse();
        return buffer.limit();
    }

    @Property(seed = "1", tries = 2000)
    void anySnapshotSurvivesAnyBaseline(@ForAll long seed, @ForAll @IntRange(max = 300) int ticks) {
        Random random = new Random(seed);
        PackedSnapshot baseline = SnapshotsTest.random(random);
        PackedSnapshot snapshot = SnapshotsTest.random(random);
        for (int slot = 0; slot < AnimSnapshot.SLOTS; slot++) {
            switch (random.nextInt(5)) {
                case 0 -> snapshot.setWord(slot, baseline.word(slot));
                case 1 -> snapshot.setWord(slot, baseline.word(slot) + (random.nextInt(2000) << 8));
                case 2 -> snapshot.setWord(slot, random.nextInt());
                default -> {}
            }
        }
        roundTrip(snapshot, baseline, ticks);
    }

    @Test
    void aClipThatKeepsPlayingTakesTwoBytesEvenAcrossItsWrap() {
        PackedSnapshot baseline = new PackedSnapshot().set(0, 0, 0.9f, 1);
        assertThat(roundTrip(new PackedSnapshot().set(0, 0, 0.9f + 8 / 64f / 0.8f - 1, 1), baseline, 8))
                .isEqualTo(2);
        assertThat(roundTrip(baseline, baseline, 8)).isEqualTo(1);
    }

    @Test
    void theWorstCaseIsTheStatedSize() {
        PackedSnapshot worst = new PackedSnapshot();
        IntStream.range(0, AnimSnapshot.SLOTS).forEach(slot -> worst.set(slot, 200, 0.2f + 0.1f * slot, 0.1f));
        assertThat(roundTrip(worst, new PackedSnapshot(), 0)).isEqualTo(SnapshotCodec.MAX_SIZE);
    }
}
