package dev.sinew.core.clip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.clip.Curve.Interpolation;
import org.junit.jupiter.api.Test;

class CurveTest {
    private static float at(Curve curve, float seconds, int component) {
        float[] value = new float[4];
        curve.sample(seconds, value, 0);
        return value[component];
    }

    @Test
    void endsAreHeldAndTheLaterKeyWinsAtAJump() {
        Curve curve = new Curve(Interpolation.LINEAR, 1, new float[] {1, 2, 2, 4}, new float[] {10, 20, 50, 70});
        assertThat(new float[] {at(curve, 0, 0), at(curve, 1.5f, 0), at(curve, 2, 0), at(curve, 3, 0), at(curve, 9, 0)})
                .containsExactly(10, 15, 50, 60, 70);
    }

    @Test
    void slerpTurnsAtConstantSpeedTheShortWay() {
        float[] keys = {0, 0, 0, 1, 0, 0, (float) -Math.sin(1), (float) -Math.cos(1)};
        Curve curve = new Curve(Interpolation.SLERP, 4, new float[] {0, 1}, keys);
        assertThat(at(curve, 0.25f, 2)).isCloseTo((float) Math.sin(0.25), within(1e-6f));
    }

    @Test
    void cubicReproducesACubicPolynomial() {
        Curve cube = new Curve(Interpolation.CUBIC, 1, new float[] {1, 3}, new float[] {3, 1, 3, 27, 27, 27});
        assertThat(at(cube, 1.5f, 0)).isCloseTo(3.375f, within(1e-6f));
    }

    @Test
    void unorderedAndNonFiniteKeysAreRefused() {
        assertThatThrownBy(() -> new Curve(Interpolation.STEP, 1, new float[] {1, 0}, new float[2]))
                .hasMessageContaining("out of order");
        assertThatThrownBy(() -> Curve.constant(Float.NaN)).hasMessageContaining("not finite");
    }
}
