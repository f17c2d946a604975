package dev.sinew.soft.internal.geometry;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import org.joml.Vector3d;

/** Which of a mesh's tets each triangle of a surface passes through. */
public final class Overlaps {
    /** A part of a triangle with less than this share of its area is left by rounding. */
    private static final double SCRAP = 1e-7;

    private final TetMesh mesh;
    private final TriangleSurface surface;
    private final IntList[] tetsOf;

    /** Looks only at the usable tets, which must have volume. */
    public Overlaps(TetMesh mesh, IntPredicate usable, TriangleSurface surface, SurfaceTree tree) {
        this.mesh = mesh;
        this.surface = surface;
        tetsOf = new IntList[surface.triangleCount()];
        Arrays.setAll(tetsOf, triangle -> new IntList(4));
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            if (usable.test(tet)) {
                enter(tet, tree);
            }
        }
    }

    private void enter(int tet, SurfaceTree tree) {
        TetFrame frame = new TetFrame(mesh, tet);
        Vector3d low = new Vector3d(Double.POSITIVE_INFINITY);
        Vector3d high = new Vector3d(Double.NEGATIVE_INFINITY);
        for (int k = 0; k < 4; k++) {
            Vector3d corner = new Vector3d(frame.corner(k).x, frame.corner(k).y, frame.corner(k).z);
            low.min(corner);
            high.max(corner);
        }
        Polygon whole = Polygon.whole();
        tree.forEachNear(low, high, triangle -> {
            if (!whole.within(frame.faces(Facet.of(surface, triangle))).isEmpty()) {
                tetsOf[triangle].add(tet);
            }
        });
    }

    /** In ascending order. */
    public int[] tets(int triangle) {
        return tetsOf[triangle].toArray();
    }

    public boolean encloses(int triangle) {
        return divide(triangle, (part, tet) -> {}).isEmpty();
    }

    /** Hands over the parts of a triangle that lie in each tet, which do not overlap, and returns those outside. */
    public List<Polygon> divide(int triangle, ObjIntConsumer<Polygon> inside) {
        Facet facet = Facet.of(surface, triangle);
        List<Polygon> left = List.of(Polygon.whole());
        for (int tet : tets(triangle)) {
            Vec[] faces = new TetFrame(mesh, tet).faces(facet);
            List<Polygon> still = new ArrayList<>();
            for (Polygon part : left) {
                if (part.within(faces).isEmpty()) {
                    still.add(part);
                } else {
                    inside.accept(peel(part, faces, still), tet);
                }
            }
            left = still;
        }
        return left.stream().filter(part -> part.share() > SCRAP).toList();
    }

    private static Polygon peel(Polygon part, Vec[] faces, List<Polygon> peelings) {
        Polygon core = part;
        for (Vec face : faces) {
            Polygon peeling = core.below(face);
            if (!peeling.isEmpty()) {
                peelings.add(peeling);
            }
            core = core.above(face);
        }
        return core;
    }
}
