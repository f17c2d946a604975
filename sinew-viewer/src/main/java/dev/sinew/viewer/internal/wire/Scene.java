package dev.sinew.viewer.internal.wire;

import java.util.function.Consumer;

/**
 * One view's state for one page. It has no clock: time passes when the page asks for a frame, so a hidden page costs
 * nothing and a slow one is never flooded. Called by one thread at a time.
 */
public interface Scene extends AutoCloseable {
    /** Sends what the page needs before the first frame. */
    void introduce(Consumer<Packet> page);

    /** Moves on by some seconds, which may be 0, and gives the frame. Other news goes to the page before it. */
    Packet frame(double seconds, Consumer<Packet> page);

    /** Does what the user asked. */
    void handle(Request request, Consumer<Packet> page);

    @Override
    default void close() {}
}
