package dev.sinew.soft.internal.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;

class TeamTest {
    @Test
    void eachTaskIsDoneOnceHoweverTheirNumberChanges() {
        AtomicIntegerArray done = new AtomicIntegerArray(Team.MOST_TASKS);
        try (Team team = new Team(3)) {
            for (int round = 0; round < 5000; round++) {
                int count = 1 + 37 * round % Team.MOST_TASKS;
                team.run(count, done::incrementAndGet);
                for (int task = 0; task < Team.MOST_TASKS; task++) {
                    assertThat(done.getAndSet(task, 0)).isEqualTo(task < count ? 1 : 0);
                }
            }
        }
    }

    @Test
    void failureInATaskReachesTheCallerAndLeavesTheTeamWorking() {
        try (Team team = new Team(2)) {
            int[] results = new int[7];
            assertThatThrownBy(() -> team.run(8, task -> results[task] = 1))
                    .hasCauseInstanceOf(ArrayIndexOutOfBoundsException.class);
            team.run(7, task -> results[task]++);
            assertThat(results).containsOnly(2);
        }
    }
}
