package dev.sinew.soft.meshing;

import dev.sinew.soft.internal.geometry.SurfaceTree;
import dev.sinew.soft.internal.geometry.Triangle;
import dev.sinew.soft.internal.geometry.WeldedSurface;
import dev.sinew.soft.internal.geometry.WindingNumber;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
    private static final int ENCLOSURES = 4;

    /** About how many tets padding adds for each face of a cell in the surface's area. */
    private static final double TETS_PER_FACE = 5;

    /** A mesh with less than this share of the tets asked for is only scraps of its shape. */
    private static final double FEWEST = 0.25;

    /** Radii of the rods that thicken necks, in cells. The thinnest that holds the pieces together is used. */
    private static final double THINNEST_ROD = 0.45;

    private static final double THICKEST_ROD = 1.5;

    private TetMesher() {}

    /**
     * Makes about so many tets, with dihedral angles from 10° to 165°. Inside is decided by winding number, so seams,
     * small holes and overlaps do no harm. Sharp edges are rounded off, and tips thinner than a tet may be lost. Necks
     * as thin are thickened, so that a connected surface gives one piece.
     *
     * @throws IllegalArgumentException if the count is out of range or the surface encloses nothing that thick */
    public static TetMesh fill(TriangleSurface surface, int tets) {
        requireCount(tets);
        Bounds bounds = surface.bounds();
        Vector3d extent = new Vector3d(bounds.max()).sub(bounds.min());
        double spacing = StrictMath.cbrt(12 * extent.x * extent.y * extent.z / tets);
        double largest = largestLattice(tets);
        WeldedSurface welded = new WeldedSurface(surface);
        SurfaceTree tree = new SurfaceTree(surface);
        Interior interior = new Interior(tree, new WindingNumber(welded), bounds);
        Stuffing best = null;
        double bestSpacing = spacing;
        boolean finest = false;
        for (int i = 0; i < ATTEMPTS && spacing > 0; i++) {
            while (Lattice.vertexCount(bounds, spacing) > largest) {
                spacing *= 1.02;
                finest = true;
            }
            Stuffing attempt = new Stuffing(interior, new Lattice(bounds, spacing));
            int count = attempt.tetCount();
            if (count > 0 && (best == null || Math.abs(count - tets) < Math.abs(best.tetCount() - tets))) {
                best = attempt;
                bestSpacing = spacing;
            }
            if (Math.abs(count - tets) <= CLOSE_ENOUGH * tets || (finest && count < tets)) {
                break;
            }
            spacing *= Math.max(0.5, StrictMath.cbrt((double) count / tets));
        }
        if (best == null) {
            throw new IllegalArgumentException(
                    "the surface encloses nothing that " + tets + " tets can fill. It may be a sheet, or be too thin");
        }
        TetMesh mesh = Crumbs.sweep(best.mesh())
                .filter(swept -> swept.tetCount() >= FEWEST * tets)
                .orElseThrow(() -> new IllegalArgumentException("most of the shape is thinner than one of " + tets
                        + " tets would be. Ask for more tets, or thicken it"));
        List<Vector3d[]> necks = new ArrayList<>();
        for (double radius = THINNEST_ROD; radius < THICKEST_ROD; radius *= 1.25) {
            if (!necks.addAll(Necks.find(mesh, welded, tree))) {
                break;
            }
            Interior thickened = interior.withRods(necks, radius * bestSpacing);
            mesh = Crumbs.sweep(new Stuffing(thickened, new Lattice(bounds, bestSpacing)).mesh())
                    .orElseThrow();
        }
        return mesh;
    }

    /**
     * Makes about so many tets that hold all of a surface, however thin, for a body that is to wear it as a skin. They
     * stand a little proud of it, so they have more volume, and parts that are less than a tet apart are joined.
     *
     * @throws IllegalArgumentException if the count is out of range or the surface has no extent
     */
    public static TetMesh enclose(TriangleSurface surface, int tets) {
        requireCount(tets);
        double area = 0;
        Triangle triangle = new Triangle(surface);
        for (int i = 0; i < surface.triangleCount(); i++) {
            area += triangle.at(i).normal().length() / 2;
        }
        if (area == 0) {
            throw new IllegalArgumentException("the surface has no area");
        }
        Bounds bounds = surface.bounds();
        double volume = enclosedVolume(surface);
        double spacing = bounds.size();
        while (12 * volume / (spacing * spacing * spacing) + TETS_PER_FACE * area / (spacing * spacing) < tets) {
            spacing *= 0.99;
        }
        Enclosure enclosure = new Enclosure(surface);
        TetMesh best = null;
        for (int i = 0; i < ENCLOSURES; i++) {
            while (Lattice.vertexCount(bounds, spacing) > largestLattice(tets)) {
                spacing *= 1.02;
            }
            TetMesh mesh = enclosure.mesh(spacing);
            if (best == null || Math.abs(mesh.tetCount() - tets) < Math.abs(best.tetCount() - tets)) {
                best = mesh;
            }
            if (Math.abs(mesh.tetCount() - tets) <= CLOSE_ENOUGH * tets) {
                break;
            }
            // The count goes as the spacing's inverse cube in a lump, but only as its inverse along a wire.
            double dimensions = Math.min(3, 1 + 3 * volume / mesh.volume());
            spacing *= StrictMath.pow((double) mesh.tetCount() / tets, 1 / dimensions);
        }
        return Objects.requireNonNull(best);
    }

    private static double largestLattice(int tets) {
        return Math.min(LARGEST_LATTICE, 10_000 + (double) SPARSEST * tets);
    }

    private static void requireCount(int tets) {
        if (tets < MIN_TETS || tets > MAX_TETS) {
            throw new IllegalArgumentException(
                    "the tet count must be from " + MIN_TETS + " to " + MAX_TETS + ", not " + tets);
        }
    }

    /** The volume that {@link #fill} sets out to fill. Where parts overlap or have holes, it is an estimate. */
    public static double enclosedVolume(TriangleSurface surface) {
        return EnclosedVolume.of(surface);
    }
}
