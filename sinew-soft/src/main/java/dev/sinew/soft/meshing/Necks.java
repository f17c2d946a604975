package dev.sinew.soft.meshing;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.geometry.SurfaceTree;
import dev.sinew.soft.internal.geometry.WeldedSurface;
import dev.sinew.soft.mesh.TetMesh;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a surface joins what its mesh leaves in pieces: necks thinner than a tet. Every piece spreads over the
 * surface at once, and the shortest ways by which they meet make a spanning tree.
 */
final class Necks {
    /** The end of a way along the surface from a piece. */
    private record Step(
            Vector3d place,
            int vertex,
            int piece,
            double length,
            @Nullable Step before) {
        Step to(Vector3d next, int nextVertex) {
            return new Step(next, nextVertex, piece, length + place.distance(next), this);
        }
    }

    private record Meeting(Step one, Step other) {
        double length() {
            return one.length + other.length + one.place.distance(other.place);
        }
    }

    private final WeldedSurface surface;
    private final PriorityQueue<Step> open = new PriorityQueue<>(Comparator.comparingDouble(Step::length));
    private final Map<Long, Meeting> meetings = new HashMap<>();
    private final int pieceCount;

    private Necks(WeldedSurface surface, int pieceCount) {
        this.surface = surface;
        this.pieceCount = pieceCount;
    }

    /** The necks as straight stretches, each from one point to another. Empty if the mesh lacks none. */
    static List<Vector3d[]> find(TetMesh mesh, WeldedSurface surface, SurfaceTree tree) {
        int[] pieces = mesh.pieces();
        Necks necks = new Necks(surface, Arrays.stream(pieces).max().orElseThrow() + 1);
        if (necks.pieceCount > 1) {
            necks.start(mesh, pieces, tree);
            necks.spread();
        }
        return necks.shortest();
    }

    /** Each outer face of the mesh starts a way, on the triangle that it is nearest to. */
    private void start(TetMesh mesh, int[] pieces, SurfaceTree tree) {
        Map<Integer, List<Step>> onTriangle = new HashMap<>();
        for (int face = 0; face < 4 * mesh.tetCount(); face++) {
            if (mesh.neighbour(face) >= 0) {
                continue;
            }
            Vector3d middle = new Vector3d();
            for (int i = 0; i < 9; i++) {
                middle.setComponent(
                        i % 3, middle.get(i % 3) + mesh.coordinate(mesh.faceCorner(face, i / 3), i % 3) / 3.0);
            }
            int triangle = tree.nearest(middle, Double.POSITIVE_INFINITY, any -> true);
            Step start = new Step(middle, -1, pieces[face / 4], 0, null);
            // A long triangle may hold a whole neck, with no vertex near it.
            List<Step> others = onTriangle.computeIfAbsent(triangle, key -> new ArrayList<>());
            others.forEach(other -> meet(start, other));
            if (others.size() < 256) {
                others.add(start);
            }
            for (int corner = 0; corner < 3; corner++) {
                int vertex = surface.vertexAfter(3 * triangle, corner);
                open.add(start.to(surface.place(vertex), vertex));
            }
        }
    }

    private void spread() {
        Step[] reached = new Step[surface.vertexCount()];
        for (Step step = open.poll(); step != null; step = open.poll()) {
            if (reached[step.vertex] != null) {
                meet(step, reached[step.vertex]);
                continue;
            }
            reached[step.vertex] = step;
            IntList corners = surface.cornersOf(step.vertex);
            for (int i = 0; i < 2 * corners.size(); i++) {
                int next = surface.vertexAfter(corners.get(i / 2), 1 + i % 2);
                if (reached[next] == null || reached[next].piece != step.piece) {
                    open.add(step.to(surface.place(next), next));
                }
            }
        }
    }

    private void meet(Step one, Step other) {
        if (one.piece != other.piece) {
            long pair = (long) Math.min(one.piece, other.piece) * pieceCount + Math.max(one.piece, other.piece);
            meetings.merge(pair, new Meeting(one, other), (old, found) -> found.length() < old.length() ? found : old);
        }
    }

    private List<Vector3d[]> shortest() {
        int[] group = new int[pieceCount];
        Arrays.setAll(group, piece -> piece);
        List<Vector3d[]> stretches = new ArrayList<>();
        List<Meeting> byLength = meetings.values().stream()
                .sorted(Comparator.comparingDouble(Meeting::length))
                .toList();
        for (Meeting meeting : byLength) {
            int kept = group[meeting.one.piece];
            int joined = group[meeting.other.piece];
            if (kept != joined) {
                Arrays.setAll(group, piece -> group[piece] == joined ? kept : group[piece]);
                stretches.add(new Vector3d[] {meeting.one.place, meeting.other.place});
                for (Step end : List.of(meeting.one, meeting.other)) {
                    for (Step step = end; step.before != null; step = step.before) {
                        stretches.add(new Vector3d[] {step.place, step.before.place});
                    }
                }
            }
        }
        return stretches;
    }
}
