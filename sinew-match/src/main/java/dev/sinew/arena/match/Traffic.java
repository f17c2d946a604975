package dev.sinew.arena.match;

/** Running totals of what a server has sent and received, without the transport's own headers. */
public final class Traffic {
    long clientTicks;
    long datagramsSent;
    long bytesSent;
    long bytesReceived;
    long statesSent;
    long fullStatesSent;
    long statesDeferred;
    long animationBytes;
    int longestWait;

    Traffic() {}

    /** Ticks sent, counting each once for every client. */
    public long clientTicks() {
        return clientTicks;
    }

    /** Datagrams sent: one a tick to each client, and more in a crowd. */
    public long datagramsSent() {
        return datagramsSent;
    }

    /** Bytes sent to all clients. */
    public long bytesSent() {
        return bytesSent;
    }

    /** Bytes received from all clients. */
    public long bytesReceived() {
        return bytesReceived;
    }

    /** Character states sent. */
    public long statesSent() {
        return statesSent;
    }

    /** Of those, the ones sent without a baseline. */
    public long fullStatesSent() {
        return fullStatesSent;
    }

    /** States in a client's view that were left for a later tick. */
    public long statesDeferred() {
        return statesDeferred;
    }

    /** The bytes of the states sent that were their snapshots. */
    public long animationBytes() {
        return animationBytes;
    }

    /** The most ticks that a character in a client's view has gone without being sent to it; 1 if none waited. */
    public int longestWait() {
        return longestWait;
    }
}
