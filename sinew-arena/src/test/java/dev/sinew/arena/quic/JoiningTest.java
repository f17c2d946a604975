package dev.sinew.arena.quic;

import static dev.sinew.arena.quic.Loopback.MANNEQUIN;
import static dev.sinew.arena.quic.Loopback.PATIENCE;
import static dev.sinew.arena.quic.Loopback.ROUGH;
import static dev.sinew.arena.quic.Loopback.await;
import static dev.sinew.arena.quic.Loopback.awaitTicks;
import static dev.sinew.arena.quic.Loopback.closed;
import static dev.sinew.arena.quic.Loopback.direct;
import static dev.sinew.arena.quic.Loopback.get;
import static dev.sinew.arena.quic.Loopback.metric;
import static dev.sinew.arena.quic.Loopback.options;
import static dev.sinew.arena.quic.Loopback.port;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.arena.match.MatchClient;
import dev.sinew.arena.match.MatchSettings;
import dev.sinew.arena.quic.Goodbye.Reason;
import dev.sinew.core.BadInputException;
import dev.sinew.rewind.hitbox.CharacterState;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class JoiningTest {
    @AutoClose
    final Loopback net = new Loopback();

    @Test
    void aPlayerJoinsLeavesAndRejoinsTheOnlySeat() {
        QuicServer server = net.serve(1, options().secret("sésame"));
        JoinOptions options = net.rough(server).withSecret("sésame");
        for (int visit = 1; visit <= 2; visit++) {
            Session session = net.seated(options);
            awaitTicks(session);
            assertThat(get(session.call(MatchClient::settings))).isEqualTo(MatchSettings.of(64, 1));
            assertThat(server.players()).isEqualTo(1);

            get(session.leave());
            int visits = visit;
            await("the server hears", () -> closed(server, "left") == visits);
            assertThat(server.players()).isZero();
        }
    }

    @Test
    void aWrongOrMissingSecretIsRefused() {
        QuicServer server = net.serve(2, options().secret("right"));
        JoinOptions options = net.rough(server);

        assertThat(net.refused(options.withSecret("righ")))
                .isEqualTo(new Goodbye(Reason.SECRET, "the join secret is wrong"));
        assertThat(net.refused(options)).isEqualTo(new Goodbye(Reason.SECRET, "the server needs a join secret"));
        assertThat(closed(server, "secret")).isEqualTo(2);
        assertThat(server.players()).isZero();
    }

    @Test
    void anotherVersionIsToldBothVersionsWhateverElseItsHelloHolds() {
        QuicServer server = net.serve(2, options());
        ByteBuf hello = Unpooled.buffer().writeByte(Messages.HELLO).writeShort(999);

        Goodbye goodbye = get(net.client
                .join(MANNEQUIN, net.rough(server), host -> host.write(hello))
                .ended());

        assertThat(goodbye.reason()).isEqualTo(Reason.VERSION);
        assertThat(goodbye.detail()).contains("version " + Messages.VERSION, "version 999");
    }

    @Test
    void anotherCharacterIsToldBothFingerprints() {
        QuicServer server = net.serve(2, options());
        ByteBuf hello = new Messages.Hello(Messages.VERSION, "ab".repeat(32), 0, "").write();

        Session session = net.client.join(MANNEQUIN, net.rough(server), host -> host.write(hello));

        assertThat(get(session.ended()).reason()).isEqualTo(Reason.CHARACTER);
        assertThatThrownBy(() -> get(session.joined()))
                .cause()
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("abababab", MANNEQUIN.fingerprint().substring(0, 12));
    }

    @Test
    void aServerWithAnotherCertificateIsNeverSentTheSecret() {
        QuicServer server = net.serve(2, options().secret("the server's"));
        JoinOptions options = JoinOptions.of(
                        net.relay(server, ROUGH).address(),
                        Identity.selfSigned().fingerprint())
                .withSecret("the client's")
                .withTimeouts(PATIENCE, PATIENCE);

        assertThat(net.refused(options).reason()).isEqualTo(Reason.CERTIFICATE);
        assertThat(closed(server, "secret")).isZero();
    }

    @Test
    void matchesFillInTurnAndKnowNothingOfEachOther() {
        QuicServer server = net.serve(2, options().matches(2));
        JoinOptions options = net.rough(server);
        Session alone = net.seated(options.withMatch(1));
        Session first = net.seated(options);
        Session second = net.seated(options);

        assertThat(Stream.of(alone, first, second).map(session -> get(session.joined())))
                .containsExactly(1, 0, 0);
        Function<MatchClient, Boolean> seesPlayerOne =
                match -> match.view().read(1, match.newestTick(), new CharacterState(MANNEQUIN.body()));
        await("the two see each other", () -> get(first.call(seesPlayerOne)));
        awaitTicks(alone);
        assertThat(get(alone.call(seesPlayerOne))).isFalse();
        assertThat(net.refused(options.withMatch(0))).isEqualTo(new Goodbye(Reason.FULL, "match 0 is full"));
        assertThat(net.refused(options.withMatch(2)).reason()).isEqualTo(Reason.NO_SUCH_MATCH);
        assertThat(get(net.seated(options).joined())).isEqualTo(1);
        assertThat(net.refused(options)).isEqualTo(new Goodbye(Reason.FULL, "every match is full"));
    }

    @Test
    void oneAddressGetsOnlyItsShareOfSeats() {
        QuicServer server = net.serve(4, options().seatsPerAddress(1));
        net.seated(direct(server));

        assertThat(net.refused(direct(server)).detail()).contains("one address");
    }

    @Test
    void aConnectionThatNeverJoinsHoldsOthersBackOnlyUntilItGoes() {
        ServerOptions options = options();
        options.maxJoining = 1;
        QuicServer server = net.serve(4, options);
        Session idler = net.client.join(MANNEQUIN, direct(server), host -> {});
        await("it connects", () -> metric(server, "sinew_connections") == 1);

        Session next = net.client.join(MANNEQUIN, direct(server));
        await("the next is held back", () -> metric(server, "sinew_dropped_total.what=\"handshake\".") > 0);
        assertThat(next.joined()).isNotDone();

        get(idler.leave());
        assertThat(get(next.joined())).isZero();
    }

    @Test
    void aClientThatNeverSaysHelloIsTimedOut() {
        ServerOptions options = options();
        options.joinTimeout = Duration.ofMillis(500);
        QuicServer server = net.serve(4, options);

        net.client.join(MANNEQUIN, direct(server), host -> {});

        await("it is timed out", () -> closed(server, "timeout") >= 1);
    }

    @Test
    void aSilentAddressTimesOut() throws IOException {
        try (DatagramSocket silent = new DatagramSocket(port(0))) {
            JoinOptions options = JoinOptions.of(port(silent.getLocalPort()), "00".repeat(32))
                    .withTimeouts(Duration.ofMillis(300), PATIENCE);

            assertThat(net.refused(options).reason()).isEqualTo(Reason.TIMEOUT);
        }
    }

    @Test
    void aPortInUseIsNamed() {
        QuicServer first = net.serve(2, options().monitor(port(0)));
        InetSocketAddress monitor = first.monitorAddress().orElseThrow();

        assertThatThrownBy(() -> net.serve(2, options().address(first.address())))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(":" + first.address().getPort(), "UDP");
        assertThatThrownBy(() -> net.serve(2, options().monitor(monitor)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(":" + monitor.getPort(), "TCP");
        awaitTicks(net.seated(direct(first)));
    }

    @Test
    void listeningBeyondLoopbackNeedsASecret() {
        assertThatThrownBy(() -> net.serve(2, options().address(new InetSocketAddress(0))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("secret");
    }

    @Test
    void aFingerprintMayBeWrittenAsOpensslPrintsIt() {
        JoinOptions options =
                JoinOptions.of(port(1), "AB:".repeat(31) + "AB\r\n").withSecret("hidden");

        assertThat(options.fingerprint()).isEqualTo("ab".repeat(32));
        assertThat(options.toString()).doesNotContain("hidden");
    }
}
