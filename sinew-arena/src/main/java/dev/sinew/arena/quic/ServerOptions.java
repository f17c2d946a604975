package dev.sinew.arena.quic;

import dev.sinew.arena.internal.Sockets;
import dev.sinew.arena.match.MatchSettings;
import dev.sinew.rewind.referee.Rules;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link QuicServer} listens, and what it allows. The server reads them once, as it starts. A value out of range
 * throws {@link IllegalArgumentException}. Not thread-safe.
 */
public final class ServerOptions {
    private static final int MAX_MATCHES = 64;

    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    @Nullable
    InetSocketAddress monitor;

    @Nullable
    Identity identity;

    private @Nullable Path shotLog;

    Consumer<String> events = event -> {};
    Consumer<String> failures =
            line -> System.getLogger(QuicServer.class.getName()).log(System.Logger.Level.ERROR, line);
    UnaryOperator<Rules> rules = UnaryOperator.identity();
    String secret = "";
    int matches = 1;
    int seatsPerAddress = Integer.MAX_VALUE;
    int maxJoining = 128;
    Duration idleTimeout = Duration.ofSeconds(10);
    Duration joinTimeout = Duration.ofSeconds(20);

    /** The defaults: one match on a free loopback port, a self-signed certificate, and no secret, monitor or log. */
    public ServerOptions() {}

    /** Sets the UDP address. One beyond loopback needs a {@link #secret}. */
    public ServerOptions address(InetSocketAddress address) {
        this.address = Sockets.resolved(address);
        return this;
    }

    /** Serves {@code /health} and {@code /metrics} over plain HTTP, to anybody who can reach this TCP address. */
    public ServerOptions monitor(InetSocketAddress address) {
        monitor = Sockets.resolved(address);
        return this;
    }

    /** Sets the certificate. */
    public ServerOptions identity(Identity identity) {
        this.identity = identity;
        return this;
    }

    /** Sets what a client must know to join: up to 512 bytes of UTF-8, or empty for nothing. */
    public ServerOptions secret(String secret) {
        this.secret = Messages.checkSecret(secret);
        return this;
    }

    /** Sets the number of matches, from 1 to 64. Each has a thread. */
    public ServerOptions matches(int count) {
        if (count < 1 || count > MAX_MATCHES) {
            throw new IllegalArgumentException("the number of matches must be from 1 to " + MAX_MATCHES);
        }
        matches = count;
        return this;
    }

    /** Limits the seats that one IP address may hold, over all matches. By default it may hold them all. */
    public ServerOptions seatsPerAddress(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("the seats for one address must be at least 1");
        }
        seatsPerAddress = count;
        return this;
    }

    /** Sets how long a seated client may be silent, from 0.1 s to 10 minutes; 10 s by default. */
    public ServerOptions idleTimeout(Duration timeout) {
        idleTimeout = Transport.checkTimeout(timeout);
        return this;
    }

    /** Changes the {@linkplain MatchSettings#rules default rules}, such as the rewind cap or the rate of fire. */
    public ServerOptions rules(UnaryOperator<Rules> change) {
        rules = change;
        return this;
    }

    /** Appends every shot to a file, as a line of JSON, and locks it against other matches. Of several matches, number 2 writes {@code a.jsonl} as {@code a-2.jsonl}. */
    public ServerOptions shotLog(Path file) {
        shotLog = file;
        return this;
    }

    /** The files that {@link #shotLog} comes to, one for each match; none if there is no log. */
    public List<Path> shotLogs() {
        Path file = shotLog;
        if (file == null || matches == 1) {
            return Stream.ofNullable(file).toList();
        }
        String name = String.valueOf(file.getFileName());
        return IntStream.range(0, matches)
                .mapToObj(match -> file.resolveSibling(name.replaceFirst("(\\.[^.]+)?$", "-" + match + "$1")))
                .toList();
    }

    /** Sets who hears at once that a shot log cannot be written, on the thread of {@link #events}. By default the JVM's logger does. */
    public ServerOptions failures(Consumer<String> listener) {
        failures = listener;
        return this;
    }

    /**
     * Sets who hears a line for each join, parting and failure. It is called on a thread that no match waits for; if it
     * falls far behind, lines are dropped.
     */
    public ServerOptions events(Consumer<String> listener) {
        events = listener;
        return this;
    }
}
