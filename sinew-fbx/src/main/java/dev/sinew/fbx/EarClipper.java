package dev.sinew.fbx;

import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Vec;
import java.util.Arrays;
import java.util.Comparator;

/**
 * Cuts polygons into triangles that keep their winding. It cuts off one ear after another: a convex corner whose
 * triangle holds no other corner. A polygon that crosses itself may have none, and is cut regardless.
 */
final class EarClipper {
    private static final int CUT_OFF = -1;

    private final Polygons polygons;
    private final WorkAllowance allowance;
    private final Budget.Place place;

    /** The polygon in hand, flattened so that it runs anticlockwise, as a ring of the corners that are left. */
    private double[] x = {};

    private double[] y = {};
    private int[] next = {};
    private int[] previous = {};

    /** The corners that were not convex at the start, in order of x. Only they can lie inside an ear. */
    private int[] hollows = {};

    private int hollowCount;

    EarClipper(Polygons polygons, WorkAllowance allowance, Budget.Place place) {
        this.polygons = polygons;
        this.allowance = allowance;
        this.place = place;
    }

    /** Writes three corners for each triangle of a polygon from {@code at} on, and returns where they end. */
    int clip(int polygon, int[] corners, int at) {
        int first = polygons.starts[polygon];
        int size = polygons.size(polygon);
        if (size == 3) {
            return write(corners, at, first, first + 1, first + 2);
        }
        if (size == 4) {
            int from = quadDiagonal(first);
            int end = write(corners, at, first + from, first + from + 1, first + from + 2);
            return write(corners, end, first + from, first + from + 2, first + (from + 3) % 4);
        }
        flatten(first, size);
        int end = at;
        int tip = 1;
        for (int left = size, refused = 0; left > 2; ) {
            if (left == 3 || refused == left || isEar(tip)) {
                end = write(corners, end, first + previous[tip], first + tip, first + next[tip]);
                int after = next[tip];
                next[previous[tip]] = after;
                previous[after] = previous[tip];
                next[tip] = CUT_OFF;
                tip = after;
                left--;
                refused = 0;
            } else {
                tip = next[tip];
                refused++;
            }
        }
        return end;
    }

    /** The corner, 0 or 1, that a quad is cut from: along its shorter diagonal, unless that lies outside it. */
    private int quadDiagonal(int first) {
        Vec origin = point(first);
        Vec one = point(first + 1).sub(origin);
        Vec even = point(first + 2).sub(origin);
        Vec three = point(first + 3).sub(origin);
        Vec odd = new Vec().set(three).sub(one);
        if (even.dot(even) <= odd.dot(odd)) {
            return separates(even, one, three) ? 0 : 1;
        }
        return separates(odd, even.sub(one), one.scale(-1)) ? 1 : 0;
    }

    /** Whether two vectors lie on either side of a third. */
    private static boolean separates(Vec line, Vec a, Vec b) {
        return a.dot(b) * line.dot(line) < a.dot(line) * b.dot(line);
    }

    private static int write(int[] corners, int at, int a, int b, int c) {
        corners[at] = a;
        corners[at + 1] = b;
        corners[at + 2] = c;
        return at + 3;
    }

    /** Drops the axis along which the polygon's area is greatest. */
    private void flatten(int first, int size) {
        if (x.length < size) {
            allowance.hold(place, 7L * size);
            x = new double[size];
            y = new double[size];
            next = new int[size];
            previous = new int[size];
            hollows = new int[size];
        }
        Vec area = new Vec();
        for (int i = 2; i < size; i++) {
            area.add(
                    1,
                    point(first + i - 1)
                            .sub(point(first))
                            .cross(point(first + i).sub(point(first))));
        }
        double most = Math.max(Math.abs(area.x), Math.max(Math.abs(area.y), Math.abs(area.z)));
        int dropped = most == Math.abs(area.x) ? 0 : most == Math.abs(area.y) ? 1 : 2;
        double sign = (dropped == 0 ? area.x : dropped == 1 ? area.y : area.z) < 0 ? -1 : 1;
        for (int i = 0; i < size; i++) {
            int point = 3 * polygons.pointOfCorner[first + i];
            x[i] = sign * polygons.points[point + (dropped + 1) % 3];
            y[i] = polygons.points[point + (dropped + 2) % 3];
            next[i] = (i + 1) % size;
            previous[i] = (i + size - 1) % size;
        }
        hollowCount = 0;
        for (int i = 0; i < size; i++) {
            if (turn(previous[i], i, next[i]) <= 0) {
                hollows[hollowCount++] = i;
            }
        }
        if (hollowCount > 1) {
            int[] sorted = Arrays.stream(hollows, 0, hollowCount)
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> x[i]))
                    .mapToInt(i -> i)
                    .toArray();
            System.arraycopy(sorted, 0, hollows, 0, hollowCount);
        }
    }

    private Vec point(int corner) {
        return new Vec().set(polygons.points, 3 * polygons.pointOfCorner[corner]);
    }

    private boolean isEar(int tip) {
        int before = previous[tip];
        int after = next[tip];
        allowance.work(place, 2);
        if (turn(before, tip, after) <= 0) {
            return false;
        }
        int first = hollowsLeftOf(Math.min(x[tip], Math.min(x[before], x[after])));
        int end = hollowsLeftOf(Math.nextUp(Math.max(x[tip], Math.max(x[before], x[after]))));
        allowance.work(place, (end - first) / 16);
        for (int i = first; i < end; i++) {
            int other = hollows[i];
            if (next[other] != CUT_OFF
                    && turn(before, tip, other) >= 0
                    && turn(tip, after, other) >= 0
                    && turn(after, before, other) >= 0
                    && !(coincide(other, before) || coincide(other, tip) || coincide(other, after))) {
                return false;
            }
        }
        return true;
    }

    private int hollowsLeftOf(double limit) {
        int low = 0;
        for (int high = hollowCount; low < high; ) {
            int middle = (low + high) >>> 1;
            if (x[hollows[middle]] < limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean coincide(int a, int b) {
        return x[a] == x[b] && y[a] == y[b];
    }

    /** Positive where the path through three corners bends to the left. */
    private double turn(int a, int b, int c) {
        return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
    }
}
