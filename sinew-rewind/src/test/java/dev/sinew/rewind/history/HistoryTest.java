package dev.sinew.rewind.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.sinew.core.testing.Garbage;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.testing.Bodies;
import java.lang.management.ManagementFactory;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private final CharacterState state = Bodies.scramble(new CharacterState(Bodies.HUMAN), new Random(1));

    @Test
    void keepsOneSecondWithoutLoss() {
        History history = new History(2, 20);
        for (long tick = 5_000_000_000L; tick <= 5_000_000_030L; tick++) {
            history.beginTick(tick);
            history.record(
                    1,
                    state.setPosition(1e6 + (tick % 100) * 1e-6, -2, 3)
                            .respawn()
                            .teleport()
                            .teleport());
        }
        assertThat(history.oldestTick()).isEqualTo(5_000_000_010L);
        assertThat(history.has(1, 5_000_000_009L)).isFalse();
        assertThat(history.has(0, 5_000_000_030L)).isFalse();
        assertThat(history.state(1, 5_000_000_030L))
                .usingRecursiveComparison()
                .ignoringFields("body")
                .isEqualTo(state);
    }

    @Test
    void misuseIsRefusedAtOnce() {
        History history = new History(2, 64);
        assertThatThrownBy(() -> history.record(0, state)).hasMessageContaining("beginTick");
        history.beginTick(7);
        history.record(0, state);
        assertThatThrownBy(() -> history.record(0, state)).hasMessageContaining("beginTick");
        assertThatThrownBy(() -> history.beginTick(9)).hasMessage("tick 9 cannot follow tick 7");
        assertThatThrownBy(() -> state.setPosition(0, Double.NaN, 0)).hasMessageContaining("NaN");
        state.snapshot().set(0, 99, 0, 1);
        assertThatThrownBy(() -> history.record(1, state)).hasMessageContaining("clip");
    }

    @Test
    void takesAtMost72BytesACharacterAndTickAndRecordsWithoutGarbage() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        History history = new History(1024, 64);
        assertThat((threads.getCurrentThreadAllocatedBytes() - before) / (1024.0 * 65))
                .isBetween(50.0, 72.0);
        assertThat(Garbage.bytes(100, () -> {
                    history.beginTick(history.latestTick() + 1);
                    for (int id = 0; id < 1024; id++) {
                        history.record(id, state.setPosition(id, 0, -id));
                    }
                }))
                .isZero();
    }
}
