package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.solver.Particles;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Questions about where a body's material is now, which after a cut is not where its tets are. */
public final class Probe {
    /** A ray may pass this far outside a face, as a share of it, so that none slips between two. */
    private static final double SPARE = 1e-9;

    /**
     * Where a ray meets an open face.
     *
     * @param slot the face of the mesh tet that is nearest to there
     */
    public record Hit(int meshTet, int slot, double distance) {}

    private final Topology topology;
    private final Cells cells;
    private final Particles particles;
    private final Simplex simplex = new Simplex();
    private final double[] local = new double[4];
    private final double[] weights = new double[4];
    private final Vec place = new Vec();
    private final Vec a = new Vec();
    private final Vec b = new Vec();
    private final Vec c = new Vec();

    public Probe(Topology topology, Particles particles) {
        this.topology = topology;
        this.particles = particles;
        cells = topology.cells;
    }

    /** Stores where the point at a corner of a cell is. */
    public Vec position(int corner, Vec dest) {
        dest.set(0, 0, 0);
        for (int k = 0; k < 4; k++) {
            dest.add(cells.weight(corner, k), particle(4 * cells.tet(corner >> 2) + k, place));
        }
        return dest;
    }

    /** The least y of any material, or infinity if there is none. */
    public float lowestPoint() {
        double lowest = Double.POSITIVE_INFINITY;
        for (int point = 0; point < cells.points.count(); point++) {
            int cell = cells.points.cell(point);
            if (cell != NONE && cells.exists(cell)) {
                lowest = Math.min(lowest, position(4 * cell + cells.slot(cell, point), a).y);
            }
        }
        return (float) lowest;
    }

    /** The first open face that a ray of unit direction meets. */
    public @Nullable Hit cast(Vec origin, Vec direction) {
        Hit first = null;
        for (int face = 0; face < 4 * cells.count(); face++) {
            double distance = cells.link(face) < 0 && cells.exists(face >> 2) ? cast(origin, direction, face) : -1;
            if (distance >= 0 && (first == null || distance < first.distance)) {
                cells.toTet(face >> 2, local, weights, 0);
                int slot = face & 3;
                for (int k = 0; k < 4; k++) {
                    slot = weights[k] < weights[slot] ? k : slot;
                }
                first = new Hit(cells.meshTet(face >> 2), slot, distance);
            }
        }
        return first;
    }

    /** Starts to follow the material of a mesh tet that is at a place, or nearest to it. Its tet is -1 if none is left. */
    public MaterialPoint track(int meshTet, Vec at) {
        int holder = NONE;
        double deepest = Double.NEGATIVE_INFINITY;
        for (int tet = meshTet; tet != NONE; tet = topology.nextCopy(tet)) {
            for (int k = 0; k < 4; k++) {
                particle(4 * tet + k, simplex.corners[k]);
            }
            if (!simplex.weigh(at, local)) {
                Arrays.fill(local, 0.25);
            }
            if (topology.locator.cellAt(tet, local, 0) != NONE
                    && (holder == NONE || topology.locator.depth() > deepest)) {
                deepest = topology.locator.depth();
                holder = tet;
                System.arraycopy(local, 0, weights, 0, 4);
            }
        }
        Simplex.clamp(weights);
        return topology.track(holder, weights[0], weights[1], weights[2], weights[3]);
    }

    /** The distance to a face, or a negative number. Leaves the weights of the hit on the cell's corners. */
    private double cast(Vec origin, Vec direction, int face) {
        position(face ^ 1, a).sub(origin);
        position(face ^ 2, b).sub(origin);
        position(face ^ 3, c).sub(origin);
        int slot = face & 3;
        local[slot] = 0;
        local[slot ^ 1] = Simplex.triple(b, c, direction);
        local[slot ^ 2] = Simplex.triple(c, a, direction);
        local[slot ^ 3] = Simplex.triple(a, b, direction);
        double sum = local[0] + local[1] + local[2] + local[3];
        for (int k = 0; k < 4; k++) {
            local[k] /= sum;
        }
        return Simplex.least(local) >= -SPARE ? Simplex.triple(a, b, c) / sum : -1;
    }

    private Vec particle(int corner, Vec dest) {
        return particles.position(cells.tets.particleAt(corner), dest);
    }
}
