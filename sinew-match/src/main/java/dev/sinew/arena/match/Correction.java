package dev.sinew.arena.match;

import dev.sinew.rewind.hitbox.Point;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The server's word that a player starts afresh, with a new animator: when it joins, respawns, or has lost commands. It
 * goes out each tick until the client says that it has it.
 *
 * @param number counts a player's corrections from 1
 * @param command the first command that follows it
 */
record Correction(long number, long command, int life, Point position, Point velocity) {
    private static final double MAX_METRES = 1e6;

    static @Nullable Correction read(ByteBuffer in) {
        long number = Wire.getCount(in, Long.MAX_VALUE);
        if (number == 0) {
            return null;
        }
        Correction read = new Correction(
                number, Wire.getCount(in, Long.MAX_VALUE), in.get() & 0xFF, Wire.getPoint(in), Wire.getPoint(in));
        Wire.expect(
                read.position.distance(Point.ZERO) + read.velocity.distance(Point.ZERO) < MAX_METRES,
                "a correction is out of range");
        return read;
    }

    static void write(@Nullable Correction correction, ByteBuffer out) {
        Wire.putCount(correction == null ? 0 : correction.number, out);
        if (correction != null) {
            Wire.putCount(correction.command, out);
            Wire.putPoint(correction.position, out.put((byte) correction.life));
            Wire.putPoint(correction.velocity, out);
        }
    }
}
