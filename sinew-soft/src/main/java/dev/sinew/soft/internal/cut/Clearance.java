package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;

/** Measures how near a tetrahedron comes to a segment. */
final class Clearance {
    private final Vec from;
    private final Vec to;
    private final Vec axis;
    private final double[] atFrom = new double[4];
    private final double[] atTo = new double[4];
    private final double[] trial = new double[4];
    private final Vec place = new Vec();
    private final Vec onAxis = new Vec();
    private final Vec across = new Vec();
    private double least;

    Clearance(Vec from, Vec to) {
        this.from = from;
        this.to = to;
        axis = new Vec().set(to).sub(from);
    }

    private double of(Vec point) {
        return Simplex.distance(point, Simplex.between(from, to, Simplex.nearestShare(from, to, point), onAxis));
    }

    double of(Simplex cell) {
        least = Double.POSITIVE_INFINITY;
        for (int edge = 0; edge < 6; edge++) {
            tryEdge(cell, edge);
        }
        for (int i = 0; i < 8; i++) {
            if (cell.weighOnFace(i >> 1, i % 2 == 0 ? from : to, trial) && Simplex.least(trial) >= 0) {
                takeIfNearer(cell);
            }
        }
        boolean solid = cell.weigh(from, atFrom) && cell.weigh(to, atTo);
        return solid && Simplex.enters(atFrom, atTo) < Simplex.leaves(atFrom, atTo) ? 0 : least;
    }

    /** From where the two lines are nearest, a place on each is moved in turn to the nearest on its segment. */
    private void tryEdge(Simplex cell, int edge) {
        Vec a = cell.corners[Simplex.FROM[edge]];
        Vec b = cell.corners[Simplex.TO[edge]];
        across.set(b).sub(a).cross(axis);
        double along = Simplex.triple(place.set(from).sub(a), axis, across) / across.dot(across);
        of(Simplex.between(a, b, along > 0 ? Math.min(1, along) : 0, place));
        Simplex.weighOnEdge(edge, Simplex.nearestShare(a, b, onAxis), trial);
        takeIfNearer(cell);
    }

    private void takeIfNearer(Simplex cell) {
        least = Math.min(least, of(cell.blend(trial, place)));
    }
}
