package dev.sinew.soft.internal.solver;

import dev.sinew.core.support.Vec;

/** Finds the rigid motion of some weighted points that has a given momentum. Reusable scratch. */
final class RigidFit {
    /** The weight, its moments x, y, z, then xx, yy, zz, yz, zx and xy. */
    static final int MOMENTS = 10;

    private final Vec centre = new Vec();
    private final Vec[] inverse = {new Vec(), new Vec(), new Vec()};
    private final Vec linear = new Vec();
    private final Vec moment = new Vec();
    private final Vec spin = new Vec();
    private final Vec scratch = new Vec();
    private double perWeight;

    /** Adds a point of weight 1, and its motion, to sums that {@link #weigh} and {@link #solve} take. */
    static void add(Vec arm, Vec motion, double[] sums, int momentumAt) {
        addMoments(1, arm, sums);
        addWithMoment(arm, motion, sums, momentumAt);
    }

    /** Adds a vector and its moment to the sums that {@link #solve} takes. The arm is overwritten. */
    static void addWithMoment(Vec arm, Vec vector, double[] sums, int at) {
        add(sums, at, vector.x, vector.y, vector.z);
        arm.cross(vector);
        add(sums, at + 3, arm.x, arm.y, arm.z);
    }

    /** Adds a point to the sums that {@link #weigh} takes. */
    static void addMoments(double weight, Vec arm, double[] sums) {
        sums[0] += weight;
        add(sums, 1, weight * arm.x, weight * arm.y, weight * arm.z);
        add(sums, 4, weight * arm.x * arm.x, weight * arm.y * arm.y, weight * arm.z * arm.z);
        add(sums, 7, weight * arm.y * arm.z, weight * arm.z * arm.x, weight * arm.x * arm.y);
    }

    private static void add(double[] sums, int at, double x, double y, double z) {
        sums[at] += x;
        sums[at + 1] += y;
        sums[at + 2] += z;
    }

    /**
     * Takes the points' moments.
     *
     * @param slack the share of their spread that is added about every axis, so that points in a line do not spin on it
     */
    void weigh(double[] moments, double slack) {
        perWeight = moments[0] > 0 ? 1 / moments[0] : 0;
        centre.set(moments[1], moments[2], moments[3]).scale(perWeight);
        double xx = moments[4] * perWeight - centre.x * centre.x;
        double yy = moments[5] * perWeight - centre.y * centre.y;
        double zz = moments[6] * perWeight - centre.z * centre.z;
        double yz = centre.y * centre.z - moments[7] * perWeight;
        double zx = centre.z * centre.x - moments[8] * perWeight;
        double xy = centre.x * centre.y - moments[9] * perWeight;
        // The second term outweighs what rounding leaves of the differences above.
        double extra = slack * (xx + yy + zz) + 2e-6 * (moments[4] + moments[5] + moments[6]) * perWeight;
        double a = yy + zz + extra;
        double b = xx + zz + extra;
        double c = xx + yy + extra;
        inverse[0].set(b * c - yz * yz, yz * zx - xy * c, xy * yz - b * zx);
        inverse[1].set(inverse[0].y, a * c - zx * zx, xy * zx - a * yz);
        inverse[2].set(inverse[0].z, inverse[1].z, a * b - xy * xy);
        double determinant = a * inverse[0].x + xy * inverse[0].y + zx * inverse[0].z;
        for (Vec row : inverse) {
            row.scale(determinant > 0 ? 1 / determinant : 0);
        }
    }

    /** Turns a sum of vectors and of their moments into the motion at the origin, then the spin. */
    void solve(double[] sums, int at, float[] dest) {
        linear.set(sums[at], sums[at + 1], sums[at + 2]).scale(perWeight);
        moment.set(sums[at + 3], sums[at + 4], sums[at + 5])
                .scale(perWeight)
                .sub(scratch.set(centre).cross(linear));
        spin.set(inverse[0].dot(moment), inverse[1].dot(moment), inverse[2].dot(moment));
        linear.sub(scratch.set(spin).cross(centre)).store(dest, 0);
        spin.store(dest, 3);
    }
}
