package dev.sinew.soft.internal.contact;

import static dev.sinew.soft.internal.contact.Shell.NONE;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.solver.Particles;

/**
 * Measures how much nearer a wall that has slid is to the opposite one than their twins tell. No wall is quite flat, so
 * its bumps ride up on those of the other. What is opposite a point is found by walking there from the point's twin.
 */
final class Soundings {
    private static final int LONGEST_WALK = 32;

    /** In edge lengths: the most that the opposite wall may be off where the twins put it. */
    private static final double ROUGHEST = 0.15;

    private final ContactSurface surface;
    private final TwinTable twins;
    private final WallPatches patches;

    /** For each corner of the patch's tet: the gap to its twin. */
    private final double[] gaps = new double[4];

    private final int[] sounded = new int[16];

    /** The direction to look in, and two that are square to it. */
    private final Vec up = new Vec();

    private final Vec east = new Vec();
    private final Vec north = new Vec();

    /** The corners of the triangle that the walk has come to, from the point, along those three. */
    private final Vec[] corners = {new Vec(), new Vec(), new Vec()};

    private int triangle;
    private final Vec point = new Vec();
    private final Vec scratch = new Vec();

    Soundings(ContactSurface surface) {
        this.surface = surface;
        twins = surface.walls.twins;
        patches = surface.walls.patches;
    }

    /**
     * The metres by which a closed patch's twins must stay apart to keep its corners out of the opposite wall. NaN if
     * twins cannot do that: the patch has slid off that wall, or the wall is too rough.
     */
    float clearance(int patch) {
        measureTwins(patch);
        triangle = facingTriangle(patches.opposite(patch));
        double roughest = ROUGHEST * surface.edgeLength();
        double most = Double.NEGATIVE_INFINITY;
        int count = 0;
        int first = triangle == NONE ? NONE : surface.firstTriangle(patches.tet(patch));
        for (int own = first; own != NONE; own = surface.nextTriangle(own)) {
            for (int corner = 3 * own; corner < 3 * own + 3 && surface.walls.patchOf(own) == patch; corner++) {
                int vertex = surface.pointAt(corner);
                if (count < sounded.length && !isSounded(vertex, count)) {
                    sounded[count++] = vertex;
                    double lack = gapByTwins(patch, vertex) - gap(vertex);
                    most = lack > most ? lack : most;
                }
            }
        }
        return Math.abs(most) < roughest ? (float) most : Float.NaN;
    }

    private boolean isSounded(int vertex, int count) {
        for (int i = 0; i < count; i++) {
            if (sounded[i] == vertex) {
                return true;
            }
        }
        return false;
    }

    private void measureTwins(int patch) {
        Particles particles = surface.particles;
        up.set(0, 0, 0);
        for (int k = 0; k < 4; k++) {
            gaps[k] = 0;
            if (patches.row(patch, k) != NONE) {
                Vec normal = twins.normal(patches.row(patch, k), east).scale(patches.sign(patch, k));
                up.add(patches.share(patch, k), normal);
                gaps[k] = particles
                        .position(patches.twin(patch, k), point)
                        .sub(particles.position(patches.own(patch, k), scratch))
                        .dot(normal);
            }
        }
        up.normalise();
        (Math.abs(up.x) < 0.5 ? east.set(1, 0, 0) : east.set(0, 1, 0)).cross(up).normalise();
        north.set(up).cross(east);
    }

    /** One of a tet's wall triangles that faces down, or {@link Shell#NONE}. */
    private int facingTriangle(int tet) {
        for (int other = surface.firstTriangle(tet); other != NONE; other = surface.nextTriangle(other)) {
            if (surface.walls.patchOf(other) != NONE) {
                place(other);
                if (spanned(0) + spanned(1) + spanned(2) > 0) {
                    return other;
                }
            }
        }
        return NONE;
    }

    private double gapByTwins(int patch, int vertex) {
        WeldedPoints points = surface.points;
        double gap = 0;
        for (int i = 0; i < points.size(vertex); i++) {
            for (int k = 0; k < 4; k++) {
                gap += patches.own(patch, k) == points.particle(vertex, i) ? points.weight(vertex, i) * gaps[k] : 0;
            }
        }
        return gap;
    }

    /** How far above a vertex the opposite wall is; NaN if the walk comes to that wall's end first. */
    private double gap(int vertex) {
        surface.position(vertex, point);
        int at = triangle;
        for (int step = 0; step < LONGEST_WALK; step++) {
            place(at);
            double first = spanned(0);
            double second = spanned(1);
            double third = spanned(2);
            int edge = first < second ? (first < third ? 0 : 2) : (second < third ? 1 : 2);
            if (spanned(edge) >= 0) {
                triangle = at;
                return (first * corners[2].z + second * corners[0].z + third * corners[1].z) / (first + second + third);
            }
            int twin = surface.twin(3 * at + edge);
            if (twin == NONE || surface.walls.patchOf(twin / 3) == NONE || surface.hasPoint(twin / 3, vertex)) {
                break;
            }
            at = twin / 3;
        }
        return Double.NaN;
    }

    private void place(int other) {
        for (int k = 0; k < 3; k++) {
            surface.position(surface.pointAt(3 * other + k), scratch).sub(point);
            corners[k].set(scratch.dot(east), scratch.dot(north), scratch.dot(up));
        }
    }

    /** Twice the area between the point and an edge of a triangle that faces down: negative if it is beyond that edge. */
    private double spanned(int edge) {
        Vec from = corners[edge];
        Vec to = corners[edge == 2 ? 0 : edge + 1];
        return from.y * to.x - from.x * to.y;
    }
}
