package dev.sinew.soft.body;

import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.Tets;
import dev.sinew.soft.mesh.TetMesh;

/** Measures how far the edges of tets have stretched. */
final class Strain {
    /** The corners at the ends of a tet's six edges. */
    static final int[] FROM = {0, 0, 0, 1, 1, 2};

    static final int[] TO = {1, 2, 3, 2, 3, 3};

    /** The edges of a tet that a cut has left emptier than this run through the air, and say little of its material. */
    private static final float FILLED = 0.1f;

    private final Tets tets;
    private final Particles particles;
    private final float[] restSquared;

    Strain(Tissue tissue) {
        tets = tissue.tets;
        particles = tissue.particles;
        TetMesh mesh = tissue.mesh;
        restSquared = new float[6 * mesh.tetCount()];
        for (int edge = 0; edge < restSquared.length; edge++) {
            int a = mesh.corner(edge / 6, FROM[edge % 6]);
            int b = mesh.corner(edge / 6, TO[edge % 6]);
            for (int axis = 0; axis < 3; axis++) {
                float span = mesh.coordinate(a, axis) - mesh.coordinate(b, axis);
                restSquared[edge] += span * span;
            }
        }
    }

    /** The largest relative change in the length of an edge, longer or shorter. */
    float largest() {
        float longest = 1;
        float shortest = 1;
        for (int tet = 0; tet < tets.count(); tet++) {
            for (int edge = 0; edge < 6 && counts(tet); edge++) {
                float stretch = stretchSquared(tet, edge);
                longest = Math.max(longest, stretch);
                shortest = Math.min(shortest, stretch);
            }
        }
        return (float) Math.max(Math.sqrt(longest) - 1, 1 - Math.sqrt(shortest));
    }

    boolean counts(int tet) {
        return tets.fraction(tet) >= FILLED;
    }

    /** The square of an edge's length over its length at rest. */
    float stretchSquared(int tet, int edge) {
        int a = tets.particleAt(4 * tet + FROM[edge]);
        int b = tets.particleAt(4 * tet + TO[edge]);
        float x = particles.position(a, 0) - particles.position(b, 0);
        float y = particles.position(a, 1) - particles.position(b, 1);
        float z = particles.position(a, 2) - particles.position(b, 2);
        return (x * x + y * y + z * z) / restSquared[6 * tets.origin(tet) + edge];
    }
}
