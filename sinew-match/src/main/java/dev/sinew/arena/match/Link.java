package dev.sinew.arena.match;

import java.nio.ByteBuffer;

/**
 * One direction of a connection that may lose, repeat, delay or reorder datagrams, but does not corrupt them. The
 * transport hands what arrives to {@link Seat#receive} or {@link MatchClient#receive}, on the match's own thread.
 */
public interface Link {
    /** The most bytes that one datagram may hold now, which must be at least 256. */
    int maxDatagramSize();

    /** Sends the buffer's remaining bytes, or drops them. It must not block, and must copy what it keeps. */
    void send(ByteBuffer datagram);
}
