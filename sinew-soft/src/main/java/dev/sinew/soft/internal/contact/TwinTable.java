package dev.sinew.soft.internal.contact;

import static dev.sinew.soft.internal.contact.Shell.NONE;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The pairs of twins that closed walls keep apart, each a <em>row</em>. A row has the mean normal and clearance of the
 * patches that have joined it, so a patch comes and goes at no cost to the rest of its wound. The numbers of rows that
 * all patches have left are used again.
 */
final class TwinTable {
    /** A row's sums: the normal from its first particle to its second, then these. Each patch counts by its share. */
    private static final int SUMS = 6;

    private static final int CLEARANCE = 3;
    private static final int SQUARED_CLEARANCE = 4;
    private static final int WEIGHT = 5;

    /** The cosine within which two walls between the same particles share a row. */
    private static final double ALIKE = 0.9;

    /** The rows whose sums have changed since {@link TwinRows} last took them over. */
    final BitSet changed = new BitSet();

    private final WallPatches patches;
    private int limit;
    private int[] ends = new int[32];
    private double[] sums = new double[16 * SUMS];
    private int[] members = new int[16];
    private final BitSet used = new BitSet();

    /** Lists of the rows with the same first particle. */
    private int[] firstOf = new int[0];

    private int[] next = new int[16];
    private final Vec normal = new Vec();
    private final Vec facing = new Vec();

    TwinTable(WallPatches patches) {
        this.patches = patches;
    }

    /** Every row's number is below this. */
    int limit() {
        return limit;
    }

    boolean exists(int row) {
        return members[row] > 0;
    }

    /** The lower of a row's particles. */
    int first(int row) {
        return ends[2 * row];
    }

    int second(int row) {
        return ends[2 * row + 1];
    }

    /** Stores the unit direction in which a row pushes its second particle. */
    Vec normal(int row, Vec dest) {
        return dest.set(sums[SUMS * row], sums[SUMS * row + 1], sums[SUMS * row + 2])
                .normalise();
    }

    /** Metres that a row keeps its particles apart: what its patches need on average, and their deviation. */
    double clearance(int row) {
        double mean = sums[SUMS * row + CLEARANCE] / sums[SUMS * row + WEIGHT];
        double variance = sums[SUMS * row + SQUARED_CLEARANCE] / sums[SUMS * row + WEIGHT] - mean * mean;
        return mean + Math.sqrt(Math.max(0, variance));
    }

    /** Gives a patch that is in no rows one for each of its corners that has a twin. */
    void join(int patch) {
        for (int k = 0; k < 4; k++) {
            if (patches.own(patch, k) != patches.twin(patch, k)) {
                int row = rowFor(patch, k);
                patches.setRow(patch, k, row);
                members[row]++;
            }
        }
        change(patch, 1);
    }

    void leave(int patch) {
        change(patch, -1);
        for (int k = 0; k < 4; k++) {
            int row = patches.row(patch, k);
            if (row != NONE && --members[row] == 0) {
                vacate(row);
            }
            patches.setRow(patch, k, NONE);
        }
    }

    /** Gives a patch, and its part in its rows, another clearance. */
    void setClearance(int patch, float clearance) {
        change(patch, -1);
        patches.setClearance(patch, clearance);
        change(patch, 1);
    }

    /** Finds every row afresh. That is needed when patches that are in rows have been turned. */
    void sumAgain() {
        Arrays.fill(sums, 0, SUMS * limit, 0);
        for (int patch = 0; patch < patches.limit(); patch++) {
            if (patches.exists(patch)) {
                add(patch, 1);
            }
        }
        changed.set(0, limit);
    }

    private void change(int patch, int times) {
        add(patch, times);
        for (int k = 0; k < 4; k++) {
            if (patches.row(patch, k) != NONE) {
                changed.set(patches.row(patch, k));
            }
        }
    }

    private void add(int patch, int times) {
        double x = patches.facing(patch, 0);
        double y = patches.facing(patch, 1);
        double z = patches.facing(patch, 2);
        double clearance = patches.clearance(patch);
        for (int k = 0; k < 4; k++) {
            int at = SUMS * patches.row(patch, k);
            if (at >= 0) {
                double share = times * (double) patches.share(patch, k);
                double signed = patches.sign(patch, k) * share;
                sums[at] += signed * x;
                sums[at + 1] += signed * y;
                sums[at + 2] += signed * z;
                sums[at + CLEARANCE] += share * clearance;
                sums[at + SQUARED_CLEARANCE] += share * clearance * clearance;
                sums[at + WEIGHT] += share;
            }
        }
    }

    /** The lowest row that will do, so that the order of a list does not matter and need not be saved. */
    private int rowFor(int patch, int corner) {
        int first = Math.min(patches.own(patch, corner), patches.twin(patch, corner));
        int second = Math.max(patches.own(patch, corner), patches.twin(patch, corner));
        facing.set(patches.facing(patch, 0), patches.facing(patch, 1), patches.facing(patch, 2))
                .scale(patches.sign(patch, corner));
        firstOf = Shell.withRoomFor(first, firstOf);
        int found = Integer.MAX_VALUE;
        for (int row = firstOf[first]; row != NONE; row = next[row]) {
            if (second(row) == second && normal(row, normal).dot(facing) >= ALIKE) {
                found = Math.min(found, row);
            }
        }
        return found < limit ? found : open(first, second);
    }

    private int open(int first, int second) {
        int row = used.nextClearBit(0);
        limit = Math.max(limit, row + 1);
        if (row == members.length) {
            ends = Arrays.copyOf(ends, 4 * row);
            sums = Arrays.copyOf(sums, 2 * SUMS * row);
            members = Arrays.copyOf(members, 2 * row);
            next = Arrays.copyOf(next, 2 * row);
        }
        ends[2 * row] = first;
        ends[2 * row + 1] = second;
        Arrays.fill(sums, SUMS * row, SUMS * (row + 1), 0);
        enlist(row);
        return row;
    }

    private void enlist(int row) {
        used.set(row);
        firstOf = Shell.withRoomFor(first(row), firstOf);
        next[row] = firstOf[first(row)];
        firstOf[first(row)] = row;
    }

    private void vacate(int row) {
        used.clear(row);
        int at = firstOf[first(row)];
        if (at == row) {
            firstOf[first(row)] = next[row];
            return;
        }
        while (next[at] != row) {
            at = next[at];
        }
        next[at] = next[row];
    }

    /** Writes the rows, or reads them into an empty table. Then call {@link #countMembers}. */
    void transfer(Archive archive, int particles) {
        limit = archive.count(limit);
        archive.require(limit <= Integer.MAX_VALUE / TwinRows.STRIDE, "a count exceeds the file's size");
        ends = archive.ints(ends, 2 * limit, 0, particles);
        sums = archive.doubles(sums, SUMS * limit);
        for (int row = 0; row < limit; row++) {
            changed.set(row, archive.flag(changed.get(row)));
        }
        if (archive.isReading()) {
            int room = Math.max(limit, members.length);
            ends = Arrays.copyOf(ends, 2 * room);
            sums = Arrays.copyOf(sums, SUMS * room);
            members = new int[room];
            next = new int[room];
        }
    }

    /** Finds which rows exist, once they and the patches have been read. */
    void countMembers() {
        for (int patch = 0; patch < patches.limit(); patch++) {
            for (int k = 0; k < 4 && patches.exists(patch); k++) {
                int row = patches.row(patch, k);
                if (row != NONE && members[row]++ == 0) {
                    enlist(row);
                }
            }
        }
    }
}
