package dev.sinew.soft.internal.cut;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * The points that lie on one cut, and the faces between them, which it opens.
 *
 * <p>This is why a cut leaves no thread, whatever rounding does. Once every edge that crosses it has a marked point, no
 * cell has corners on both of its sides, so a face between cells of different sides can have only marked corners.
 */
final class Sheet {
    /** The charts of its walls. */
    final IntList charts = new IntList(4);

    private final Topology topology;
    private final Cells cells;

    /** The last round in which each point was marked, or 0. */
    private int[] markedIn = new int[0];

    private int known;
    private int round = 2;
    private final IntList fresh = new IntList();
    private final IntList complete = new IntList();
    private final IntSet fan = new IntSet();

    Sheet(Topology topology) {
        this.topology = topology;
        cells = topology.cells;
    }

    boolean has(int point) {
        if (point >= known) {
            catchUp();
        }
        return markedIn[point] == round;
    }

    void mark(int point) {
        catchUp();
        if (markedIn[point] != round) {
            markedIn[point] = round;
            fresh.add(point);
        }
    }

    void unmark(int point) {
        catchUp();
        markedIn[point] = 0;
    }

    /** Lets every mark lapse that is not then {@linkplain #renew renewed}, so that a stroke can cross its own path. */
    void nextRound() {
        catchUp();
        round++;
    }

    void renew(int point) {
        if (markedIn[point] == round - 1) {
            markedIn[point] = round;
        }
    }

    /** Opens the faces that the latest marks have completed, and returns how many pairs there are. */
    int open() {
        return open(corner -> -1);
    }

    /** @param sideOf for a corner that is not marked, a number that only corners on its side of the cut share, or -1 */
    int open(IntUnaryOperator sideOf) {
        catchUp();
        for (int i = 0; i < fresh.size(); i++) {
            int point = fresh.get(i);
            if (has(point)) {
                cells.fan(cells.points.cell(point), point, fan);
                // The whole fan is listed before any of it is opened, or part of it would be out of reach.
                for (int k = 0; k < fan.size(); k++) {
                    listFaces(fan.get(k), cells.slot(fan.get(k), point));
                }
            }
        }
        for (int i = 0; i < complete.size(); i++) {
            topology.openings.sever(complete.get(i));
        }
        fresh.clear();
        complete.clear();
        topology.openings.keepCrumbs(1, face -> has(cells.point(face)) ? -1 : sideOf.applyAsInt(face));
        return topology.separate(charts) / 2;
    }

    private void listFaces(int cell, int slot) {
        for (int turn = 1; turn < 4; turn++) {
            int face = 4 * cell + (slot ^ turn);
            if (cells.link(face) > face
                    && has(cells.point(face ^ 1))
                    && has(cells.point(face ^ 2))
                    && has(cells.point(face ^ 3))) {
                complete.add(face);
            }
        }
    }

    /** A copy of a marked point is marked. */
    private void catchUp() {
        Points points = cells.points;
        if (markedIn.length < points.count()) {
            markedIn = Arrays.copyOf(markedIn, points.count() + points.count() / 2);
        }
        for (known = Math.max(known, cells.mesh.particleCount()); known < points.count(); known++) {
            markedIn[known] = points.source(known) == Points.NONE ? 0 : markedIn[points.source(known)];
        }
    }

    void transfer(Archive archive) {
        archive.list(charts, 0, topology.charts.count());
        round = archive.integer(round);
        known = archive.integer(known, 0, cells.points.count() + 1);
        markedIn = archive.ints(markedIn, known);
    }
}
