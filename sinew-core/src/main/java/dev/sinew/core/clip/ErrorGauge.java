package dev.sinew.core.clip;

import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.MATRIX;

import dev.sinew.core.internal.MeshReach;
import dev.sinew.core.internal.kernel.Hierarchy;
import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.internal.kernel.RowPacker;
import dev.sinew.core.support.Vec;
import org.jspecify.annotations.Nullable;

/** Measures how far apart two poses are in model space. For one thread. */
final class ErrorGauge {
    /** Each joint is also measured at this share of the model's size along its axes. */
    private static final float PROBE = 0.05f;

    /** A joint scaled below this is being hidden, and its axes are not magnified any further. */
    private static final float VANISHING = 1e-3f;

    /** The share of a point's distance from the origin that floats lose along a chain of joints. It is not counted. */
    private static final double NOISE = 5e-7;

    /** How much of a child's reach counts though it undoes its parent's rounding: a mask may play the two apart. */
    private static final double LEFT_OVER = 0.4;

    /** A joint that displaces many others gets finer steps, which lets each of those have coarser ones. Found by trial. */
    private static final double BURDEN = 0.3;

    /** How much the leading number of a rotation counts. Its error changes only the length, and so a weight in a blend. */
    private static final double LENGTH_ONLY = 0.3;

    private final Layout layout;
    private final MeshReach mesh;
    private final float[] wanted;
    private final float[] got;

    /** What {@link #wanted} was made from. Exact locals never change, and a row is often tested again. */
    private float @Nullable [] wantedFrom;

    /** The lane that the last call of {@link #between} found farthest from its place. */
    int worstLane;

    ErrorGauge(Layout layout, MeshReach mesh) {
        this.layout = layout;
        this.mesh = mesh;
        wanted = layout.restPose.clone();
        got = layout.restPose.clone();
    }

    /** The longest distance between a measured point under the one set of locals and under the other. */
    double between(float[] exact, float[] approximate) {
        want(exact);
        Hierarchy.all(layout, approximate, got);
        double worst = 0;
        double farthest = 0;
        for (int lane = 0; lane < layout.joints; lane++) {
            int at = lane * MATRIX;
            double x = got[at + 12] - wanted[at + 12];
            double y = got[at + 13] - wanted[at + 13];
            double z = got[at + 14] - wanted[at + 14];
            double longest = longestAxis(wanted, lane);
            double reach = probe(lane, longest);
            farthest = Math.max(
                    farthest,
                    Math.abs(wanted[at + 12])
                            + Math.abs(wanted[at + 13])
                            + Math.abs(wanted[at + 14])
                            + reach * longest);
            double error = x * x + y * y + z * z;
            for (int axis = at; axis < at + 12; axis += 4) {
                double px = x + reach * (got[axis] - wanted[axis]);
                double py = y + reach * (got[axis + 1] - wanted[axis + 1]);
                double pz = z + reach * (got[axis + 2] - wanted[axis + 2]);
                error = Math.max(error, px * px + py * py + pz * pz);
            }
            worstLane = error > worst ? lane : worstLane;
            worst = Math.max(worst, error);
        }
        worst = Math.sqrt(worst) - NOISE * farthest;
        for (int m = 0; m < layout.morphs; m++) {
            worst = Math.max(worst, Math.abs(exact[layout.morph(m)] - approximate[layout.morph(m)]) * morphLever(m));
        }
        return worst;
    }

    /**
     * Raises each entry of {@code levers} to about how much an error in that local matters in this pose: how far it moves
     * a measured point, per unit.
     *
     * @param turns by lane, whether the rotation moves, and so can undo the rounding of its parent's
     */
    void raiseLevers(float[] locals, boolean[] turns, double[] levers) {
        want(locals);
        double[] reach = new double[layout.joints + 1];
        // What a turn of each lane moves once its children have undone it, and the joints that then stay displaced.
        double[] swing = new double[layout.joints + 1];
        double[] displaced = new double[layout.joints + 1];
        int[] turning = new int[layout.joints + 1];
        Vec bone = new Vec();
        Vec parentOrigin = new Vec();
        for (int lane = layout.joints - 1; lane >= 0; lane--) {
            int parent = layout.parents[lane];
            double axis = longestAxis(wanted, lane);
            double near = Math.max(probe(lane, axis) * axis, PROBE * mesh.size());
            double length = bone.set(wanted, lane * MATRIX + 12)
                    .sub(parentOrigin.set(wanted, parent * MATRIX + 12))
                    .length();
            reach[lane] = Math.max(reach[lane], near);
            reach[parent] = Math.max(reach[parent], length + reach[lane]);
            swing[lane] = Math.max(swing[lane], Math.sqrt(near * near + displaced[lane]));
            swing[parent] = Math.max(swing[parent], length + (turns[lane] ? LEFT_OVER : 1) * swing[lane]);
            turning[lane] += turns[lane] ? 1 : 0;
            turning[parent] += turning[lane];
            displaced[parent] += BURDEN * turning[lane] * length * length;
            int at = Layout.local(lane);
            double scale = VANISHING;
            for (int c = Layout.SCALE; c < Layout.BLOCK; c += GROUP) {
                scale = Math.max(scale, Math.abs(locals[at + c]));
            }
            // A joint under one that this clip scales to nothing still shows when the clip is blended.
            double parentAxis = Math.max(longestAxis(wanted, parent), longestAxis(layout.restPose, parent));
            double shift = parentAxis * Math.sqrt(1 + BURDEN * turning[lane]);
            for (int c = 0; c < Layout.BLOCK; c += GROUP) {
                double angle = Math.abs(locals[at + c]) > RowPacker.LEADING ? 2 * LENGTH_ONLY : 2;
                double lever =
                        c < Layout.TRANSLATION ? angle * swing[lane] : c < Layout.SCALE ? shift : reach[lane] / scale;
                levers[at + c] = Math.max(levers[at + c], lever);
            }
        }
        for (int m = 0; m < layout.morphs; m++) {
            levers[layout.morph(m)] = morphLever(m);
        }
    }

    private void want(float[] exact) {
        if (exact != wantedFrom) {
            Hierarchy.all(layout, exact, wanted);
            wantedFrom = exact;
        }
    }

    /** How far along a joint's axes it is measured, in its own units: further where it carries distant vertices. */
    private double probe(int lane, double longestAxis) {
        double least = Math.max(VANISHING * longestAxis(layout.restPose, lane), 1e-6);
        return Math.max(PROBE * mesh.size() / Math.max(longestAxis, least), mesh.joints()[lane]);
    }

    private double morphLever(int morph) {
        return Math.max(mesh.morphs()[morph], PROBE * mesh.size());
    }

    private static double longestAxis(float[] m, int lane) {
        float longest = 0;
        for (int at = lane * MATRIX; at < lane * MATRIX + 12; at += 4) {
            longest = Math.max(longest, m[at] * m[at] + m[at + 1] * m[at + 1] + m[at + 2] * m[at + 2]);
        }
        return Math.sqrt(longest);
    }
}
