package dev.sinew.soft.body;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.cut.Cells;
import dev.sinew.soft.internal.cut.IntSet;
import dev.sinew.soft.internal.cut.Points;
import dev.sinew.soft.internal.solver.Tets;
import java.util.Arrays;

/** Tears a body between its tets, where an edge has stretched past the limit of its region. */
final class Tearing {
    /** Tears relieve their surroundings, so only the worst few of a step are real. */
    private static final int TEARS_PER_STEP = 32;

    private final Tissue tissue;
    private final Tets tets;
    private final Strain strain;

    /** By tet of the mesh: the square of the length, over that at rest, at which an edge tears. */
    private final float[] limitOf;

    /** Of the edges that are furthest past their limits: by what factor, and which they are. */
    private final float[] worstExcess = new float[TEARS_PER_STEP];

    private final int[] worstEdge = new int[TEARS_PER_STEP];
    private final IntSet relieved = new IntSet();
    private final IntList faces = new IntList();

    /** The edge being looked at, and the square of its stretch. */
    private final Vec along = new Vec();

    private float stretch;

    /** The tets round one of its ends that are on the far side of the tear. */
    private final IntSet ahead = new IntSet();

    private final Vec point = new Vec();
    private final Vec place = new Vec();

    Tearing(Tissue tissue, Strain strain) {
        this.tissue = tissue;
        this.strain = strain;
        tets = tissue.tets;
        limitOf = new float[tissue.mesh.tetCount()];
        Arrays.fill(limitOf, Float.POSITIVE_INFINITY);
    }

    void setLimit(int region, float limit) {
        for (int tet = 0; tet < limitOf.length; tet++) {
            if (tissue.mesh.region(tet) == region) {
                limitOf[tet] = (1 + limit) * (1 + limit);
            }
        }
    }

    void transfer(Archive archive) {
        archive.floats(limitOf, limitOf.length);
        for (float limit : limitOf) {
            archive.require(limit >= 1, "a tear limit is out of range");
        }
    }

    /** Splits one end of each of the most overstretched edges, across the edge. */
    void tear() {
        Arrays.fill(worstExcess, 1);
        Arrays.fill(worstEdge, -1);
        for (int tet = 0; tet < tets.count(); tet++) {
            float limit = limit(tet);
            for (int edge = 0; edge < 6 && limit != Float.POSITIVE_INFINITY && strain.counts(tet); edge++) {
                float excess = strain.stretchSquared(tet, edge) / limit;
                if (excess > worstExcess[TEARS_PER_STEP - 1]) {
                    rank(6 * tet + edge, excess);
                }
            }
        }
        if (worstEdge[0] < 0) {
            return;
        }
        tissue.cutter.settle();
        relieved.clear();
        faces.clear();
        for (int edge : worstEdge) {
            int particle = edge < 0 || relieved.contains(edge / 6) ? -1 : betterEnd(edge);
            if (particle >= 0) {
                split(particle);
            }
        }
        tissue.cutter.tear(faces);
    }

    /** Enters an edge among the worst, unless it is there already or cannot be torn. */
    private void rank(int edge, float excess) {
        for (float ranked : worstExcess) {
            if (ranked == excess) {
                return;
            }
        }
        if (betterEnd(edge) < 0) {
            return;
        }
        int place = TEARS_PER_STEP - 1;
        for (; place > 0 && worstExcess[place - 1] < excess; place--) {
            worstExcess[place] = worstExcess[place - 1];
            worstEdge[place] = worstEdge[place - 1];
        }
        worstExcess[place] = excess;
        worstEdge[place] = edge;
    }

    /** The end of an edge whose tets a tear would divide more evenly, or -1 if it would divide neither's. */
    private int betterEnd(int edge) {
        int tet = edge / 6;
        int a = tets.particleAt(4 * tet + Strain.FROM[edge % 6]);
        int b = tets.particleAt(4 * tet + Strain.TO[edge % 6]);
        tissue.position(b, along).sub(tissue.position(a, point));
        stretch = strain.stretchSquared(tet, edge % 6);
        int atA = divide(a);
        int atB = divide(b);
        return atA + atB == 0 ? -1 : atA >= atB ? a : b;
    }

    /**
     * Sorts the tets round a particle into those ahead and the rest, and returns how many the smaller side has. Those
     * that are strong enough for this stretch stay together.
     */
    private int divide(int particle) {
        tissue.position(particle, point);
        double strongLead = 0;
        int count = 0;
        for (int corner = tets.firstCorner(particle); corner != Tets.NONE; corner = tets.nextCorner(corner)) {
            strongLead += limit(corner >> 2) > stretch ? lead(corner >> 2) : 0;
            count++;
        }
        ahead.clear();
        for (int corner = tets.firstCorner(particle); corner != Tets.NONE; corner = tets.nextCorner(corner)) {
            if ((limit(corner >> 2) > stretch ? strongLead : lead(corner >> 2)) > 0) {
                ahead.add(corner >> 2);
            }
        }
        return Math.min(ahead.size(), count - ahead.size());
    }

    private void split(int particle) {
        divide(particle);
        Cells cells = tissue.topology.cells;
        for (int corner = tets.firstCorner(particle); corner != Tets.NONE; corner = tets.nextCorner(corner)) {
            int tet = corner >> 2;
            relieved.add(tet);
            for (int cell = cells.first(tet); cell != Points.NONE && ahead.contains(tet); cell = cells.next(cell)) {
                for (int turn = 1; turn < 4; turn++) {
                    int face = 4 * cell + ((corner & 3) ^ turn);
                    if (cells.link(face) >= 0 && !ahead.contains(cells.tet(cells.link(face) >> 2))) {
                        faces.add(face);
                    }
                }
            }
        }
    }

    /** Positive if a tet's centre is further along the edge than the particle is. */
    private double lead(int tet) {
        double sum = 0;
        for (int corner = 4 * tet; corner < 4 * tet + 4; corner++) {
            sum += tissue.position(tets.particleAt(corner), place).sub(point).dot(along);
        }
        return sum;
    }

    private float limit(int tet) {
        return limitOf[tets.origin(tet)];
    }
}
