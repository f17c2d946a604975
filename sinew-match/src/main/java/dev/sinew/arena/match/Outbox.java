package dev.sinew.arena.match;

import dev.sinew.rewind.hitbox.CharacterState;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one client has been sent and has acknowledged, and so what it is sent next. */
final class Outbox {
    private static final int TICKS = 64;
    private static final long NEVER = -1;

    private final int player;
    private final double viewDistance;
    private final int overdue;

    // One element a player.
    private final long[] inViewSince;
    private final long[] lastSent;
    private final long[] baselines;
    private final long[] order;

    /** The players in each recent tick's datagram, until it is acknowledged. */
    private final BitSet[] sent = new BitSet[TICKS];

    private long latest = NEVER;

    Outbox(int player, MatchSettings settings) {
        this.player = player;
        viewDistance = settings.viewDistance();
        // Half the gap, so that a client can still interpolate after losing one of a far player's states.
        overdue = settings.rules().maxGap() / 2;
        inViewSince = new long[settings.capacity()];
        Arrays.fill(inViewSince, NEVER);
        lastSent = inViewSince.clone();
        baselines = inViewSince.clone();
        order = new long[settings.capacity()];
        Arrays.setAll(sent, unused -> new BitSet());
    }

    /** Whether a player has been in a datagram of a tick or a later one. */
    boolean sentSince(int id, double tick) {
        return lastSent[id] != NEVER && lastSent[id] >= tick;
    }

    void acknowledge(long tick) {
        if (tick < 0 || tick <= latest - TICKS) {
            return;
        }
        BitSet players = sent[(int) (tick % TICKS)];
        for (int id = players.nextSetBit(0); id >= 0; id = players.nextSetBit(id + 1)) {
            if (inViewSince[id] != NEVER && tick >= inViewSince[id]) {
                baselines[id] = Math.max(baselines[id], tick);
            }
        }
        players.clear();
    }

    /**
     * Fills a datagram: the client's own player, then those that are new or overdue, nearest first, then the rest by
     * distance over waiting time.
     *
     * @param states by player, null where there is none
     */
    void fill(long tick, @Nullable CharacterState[] states, Entries entries, ByteBuffer out, Traffic traffic) {
        latest = tick;
        CharacterState self = Objects.requireNonNull(states[player]);
        int count = 0;
        for (int id = 0; id < states.length; id++) {
            CharacterState other = states[id];
            double distance = other == null ? Double.POSITIVE_INFINITY : distance(self, other);
            if (distance > viewDistance) {
                inViewSince[id] = NEVER;
                lastSent[id] = NEVER;
                baselines[id] = NEVER;
                continue;
            }
            inViewSince[id] = inViewSince[id] == NEVER ? tick : inViewSince[id];
            long waited = lastSent[id] == NEVER ? tick - inViewSince[id] + 1 : tick - lastSent[id];
            traffic.longestWait = (int) Math.max(traffic.longestWait, waited);
            boolean urgent = lastSent[id] == NEVER || waited >= overdue;
            double rank = id == player ? 0 : 1 + (urgent ? distance : viewDistance + distance / waited);
            order[count++] = ((long) Float.floatToIntBits((float) rank) << 32) | id;
        }
        Arrays.sort(order, 0, count);
        BitSet players = sent[(int) (tick % TICKS)];
        players.clear();
        for (int i = 0; i < count; i++) {
            int id = (int) order[i];
            if (!entries.append(id, Objects.requireNonNull(states[id]), baselines[id], out, traffic)) {
                traffic.statesDeferred += count - i;
                return;
            }
            players.set(id);
            lastSent[id] = tick;
        }
    }

    private static double distance(CharacterState a, CharacterState b) {
        double x = a.x() - b.x();
        double z = a.z() - b.z();
        return Math.sqrt(x * x + z * z);
    }
}
