package dev.sinew.arena.quic;

import dev.sinew.arena.match.MatchClient;
import dev.sinew.core.BadInputException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** One player's connection, from {@link QuicClient#join}. Thread-safe. */
public final class Session {
    final Host host;

    Session(Host host) {
        this.host = host;
    }

    /**
     * Completes with the match's number when the player is seated. Otherwise it fails with a {@link BadInputException}
     * that says why, as does {@link #ended}.
     */
    public CompletableFuture<Integer> joined() {
        return host.welcomed.thenApply(Messages.Welcome::match);
    }

    /** Completes when the session is over, for whatever reason. */
    public CompletableFuture<Goodbye> ended() {
        return host.ended.copy();
    }

    /**
     * Sets who plays, once {@link #joined}. Until then the player stands still.
     *
     * @param player makes what is called once a tick with {@link System#nanoTime}, on the session's thread. That should
     *     {@linkplain MatchClient#update update} the client and {@linkplain MatchClient#send send} an input, as a
     *     bot does, and must not block. If it throws, the session ends
     */
    public void play(Function<MatchClient, LongConsumer> player) {
        host.loop.execute(() -> {
            try {
                host.play(player.apply(host.client()));
            } catch (RuntimeException e) {
                host.fail(e);
            }
        });
    }

    /** Runs a function on the session's thread, the only one that may touch its client. It works after the end too. */
    public <T> CompletableFuture<T> call(Function<MatchClient, T> function) {
        return CompletableFuture.supplyAsync(() -> function.apply(host.client()), host.loop);
    }

    /** Gives up the seat. The result completes when the server has heard, or after two seconds. */
    public CompletableFuture<Void> leave() {
        if (!host.closed.isDone()) {
            host.loop.execute(() -> host.end(Goodbye.Reason.LEFT, "the player left"));
        }
        return host.closed.copy();
    }
}
