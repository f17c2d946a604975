package dev.sinew.soft.internal.contact;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.contact.Pairs.Kind;
import dev.sinew.soft.internal.solver.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Pairs the vertices and ridges of one surface with what faces them on another, or on itself. The trees of both must
 * be fitted. Threads share a whole search of a large surface, and the pairs come in the same order as from one.
 */
final class FacingSearch {
    private final ContactSurface owner;
    private final ContactSurface facing;
    private final boolean swapped;
    private final Proximity proximity;
    private final Pairs pairs;
    private final IntConsumer pairVertices = this::pairVertices;
    private final IntConsumer pairEdges = this::pairEdges;

    /** One for each task. */
    private final List<Scout> scouts = new ArrayList<>();

    /** Whether each vertex has a triangle. */
    private boolean[] paired = new boolean[0];

    /** Of the search under way. */
    private int tasks;

    private int since;
    private double margin;

    /**
     * A search from one surface towards another.
     *
     * @param swapped whether the owner is the second party of the pairs
     */
    FacingSearch(ContactSurface owner, ContactSurface facing, boolean swapped, Proximity proximity, Pairs pairs) {
        this.owner = owner;
        this.facing = facing;
        this.swapped = swapped;
        this.proximity = proximity;
        this.pairs = pairs;
        scouts.add(new Scout(owner, facing, proximity.give));
    }

    /** Pairs the vertices and edges that the owner has gained since a revision, or all if that is negative. */
    void pairAll(int since, double margin) {
        this.since = since;
        this.margin = margin;
        makeRoom();
        Team team = owner.team();
        tasks = since < 0 && team.isShared() ? owner.openTree.tasks() : 1;
        while (scouts.size() < tasks) {
            scouts.add(new Scout(owner, facing, proximity.give));
        }
        if (tasks > 1) {
            owner.locateAll();
            facing.locateAll();
        }
        team.run(tasks, pairVertices);
        collect(tasks, vertexKind());
        team.run(tasks, pairEdges);
        collect(tasks, Kind.EDGE_EDGE);
    }

    void pairVertex(int vertex, double margin) {
        makeRoom();
        paired[vertex] = scout(0).pairVertex(vertex, margin);
        collect(1, vertexKind());
    }

    private Kind vertexKind() {
        return swapped ? Kind.FACE_VERTEX : Kind.VERTEX_FACE;
    }

    private void makeRoom() {
        if (paired.length < owner.points.limit()) {
            paired = Arrays.copyOf(paired, 2 * owner.points.limit());
        }
    }

    private Scout scout(int task) {
        scouts.get(task).begin(proximity.reach);
        return scouts.get(task);
    }

    private void pairVertices(int task) {
        Scout scout = scout(task);
        int end = Team.start(task + 1, tasks, owner.points.limit());
        for (int vertex = Team.start(task, tasks, owner.points.limit()); vertex < end; vertex++) {
            if (owner.points.exists(vertex) && owner.points.isNew(vertex, since)) {
                paired[vertex] = scout.pairVertex(vertex, margin);
            }
        }
    }

    private void pairEdges(int task) {
        Scout scout = scout(task);
        int end = Team.start(task + 1, tasks, owner.triangleLimit());
        for (int triangle = Team.start(task, tasks, owner.triangleLimit()); triangle < end; triangle++) {
            if (owner.exists(triangle) && owner.isNewTriangle(triangle, since) && !scout.isSeamed(triangle)) {
                for (int edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
                    if (owner.twin(edge) != Shell.NONE
                            && !scout.isSeamed(owner.twin(edge) / 3)
                            && (edge < owner.twin(edge) || !owner.isNewTriangle(owner.twin(edge) / 3, since))) {
                        scout.pairEdge(edge, paired, margin);
                    }
                }
            }
        }
    }

    /** Whether a triangle that the owner has gained since a revision has a vertex that is paired. */
    boolean hasGainedNearPairs(int since) {
        for (int vertex = 0; vertex < paired.length; vertex++) {
            int first = paired[vertex] ? owner.firstInFan(vertex) : Shell.NONE;
            for (int corner = first; corner != Shell.NONE; corner = owner.nextInFan(corner)) {
                if (owner.isNewTriangle(corner / 3, since)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void collect(int count, Kind kind) {
        for (int task = 0; task < count; task++) {
            IntList found = scouts.get(task).found;
            for (int i = 0; i < found.size(); i += 2) {
                pairs.add(kind, found.get(swapped ? i + 1 : i), found.get(swapped ? i : i + 1));
            }
        }
    }

    void transfer(Archive archive) {
        makeRoom();
        for (int vertex = 0; vertex < owner.points.limit(); vertex++) {
            paired[vertex] = archive.flag(paired[vertex]);
        }
    }
}
