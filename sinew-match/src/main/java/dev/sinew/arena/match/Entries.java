package dev.sinew.arena.match;

import dev.sinew.rewind.history.History;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The encoded states of the current tick. Clients with the same baseline share the work of encoding one. */
final class Entries {
    private static final int AGES = Wire.MAX_BASELINE_AGE + 1;
    private static final int HEADER_SIZE = 3;
    private static final int MAX_SIZE = HEADER_SIZE + StateCodec.MAX_SIZE;

    private final History history;
    private final StateCodec codec;
    private final CharacterState nothing;
    private final CharacterState baseline;
    private final ByteBuffer bytes;
    private final long[] encodedAt;
    private final byte[] sizes;
    private final byte[] animationSizes;

    Entries(History history, Body body) {
        this.history = history;
        codec = new StateCodec(body, history.tickRate());
        nothing = new CharacterState(body);
        baseline = new CharacterState(body);
        encodedAt = new long[history.capacity() * AGES];
        Arrays.fill(encodedAt, -1);
        sizes = new byte[encodedAt.length];
        animationSizes = new byte[encodedAt.length];
        bytes = ByteBuffer.allocate(encodedAt.length * MAX_SIZE);
    }

    /** Appends word that a player is out of view. Returns false if it does not fit. */
    static boolean appendGone(int player, ByteBuffer out) {
        boolean fits = out.remaining() >= HEADER_SIZE;
        if (fits) {
            Wire.putCount(player, out);
            out.put((byte) Wire.GONE);
        }
        return fits;
    }

    /** Appends a player's state against a tick that the client holds, or -1. Returns false if it does not fit. */
    boolean append(int player, CharacterState state, long baselineTick, ByteBuffer out, Traffic traffic) {
        long tick = history.latestTick();
        int age = tick - baselineTick < AGES && history.has(player, baselineTick) ? (int) (tick - baselineTick) : 0;
        int entry = player * AGES + age;
        if (encodedAt[entry] != tick) {
            encodedAt[entry] = tick;
            bytes.position(entry * MAX_SIZE);
            Wire.putCount(player, bytes);
            bytes.put((byte) age);
            boolean known = age > 0 && history.read(player, baselineTick, baseline);
            animationSizes[entry] = (byte) codec.encode(state, known ? baseline : nothing, age, bytes);
            sizes[entry] = (byte) (bytes.position() - entry * MAX_SIZE);
        }
        if (sizes[entry] > out.remaining()) {
            return false;
        }
        out.put(bytes.array(), entry * MAX_SIZE, sizes[entry]);
        traffic.statesSent++;
        traffic.fullStatesSent += age == 0 ? 1 : 0;
        traffic.animationBytes += animationSizes[entry];
        return true;
    }
}
