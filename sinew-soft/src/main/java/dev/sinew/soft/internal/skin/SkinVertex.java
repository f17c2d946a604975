package dev.sinew.soft.internal.skin;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.geometry.TetFrame;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.Tets;

/** A vertex that rides in one of the solver's tets, inside it or just outside. */
final class SkinVertex {
    /** Where each value lies in a vertex's <em>row</em>, after its position at rest. */
    static final int NORMAL = 3;

    static final int UV = 6;
    static final int COLOR = 8;
    static final int ROW = 12;

    final float[] row;
    final int tet;

    /** Its place in the arrays that are drawn, as of a revision of them. */
    int number;

    int numberedIn = -1;

    private final double[] weights;

    /** What the weights miss of the position at rest by rounding, so that there the vertex keeps its very bits. */
    private final Vec residue;

    /** The normal, as a sum of the area vectors of the three faces at the tet's first corner. */
    private final Vec facing;

    SkinVertex(float[] row, Vec place, int tet, TetFrame frame) {
        this.row = row;
        this.tet = tet;
        weights = frame.weights(place);
        Vec a = frame.corner(1).minus(frame.corner(0));
        Vec b = frame.corner(2).minus(frame.corner(0));
        Vec c = frame.corner(3).minus(frame.corner(0));
        residue = place.minus(
                frame.corner(0).copy().add(weights[1], a).add(weights[2], b).add(weights[3], c));
        Vec normal = new Vec().set(row, NORMAL);
        facing = new Vec(normal.dot(a), normal.dot(b), normal.dot(c))
                .scale(1 / a.copy().cross(b).dot(c));
    }

    /** Writes where it is now and how it faces, with five vectors as scratch. */
    void place(Tets tets, Particles particles, Vec[] scratch, float[] positions, float[] normals) {
        for (int k = 0; k < 4; k++) {
            particles.position(tets.particleAt(4 * tet + k), scratch[k]);
        }
        Vec sum = scratch[0];
        Vec a = scratch[1].sub(sum);
        Vec b = scratch[2].sub(sum);
        Vec c = scratch[3].sub(sum);
        sum.add(weights[1], a).add(weights[2], b).add(weights[3], c).add(1, residue);
        sum.store(positions, 3 * number);
        sum.set(b).cross(c).scale(facing.x);
        sum.add(facing.y, scratch[4].set(c).cross(a))
                .add(facing.z, scratch[4].set(a).cross(b));
        (sum.dot(sum) > 0 ? sum.normalise() : sum.set(0, 1, 0)).store(normals, 3 * number);
    }
}
