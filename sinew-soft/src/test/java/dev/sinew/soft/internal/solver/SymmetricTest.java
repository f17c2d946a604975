package dev.sinew.soft.internal.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class SymmetricTest {
    /** Skew, so that no matrix made from them is diagonal. */
    private static final double[][] AXES = {{2, 1, 0}, {-1, 3, 1}, {1, 1, 4}};

    private static Symmetric alongAxes(double... weights) {
        Symmetric matrix = new Symmetric(3);
        for (int axis = 0; axis < 3; axis++) {
            matrix.add(weights[axis], AXES[axis]);
        }
        return matrix;
    }

    private static double[] solved(Symmetric matrix, double... vector) {
        matrix.factor();
        matrix.solve(vector, 0);
        return vector;
    }

    @Test
    void solvingUndoesAProduct() {
        // The rows are 6 0 3, 0 11 7 and 3 7 17.
        assertThat(solved(alongAxes(1, 1, 1), 15, -1, 40)).containsExactly(new double[] {1, -2, 3}, within(1e-12));
    }

    @Test
    void scalingCanTakeTheGreaterOfTwoMatricesAlongEachAxis() {
        Symmetric matrix = alongAxes(1, 5, 2);
        matrix.scale(alongAxes(4, 0, 3), ratio -> Math.max(1, ratio));
        assertThat(solved(matrix, 1, 2, 3)).containsExactly(solved(alongAxes(4, 5, 3), 1, 2, 3), within(1e-6));
    }
}
