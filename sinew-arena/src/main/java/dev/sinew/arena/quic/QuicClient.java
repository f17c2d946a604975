package dev.sinew.arena.quic;

import dev.sinew.arena.internal.Sockets;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.BadInputException;
import io.netty.channel.EventLoopGroup;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The threads that any number of players' sessions run on. Thread-safe. */
public final class QuicClient implements AutoCloseable {
    private final EventLoopGroup threads;
    private final Set<Session> sessions = ConcurrentHashMap.newKeySet();

    /**
     * Starts some threads, at least one.
     *
     * @throws BadInputException if QUIC's native library does not load on this platform
     */
    public QuicClient(int threads) {
        Transport.requireNatives();
        this.threads = Sockets.threads("sinew-client", threads);
    }

    /** Starts to join a match with the same character as the server's, and returns at once. */
    public Session join(GameCharacter character, JoinOptions options) {
        Messages.Hello hello =
                new Messages.Hello(Messages.VERSION, character.fingerprint(), options.match(), options.secret());
        return join(character, options, host -> host.write(hello.write()));
    }

    /** Leaves every match, and stops the threads. Do not call it from one of them. */
    @Override
    public void close() {
        CompletableFuture.allOf(sessions.stream().map(Session::leave).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, 2 * Peer.LINGER.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        Sockets.stop(threads);
    }

    Session join(GameCharacter character, JoinOptions options, Consumer<Host> greet) {
        Host host = new Host(threads.next(), character, options);
        Session session = new Session(host);
        sessions.removeIf(old -> old.host.closed.isDone());
        sessions.add(session);
        host.loop.execute(() -> {
            try {
                host.connect(() -> greet.accept(host));
            } catch (RuntimeException e) {
                host.fail(e);
            }
        });
        return session;
    }
}
