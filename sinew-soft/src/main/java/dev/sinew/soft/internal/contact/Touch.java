package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;

/** A place where two shells touch, or are about to. Reusable scratch. */
final class Touch {
    /** A weighted sum of up to three of a shell's points. */
    static final class Spot {
        final int[] points = new int[3];
        final double[] weights = new double[3];
        final Vec position = new Vec();
        int size;

        Spot clear() {
            size = 0;
            position.set(0, 0, 0);
            return this;
        }

        Spot add(int point, double weight, Vec at) {
            points[size] = point;
            weights[size++] = weight;
            position.add(weight, at);
            return this;
        }
    }

    Spot first = new Spot();
    Spot second = new Spot();

    /** The unit direction in which the second pushes the first. */
    final Vec normal = new Vec();

    /** Metres between the surfaces along the normal, negative if they overlap. */
    double gap;

    /** How far a vertex lies beside the triangle that it is measured against. */
    double aside;

    /** Names the vertex that touches, of either shell, or is {@link Shell#NONE} if two edges do. */
    int vertex;

    void swap() {
        Spot spot = first;
        first = second;
        second = spot;
        normal.scale(-1);
        vertex = vertex == Shell.NONE ? vertex : vertex ^ 1;
    }
}
