package dev.sinew.core.support;

/** Quaternions as x, y, z, w in float arrays, in arithmetic that no JVM flag or JOML option changes. */
public final class Quaternions {
    private Quaternions() {}

    /** Scales to unit length, leaving alone one that is there already. All zeros becomes the identity. */
    public static void normalise(float[] q, int at) {
        double length = Math.sqrt(dot(q, at, q, at));
        if (length == 0) {
            q[at + 3] = 1;
        } else if (Math.abs(length - 1) > 2e-7) {
            for (int c = 0; c < 4; c++) {
                q[at + c] = (float) (q[at + c] / length);
            }
        }
    }

    /** The cosine of half the angle between two unit quaternions; negative when they lie in opposite hemispheres. */
    public static double dot(float[] a, int atA, float[] b, int atB) {
        double sum = 0;
        for (int c = 0; c < 4; c++) {
            sum += (double) a[atA + c] * b[atB + c];
        }
        return sum;
    }
}
