package dev.sinew.arena.match;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.function.LongConsumer;

/**
 * What a client says that it has received.
 *
 * @param newestTick the latest tick of which any datagram has come, or -1
 * @param newestDatagram the highest number of a datagram, or -1
 * @param earlier bit n says that the datagram n + 1 before that came too
 */
record Acks(long newestTick, long newestDatagram, BitSet earlier) {
    /** The most bits in {@code earlier}. */
    static final int WINDOW = 256;

    static Acks read(ByteBuffer in) {
        long newestTick = Wire.getCount(in, Long.MAX_VALUE) - 1;
        long newestDatagram = Wire.getCount(in, Long.MAX_VALUE) - 1;
        byte[] bits = new byte[(int) Wire.getCount(in, WINDOW / Byte.SIZE + 1)];
        in.get(bits);
        return new Acks(newestTick, newestDatagram, BitSet.valueOf(bits));
    }

    void write(ByteBuffer out) {
        Wire.putCount(newestTick + 1, out);
        Wire.putCount(newestDatagram + 1, out);
        byte[] bits = earlier.toByteArray();
        Wire.putCount(bits.length, out);
        out.put(bits);
    }

    void forEachDatagram(LongConsumer numbers) {
        numbers.accept(newestDatagram);
        for (int bit = earlier.nextSetBit(0); bit >= 0; bit = earlier.nextSetBit(bit + 1)) {
            numbers.accept(newestDatagram - 1 - bit);
        }
    }
}
