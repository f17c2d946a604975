package dev.sinew.soft.meshing;

import dev.sinew.soft.internal.geometry.Overlaps;
import dev.sinew.soft.internal.geometry.SurfaceTree;
import dev.sinew.soft.internal.geometry.WeldedSurface;
import dev.sinew.soft.internal.geometry.WindingNumber;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tets that hold all of a surface. Each triangle is padded, and one that still sticks out is padded more. */
final class Enclosure {
    /** Radii of the padding, in cells. With the last, every lattice tet that a triangle meets is wholly inside. */
    private static final double[] PADDING = {0.08, 0.16, 0.26, 0.38, 0.55, 0.8, 1.45};

    private final TriangleSurface surface;
    private final SurfaceTree tree;
    private final Interior interior;

    Enclosure(TriangleSurface surface) {
        this.surface = surface;
        tree = new SurfaceTree(surface);
        interior = new Interior(tree, new WindingNumber(new WeldedSurface(surface)), surface.bounds());
    }

    TetMesh mesh(double spacing) {
        Lattice lattice = new Lattice(surface.bounds(), spacing);
        int[] level = new int[surface.triangleCount()];
        while (true) {
            Optional<TetMesh> mesh = stuff(level, spacing, lattice);
            Optional<Overlaps> overlaps = mesh.map(tets -> new Overlaps(tets, tet -> true, surface, tree));
            int[] out = IntStream.range(0, level.length)
                    .filter(triangle -> level[triangle] < PADDING.length - 1)
                    .filter(triangle -> overlaps.isEmpty() || !overlaps.get().encloses(triangle))
                    .toArray();
            if (out.length == 0) {
                return mesh.orElseThrow();
            }
            IntStream.of(out).forEach(triangle -> level[triangle]++);
        }
    }

    private Optional<TetMesh> stuff(int[] level, double spacing, Lattice lattice) {
        Interior padded = interior;
        for (int step = 0; step < PADDING.length; step++) {
            int wanted = step;
            int[] triangles = IntStream.range(0, level.length)
                    .filter(triangle -> level[triangle] == wanted)
                    .toArray();
            if (triangles.length > 0) {
                padded = padded.withPadding(new SurfaceTree(select(triangles)), PADDING[step] * spacing);
            }
        }
        Stuffing stuffing = new Stuffing(padded, lattice);
        return stuffing.tetCount() == 0 ? Optional.empty() : Crumbs.sweep(stuffing.mesh());
    }

    private TriangleSurface select(int[] triangles) {
        float[] positions = new float[9 * triangles.length];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = surface.coordinate(triangles[i / 9], i / 3 % 3, i % 3);
        }
        return new TriangleSurface(
                positions, IntStream.range(0, 3 * triangles.length).toArray(), new float[0]);
    }
}
