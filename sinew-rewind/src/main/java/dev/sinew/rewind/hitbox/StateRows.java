package dev.sinew.rewind.hitbox;

import dev.sinew.core.snapshot.PackedSnapshot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Character states in primitive arrays, as a history keeps them: 60 bytes and a reference for each. Read only the rows that
 * were put since the last {@link #clear}. Any number of threads may read while none writes.
 *
 * <p>A crowd's old rows have left the processor's caches, so all that most characters have lies together in 56 bytes. A tilt,
 * and a body other than the first that was put, are kept aside.
 */
public final class StateRows {
    // A row is the position, the snapshot with the traits above its last word, and the headings.
    private static final int SNAPSHOT = 3;
    private static final int TRAITS = 5;
    private static final int HEADINGS = 6;
    private static final int STRIDE = 7;

    /** A bit of the traits, which says that the row's tilt and body are kept aside. */
    private static final int ASIDE = 1 << 31;

    private final long[] rows;
    private final int[] tilts;
    private final Body[] bodies;
    private @Nullable Body usual;

    /** Makes room for a number of rows. */
    public StateRows(int count) {
        rows = new long[STRIDE * count];
        tilts = new int[count];
        bodies = new Body[count];
    }

    /** Forgets every row. */
    public void clear() {
        usual = null;
    }

    /** Copies a state into a row. */
    public void put(int row, CharacterState state) {
        int traits = state.body() == usual && state.tilt == 0 ? state.traits : putAside(row, state);
        PackedSnapshot snapshot = state.snapshot();
        long[] longs = rows;
        int at = STRIDE * row;
        longs[at + HEADINGS] = state.headings;
        longs[at] = Double.doubleToRawLongBits(state.x());
        longs[at + 1] = Double.doubleToRawLongBits(state.y());
        longs[at + 2] = Double.doubleToRawLongBits(state.z());
        longs[at + SNAPSHOT] = pair(snapshot.word(0), snapshot.word(1));
        longs[at + SNAPSHOT + 1] = pair(snapshot.word(2), snapshot.word(3));
        longs[at + TRAITS] = pair(snapshot.word(4), traits);
    }

    private int putAside(int row, CharacterState state) {
        if (usual == null) {
            usual = state.body();
        }
        tilts[row] = state.tilt;
        // Bodies seldom change, and reading is cheaper than the collector's write barrier.
        if (bodies[row] != state.body()) {
            bodies[row] = state.body();
        }
        return state.traits | ASIDE;
    }

    /** Copies a row to a state, and returns that. */
    public CharacterState get(int row, CharacterState dest) {
        int at = STRIDE * row;
        dest.headings = rows[at + HEADINGS];
        long low = rows[at + SNAPSHOT];
        long high = rows[at + SNAPSHOT + 1];
        dest.snapshot().setWords((int) low, upper(low), (int) high, upper(high), (int) rows[at + TRAITS]);
        dest.traits = traits(row) & ~ASIDE;
        dest.tilt = tilt(row);
        Body body = body(row);
        if (dest.body() != body) {
            dest.setBody(body);
        }
        return dest.setPosition(x(row), Double.longBitsToDouble(rows[at + 1]), z(row));
    }

    /** A row's {@link CharacterState#body}. */
    public Body body(int row) {
        return isAside(row) ? bodies[row] : Objects.requireNonNull(usual);
    }

    /** A row's {@link CharacterState#x}. */
    public double x(int row) {
        return Double.longBitsToDouble(rows[STRIDE * row]);
    }

    /** A row's {@link CharacterState#z}. */
    public double z(int row) {
        return Double.longBitsToDouble(rows[STRIDE * row + 2]);
    }

    /** A row's {@link CharacterState#scale}. */
    public double scale(int row) {
        return CharacterState.scaleOf(traits(row));
    }

    /** A row's {@link CharacterState#isPlain}. */
    public boolean isPlain(int row) {
        return tilt(row) == 0 && CharacterState.isUnscaled(traits(row));
    }

    /** A row's life in the low byte, and its teleports in the next. */
    public int counts(int row) {
        return CharacterState.countsOf(rows[STRIDE * row + HEADINGS]);
    }

    private int traits(int row) {
        return upper(rows[STRIDE * row + TRAITS]);
    }

    private int tilt(int row) {
        return isAside(row) ? tilts[row] : 0;
    }

    private boolean isAside(int row) {
        return (traits(row) & ASIDE) != 0;
    }

    private static long pair(int lower, int upper) {
        return Integer.toUnsignedLong(lower) | (long) upper << Integer.SIZE;
    }

    private static int upper(long pair) {
        return (int) (pair >>> Integer.SIZE);
    }
}
