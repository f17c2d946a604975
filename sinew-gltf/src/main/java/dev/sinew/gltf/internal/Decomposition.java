package dev.sinew.gltf.internal;

import dev.sinew.core.skeleton.Transform;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Splits a matrix into a transform, in arithmetic that no JOML option changes. Shear is lost. */
public final class Decomposition {
    private Decomposition() {}

    /** Splits 16 floats, column-major. A mirror becomes a negative scale along X. */
    public static Transform of(float[] m) {
        double[][] axes = new double[3][];
        double[] scale = new double[3];
        for (int c = 0; c < 3; c++) {
            axes[c] = new double[] {m[4 * c], m[4 * c + 1], m[4 * c + 2]};
            scale[c] = normalise(axes[c]);
        }
        fillFlatAxes(axes);
        if (dot(axes[0], cross(axes[1], axes[2])) < 0) {
            scale[0] = -scale[0];
            axes[0] = new double[] {-axes[0][0], -axes[0][1], -axes[0][2]};
        }
        return new Transform(
                new Vector3f(m[12], m[13], m[14]),
                rotation(axes),
                new Vector3f((float) scale[0], (float) scale[1], (float) scale[2]));
    }

    /** Gives each axis of length 0 a direction at right angles to the others. */
    private static void fillFlatAxes(double[][] axes) {
        for (int c = 0; c < 3; c++) {
            double[] next = axes[(c + 1) % 3];
            double[] last = axes[(c + 2) % 3];
            if (dot(axes[c], axes[c]) > 0) {
                continue;
            }
            axes[c] = cross(next, last);
            double[] known = dot(next, next) > 0 ? next : last;
            for (int k = 0; k < 3 && normalise(axes[c]) < 0.5; k++) {
                double along = known[(c + k) % 3];
                axes[c] = new double[] {-along * known[0], -along * known[1], -along * known[2]};
                axes[c][(c + k) % 3] += 1;
            }
            normalise(axes[c]);
        }
    }

    /** Starts from the quaternion's largest component, so that nothing is divided by a small number. */
    private static Quaternionf rotation(double[][] axes) {
        double[] q = new double[4];
        double trace = axes[0][0] + axes[1][1] + axes[2][2];
        if (trace > 0) {
            q[0] = axes[1][2] - axes[2][1];
            q[1] = axes[2][0] - axes[0][2];
            q[2] = axes[0][1] - axes[1][0];
            q[3] = 1 + trace;
        } else {
            int i = axes[0][0] > axes[1][1] && axes[0][0] > axes[2][2] ? 0 : axes[1][1] > axes[2][2] ? 1 : 2;
            int j = (i + 1) % 3;
            int k = (i + 2) % 3;
            q[i] = 1 + axes[i][i] - axes[j][j] - axes[k][k];
            q[j] = axes[i][j] + axes[j][i];
            q[k] = axes[i][k] + axes[k][i];
            q[3] = axes[j][k] - axes[k][j];
        }
        normalise(q);
        return new Quaternionf((float) q[0], (float) q[1], (float) q[2], (float) q[3]);
    }

    /** Returns the length that it had. */
    private static double normalise(double[] v) {
        double length = Math.sqrt(dot(v, v));
        for (int c = 0; length > 0 && c < v.length; c++) {
            v[c] /= length;
        }
        return length;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int c = 0; c < a.length; c++) {
            sum += a[c] * b[c];
        }
        return sum;
    }

    private static double[] cross(double[] a, double[] b) {
        return new double[] {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    }
}
