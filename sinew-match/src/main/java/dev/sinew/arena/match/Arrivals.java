package dev.sinew.arena.match;

import java.util.Arrays;
import java.util.BitSet;

/** The ticks and datagrams that have lately reached a client. */
final class Arrivals {
    // By a datagram's number modulo the window: that number, and its tick.
    private final long[] numbers = new long[Acks.WINDOW];
    private final long[] ticks = new long[Acks.WINDOW];

    private long newestDatagram = -1;
    private long newestTick = -1;
    private long firstTick = Long.MAX_VALUE;
    private long ticksReceived;

    /** Bit n says that some of the tick n before the newest has come. */
    private int recentTicks;

    Arrivals() {
        Arrays.fill(numbers, -1);
    }

    long newestTick() {
        return newestTick;
    }

    double receivedShare() {
        return ticksReceived == 0 ? 0 : (double) ticksReceived / (newestTick - firstTick + 1);
    }

    /** Whether a datagram is neither a repeat nor too late to be of use. */
    boolean wants(long number, long tick) {
        return newestTick - tick <= Wire.ACK_WINDOW && numbers[slot(number)] < number;
    }

    /** Notes a datagram that was wanted. Returns whether it is the first of its tick. */
    boolean add(long number, long tick) {
        numbers[slot(number)] = number;
        ticks[slot(number)] = tick;
        newestDatagram = Math.max(newestDatagram, number);
        if (tick > newestTick) {
            recentTicks = tick - newestTick < Integer.SIZE ? recentTicks << (tick - newestTick) : 0;
            newestTick = tick;
        }
        int bit = 1 << (newestTick - tick);
        if ((recentTicks & bit) != 0) {
            return false;
        }
        recentTicks |= bit;
        firstTick = Math.min(firstTick, tick);
        ticksReceived++;
        return true;
    }

    Acks acks() {
        BitSet earlier = new BitSet();
        for (long number = newestDatagram - 1; number >= Math.max(0, newestDatagram - Acks.WINDOW); number--) {
            if (numbers[slot(number)] == number) {
                if (newestTick - ticks[slot(number)] > Wire.ACK_WINDOW) {
                    break;
                }
                earlier.set((int) (newestDatagram - 1 - number));
            }
        }
        return new Acks(newestTick, newestDatagram, earlier);
    }

    private static int slot(long number) {
        return (int) (number % Acks.WINDOW);
    }
}
