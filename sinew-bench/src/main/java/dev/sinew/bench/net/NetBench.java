package dev.sinew.bench.net;

import dev.sinew.arena.load.Squad;
import dev.sinew.arena.load.UdpRelay;
import dev.sinew.arena.match.MatchSettings;
import dev.sinew.arena.quic.QuicServer;
import dev.sinew.arena.quic.QuietLibraries;
import dev.sinew.arena.quic.ServerOptions;
import dev.sinew.arena.quic.Timings;
import dev.sinew.match.sim.Conditions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sinew bench net}. */
@Command(
        name = "net",
        description = "A QUIC server and its bots, each in a process of its own, with a lossy relay between them.",
        showDefaultValues = true,
        sortOptions = false)
public final class NetBench implements Callable<Integer> {
    private static final int HEAP_SAMPLES = 10;

    @Parameters(arity = "0..1", paramLabel = "MODEL", description = "A glTF character. Without one, the mannequin.")
    @Nullable
    Path model;

    @Option(names = "--players", paramLabel = "N", description = "Bots in each match.")
    int players = 64;

    @Option(names = "--matches", paramLabel = "N", description = "Matches in the server.")
    int matches = 1;

    @Option(names = "--seconds", paramLabel = "S", description = "The time measured.")
    int seconds = 60;

    @Option(names = "--warm-up", paramLabel = "S", description = "Play before that, for the JIT compilers.")
    int warmUp = 15;

    @Option(names = "--tick-rate", paramLabel = "HZ", description = "Ticks a second.")
    int tickRate = 64;

    @Option(names = "--rtt", paramLabel = "MS", description = "The round trip.")
    double roundTrip = 100;

    @Option(names = "--jitter", paramLabel = "MS", description = "Each way takes up to this much more or less.")
    double jitter = 10;

    @Option(names = "--loss", paramLabel = "SHARE", description = "Packets lost each way, from 0 to 1.")
    double loss = 0.05;

    @Option(names = "--datagram", paramLabel = "BYTES", description = "The most sent to a client each tick.")
    int datagram = QuicServer.DATAGRAM_FOR_400_KBIT;

    @Option(names = "--direct", description = "Leave the relay out, and its use of the processor.")
    boolean direct;

    @Option(
            names = "--server-core",
            paramLabel = "N",
            description = "Keep the server to this core, with Linux's taskset.")
    @Nullable
    Integer serverCore;

    @Option(
            names = "--heap",
            description = "Collect the server's garbage at each tenth of the run, and show what is left.")
    boolean heap;

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Override
    public Integer call() throws IOException, InterruptedException {
        QuietLibraries.apply();
        Conditions conditions = checkArguments();
        String file = Objects.toString(model, "");
        String name = Worker.character(file).model().name();
        row(
                "Match",
                "%s, %d x %d bots at %d Hz for %d s, after %d s of warm-up",
                name,
                matches,
                players,
                tickRate,
                seconds,
                warmUp);
        if (direct) {
            row("Network", "%s", "loopback");
        } else {
            row("Network", "round trip %.0f ms, jitter %.0f ms, loss %.1f%% each way", roundTrip, jitter, 100 * loss);
        }
        List<String> pin = serverCore == null ? List.of() : List.of("taskset", "-c", serverCore.toString());
        try (Worker server = new Worker(pin, ServerProcess.class, file, matches, players, tickRate, datagram)) {
            ServerProcess.Address address = server.ask(ServerProcess.Question.ADDRESS, ServerProcess.Address.class);
            InetSocketAddress target = new InetSocketAddress(InetAddress.getLoopbackAddress(), address.port());
            try (UdpRelay relay = direct ? null : new UdpRelay(target, conditions, 1);
                    Worker bots = new Worker(
                            List.of(),
                            BotsProcess.class,
                            file,
                            (relay == null ? target : relay.address()).getPort(),
                            address.fingerprint(),
                            matches * players)) {
                Squad.Result cold = bots.ask(warmUp, Squad.Result.class);
                row("Warm-up", "%,d of %,d seen hits confirmed", cold.confirmedHits(), cold.seenHits());
                measure(server, bots, relay == null ? Map::of : relay::bytesDown);
            }
        }
        return 0;
    }

    private Conditions checkArguments() {
        try {
            MatchSettings.of(tickRate, players).withDatagramSize(datagram);
            new ServerOptions().matches(matches);
            if (seconds < 1 || warmUp < 0 || matches * players > 1024) {
                throw new IllegalArgumentException("it takes at least 1 s, no negative warm-up, and at most 1024 bots");
            }
            return new Conditions(roundTrip, jitter, loss, 0, 0);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }

    private void measure(Worker server, Worker bots, Supplier<Map<InetSocketAddress, Long>> bytesDown)
            throws IOException, InterruptedException {
        server.ask(ServerProcess.Question.TIMINGS, Timings.class);
        Map<InetSocketAddress, Long> before = bytesDown.get();
        double serverCpu = -server.cpuSeconds();
        double botsCpu = -bots.cpuSeconds();
        long start = System.nanoTime();
        bots.tell(seconds);
        List<String> heaps = new ArrayList<>();
        for (int sample = 0; heap && sample <= HEAP_SAMPLES; sample++) {
            TimeUnit.NANOSECONDS.sleep(
                    start + TimeUnit.SECONDS.toNanos(seconds) * sample / HEAP_SAMPLES - System.nanoTime());
            heaps.add(String.format(Locale.ROOT, "%.2f", server.ask(ServerProcess.Question.HEAP, Long.class) / 1e6));
        }
        Squad.Result result = bots.reply(Squad.Result.class);
        LongSummaryStatistics bytes = bytesDown.get().entrySet().stream()
                .mapToLong(client -> client.getValue() - before.getOrDefault(client.getKey(), 0L))
                .summaryStatistics();
        double elapsed = (System.nanoTime() - start) / 1e9;
        serverCpu += server.cpuSeconds();
        botsCpu += bots.cpuSeconds();
        Timings timings = server.ask(ServerProcess.Question.TIMINGS, Timings.class);

        printHits(result);
        printTimes("Tick", timings.tick());
        printTimes("Tick, then sending", timings.sent());
        row(
                "Ticks",
                "%,d run, %d skipped; %.1f%% reached the bots",
                timings.ticks(),
                timings.skippedTicks(),
                Math.floor(1000 * result.ticksReceived()) / 10);
        row("Longest wait of a state", "%.1f ms", timings.longestWait());
        if (bytes.getCount() > 0) {
            row(
                    "Downstream, with IP headers",
                    "%.0f kbit/s a client, %.0f at most",
                    0.008 * bytes.getAverage() / elapsed,
                    0.008 * bytes.getMax() / elapsed);
        }
        row("Share of a core", "server %.1f%%, bots %.1f%%", 100 * serverCpu / elapsed, 100 * botsCpu / elapsed);
        if (heap) {
            row("Live heap, MB", "%s", String.join(" ", heaps));
        }
    }

    private void printHits(Squad.Result result) {
        long inTime = result.seenHits() - result.lateHits();
        row("Shots", "%,d; unanswered %d, refused %s", result.shots(), result.unanswered(), result.refusals());
        row(
                "Seen hits confirmed",
                "%,d of %,d (%.2f%%)",
                result.confirmedHits(),
                result.seenHits(),
                Math.floor(1e4 * result.confirmedHits() / result.seenHits()) / 100);
        row("Of those within the cap", "%,d of %,d", result.confirmedHits(), inTime);
        row("Players undrawn", "%d", result.undrawnPlayers());
        row("Unseen hits", "%d", result.unseenHits());
        row("Bots cut off", "%d", result.dropped().size());
    }

    private void printTimes(String label, Timings.Spread times) {
        row(
                label,
                "median %.2f ms, 99th percentile %.2f ms (%.1f%% of the period), most %.1f ms",
                times.median(),
                times.p99(),
                times.p99() * tickRate / 10,
                times.max());
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void row(String label, String format, Object... values) {
        command.commandLine().getOut().printf("%-29s%s%n", label, String.format(Locale.ROOT, format, values));
    }
}
