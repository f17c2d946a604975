package dev.sinew.core.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.testing.Corpus;
import dev.sinew.core.testing.Garbage;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SnapshotsTest {
    private static final IntPredicate EVEN_CLIPS_LOOP = SnapshotCodecTest.CLIPS.loops();

    private static PackedSnapshot one(int clip, float time, float weight) {
        return new PackedSnapshot().set(0, clip, time, weight);
    }

    private static PackedSnapshot between(PackedSnapshot from, PackedSnapshot to, double fraction) {
        return Snapshots.interpolate(from, to, fraction, EVEN_CLIPS_LOOP, new PackedSnapshot());
    }

    /** Few clips, so that slots often share one. */
    static PackedSnapshot random(Random random) {
        PackedSnapshot snapshot = new PackedSnapshot();
        for (int slot = 0; slot < AnimSnapshot.SLOTS; slot++) {
            snapshot.set(slot, random.nextInt(3), random.nextFloat() * 1.2f - 0.1f, random.nextFloat() * 1.6f - 0.4f);
        }
        return snapshot;
    }

    private static List<String[]> rows(String file) throws IOException {
        return Files.readAllLines(Corpus.expected(file)).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .toList();
    }

    private static float bits(String hex) {
        return Float.intBitsToFloat(Integer.parseUnsignedInt(hex, 16));
    }

    @Test
    void packsTheExpectedBytes() throws IOException {
        assertThat(rows("snapshot-pack.tsv")).isNotEmpty().allSatisfy(row -> {
            byte[] bytes = new byte[4];
            Snapshots.pack(new AnimSlot(Integer.parseInt(row[0]), bits(row[1]), bits(row[2])), bytes, 0);
            assertThat(HexFormat.of().formatHex(bytes)).isEqualTo(row[3]);
        });
    }

    @Test
    void givesTheExpectedDeltas() throws IOException {
        assertThat(rows("snapshot-delta.tsv")).isNotEmpty().allSatisfy(row -> {
            AnimSnapshot a = Snapshots.unpackSnapshot(HexFormat.of().parseHex(row[0]), 0);
            AnimSnapshot b = Snapshots.unpackSnapshot(HexFormat.of().parseHex(row[1]), 0);
            assertThat(Snapshots.delta(a, b)).isCloseTo(Float.parseFloat(row[2]), within(1e-6f));
            assertThat(Snapshots.delta(PackedSnapshot.parse(row[0]), PackedSnapshot.parse(row[1]), clip -> clip < 2))
                    .isCloseTo(Float.parseFloat(row[3]), within(1e-6f));
        });
    }

    @Test
    void theWireIsLittleEndianWhateverTheBuffersOrder() {
        AnimSnapshot snapshot = AnimSnapshot.of(new AnimSlot(7, 0x1234 / 65535f, 0.5f), new AnimSlot(9, 0.3f, 0.001f));
        for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
            ByteBuffer buffer = ByteBuffer.allocate(Snapshots.WIRE_SIZE).order(order);
            Snapshots.packSnapshot(snapshot, buffer);
            assertThat(HexFormat.of().formatHex(buffer.array())).isEqualTo("07341280" + "ff000000".repeat(4));
            assertThat(Snapshots.unpackSnapshot(buffer.flip()).slot(0))
                    .isEqualTo(new AnimSlot(7, 0x1234 / 65535f, 128 / 255f));
        }
    }

    @Test
    void aSnapshotThatDoesNotFitWritesNothing() {
        ByteBuffer buffer = ByteBuffer.allocate(19);
        assertThatThrownBy(() -> Snapshots.packSnapshot(AnimSnapshot.of(), buffer))
                .isInstanceOf(BufferOverflowException.class);
        assertThat(buffer.position()).isZero();
    }

    @Test
    void nanIsRefusedWhereASlotIsMade() {
        assertThatThrownBy(() -> new AnimSlot(1, Float.NaN, 1)).hasMessageContaining("NaN");
        assertThatThrownBy(() -> new PackedSnapshot().set(0, 1, 0, Float.NaN)).hasMessageContaining("NaN");
    }

    @Test
    void everyActiveSlotPacksBackToItsBytes() {
        byte[] packed = new byte[4];
        for (int time = 0; time <= 0xFFFF; time++) {
            byte[] bytes = {(byte) (time % 255), (byte) time, (byte) (time >> 8), (byte) (1 + time % 255)};
            Snapshots.pack(Snapshots.unpack(bytes, 0), packed, 0);
            assertThat(Arrays.equals(packed, bytes)).isTrue();
        }
    }

    @Property(seed = "1", tries = 500)
    void deltaIsAMetric(@ForAll long seed) {
        Random random = new Random(seed);
        PackedSnapshot a = random(random);
        PackedSnapshot b = random(random);
        PackedSnapshot c = random(random);
        float direct = Snapshots.delta(a, b, EVEN_CLIPS_LOOP);
        assertThat(Snapshots.delta(a, a, EVEN_CLIPS_LOOP)).isZero();
        assertThat(direct)
                .isEqualTo(Snapshots.delta(b, a, EVEN_CLIPS_LOOP))
                .isEqualTo(Snapshots.delta(a.toSnapshot(), b.toSnapshot(), EVEN_CLIPS_LOOP))
                .isBetween(0f, Snapshots.delta(a, c, EVEN_CLIPS_LOOP) + Snapshots.delta(c, b, EVEN_CLIPS_LOOP) + 1e-6f);
    }

    @Property(seed = "2", tries = 300)
    void oneStepOfWeightMovesDeltaByAtMostOneStep(@ForAll long seed) {
        Random random = new Random(seed);
        PackedSnapshot a = random(random);
        PackedSnapshot b = random(random);
        PackedSnapshot lighter = new PackedSnapshot().set(a).set(0, a.clip(0), a.timeRatio(0), a.weight(0) - 1 / 255f);
        assertThat(Snapshots.delta(lighter, b)).isCloseTo(Snapshots.delta(a, b), within(1.01f / 255));
    }

    @Property
    void slotsThatAreSetTogetherDoNotDisturbEachOther(@ForAll long seed) {
        Random random = new Random(seed);
        int[] edges = {0, 1, 127, 128, 254, 255};
        int[] clips = random.ints(5, 0, edges.length).map(i -> edges[i]).toArray();
        int[] weights = random.ints(5, 0, edges.length).map(i -> edges[i]).toArray();
        int[] words = IntStream.range(0, 5)
                .map(slot -> clips[slot] | 0xF00F << 8 | weights[slot] << 24)
                .toArray();
        int moved = random.nextInt(32);

        PackedSnapshot snapshot = new PackedSnapshot()
                .setWords(words[0], words[1], words[2], words[3], words[4])
                .setTimeRatios(moved, 0.2f);

        int highest = -1;
        for (int slot = 0; slot < 5; slot++) {
            boolean active = clips[slot] < 255 && weights[slot] > 0;
            int time = (moved >> slot & 1) == 0 ? 0xF00F : 65535 / 5;
            assertThat(snapshot.word(slot)).isEqualTo(active ? clips[slot] | time << 8 | weights[slot] << 24 : 255);
            highest = active ? Math.max(highest, clips[slot]) : highest;
        }
        for (int count : edges) {
            assertThat(snapshot.hasClipsBelow(count)).isEqualTo(highest < count);
        }
    }

    @Test
    void aLoopIsInterpolatedAcrossItsWrap() {
        assertThat(between(one(0, 0.9f, 1), one(0, 0.1f, 1), 0.25).timeRatio(0)).isCloseTo(0.95f, within(1e-4f));
        assertThat(between(one(0, 0.9f, 1), one(0, 0.1f, 1), 0.75).timeRatio(0)).isCloseTo(0.05f, within(1e-4f));
        assertThat(between(one(0, 0.1f, 1), one(0, 0.9f, 1), 0.75).timeRatio(0)).isCloseTo(0.95f, within(1e-4f));
        assertThat(between(one(1, 0.1f, 1), one(1, 0.9f, 1), 0.75).timeRatio(0)).isCloseTo(0.7f, within(1e-4f));
    }

    @Test
    void aClipChangeCrossfadesAndNeverMixesTheTwoTimes() {
        assertThat(between(one(0, 0.8f, 1), one(2, 0.2f, 1), 0.2))
                .isEqualTo(one(2, 0.2f, 0.2f).set(1, 0, 0.8f, 0.8f));
    }

    @Test
    void aRestartedOneShotDoesNotPlayBackwards() {
        PackedSnapshot late = new PackedSnapshot().set(4, 1, 0.9f, 1);
        PackedSnapshot early = new PackedSnapshot().set(4, 1, 0.05f, 1);
        assertThat(between(late, early, 0.4)).isEqualTo(late);
        assertThat(between(late, early, 0.6)).isEqualTo(early);
    }

    @Property(seed = "3", tries = 500)
    void interpolationKeepsItsEndsAndTheBaseWeight(@ForAll long seed) {
        Random random = new Random(seed);
        PackedSnapshot a = random(random);
        PackedSnapshot b = random(random);
        double fraction = random.nextDouble();
        assertThat(between(a, b, 0)).isEqualTo(a);
        assertThat(between(a, b, 1)).isEqualTo(b);
        assertThat(between(a, a, fraction)).isEqualTo(a);
        assertThat(baseWeight(between(a, b, fraction)))
                .isCloseTo(baseWeight(a) * (1 - fraction) + baseWeight(b) * fraction, within(0.51 / 255));
    }

    private static double baseWeight(PackedSnapshot snapshot) {
        return IntStream.range(0, AnimSnapshot.OVERLAY)
                .mapToDouble(snapshot::weight)
                .sum();
    }

    @Test
    void thePackedFormsMakeNoGarbage() {
        PackedSnapshot a = random(new Random(1));
        PackedSnapshot b = random(new Random(2));
        PackedSnapshot out = new PackedSnapshot();
        ByteBuffer buffer = ByteBuffer.allocate(64);
        SnapshotCodec codec = new SnapshotCodec(SnapshotCodecTest.CLIPS, 64);
        assertThat(Garbage.bytes(1000, () -> {
                    Snapshots.interpolate(a, b, Snapshots.delta(a, b) / 5, EVEN_CLIPS_LOOP, out)
                            .write(buffer.clear());
                    codec.encode(a, b, 3, buffer);
                    out.read(buffer.flip());
                    codec.decode(buffer, b, 3, out);
                }))
                .isZero();
    }
}
