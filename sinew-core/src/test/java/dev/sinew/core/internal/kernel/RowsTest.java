package dev.sinew.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.testing.Rigs;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowsTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 100, 65_535, 65_536, 65_538, 300_000})
    void aTimeFindsItsRowOnAnUnevenTimelineOfAnyLength(int count) {
        Random random = new Random(count);
        float[] times = new float[count];
        for (int row = 1; row < count; row++) {
            times[row] = times[row - 1] + (random.nextInt(20) == 0 ? 30 : 1);
        }
        Strips strips = new Strips(new Fields(Layout.of(Rigs.chain("a"))), 1);
        Rows rows = new Rows(strips, times, new int[Layout.GROUP], 0, new BitSet(), new BitSet());

        assertThat(IntStream.range(0, count - 1)
                        .filter(row -> rows.rowAt(times[row]) != row || rows.rowAt(times[row + 1] - 0.25f) != row))
                .isEmpty();
        assertThat(rows.rowAt(times[count - 1])).isEqualTo(count - 2);
    }
}
