package dev.sinew.arena.match;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The server's word to a player who is so far away that its shots may be refused as too old.
 *
 * @param latencyMillis how far back its shots need the server to look: the round trip and its interpolation delay
 * @param maxRewindMillis the farthest that the server does look
 */
public record BeyondCap(int latencyMillis, int maxRewindMillis) {
    static @Nullable BeyondCap read(ByteBuffer in) {
        int latency = (int) Wire.getCount(in, Integer.MAX_VALUE) - 1;
        return latency < 0 ? null : new BeyondCap(latency, (int) Wire.getCount(in, Integer.MAX_VALUE));
    }

    static void write(@Nullable BeyondCap notice, ByteBuffer out) {
        Wire.putCount(notice == null ? 0 : notice.latencyMillis + 1L, out);
        if (notice != null) {
            Wire.putCount(notice.maxRewindMillis, out);
        }
    }

    /** The notice in words, to show to the player. */
    public String message() {
        return "shots may be refused as too old: they need about " + latencyMillis
                + " ms of rewind, and the server allows " + maxRewindMillis;
    }
}
