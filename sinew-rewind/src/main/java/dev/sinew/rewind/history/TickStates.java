package dev.sinew.rewind.history;

import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.StateRows;
import java.util.Arrays;

/**
 * Everybody's state at one tick, with a hashed grid over the ground. Recording a character links it
 * into its cell, so the grid needs no step of its own, and works at any distance from the origin.
 */
final class TickStates {
    // A place is rounded down to a spot, and a cell is 32 spots wide.
    private static final double SPOTS_PER_METRE = 4;
    private static final int CELL_SHIFT = 5;
    private static final double CELLS_PER_METRE = SPOTS_PER_METRE / (1 << CELL_SHIFT);

    /** A little more than half the diagonal of a spot, in metres. */
    static final double BLUR = 0.18;

    // A link is ABSENT, END, or an id plus FIRST_ID.
    private static final char ABSENT = 0;
    private static final char END = 1;
    private static final int FIRST_ID = 2;

    /** Reading the grid straight through costs about as much as one search's misses of the cache, for this many ids. */
    private static final int IDS_A_SEARCH = 2048;

    private static final int CACHE_LINE = 64;

    /** Hears of a character that is near a ray. */
    interface Visitor {
        /** In one of its visits, the character stands within {@link #BLUR} of the place. */
        void visit(int id, double x, double z);
    }

    final StateRows rows;
    private final char[] buckets;
    /**
     * By id, the link to the next in its bucket, and above that a byte each of its spot's x and z. A search passes over most
     * characters by those, and leaves their positions out of the cache.
     */
    private final int[] links;

    private final int rowLength;
    private int count;

    /** At least the largest bounds radius here, and on the way to the next tick. */
    private double radius;

    /** At least as far as anybody moves over the ground on the way to the next tick. */
    private double stride;

    /** Whether anybody was absent from the tick before, or has jumped farther than its stride. */
    private boolean arrivals;

    /** Whether everybody is upright and of its body's size. */
    private boolean plain;

    /** How many more searches come before the grid is fetched whole. It bears on speed alone, so threads may race on it. */
    private int searchesToFetch;

    TickStates(int capacity) {
        rows = new StateRows(capacity);
        links = new int[capacity];
        buckets = new char[Integer.highestOneBit(4 * capacity / 3)];
        // With these low bits, a crowd along an axis or a diagonal is spread too.
        rowLength = ((int) Math.sqrt(buckets.length) & ~7) + 3;
    }

    void clear() {
        rows.clear();
        Arrays.fill(links, ABSENT);
        Arrays.fill(buckets, END);
        count = 0;
        searchesToFetch = links.length / IDS_A_SEARCH;
        radius = 0;
        stride = 0;
        arrivals = false;
        plain = true;
    }

    double radius() {
        return radius;
    }

    double stride() {
        return stride;
    }

    boolean hasArrivals() {
        return arrivals;
    }

    boolean has(int id) {
        return id >= 0 && id < links.length && links[id] != ABSENT;
    }

    void add(int id, CharacterState state, TickStates previous) {
        rows.put(id, state);
        count++;
        if (state.body().boundsRadius() > radius) {
            radius = state.body().boundsRadius();
        }
        if (!state.isPlain() || !previous.plain) {
            widen(id, state, previous);
        }
        int x = spot(state.x());
        int z = spot(state.z());
        int bucket = bucket(x >> CELL_SHIFT, z >> CELL_SHIFT);
        links[id] = buckets[bucket] | (x & 0xFF) << 16 | z << 24;
        buckets[bucket] = (char) (id + FIRST_ID);
        if (previous.links[id] == ABSENT) {
            arrivals = true;
            return;
        }
        double moved = Math.abs(state.x() - previous.rows.x(id)) + Math.abs(state.z() - previous.rows.z(id));
        if (moved > previous.stride) {
            boolean jumped = previous.rows.counts(id) != rows.counts(id);
            arrivals |= jumped;
            previous.stride = jumped ? previous.stride : moved;
        }
    }

    /** Allows for a scale or a tilt, here and on the way here. */
    private void widen(int id, CharacterState state, TickStates previous) {
        double anyTilt = state.body().boundsRadius() + 2 * Math.abs(state.body().boundsHeight());
        if (!rows.isPlain(id)) {
            plain = false;
            radius = Math.max(radius, anyTilt * state.scale());
        }
        if (previous.has(id) && !(rows.isPlain(id) && previous.rows.isPlain(id))) {
            previous.radius = Math.max(previous.radius, anyTilt * Math.max(state.scale(), previous.rows.scale(id)));
        }
    }

    /** Visits each character that, seen from above, may stand within a distance of a stretch of a swept sphere. One that
     * shares its bucket and its bytes with a cell on the way is visited for that cell too, and at a place in it. */
    void near(Ray ray, double from, double to, double within, Visitor visitor) {
        if (searchesToFetch > 0 && --searchesToFetch == 0) {
            fetchGrid();
        }
        double margin = within + ray.radius() + 1e-3;
        double dx = ray.direction().x();
        double dz = ray.direction().z();
        double reach = to * Math.sqrt(dx * dx + dz * dz) + margin;
        // Walk the columns of the axis along which the ray runs most.
        boolean alongX = Math.abs(dx) >= Math.abs(dz);
        double origin = alongX ? ray.origin().x() : ray.origin().z();
        double side = alongX ? ray.origin().z() : ray.origin().x();
        double step = alongX ? dx : dz;
        double slope = step == 0 ? 0 : (alongX ? dz : dx) / step;
        double least = Math.min(step * from, step * to);
        double most = Math.max(step * from, step * to);
        double cells = ((most - least + 2 * margin) * CELLS_PER_METRE + 1) * (4 * margin * CELLS_PER_METRE + 2);
        if (cells > count || Math.abs(origin) + Math.abs(side) + most - least > 1e8) {
            for (int id = 0; id < links.length; id++) {
                if (links[id] != ABSENT && isNear(rows.x(id), rows.z(id), ray, margin, reach)) {
                    visitor.visit(id, rows.x(id), rows.z(id));
                }
            }
            return;
        }
        if (step == 0) {
            around(spot(ray.origin().x()), spot(ray.origin().z()), (margin + 2 * BLUR) * SPOTS_PER_METRE, visitor);
            return;
        }
        int last = cell(origin + most + margin);
        for (int column = cell(origin + least - margin); column <= last; column++) {
            double enter = Math.max(least, column / CELLS_PER_METRE - margin - origin) * slope;
            double leave = Math.min(most, (column + 1) / CELLS_PER_METRE + margin - origin) * slope;
            int top = cell(side + Math.max(enter, leave) + margin);
            for (int row = cell(side + Math.min(enter, leave) - margin); row <= top; row++) {
                visitCell(alongX ? column : row, alongX ? row : column, ray, margin, reach, visitor);
            }
        }
    }

    /** A crowd's old grid has left the caches, and a search would wait for each line in turn. */
    private void fetchGrid() {
        int seen = 0;
        for (int i = 0; i < links.length; i += CACHE_LINE / Integer.BYTES) {
            seen |= links[i];
        }
        for (int i = 0; i < buckets.length; i += CACHE_LINE / Character.BYTES) {
            seen |= buckets[i];
        }
        // This is below 0, and keeps the compiler from dropping the reads.
        searchesToFetch = seen | Integer.MIN_VALUE;
    }

    /** The search for an upright ray, as a swing's is, in spots. */
    private void around(int x, int z, double radius, Visitor visitor) {
        int whole = (int) radius;
        long limit = (long) (radius * radius);
        for (int row = (z - whole) >> CELL_SHIFT; row <= (z + whole) >> CELL_SHIFT; row++) {
            for (int column = (x - whole) >> CELL_SHIFT; column <= (x + whole) >> CELL_SHIFT; column++) {
                for (int link = buckets[bucket(column, row)]; link != END; link = links[link - FIRST_ID] & 0xFFFF) {
                    int entry = links[link - FIRST_ID];
                    int dx = (column << CELL_SHIFT) + across(entry >> 16, column) - x;
                    int dz = (row << CELL_SHIFT) + across(entry >> 24, row) - z;
                    if ((long) dx * dx + (long) dz * dz <= limit) {
                        visitor.visit(link - FIRST_ID, middle(0, x + dx), middle(0, z + dz));
                    }
                }
            }
        }
    }

    /** Skips those of other cells in the bucket, unless their spots have the same bytes. */
    private void visitCell(int x, int z, Ray ray, double margin, double reach, Visitor visitor) {
        int link = buckets[bucket(x, z)];
        while (link != END) {
            int id = link - FIRST_ID;
            int entry = links[id];
            link = entry & 0xFFFF;
            int acrossX = across(entry >> 16, x);
            int acrossZ = across(entry >> 24, z);
            if ((acrossX | acrossZ) >> CELL_SHIFT == 0
                    && isNear(middle(x, acrossX), middle(z, acrossZ), ray, margin + BLUR, reach + BLUR)) {
                visitor.visit(id, middle(x, acrossX), middle(z, acrossZ));
            }
        }
    }

    /** Whether, seen from above, a place is within a margin of the ray's line and within reach of its origin. */
    private static boolean isNear(double worldX, double worldZ, Ray ray, double margin, double reach) {
        double x = worldX - ray.origin().x();
        double z = worldZ - ray.origin().z();
        return Math.abs(x * ray.direction().z() - z * ray.direction().x()) <= margin && x * x + z * z <= reach * reach;
    }

    private static int spot(double metres) {
        return (int) Math.floor(metres * SPOTS_PER_METRE);
    }

    private static int cell(double metres) {
        return spot(metres) >> CELL_SHIFT;
    }

    /** How many spots into a cell a spot's byte lies. It is 32 or more for most of those in other cells. */
    private static int across(int spotByte, int cell) {
        return (spotByte - (cell << CELL_SHIFT)) & 0xFF;
    }

    private static double middle(int cell, int spotsAcross) {
        return ((cell << CELL_SHIFT) + spotsAcross + 0.5) / SPOTS_PER_METRE;
    }

    /** Rows of cells follow each other round the table, so that cells near each other never share a bucket. */
    private int bucket(int x, int z) {
        return (x + z * rowLength) & (buckets.length - 1);
    }
}
