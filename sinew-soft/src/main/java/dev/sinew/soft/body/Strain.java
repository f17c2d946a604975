package dev.sinew.soft.body;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import java.util.Arrays;
import org.joml.Vector3d;

/** Measures how far edges have stretched, and tears the body where that is too far. */
final class Strain {
    /** The corners at the ends of a tet's six edges. */
    private static final int[] FROM = {0, 0, 0, 1, 1, 2};

    private static final int[] TO = {1, 2, 3, 2, 3, 3};

    /** Tears relieve their surroundings, so only the worst few of a step are real. */
    private static final int TEARS_PER_STEP = 32;

    private final Tissue tissue;
    private final Topology topology;
    private final float[] restSquared;
    private final float[] worstStretch = new float[TEARS_PER_STEP];
    private final int[] worstEdge = new int[TEARS_PER_STEP];
    private final long[] relievedIn;
    private final IntList star = new IntList();
    private final Vector3d point = new Vector3d();
    private final Vector3d along = new Vector3d();
    private final Vector3d centroid = new Vector3d();
    private long round;

    Strain(Tissue tissue) {
        this.tissue = tissue;
        topology = tissue.topology;
        restSquared = new float[6 * topology.tetCount()];
        relievedIn = new long[topology.tetCount()];
        for (int edge = 0; edge < restSquared.length; edge++) {
            int a = tissue.mesh.corner(edge / 6, FROM[edge % 6]);
            int b = tissue.mesh.corner(edge / 6, TO[edge % 6]);
            for (int axis = 0; axis < 3; axis++) {
                float span = tissue.mesh.coordinate(a, axis) - tissue.mesh.coordinate(b, axis);
                restSquared[edge] += span * span;
            }
        }
    }

    /** The largest relative change in the length of an edge, longer or shorter. */
    float largest() {
        float longest = 1;
        float shortest = 1;
        for (int tet = 0; tet < topology.tetCount(); tet++) {
            for (int edge = 0; edge < 6 && topology.exists(tet); edge++) {
                float stretch = stretchSquared(tet, edge);
                longest = Math.max(longest, stretch);
                shortest = Math.min(shortest, stretch);
            }
        }
        return (float) Math.max(Math.sqrt(longest) - 1, 1 - Math.sqrt(shortest));
    }

    /** Splits one end of each of the most overstretched edges, across the edge. */
    void tear(float limit) {
        Arrays.fill(worstStretch, (1 + limit) * (1 + limit));
        Arrays.fill(worstEdge, -1);
        for (int tet = 0; tet < topology.tetCount(); tet++) {
            for (int edge = 0; edge < 6 && topology.exists(tet); edge++) {
                float stretch = stretchSquared(tet, edge);
                if (stretch > worstStretch[TEARS_PER_STEP - 1]) {
                    rank(tet, edge, stretch);
                }
            }
        }
        round++;
        for (int edge : worstEdge) {
            if (edge >= 0 && relievedIn[edge / 6] != round) {
                int a = end(edge / 6, FROM[edge % 6]);
                int b = end(edge / 6, TO[edge % 6]);
                tissue.position(b, along).sub(tissue.position(a, point));
                split(balance(a) >= balance(b) ? a : b);
            }
        }
        tissue.separate();
    }

    /** Enters an edge among the worst, unless it is there already or cannot be torn. */
    private void rank(int tet, int edge, float stretch) {
        for (float ranked : worstStretch) {
            if (ranked == stretch) {
                return;
            }
        }
        int a = end(tet, FROM[edge]);
        int b = end(tet, TO[edge]);
        tissue.position(b, along).sub(tissue.position(a, point));
        if (balance(a) == 0 && balance(b) == 0) {
            return;
        }
        int place = TEARS_PER_STEP - 1;
        for (; place > 0 && worstStretch[place - 1] < stretch; place--) {
            worstStretch[place] = worstStretch[place - 1];
            worstEdge[place] = worstEdge[place - 1];
        }
        worstStretch[place] = stretch;
        worstEdge[place] = 6 * tet + edge;
    }

    /** The number of tets on the emptier side of a particle. */
    private int balance(int particle) {
        topology.star(particle, star);
        tissue.position(particle, point);
        int ahead = 0;
        for (int i = 0; i < star.size(); i++) {
            ahead += isAhead(star.get(i) >> 2) ? 1 : 0;
        }
        return Math.min(ahead, star.size() - ahead);
    }

    private void split(int particle) {
        topology.star(particle, star);
        tissue.position(particle, point);
        for (int i = 0; i < star.size(); i++) {
            int corner = star.get(i);
            relievedIn[corner >> 2] = round;
            for (int turn = 1; turn < 4; turn++) {
                int other = topology.joinedTo(corner ^ turn);
                if (other >= 0 && isAhead(corner >> 2) != isAhead(other >> 2)) {
                    topology.sever(corner ^ turn);
                }
            }
        }
    }

    private boolean isAhead(int tet) {
        return tissue.centroid(tet, centroid).sub(point).dot(along) > 0;
    }

    private int end(int tet, int corner) {
        return topology.particleAt(4 * tet + corner);
    }

    private float stretchSquared(int tet, int edge) {
        Particles particles = tissue.particles;
        int a = end(tet, FROM[edge]);
        int b = end(tet, TO[edge]);
        float x = particles.position(a, 0) - particles.position(b, 0);
        float y = particles.position(a, 1) - particles.position(b, 1);
        float z = particles.position(a, 2) - particles.position(b, 2);
        return (x * x + y * y + z * z) / restSquared[6 * tet + edge];
    }
}
