package dev.sinew.arena.match;

import dev.sinew.rewind.hitbox.CharacterState;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one client has been sent and has acknowledged, and so what it is sent next. Each tick, {@link #plan}, and then
 * {@link #fill} datagrams while any player {@linkplain #hasDue is due}.
 */
final class Outbox {
    private static final long NEVER = -1;

    /** A second at the highest tick rate. An acknowledgement that comes later than this is ignored. */
    private static final int TICKS_REMEMBERED = 128;

    // Ranks, of which the lowest is sent first. Those who can wait have these and their distance over their wait.
    private static final float STARVED = 0;
    private static final float DUE = 1;
    private static final float CAN_WAIT = 2;

    /** A datagram that is not yet acknowledged. */
    private record Sent(long tick, BitSet players) {}

    private final int player;
    private final double viewDistance;

    /** The most ticks between two states of a player: short enough that a client can lose three and still interpolate. */
    private final int period;

    /** A player is starved when the client has acknowledged this many ticks since its last state. */
    private final int starvedAfter;

    // One element a player.
    private final long[] inViewSince;
    private final long[] lastSent;
    private final long[] baselines;

    /** When a player left the view, until the client acknowledges being told. */
    private final long[] goneSince;

    private final Map<Long, Sent> sent = new LinkedHashMap<>();
    private long datagrams;
    private long newestAcknowledged = NEVER;

    /** This tick's queue: a rank's float bits above a player's id. */
    private final long[] queue;

    private int queued;
    private int next;
    private long tick;

    Outbox(int player, MatchSettings settings) {
        this.player = player;
        viewDistance = settings.viewDistance();
        int gap = settings.rules().maxGap();
        period = gap / 4;
        starvedAfter = 3 * gap / 4;
        inViewSince = new long[settings.capacity()];
        Arrays.fill(inViewSince, NEVER);
        lastSent = inViewSince.clone();
        baselines = inViewSince.clone();
        goneSince = inViewSince.clone();
        queue = new long[settings.capacity()];
    }

    void acknowledge(long number) {
        Sent datagram = sent.remove(number);
        if (datagram == null) {
            return;
        }
        newestAcknowledged = Math.max(newestAcknowledged, datagram.tick);
        BitSet players = datagram.players;
        for (int id = players.nextSetBit(0); id >= 0; id = players.nextSetBit(id + 1)) {
            if (inViewSince[id] != NEVER && datagram.tick >= inViewSince[id]) {
                baselines[id] = Math.max(baselines[id], datagram.tick);
            } else if (datagram.tick >= goneSince[id]) {
                goneSince[id] = NEVER;
            }
        }
    }

    /**
     * Ranks the other players for a tick.
     *
     * @param states by player, null where there is none
     */
    void plan(long tick, @Nullable CharacterState[] states, Traffic traffic) {
        this.tick = tick;
        forgetOldDatagrams();
        CharacterState self = Objects.requireNonNull(states[player]);
        queued = 0;
        next = 0;
        for (int id = 0; id < states.length; id++) {
            CharacterState other = states[id];
            double distance = other == null ? Double.POSITIVE_INFINITY : distance(self, other);
            if (distance > viewDistance) {
                planGone(id);
                continue;
            }
            inViewSince[id] = inViewSince[id] == NEVER ? tick : inViewSince[id];
            goneSince[id] = NEVER;
            long waited = lastSent[id] == NEVER ? 1 : tick - lastSent[id];
            traffic.longestWait = (int) Math.max(traffic.longestWait, waited);
            if (id == player) {
                continue;
            }
            if (newestAcknowledged - Math.max(baselines[id], inViewSince[id] - 1) >= starvedAfter) {
                enqueue(id, STARVED);
            } else if (lastSent[id] == NEVER || waited >= period) {
                enqueue(id, DUE);
            } else {
                enqueue(id, CAN_WAIT + (float) distance / waited);
            }
        }
        Arrays.sort(queue, 0, queued);
    }

    /** The number that the next datagram filled must carry. */
    long nextNumber() {
        return datagrams;
    }

    /** Whether the next datagram carries players that the client has gone too long without, and so should go twice. */
    boolean hasStarved() {
        return next < queued && rank(next) == STARVED;
    }

    boolean hasDue() {
        return next < queued && rank(next) <= DUE;
    }

    /** The players that were left for a later tick. */
    int deferred() {
        return queued - next;
    }

    /** Fills a datagram. Each has the client's own player, whose shots must start where it is now. */
    void fill(@Nullable CharacterState[] states, Entries entries, ByteBuffer out, Traffic traffic) {
        BitSet players = new BitSet(states.length);
        sent.put(datagrams++, new Sent(tick, players));
        if (append(player, states, entries, out, traffic)) {
            players.set(player);
        }
        for (; next < queued && append((int) queue[next], states, entries, out, traffic); next++) {
            players.set((int) queue[next]);
        }
    }

    private boolean append(
            int id, @Nullable CharacterState[] states, Entries entries, ByteBuffer out, Traffic traffic) {
        if (inViewSince[id] == NEVER) {
            return Entries.appendGone(id, out);
        }
        boolean fits = entries.append(id, Objects.requireNonNull(states[id]), baselines[id], out, traffic);
        lastSent[id] = fits ? tick : lastSent[id];
        return fits;
    }

    private void planGone(int id) {
        goneSince[id] = inViewSince[id] == NEVER ? goneSince[id] : tick;
        inViewSince[id] = NEVER;
        lastSent[id] = NEVER;
        baselines[id] = NEVER;
        if (goneSince[id] != NEVER) {
            enqueue(id, DUE);
        }
    }

    private void forgetOldDatagrams() {
        Iterator<Sent> oldestFirst = sent.values().iterator();
        while (oldestFirst.hasNext() && oldestFirst.next().tick < tick - TICKS_REMEMBERED) {
            oldestFirst.remove();
        }
    }

    private void enqueue(int id, float rank) {
        queue[queued++] = ((long) Float.floatToIntBits(rank) << 32) | id;
    }

    private float rank(int place) {
        return Float.intBitsToFloat((int) (queue[place] >>> 32));
    }

    /** How far apart two players are on the ground, which decides whether they are in each other's view. */
    private static double distance(CharacterState a, CharacterState b) {
        double x = a.x() - b.x();
        double z = a.z() - b.z();
        return Math.sqrt(x * x + z * z);
    }
}
