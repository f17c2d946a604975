package dev.sinew.soft.internal.geometry;

import dev.sinew.soft.internal.IntList;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The generalised winding number of a surface: 1 inside a shell that faces outward, and 0 outside. For a closed shell it
 * is a count of crossings along a ray. Summing solid angles gives the same, but is slow among the long, thin triangles of
 * machined parts. So a shell with few open edges is closed with a lid, and only the lid's solid angle is summed. Not
 * thread-safe.
 */
public final class WindingNumber {
    /** A shell gets a lid if it has this many triangles for each open edge. */
    private static final int WORTH_A_LID = 16;

    private final @Nullable SurfaceTree closed;
    private final @Nullable SurfaceTree open;

    public WindingNumber(WeldedSurface surface) {
        IntList crossed = new IntList();
        IntList summed = new IntList();
        for (int[] shell : surface.shells()) {
            int[] edges = surface.openEdges(shell);
            boolean lid = edges.length / 2 * WORTH_A_LID <= shell.length / 3;
            add(lid ? crossed : summed, shell);
            for (int i = 0; lid && i < edges.length; i += 2) {
                add(crossed, edges[0], edges[i + 1], edges[i]);
                add(summed, edges[0], edges[i], edges[i + 1]);
            }
        }
        closed = treeOf(surface, crossed);
        open = treeOf(surface, summed);
    }

    public boolean isClosed() {
        return open == null;
    }

    public double at(Vector3d point) {
        return (closed == null ? 0 : closed.crossings(point)) + (open == null ? 0 : open.winding(point));
    }

    /** Whether the number is past a half, whichever way the surface winds. */
    public boolean encloses(Vector3d point) {
        return Math.abs(at(point)) > 0.5;
    }

    private static void add(IntList triangles, int... vertices) {
        IntStream.of(vertices).forEach(triangles::add);
    }

    private static @Nullable SurfaceTree treeOf(WeldedSurface surface, IntList triangles) {
        return triangles.size() == 0 ? null : new SurfaceTree(surface.triangles(triangles.toArray()));
    }
}
