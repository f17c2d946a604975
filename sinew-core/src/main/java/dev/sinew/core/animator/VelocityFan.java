package dev.sinew.core.animator;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What {@link BlendSpace#weighVelocity} finds, worked out ahead. The directions of the points cut the plane into wedges, and
 * the edges cut each wedge into regions. Within a region, each point's share times the playback speed is a linear function of
 * the velocity. It leaves to the search the directions that no clips surround, and the holes between triangles.
 *
 * <p>A <i>bearing</i> stands for a direction without trigonometry. It runs from 0 to 4 round a diamond, from +x toward +y.
 */
final class VelocityFan {
    private static final int CELLS_A_QUARTER = 64;

    /** More, in bearing, than the search takes for one direction. */
    private static final double SLIVER = 1e-5;

    /** A weight below this share of the whole is rounding. */
    private static final double NOISE = 1e-9;

    // Between these speeds nothing overflows or vanishes.
    private static final double SLOWEST = 1e-9;
    private static final double FASTEST = 1e9;

    /** The function {@code x * px + y * py + offset}. */
    private record Linear(double x, double y, double offset) {
        static final Linear ZERO = new Linear(0, 0, 0);

        /** The function that is 1 at the first place, and 0 at the other two. */
        static Linear peak(double ax, double ay, double bx, double by, double cx, double cy) {
            double area = (cx - bx) * (ay - by) - (cy - by) * (ax - bx);
            return new Linear((by - cy) / area, (cx - bx) / area, (bx * cy - by * cx) / area);
        }

        double at(double px, double py) {
            return x * px + y * py + offset;
        }
    }

    /** Three points and their weights. */
    private record Mix(int a, Linear ofA, int b, Linear ofB, int c, Linear ofC) {
        double speed(double px, double py) {
            return ofA.at(px, py) + ofB.at(px, py) + ofC.at(px, py);
        }
    }

    /** Part of a wedge. */
    private static final class Region {
        // The wedge's bearings.
        final double from;
        final double to;

        // It reaches out to the line on which this function is 1. For the outermost it is always 0.
        final double x;
        final double y;
        final @Nullable Region outer;

        /** Three points, a byte each, or -1 for a hole. */
        final int points;

        /** For each of them, the {@link Linear} that gives its cycles a second. */
        final double[] cycles = new double[9];

        Region(double from, double to, Linear bound, @Nullable Region outer, @Nullable Mix mix, double[] seconds) {
            this.from = from;
            this.to = to;
            x = bound.x;
            y = bound.y;
            this.outer = outer;
            points = mix == null ? -1 : mix.a | mix.b << 8 | mix.c << 16;
            if (mix != null) {
                put(0, mix.ofA, seconds[mix.a]);
                put(3, mix.ofB, seconds[mix.b]);
                put(6, mix.ofC, seconds[mix.c]);
            }
        }

        private void put(int at, Linear weight, double seconds) {
            cycles[at] = weight.x / seconds;
            cycles[at + 1] = weight.y / seconds;
            cycles[at + 2] = weight.offset / seconds;
        }
    }

    private final BlendSpace space;
    private final double[] seconds;

    /** The innermost region of each, in order of bearing, with gaps. */
    private final Region[] wedges;

    /** For each equal range of bearings, the first wedge that does not end before it. */
    private final byte[] cells = new byte[4 * CELLS_A_QUARTER + 1];

    /** @param seconds the length of each point's cycle */
    VelocityFan(BlendSpace space, double[] seconds) {
        this.space = space;
        this.seconds = seconds;
        double[] bearings = DoubleStream.concat(
                        DoubleStream.of(0, 4),
                        IntStream.range(0, space.size())
                                .filter(point -> !space.isStill(point))
                                .mapToDouble(point -> bearing(space.x(point), space.y(point))))
                .sorted()
                .toArray();
        wedges = IntStream.range(1, bearings.length)
                .filter(i -> bearings[i] - bearings[i - 1] > 2 * SLIVER)
                .mapToObj(i -> wedge(bearings[i - 1], bearings[i]))
                .toArray(Region[]::new);
        for (int cell = 0, wedge = 0; cell < cells.length; cell++) {
            while (wedge < wedges.length && wedges[wedge].to < (double) cell / CELLS_A_QUARTER) {
                wedge++;
            }
            cells[cell] = (byte) wedge;
        }
    }

    /** {@linkplain Playhead#pace Paces} a playhead. Returns false if this velocity is left to the search. */
    boolean weigh(double px, double py, Playhead playhead) {
        double size = Math.abs(px) + Math.abs(py);
        Region region = size > SLOWEST && size < FASTEST ? regionAt(px, py) : null;
        if (region == null || region.points < 0) {
            return false;
        }
        double[] cycles = region.cycles;
        double c = cycles[6] * px + cycles[7] * py + cycles[8];
        double b = cycles[3] * px + cycles[4] * py + cycles[5];
        double a = cycles[0] * px + cycles[1] * py + cycles[2];
        double noise = NOISE * (a + b + c);
        int points = region.points;
        playhead.pace(
                points & 0xFF, above(noise, a), points >> 8 & 0xFF, above(noise, b), points >> 16, above(noise, c));
        return true;
    }

    private @Nullable Region regionAt(double px, double py) {
        double bearing = bearing(px, py);
        int wedge = cells[(int) (bearing * CELLS_A_QUARTER)];
        while (wedge < wedges.length && bearing > wedges[wedge].to) {
            wedge++;
        }
        if (wedge == wedges.length || bearing < wedges[wedge].from) {
            return null;
        }
        Region region = wedges[wedge];
        while (region.outer != null && region.x * px + region.y * py > 1) {
            region = region.outer;
        }
        return region;
    }

    private static double above(double noise, double weight) {
        return weight > noise ? weight : 0;
    }

    private Region wedge(double from, double to) {
        double dx = unitX((from + to) / 2);
        double dy = unitY((from + to) / 2);
        List<Mix> edges = space.edgesAcross(dx, dy).stream().map(this::onEdge).toList();
        if (edges.isEmpty()) {
            return new Region(from, to, Linear.ZERO, null, null, seconds);
        }
        Mix nearest = IntStream.range(0, space.size()).anyMatch(space::isStill) ? null : edges.get(0);
        Mix farthest = edges.get(edges.size() - 1);
        double first = holdsAt(from, nearest, farthest) ? from : from + SLIVER;
        double last = holdsAt(to, nearest, farthest) ? to : to - SLIVER;
        Region region = new Region(first, last, Linear.ZERO, null, farthest, seconds);
        for (int i = edges.size() - 1; i >= 0; i--) {
            Mix edge = edges.get(i);
            double middle = ((i == 0 ? 0 : 1 / edges.get(i - 1).speed(dx, dy)) + 1 / edge.speed(dx, dy)) / 2;
            Mix inside = i == 0 && nearest != null ? nearest : inTriangle(dx * middle, dy * middle);
            Linear bound = new Linear(edge.ofA.x + edge.ofB.x, edge.ofA.y + edge.ofB.y, 0);
            region = new Region(first, last, bound, region, inside, seconds);
        }
        return region;
    }

    /** Whether a wedge's edges bound the blends on its side too. A point that goes just that way may lie beyond them. */
    private boolean holdsAt(double bearing, @Nullable Mix nearest, Mix farthest) {
        double dx = unitX(bearing);
        double dy = unitY(bearing);
        return Math.abs(space.reach(dx, dy, Double.MAX_VALUE) * farthest.speed(dx, dy) - 1) < SLIVER
                && (nearest == null || Math.abs(space.reach(dx, dy, 0) * nearest.speed(dx, dy) - 1) < SLIVER);
    }

    /** The blend on an edge that goes the way of a velocity, played as fast as it takes. */
    private Mix onEdge(int[] edge) {
        int a = edge[0];
        int b = edge[1];
        Linear ofA = Linear.peak(space.x(a), space.y(a), space.x(b), space.y(b), 0, 0);
        Linear ofB = Linear.peak(space.x(b), space.y(b), space.x(a), space.y(a), 0, 0);
        return new Mix(a, ofA, b, ofB, 0, Linear.ZERO);
    }

    private @Nullable Mix inTriangle(double px, double py) {
        int[] t = space.triangleAt(px, py);
        return t == null
                ? null
                : new Mix(t[0], peak(t[0], t[1], t[2]), t[1], peak(t[1], t[2], t[0]), t[2], peak(t[2], t[0], t[1]));
    }

    private Linear peak(int a, int b, int c) {
        return Linear.peak(space.x(a), space.y(a), space.x(b), space.y(b), space.x(c), space.y(c));
    }

    private static double bearing(double px, double py) {
        return 2 - Math.copySign(1 + px / (Math.abs(px) + Math.abs(py)), py + 0.0);
    }

    private static double unitX(double bearing) {
        double x = Math.abs(bearing - 2) - 1;
        double y = 1 - Math.abs(x);
        return x / Math.sqrt(x * x + y * y);
    }

    private static double unitY(double bearing) {
        return unitX(bearing < 1 ? bearing + 3 : bearing - 1);
    }
}
