package dev.sinew.soft.internal.solver;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** A small symmetric matrix. Only the entries on and below the diagonal are kept. */
final class Symmetric {
    private static final int MOST_SWEEPS = 20;

    private final int size;
    private final double[] entries;

    /** Cholesky's lower triangle, as of the last {@link #factor}. */
    private final double[] root;

    /** One over each entry of its diagonal. */
    private final double[] perPivot;

    private final double[] reduced;
    private final double[] axes;

    Symmetric(int size) {
        this.size = size;
        entries = new double[size * size];
        root = new double[size * size];
        perPivot = new double[size];
        reduced = new double[size * size];
        axes = new double[size * size];
    }

    double diagonal(int row) {
        return entries[row * size + row];
    }

    void clear() {
        Arrays.fill(entries, 0);
    }

    void set(Symmetric other) {
        System.arraycopy(other.entries, 0, entries, 0, entries.length);
    }

    /** Moves the entries to one of the places in a table of such matrices, and leaves this one zero. */
    void moveTo(double[] table, int place) {
        System.arraycopy(entries, 0, table, place * entries.length, entries.length);
        clear();
    }

    /** Adds all the matrices in such a table. */
    void addAll(double[] table) {
        for (int at = 0; at < table.length; at += entries.length) {
            for (int i = 0; i < entries.length; i++) {
                entries[i] += table[at + i];
            }
        }
    }

    void addToDiagonal(double amount) {
        for (int row = 0; row < size; row++) {
            entries[row * size + row] += amount;
        }
    }

    /** Adds a multiple of a vector times its transpose. */
    void add(double weight, double[] vector) {
        for (int row = 0; row < size; row++) {
            double scaled = weight * vector[row];
            for (int column = 0; column <= row; column++) {
                entries[row * size + column] += scaled * vector[column];
            }
        }
    }

    /** Gets a positive definite matrix ready to {@link #solve}. */
    void factor() {
        for (int row = 0; row < size; row++) {
            for (int column = 0; column <= row; column++) {
                double left = entries[row * size + column];
                for (int k = 0; k < column; k++) {
                    left -= root[row * size + k] * root[column * size + k];
                }
                root[row * size + column] =
                        column < row ? left * perPivot[column] : Math.sqrt(Math.max(left, 1e-14 * diagonal(row)));
            }
            perPivot[row] = 1 / root[row * size + row];
        }
    }

    /** Multiplies a vector, which starts at an offset, by the inverse. */
    void solve(double[] vector, int at) {
        divideByRoot(vector, at, 1);
        for (int row = size - 1; row >= 0; row--) {
            double left = vector[at + row];
            for (int k = row + 1; k < size; k++) {
                left -= root[k * size + row] * vector[at + k];
            }
            vector[at + row] = left * perPivot[row];
        }
    }

    private void divideByRoot(double[] vector, int at, int stride) {
        for (int row = 0; row < size; row++) {
            double left = vector[at + row * stride];
            for (int k = 0; k < row; k++) {
                left -= root[row * size + k] * vector[at + k * stride];
            }
            vector[at + row * stride] = left * perPivot[row];
        }
    }

    /**
     * Scales this positive definite matrix along each of the axes that make both it and another diagonal.
     *
     * @param scaling gives the scale from the ratio of the other's entry to this one's
     */
    void scale(Symmetric other, DoubleUnaryOperator scaling) {
        factor();
        for (int i = 0; i < reduced.length; i++) {
            reduced[i] = other.entries[Math.max(i, i % size * size + i / size)];
        }
        for (int column = 0; column < size; column++) {
            divideByRoot(reduced, column, size);
        }
        for (int row = 0; row < size; row++) {
            divideByRoot(reduced, row * size, 1);
        }
        System.arraycopy(root, 0, axes, 0, axes.length);
        boolean turned = true;
        for (int sweep = 0; turned && sweep < MOST_SWEEPS; sweep++) {
            turned = false;
            for (int a = 1; a < size; a++) {
                for (int b = 0; b < a; b++) {
                    turned |= turnToZero(a, b);
                }
            }
        }
        clear();
        for (int axis = 0; axis < size; axis++) {
            double scale = scaling.applyAsDouble(reduced[axis * size + axis]);
            for (int row = 0; row < size; row++) {
                for (int column = 0; column <= row; column++) {
                    entries[row * size + column] += scale * axes[row * size + axis] * axes[column * size + axis];
                }
            }
        }
    }

    /** Jacobi's rotation, which clears an entry of the reduced matrix. Returns false if that is slight already. */
    private boolean turnToZero(int a, int b) {
        double across = reduced[a * size + b];
        if (Math.abs(across) <= 1e-6 * (Math.abs(reduced[a * size + a]) + Math.abs(reduced[b * size + b]))) {
            return false;
        }
        double half = (reduced[b * size + b] - reduced[a * size + a]) / 2;
        double tangent = across / (half + Math.copySign(Math.sqrt(half * half + across * across), half));
        double cosine = 1 / Math.sqrt(1 + tangent * tangent);
        turn(reduced, a, b, size, cosine, tangent * cosine);
        turn(reduced, a * size, b * size, 1, cosine, tangent * cosine);
        turn(axes, a, b, size, cosine, tangent * cosine);
        return true;
    }

    private void turn(double[] matrix, int first, int second, int stride, double cosine, double sine) {
        for (int i = 0; i < size * stride; i += stride) {
            double before = matrix[first + i];
            matrix[first + i] = cosine * before - sine * matrix[second + i];
            matrix[second + i] = sine * before + cosine * matrix[second + i];
        }
    }
}
