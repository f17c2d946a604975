package dev.sinew.core.clip;

import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.MATRIX;

import dev.sinew.core.internal.MeshReach;
import dev.sinew.core.internal.kernel.Hierarchy;
import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.support.Vec;

/** Measures how far apart two poses are in model space. For one thread. */
final class ErrorGauge {
    /** Each joint is also measured at this share of the model's size along its axes. */
    private static final float PROBE = 0.05f;

    /** A joint scaled below this is being hidden, and its axes are not magnified any further. */
    private static final float VANISHING = 1e-3f;

    /** The share of a point's distance from the origin that floats lose along a chain of joints. It is not counted. */
    private static final double NOISE = 5e-7;

    private final Layout layout;
    private final MeshReach mesh;
    private final float[] wanted;
    private final float[] got;

    ErrorGauge(Layout layout, MeshReach mesh) {
        this.layout = layout;
        this.mesh = mesh;
        wanted = layout.restPose.clone();
        got = layout.restPose.clone();
    }

    /** The longest distance between a measured point under the one set of locals and under the other. */
    double between(float[] exact, float[] approximate) {
        Hierarchy.all(layout, exact, wanted);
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
            worst = Math.max(worst, x * x + y * y + z * z);
            for (int axis = at; axis < at + 12; axis += 4) {
                double px = x + reach * (got[axis] - wanted[axis]);
                double py = y + reach * (got[axis + 1] - wanted[axis + 1]);
                double pz = z + reach * (got[axis + 2] - wanted[axis + 2]);
                worst = Math.max(worst, px * px + py * py + pz * pz);
            }
        }
        worst = Math.sqrt(worst) - NOISE * farthest;
        for (int m = 0; m < layout.morphs; m++) {
            worst = Math.max(worst, Math.abs(exact[layout.morph(m)] - approximate[layout.morph(m)]) * morphLever(m));
        }
        return worst;
    }

    /** Raises each entry of {@code levers} to about how far a measured point moves, in this pose, per unit of that local. */
    void raiseLevers(float[] locals, double[] levers) {
        Hierarchy.all(layout, locals, wanted);
        double[] reach = new double[layout.joints + 1];
        Vec bone = new Vec();
        Vec parentOrigin = new Vec();
        for (int lane = layout.joints - 1; lane >= 0; lane--) {
            int parent = layout.parents[lane];
            double axis = longestAxis(wanted, lane);
            reach[lane] = Math.max(reach[lane], Math.max(probe(lane, axis) * axis, PROBE * mesh.size()));
            bone.set(wanted, lane * MATRIX + 12).sub(parentOrigin.set(wanted, parent * MATRIX + 12));
            reach[parent] = Math.max(reach[parent], bone.length() + reach[lane]);
            int at = Layout.local(lane);
            double scale = VANISHING;
            for (int c = Layout.SCALE; c < Layout.BLOCK; c += GROUP) {
                scale = Math.max(scale, Math.abs(locals[at + c]));
            }
            // A joint under one that this clip scales to nothing still shows when the clip is blended.
            double parentAxis = Math.max(longestAxis(wanted, parent), longestAxis(layout.restPose, parent));
            for (int c = 0; c < Layout.BLOCK; c += GROUP) {
                double lever =
                        c < Layout.TRANSLATION ? 2 * reach[lane] : c < Layout.SCALE ? parentAxis : reach[lane] / scale;
                levers[at + c] = Math.max(levers[at + c], lever);
            }
        }
        for (int m = 0; m < layout.morphs; m++) {
            levers[layout.morph(m)] = morphLever(m);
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
