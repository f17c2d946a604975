package dev.sinew.arena.quic;

import static dev.sinew.arena.quic.Loopback.CLEAN;
import static dev.sinew.arena.quic.Loopback.CUT;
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
import static dev.sinew.arena.quic.Loopback.through;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sinew.arena.load.Squad;
import dev.sinew.arena.load.UdpRelay;
import dev.sinew.arena.match.Arms;
import dev.sinew.arena.match.Input;
import dev.sinew.arena.match.MatchClient;
import dev.sinew.arena.match.MatchSettings;
import dev.sinew.arena.quic.Goodbye.Reason;
import dev.sinew.core.BadInputException;
import dev.sinew.match.log.ShotLog;
import dev.sinew.match.log.ShotRecord;
import io.netty.buffer.ByteBuf;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunningTest {
    @AutoClose
    final Loopback net = new Loopback();

    @Test
    void swordsAndBoltsAreConfirmedOverALossyLink() throws InterruptedException {
        playUntilHitsAreConfirmed(Arms.SWORD);
        playUntilHitsAreConfirmed(Arms.BOLT);
    }

    private void playUntilHitsAreConfirmed(Arms arms) throws InterruptedException {
        QuicServer server = net.serve(MatchSettings.of(20, 6).withArms(arms), options());
        try (Squad squad = Squad.join(MANNEQUIN, net.rough(server), 6, 1)) {
            long confirmed = 0;
            for (int round = 0; round < 20 && confirmed < 2; round++) {
                confirmed += squad.play(Duration.ofSeconds(3), () -> {}).confirmedHits();
            }
            assertThat(confirmed).isGreaterThanOrEqualTo(2);
        }
    }

    @Test
    void overALossyLinkEachShotIsJudgedOnceAndEveryHitJudgedIsConfirmed(@TempDir Path folder)
            throws InterruptedException {
        Path log = folder.resolve("shots.jsonl");
        QuicServer server = net.serve(8, options().shotLog(log));
        try (Squad squad = Squad.join(MANNEQUIN, net.rough(server), 8, 1)) {
            long shots = 0;
            long confirmed = 0;
            long unanswered = 0;
            for (int round = 0; round < 20 && (confirmed < 5 || unanswered > 0); round++) {
                Squad.Result result = squad.play(Duration.ofSeconds(3), () -> {});
                shots += result.shots();
                confirmed += result.confirmedHits();
                unanswered = result.unanswered();
                assertThat(result.unseenHits()).isZero();
                assertThat(result.dropped()).isEmpty();
            }
            server.close();

            List<ShotRecord> logged = new ArrayList<>();
            ShotLog.read(log, logged::add);
            assertThat(logged.stream().map(shot -> List.of(shot.shooter(), shot.sequence())))
                    .hasSize((int) shots)
                    .doesNotHaveDuplicates();
            assertThat(confirmed)
                    .isGreaterThanOrEqualTo(5)
                    .isEqualTo(
                            logged.stream().filter(shot -> shot.hit() != null).count());
            assertThat(metric(server, "sinew_verdicts_total.*")).isEqualTo((double) shots);
            assertThat(metric(server, "sinew_verdicts_total.*\"hit\".")).isEqualTo((double) confirmed);
            assertThat(metric(server, "sinew_claim_delta_count.*")).isPositive();
            // The relay adds at least 20 ms to each round trip.
            assertThat(metric(server, "sinew_rewind_age_seconds_sum.*")).isGreaterThan(0.02 * (double) shots);
        }
    }

    @Test
    void aMalformedDatagramClosesThatConnectionAloneAndIsCounted() {
        QuicServer server = net.serve(2, options());
        Session good = net.seated(net.rough(server));
        Session bad = net.seated(net.rough(server));

        bad.play(match -> nanos -> bad.host.send(ByteBuffer.wrap(new byte[] {2, 0, 0})));

        assertThat(get(bad.ended()).reason()).isEqualTo(Reason.MALFORMED);
        assertThat(closed(server, "malformed")).isEqualTo(1);
        awaitTicks(good);
        assertThat(server.players()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 20, Messages.MAX_SIZE + 1})
    void aHelloOfTheWrongLengthIsMalformed(int length) {
        QuicServer server = net.serve(2, options());
        ByteBuf hello = new Messages.Hello(Messages.VERSION, MANNEQUIN.fingerprint(), 0, "")
                .write()
                .writeZero(Messages.MAX_SIZE);

        Session session = net.client.join(MANNEQUIN, direct(server), host -> host.write(hello.writerIndex(length)));

        assertThat(get(session.ended()).reason()).isEqualTo(Reason.MALFORMED);
        assertThat(closed(server, "malformed")).isEqualTo(1);
    }

    @Test
    void aSecondHelloGetsNoSecondSeat() {
        QuicServer server = net.serve(2, options());
        Session session = net.seated(direct(server));

        session.host.loop.execute(
                () -> session.host.write(new Messages.Hello(Messages.VERSION, MANNEQUIN.fingerprint(), 0, "").write()));

        assertThat(get(session.ended()).reason()).isEqualTo(Reason.MALFORMED);
        assertThat(server.players()).isZero();
    }

    @Test
    void aFloodIsThinnedAndThenCutOff() {
        QuicServer server = net.serve(2, options());
        Session session = net.seated(direct(server));

        session.play(match -> nanos -> {
            for (int i = 0; i < 100; i++) {
                match.send(Input.NONE);
            }
        });

        assertThat(get(session.ended()).reason()).isEqualTo(Reason.FLOOD);
        assertThat(metric(server, "sinew_dropped_total.what=\"over_rate\".")).isPositive();
    }

    @Test
    void aClientThatStopsAnsweringStallsNobodyAndCatchesUpAfterwards() {
        QuicServer server = net.serve(2, options());
        UdpRelay relay = net.relay(server, CLEAN);
        Session slow = net.seated(through(relay, server));
        Session other = net.seated(direct(server));

        relay.setConditions(CUT);
        for (int i = 0; i < 12; i++) {
            awaitTicks(other);
        }
        long missed = get(other.call(MatchClient::newestTick));
        relay.setConditions(CLEAN);

        await("it catches up", () -> get(slow.call(MatchClient::newestTick)) > missed);
        assertThat(server.players()).isEqualTo(2);
    }

    @Test
    void whenTheLinkDiesBothEndsTimeOutAndTheSeatIsFreed() {
        QuicServer server = net.serve(1, options().idleTimeout(Duration.ofSeconds(1)));
        UdpRelay relay = net.relay(server, ROUGH);
        Session session = net.seated(through(relay, server).withTimeouts(PATIENCE, Duration.ofSeconds(2)));

        relay.setConditions(CUT);

        assertThat(get(session.ended()).reason()).isEqualTo(Reason.TIMEOUT);
        await("the server times out", () -> closed(server, "timeout") == 1);
        assertThat(server.players()).isZero();
    }

    @Test
    void closingTheServerTellsItsClients() {
        QuicServer server = net.serve(2, options());
        Session session = net.seated(through(net.relay(server, CLEAN), server));

        server.close();

        assertThat(get(session.ended()).reason()).isEqualTo(Reason.SHUTDOWN);
    }

    @Test
    void aListenerThatBlocksHoldsNothingUp() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        Queue<String> heard = new ConcurrentLinkedQueue<>();
        QuicServer server = net.serve(2, options().events(line -> {
            heard.add(line);
            release.join();
        }));

        awaitTicks(net.seated(direct(server)));
        awaitTicks(net.seated(direct(server)));

        release.complete(null);
        await("both joins are heard", () -> heard.size() == 2);
        assertThat(heard).last().asString().endsWith("joined match 0 as player 1");
    }

    @Test
    void theMonitorServesHealthAndMetrics() {
        QuicServer server = net.serve(2, options().monitor(port(0)));
        awaitTicks(net.seated(direct(server)));

        await(
                "it is healthy",
                () -> http(server, "/health")
                        .equals("200 {\"status\":\"ok\",\"matches\":1,\"ticking\":1,\"players\":1}\n"));
        assertThat(http(server, "/metrics?x=1"))
                .startsWith("200 ")
                .contains("sinew_tick_seconds_bucket{match=\"0\",le=\"0.00390625\"}", "sinew_players{match=\"0\"} 1.0");
        assertThat(http(server, "/other")).startsWith("404");
        assertThat(metric(server, "sinew_udp_bytes_total.direction=\"out\".")).isGreaterThan(1000);
        assertThat(metric(server, "sinew_udp_bytes_total.direction=\"in\".")).isGreaterThan(1200);
        assertThat(metric(server, "sinew_clips_resident_bytes")).isGreaterThanOrEqualTo((double)
                MANNEQUIN.body().animations().entries().get(0).clip().bytes());
    }

    @Test
    void eachMatchHasItsOwnLogAndAnOldOneIsKept(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.b-1.jsonl"), "earlier\n");

        net.serve(2, options().matches(2).shotLog(folder.resolve("a.b.jsonl"))).close();

        assertThat(folder.resolve("a.b-0.jsonl")).isEmptyFile();
        assertThat(folder.resolve("a.b-1.jsonl")).hasContent("earlier");
        assertThat(options().matches(4).shotLog(Path.of("log")).shotLogs()).endsWith(Path.of("log-3"));
        assertThatThrownBy(() -> net.serve(2, options().shotLog(folder.resolve("no/log"))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("folder does not exist");
    }

    @Test
    void aLogThatCannotBeWrittenIsReportedAtOnceAndShowsInHealth() throws InterruptedException {
        Path full = Path.of("/dev/full");
        assumeTrue(Files.isWritable(full), "no device here is always full");
        Queue<String> failures = new ConcurrentLinkedQueue<>();
        QuicServer server =
                net.serve(2, options().shotLog(full).monitor(port(0)).failures(failures::add));
        try (Squad squad = Squad.join(MANNEQUIN, direct(server), 2, 1)) {
            for (int round = 0; round < 20 && failures.isEmpty(); round++) {
                squad.play(Duration.ofSeconds(2), () -> {});
            }
        }

        assertThat(failures).singleElement().asString().startsWith(full + ": cannot write the shot log");
        assertThat(http(server, "/health")).startsWith("503 ").contains("degraded", "cannot write the shot log");
        assertThatThrownBy(server::close).isInstanceOf(BadInputException.class);
    }

    private static String http(QuicServer server, String path) {
        try {
            URI uri = URI.create("http://"
                    + NetUtil.toSocketAddressString(server.monitorAddress().orElseThrow()) + path);
            HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
            int status = connection.getResponseCode();
            try (InputStream body = status == 200 ? connection.getInputStream() : connection.getErrorStream()) {
                return status + " " + new String(body.readAllBytes(), StandardCharsets.UTF_8);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
