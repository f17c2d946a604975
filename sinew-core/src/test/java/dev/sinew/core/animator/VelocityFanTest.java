package dev.sinew.core.animator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.snapshot.ClipTable;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class VelocityFanTest {
    private static final ClipTable CLIPS = new ClipTable(List.of(new ClipTable.Entry("a", 1, true)));

    @Test
    void itGivesWhatTheSearchDoes() {
        Random random = new Random(1);
        int answered = 0;
        for (int layout = 0; layout < 40; layout++) {
            boolean onGrid = layout % 2 == 0;
            Motion motion = new Motion(anyState(onGrid, random), 0, CLIPS, List.of("x", "y"));
            Playhead fanned = new Playhead(motion);
            Playhead searched = new Playhead(motion);
            for (int round = 0; round < 100; round++) {
                float x = anyNumber(onGrid && round % 2 == 0, random) * 1.25f;
                float y = anyNumber(onGrid && round % 2 == 0, random) * 1.25f;
                if (!motion.fan.weigh(x, y, fanned)) {
                    continue;
                }
                answered++;
                double speed = motion.space.weighVelocity(x, y, searched);
                assertThat(fanned.cyclesATick(new float[2], 1e-3)).isCloseTo(1e-3 * speed, within(1e-7 * speed));
                assertThat(shares(fanned)).containsExactly(shares(searched), within(1e-4));
            }
        }
        assertThat(answered).isGreaterThan(2000);
    }

    private static State anyState(boolean onGrid, Random random) {
        State state = State.blend("move", "x", "y").byVelocity();
        for (int i = random.nextInt(2, 20); i > 0; i--) {
            float x = anyNumber(onGrid, random);
            float y = anyNumber(onGrid, random);
            state = state.points().stream().anyMatch(point -> point.x() == x && point.y() == y)
                    ? state
                    : state.at(x, y, "a");
        }
        return state;
    }

    /** On a grid, many points go just the same way. */
    private static float anyNumber(boolean onGrid, Random random) {
        return onGrid ? random.nextInt(-3, 4) : random.nextFloat(-3, 3);
    }

    private static double[] shares(Playhead playhead) {
        double[] byPoint = new double[playhead.motion.clips.length];
        for (int voice = 0; voice < Playhead.VOICES; voice++) {
            byPoint[playhead.point(voice)] += playhead.share(voice);
        }
        return byPoint;
    }
}
