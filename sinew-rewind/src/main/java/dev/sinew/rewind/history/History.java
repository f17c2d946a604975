package dev.sinew.rewind.history;

import dev.sinew.rewind.hitbox.CharacterState;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The server's record of its characters over the last moments. Each tick, call {@link #beginTick},
 * and after moving and animating a character, {@link #record} the very state that clients are sent
 * for that tick. A character that is not recorded is absent from the tick.
 *
 * <p>It takes about 70 bytes per character and tick, all allocated here, and poses nobody. One thread
 * records. Any number may read between its calls, given the ordering that handing work to an
 * executor provides.
 */
public final class History {
    /** The most characters that one history holds. */
    public static final int MAX_CAPACITY = 65_000;

    private final int capacity;
    private final int tickRate;
    private final TickStates[] ticks;
    private TickStates current;
    private TickStates previous;
    private long oldest;
    private long latest = -1;
    private int latestIndex;

    /** A history of one second, for character ids from 0 to below {@code capacity}. */
    public History(int capacity, int tickRate) {
        this(capacity, tickRate, 1);
    }

    /**
     * A history of a given length.
     *
     * @param tickRate ticks a second, from 1 to 1,000
     * @param seconds how far back it reaches, up to 60
     */
    public History(int capacity, int tickRate, double seconds) {
        if (capacity < 1 || capacity > MAX_CAPACITY) {
            throw new IllegalArgumentException("a history holds 1 to 65,000 characters, not " + capacity);
        }
        if (tickRate < 1 || tickRate > 1000 || !(seconds > 0 && seconds <= 60)) {
            throw new IllegalArgumentException(
                    "a history needs 1 to 1,000 ticks a second for up to 60 s, not %d for %s s"
                            .formatted(tickRate, seconds));
        }
        this.capacity = capacity;
        this.tickRate = tickRate;
        ticks = new TickStates[(int) Math.ceil(seconds * tickRate) + 1];
        Arrays.setAll(ticks, unused -> new TickStates(capacity));
        current = ticks[0];
        previous = ticks[1];
    }

    /** The number of character ids. */
    public int capacity() {
        return capacity;
    }

    /** Ticks a second. */
    public int tickRate() {
        return tickRate;
    }

    /** The tick being recorded, or -1 before the first. */
    public long latestTick() {
        return latest;
    }

    /** The earliest tick still held. */
    public long oldestTick() {
        return oldest;
    }

    /** Starts a tick, forgetting the oldest. The first may be any from 0; each other is the next. */
    public void beginTick(long tick) {
        if (tick < 0 || (latest >= 0 && tick != latest + 1)) {
            throw new IllegalArgumentException("tick " + tick + " cannot follow tick " + latest);
        }
        oldest = latest < 0 ? tick : Math.max(oldest, tick - ticks.length + 1);
        latest = tick;
        previous = ticks[Math.floorMod(tick - 1, ticks.length)];
        latestIndex = Math.floorMod(tick, ticks.length);
        current = ticks[latestIndex];
        current.clear();
    }

    /**
     * Records a character in the current tick, once. When an id passes to another character, carry
     * its life count on with {@link CharacterState#respawn}.
     *
     * @throws IllegalArgumentException if the snapshot names a clip that the body lacks
     */
    public void record(int character, CharacterState state) {
        if (latest < 0 || current.has(Objects.checkIndex(character, capacity))) {
            throw new IllegalStateException("call beginTick before recording character " + character);
        }
        if (!state.body().animations().table().knows(state.snapshot())) {
            throw new IllegalArgumentException("snapshot " + state.snapshot() + " names a clip that its body lacks");
        }
        current.add(character, state, previous);
    }

    /** Whether a fractional tick is one that can be queried: from the oldest tick to the end of the latest. */
    public boolean holds(double tick) {
        return tick >= oldest && tick < latest + 1;
    }

    /** Whether a character was recorded at a tick that is still held. */
    public boolean has(int character, long tick) {
        return statesWith(character, tick) != null;
    }

    /** Copies a recorded state to {@code dest}. Returns false, and leaves it, if there is none. */
    public boolean read(int character, long tick, CharacterState dest) {
        TickStates states = statesWith(character, tick);
        if (states != null) {
            states.rows.get(character, dest);
        }
        return states != null;
    }

    /** A recorded state as a new object, or null if there is none. */
    public @Nullable CharacterState state(int character, long tick) {
        TickStates states = statesWith(character, tick);
        return states == null ? null : states.rows.get(character, new CharacterState(states.rows.body(character)));
    }

    /** A character's {@link CharacterState#life} at a tick, or -1 if it was absent. */
    public int life(int character, long tick) {
        TickStates states = statesWith(character, tick);
        return states == null ? -1 : states.rows.counts(character) & 0xFF;
    }

    @Nullable
    TickStates statesAt(long tick) {
        int index = latestIndex - (int) (latest - tick);
        return tick < oldest || tick > latest ? null : ticks[index < 0 ? index + ticks.length : index];
    }

    @Nullable
    TickStates statesWith(int character, long tick) {
        TickStates states = statesAt(tick);
        return states != null && states.has(character) ? states : null;
    }
}
