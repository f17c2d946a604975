package dev.sinew.rewind.history;

import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Ray;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Everybody's state at one tick, with a hashed grid over the ground. Recording a character links it
 * into its cell, so the grid needs no step of its own, and works at any distance from the origin.
 */
final class TickStates {
    private static final double CELLS_PER_METRE = 1.0 / 8;

    // A link is ABSENT, END, or an id plus FIRST_ID.
    private static final char ABSENT = 0;
    private static final char END = 1;
    private static final int FIRST_ID = 2;

    final StateRows rows;
    private final char[] buckets;
    private final char[] links;
    private int count;

    /** At least the largest bounds radius here, and on the way to the next tick. */
    private double radius;

    /** At least as far as anybody moves over the ground on the way to the next tick. */
    private double stride;

    TickStates(int capacity) {
        rows = new StateRows(capacity);
        links = new char[capacity];
        buckets = new char[Integer.highestOneBit(2 * capacity - 1)];
    }

    void clear() {
        Arrays.fill(links, ABSENT);
        Arrays.fill(buckets, END);
        count = 0;
        radius = 0;
        stride = 0;
    }

    boolean has(int id) {
        return id >= 0 && id < links.length && links[id] != ABSENT;
    }

    void add(int id, CharacterState state, TickStates previous) {
        rows.put(id, state);
        int bucket = bucket(cell(state.x()), cell(state.z()));
        links[id] = buckets[bucket];
        buckets[bucket] = (char) (id + FIRST_ID);
        count++;
        Body body = state.body();
        double anyTilt = body.boundsRadius() + 2 * Math.abs(body.boundsHeight());
        double own = rows.isPlain(id) ? body.boundsRadius() : anyTilt * state.scale();
        if (own > radius) {
            radius = own;
        }
        if (previous.has(id)) {
            if (!rows.isPlain(id)) {
                previous.radius = Math.max(previous.radius, anyTilt * Math.max(state.scale(), previous.rows.scale(id)));
            } else if (previous.rows.scale(id) < 1) {
                previous.radius = Math.max(previous.radius, anyTilt);
            }
            double moved = Math.abs(state.x() - previous.rows.positions[3 * id])
                    + Math.abs(state.z() - previous.rows.positions[3 * id + 2]);
            if (moved > previous.stride && previous.rows.counts(id) == rows.counts(id)) {
                previous.stride = moved;
            }
        }
    }

    /** Visits once each character whose bounds a stretch of the ray may touch before the next tick. */
    void near(Ray ray, double from, double to, IntConsumer visitor) {
        double margin = radius + stride + ray.radius() + 1e-3;
        double dx = ray.direction().x();
        double dz = ray.direction().z();
        // Walk the columns of the axis along which the ray runs most.
        boolean alongX = Math.abs(dx) >= Math.abs(dz);
        double origin = alongX ? ray.origin().x() : ray.origin().z();
        double side = alongX ? ray.origin().z() : ray.origin().x();
        double step = alongX ? dx : dz;
        double slope = step == 0 ? 0 : (alongX ? dz : dx) / step;
        double least = Math.min(step * from, step * to);
        double most = Math.max(step * from, step * to);
        double cells = ((most - least + 2 * margin) * CELLS_PER_METRE + 1) * (4 * margin * CELLS_PER_METRE + 2);
        if (cells > count || Math.abs(origin) + Math.abs(side) + most - least > 1e9) {
            for (int id = 0; id < links.length; id++) {
                if (links[id] != ABSENT && standsNear(id, ray, margin, to + margin)) {
                    visitor.accept(id);
                }
            }
            return;
        }
        int last = cell(origin + most + margin);
        for (int column = cell(origin + least - margin); column <= last; column++) {
            double enter = Math.max(least, column / CELLS_PER_METRE - margin - origin) * slope;
            double leave = Math.min(most, (column + 1) / CELLS_PER_METRE + margin - origin) * slope;
            int top = cell(side + Math.max(enter, leave) + margin);
            for (int row = cell(side + Math.min(enter, leave) - margin); row <= top; row++) {
                visitCell(alongX ? column : row, alongX ? row : column, ray, margin, to + margin, visitor);
            }
        }
    }

    /** Skips those of other cells in the bucket. */
    private void visitCell(int x, int z, Ray ray, double margin, double reach, IntConsumer visitor) {
        for (int link = buckets[bucket(x, z)]; link != END; link = links[link - FIRST_ID]) {
            int id = link - FIRST_ID;
            if (standsNear(id, ray, margin, reach)
                    && cell(rows.positions[3 * id]) == x
                    && cell(rows.positions[3 * id + 2]) == z) {
                visitor.accept(id);
            }
        }
    }

    /** Whether, seen from above, a character is within a margin of the ray's line and within reach of its origin. */
    private boolean standsNear(int id, Ray ray, double margin, double reach) {
        double x = rows.positions[3 * id] - ray.origin().x();
        double z = rows.positions[3 * id + 2] - ray.origin().z();
        return Math.abs(x * ray.direction().z() - z * ray.direction().x()) <= margin && x * x + z * z <= reach * reach;
    }

    private static int cell(double metres) {
        return (int) Math.floor(metres * CELLS_PER_METRE);
    }

    private int bucket(int x, int z) {
        return ((x * 0x9E3779B1 + z * 0x85EBCA77) >>> 16) & (buckets.length - 1);
    }
}
