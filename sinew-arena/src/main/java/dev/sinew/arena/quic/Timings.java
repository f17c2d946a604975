package dev.sinew.arena.quic;

/**
 * How a server's matches kept time over some interval. Times are in milliseconds of the wall clock.
 *
 * @param ticks ticks run, over all matches
 * @param skippedTicks ticks given up after a stall
 * @param tick from a tick's start to its end: reading inputs, moving, judging and encoding
 * @param sent from a tick's start until the network thread has put all its datagrams through QUIC to the socket
 * @param longestWait the longest that a character in a client's view has gone unsent, since the server started
 */
public record Timings(long ticks, long skippedTicks, Spread tick, Spread sent, double longestWait) {
    /** A median, a 99th percentile and a maximum. */
    public record Spread(double median, double p99, double max) {}
}
