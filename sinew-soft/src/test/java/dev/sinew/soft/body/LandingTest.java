package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.momentum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.sinew.soft.Shapes;
import java.io.IOException;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An upright bar, so stiff that it takes about half of the substeps that it needs, is dropped on its end. */
class LandingTest {
    private final SoftBody bar = new SoftBody(Shapes.block(1, 20, 1, 0.01f), new SoftMaterial(1.2e7, 0, 1000, 0));

    private double speed() {
        return momentum(bar).y / bar.measure().mass();
    }

    /** An elastic bar leaves as fast as it came. One of lumped masses loses the lowest, and a little to the damping of ripples. */
    @ParameterizedTest
    @ValueSource(floats = {0.05f, 0.3f, 0.7f, 1.1f, 2})
    void barLeavesTheGroundNearlyAsFastAsItCame(float metres) {
        Collider ground = bar.add(Collider.ground(-metres));
        for (int frame = 0; frame < 60 && (speed() <= 0 || ground.force(new Vector3f()).y != 0); frame++) {
            bar.step(FRAME);
        }
        assertThat(speed()).isPositive();
        double risen = bar.measure().centreOfMass().y() - 0.1 + metres;
        assertThat(Math.sqrt((risen + speed() * speed() / (2 * 9.81)) / metres)).isBetween(0.92, 1.0);
    }

    @Test
    void barTakesMoreSubstepsOnlyWhileItLandsAndASavedSessionKnowsThat() throws IOException {
        int usual = bar.substeps(FRAME);
        bar.add(Collider.ground(-0.3f));
        Bodies.run(bar, 0.2);
        assertThat(bar.substeps(FRAME)).isEqualTo(usual);
        Bodies.run(bar, 0.04);
        assertThat(bar.substeps(FRAME)).isCloseTo(2 * usual, withinPercentage(10));
        assertThat(SavedSession.read("bar", Theatre.bytes(bar.world())).world().substeps(FRAME))
                .isEqualTo(bar.substeps(FRAME));
        Bodies.run(bar, 0.25);
        assertThat(bar.substeps(FRAME)).isEqualTo(usual);
    }
}
