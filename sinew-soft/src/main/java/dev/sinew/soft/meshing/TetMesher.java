package dev.sinew.soft.meshing;

import dev.sinew.soft.internal.geometry.SurfaceTree;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import org.joml.Vector3d;

/** Fills a surface with well-shaped tets of one size. Thread-safe. */
public final class TetMesher {
    /** The fewest tets that may be asked for. */
    public static final int MIN_TETS = 50;

    /** The most tets that may be asked for. */
    public static final int MAX_TETS = 2_000_000;

    /** The lattice may have this many vertices for each tet wanted: enough for a shape that fills 0.2% of its box. */
    private static final int SPARSEST = 100;

    private static final double LARGEST_LATTICE = 5e7;
    private static final double CLOSE_ENOUGH = 0.03;
    private static final int ATTEMPTS = 10;

    /** A mesh with less than this share of the tets asked for is only scraps of its shape. */
    private static final double FEWEST = 0.25;

    private TetMesher() {}

    /**
     * Makes about so many tets, with dihedral angles from 10° to 165°. Inside is decided by winding number, so seams,
     * small holes and overlaps do no harm. Sharp edges are rounded off, and parts thinner than a tet may be lost.
     *
     * @throws IllegalArgumentException if the count is out of range or the surface encloses nothing that thick */
    public static TetMesh fill(TriangleSurface surface, int tets) {
        if (tets < MIN_TETS || tets > MAX_TETS) {
            throw new IllegalArgumentException(
                    "the tet count must be from " + MIN_TETS + " to " + MAX_TETS + ", not " + tets);
        }
        Bounds bounds = surface.bounds();
        Vector3d extent = new Vector3d(bounds.max()).sub(bounds.min());
        double spacing = StrictMath.cbrt(12 * extent.x * extent.y * extent.z / tets);
        double largest = Math.min(LARGEST_LATTICE, 10_000 + (double) SPARSEST * tets);
        SurfaceTree tree = new SurfaceTree(surface);
        Stuffing best = null;
        boolean finest = false;
        for (int i = 0; i < ATTEMPTS && spacing > 0; i++) {
            while (Lattice.vertexCount(bounds, spacing) > largest) {
                spacing *= 1.02;
                finest = true;
            }
            Stuffing attempt = new Stuffing(tree, new Lattice(bounds, spacing));
            int count = attempt.tetCount();
            if (count > 0 && (best == null || Math.abs(count - tets) < Math.abs(best.tetCount() - tets))) {
                best = attempt;
            }
            if (Math.abs(count - tets) <= CLOSE_ENOUGH * tets || (finest && count < tets)) {
                break;
            }
            spacing *= Math.max(0.5, StrictMath.cbrt((double) count / tets));
        }
        if (best == null) {
            throw new IllegalArgumentException("the surface encloses nothing that " + tets
                    + " tets can fill. It may be a sheet, be too thin, or have triangles that face both ways");
        }
        return Crumbs.sweep(best.mesh())
                .filter(mesh -> mesh.tetCount() >= FEWEST * tets)
                .orElseThrow(() -> new IllegalArgumentException("most of the shape is thinner than one of " + tets
                        + " tets would be. Ask for more tets, or thicken it"));
    }
}
