package dev.sinew.arena.quic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.arena.load.UdpRelay;
import dev.sinew.arena.match.MatchClient;
import dev.sinew.arena.match.MatchSettings;
import dev.sinew.character.Draft;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.match.sim.Conditions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Servers, relays and clients on loopback, all closed at the end of a test. */
final class Loopback implements AutoCloseable {
    static final GameCharacter MANNEQUIN = Draft.of(Mannequin.create()).character();

    /** Only a failing test waits this long. */
    static final Duration PATIENCE = Duration.ofSeconds(90);

    static final Conditions ROUGH = Conditions.of(40, 10, 0.05);
    static final Conditions CLEAN = new Conditions(10, 0, 0, 0, 0);
    static final Conditions CUT = new Conditions(0, 0, 1, 0, 0);

    static {
        QuietLibraries.apply();
    }

    final QuicClient client = new QuicClient(1);

    private final List<QuicServer> servers = new ArrayList<>();
    private final List<UdpRelay> relays = new ArrayList<>();

    /** The defaults, but with time-outs that a stalled machine does not reach. */
    static ServerOptions options() {
        ServerOptions options = new ServerOptions().idleTimeout(PATIENCE);
        options.joinTimeout = PATIENCE;
        return options;
    }

    static InetSocketAddress port(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    static <T> T get(CompletableFuture<T> future) {
        return future.copy().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    }

    static void await(String what, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            assertThat(Duration.ofNanos(System.nanoTime() - start))
                    .as("waiting until " + what)
                    .isLessThan(PATIENCE);
            LockSupport.parkNanos(10_000_000);
        }
    }

    /** Waits until a session has been sent some more ticks. */
    static void awaitTicks(Session session) {
        long from = get(session.call(MatchClient::newestTick));
        await("ticks arrive", () -> get(session.call(MatchClient::newestTick)) > from + 5);
    }

    /** The sum of the series whose lines match a pattern up to their value. There must be one. */
    static double metric(QuicServer server, String pattern) {
        List<String> lines = server.metrics()
                .lines()
                .filter(line -> line.matches(pattern + " \\S+"))
                .toList();
        assertThat(lines).as(pattern).isNotEmpty();
        return lines.stream()
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    static double closed(QuicServer server, String reason) {
        return metric(server, "sinew_connections_closed_total.reason=\"" + reason + "\".");
    }

    static JoinOptions direct(QuicServer server) {
        return JoinOptions.of(server.address(), server.fingerprint()).withTimeouts(PATIENCE, PATIENCE);
    }

    static JoinOptions through(UdpRelay relay, QuicServer server) {
        return JoinOptions.of(relay.address(), server.fingerprint()).withTimeouts(PATIENCE, PATIENCE);
    }

    QuicServer serve(int seats, ServerOptions options) {
        return serve(MatchSettings.of(64, seats), options);
    }

    QuicServer serve(MatchSettings settings, ServerOptions options) {
        QuicServer server = QuicServer.start(MANNEQUIN, settings, options);
        servers.add(server);
        return server;
    }

    UdpRelay relay(QuicServer server, Conditions conditions) {
        UdpRelay relay = new UdpRelay(server.address(), conditions, 7);
        relays.add(relay);
        return relay;
    }

    /** The way to a server through a relay that delays, reorders, repeats and loses packets. */
    JoinOptions rough(QuicServer server) {
        return through(relay(server, ROUGH), server);
    }

    Session seated(JoinOptions options) {
        Session session = client.join(MANNEQUIN, options);
        get(session.joined());
        return session;
    }

    Goodbye refused(JoinOptions options) {
        return get(client.join(MANNEQUIN, options).ended());
    }

    @Override
    public void close() {
        client.close();
        servers.forEach(QuicServer::close);
        relays.forEach(UdpRelay::close);
    }
}
