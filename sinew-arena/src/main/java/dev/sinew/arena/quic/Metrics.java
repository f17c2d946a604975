package dev.sinew.arena.quic;

import dev.sinew.arena.match.JudgedShot;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.rewind.referee.Refusal;
import dev.sinew.rewind.referee.Verdict;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import io.prometheus.metrics.core.metrics.Histogram;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.HdrHistogram.AbstractHistogram;
import org.HdrHistogram.Recorder;
import org.jspecify.annotations.Nullable;

/** Everything that a server counts. Thread-safe. */
final class Metrics {
    /** What was thrown away, so that nothing waits. */
    enum Drop {
        HANDSHAKE,
        OVER_RATE,
        INBOX,
        OUTBOX,
        SHOT_LOG,
        EVENT
    }

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<Drop, Counter> drops = new EnumMap<>(Drop.class);
    private final Map<Goodbye.Reason, Counter> partings = new EnumMap<>(Goodbye.Reason.class);
    private final Map<String, Histogram> histograms = new ConcurrentHashMap<>();
    private final Recorder tickNanos = new Recorder(3);
    private final Recorder sentNanos = new Recorder(3);
    private final LongAdder skippedTicks = new LongAdder();
    private final DoubleAccumulator longestWait = new DoubleAccumulator(Math::max, 0);

    final Counter bytesIn = bytes("in");
    final Counter bytesOut = bytes("out");

    Metrics(GameCharacter character) {
        for (Drop drop : Drop.values()) {
            drops.put(drop, counter("dropped", "Things thrown away so that nothing waits", "what", label(drop)));
        }
        for (Goodbye.Reason reason : Goodbye.Reason.values()) {
            partings.put(
                    reason, counter("connections.closed", "Connections ended or refused", "reason", reason.label()));
        }
        AnimSet clips = character.body().animations();
        long resident = Stream.concat(clips.entries().stream().map(AnimSet.Entry::clip), clips.globalLoops().stream())
                .distinct()
                .mapToLong(Clip::bytes)
                .sum();
        gauge("clips.resident.bytes", "Baked clips in memory", () -> resident);
        gauge("state.wait.max.seconds", "The longest that a character in view has gone unsent", longestWait::get);
        new JvmMemoryMetrics().bindTo(registry);
    }

    void gauge(String name, String help, Supplier<Number> value, String... tags) {
        Gauge.builder("sinew." + name, value).description(help).tags(tags).register(registry);
    }

    void dropped(Drop what) {
        Objects.requireNonNull(drops.get(what)).increment();
    }

    void closed(Goodbye.Reason reason) {
        Objects.requireNonNull(partings.get(reason)).increment();
    }

    String scrape() {
        return registry.scrape();
    }

    Timings takeTimings() {
        AbstractHistogram ticks = tickNanos.getIntervalHistogram();
        return new Timings(
                ticks.getTotalCount(),
                skippedTicks.sumThenReset(),
                spread(ticks),
                spread(sentNanos.getIntervalHistogram()),
                1000 * longestWait.get());
    }

    private static Timings.Spread spread(AbstractHistogram nanos) {
        return new Timings.Spread(
                nanos.getValueAtPercentile(50) / 1e6, nanos.getValueAtPercentile(99) / 1e6, nanos.getMaxValue() / 1e6);
    }

    private Counter bytes(String direction) {
        return counter("udp.bytes", "UDP payload, with QUIC's headers", "direction", direction);
    }

    private Counter counter(String name, String help, String... tags) {
        return Counter.builder("sinew." + name).description(help).tags(tags).register(registry);
    }

    private static String label(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    /** One match's meters. */
    final class OfMatch {
        private final String match;
        private final int tickRate;
        private final Map<String, Counter> verdicts = new HashMap<>();
        private final DistributionDataPoint tick;
        private final DistributionDataPoint sent;
        private final DistributionDataPoint rewind;
        private final DistributionDataPoint delta;
        private final Counter skipped;

        OfMatch(int number, int tickRate) {
            match = Integer.toString(number);
            this.tickRate = tickRate;
            double[] periods = DoubleStream.iterate(1 / 64.0, share -> share <= 4, share -> 2 * share)
                    .map(share -> share / tickRate)
                    .toArray();
            tick = histogram("tick_seconds", "Reading inputs, moving, judging and encoding", periods);
            sent = histogram("tick_sent_seconds", "From a tick's start until its datagrams have left", periods);
            rewind = histogram(
                    "rewind_age_seconds",
                    "How far back shots asked to go",
                    0.025,
                    0.05,
                    0.1,
                    0.15,
                    0.2,
                    0.25,
                    0.35,
                    0.5,
                    1);
            delta = histogram(
                    "claim_delta", "From a claimed snapshot to the server's", 0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 1);
            skipped = counter("ticks.skipped", "Ticks given up after a stall", "match", match);
            Stream.concat(
                            Stream.of("hit", "miss"),
                            Arrays.stream(Refusal.values()).map(Metrics::label))
                    .forEach(verdict -> verdicts.put(
                            verdict, counter("verdicts", "Shots judged", "match", match, "verdict", verdict)));
        }

        void ticked(long nanos, int longestWaitTicks) {
            tick.observe(nanos * 1e-9);
            tickNanos.recordValue(nanos);
            longestWait.accumulate((double) longestWaitTicks / tickRate);
        }

        void sent(long nanos) {
            sent.observe(nanos * 1e-9);
            sentNanos.recordValue(nanos);
        }

        void skipped(long ticks) {
            skipped.increment((double) ticks);
            skippedTicks.add(ticks);
        }

        void judged(JudgedShot shot) {
            if (shot.verdict() instanceof Verdict.Hit hit) {
                count("hit", hit.drift());
            } else if (shot.verdict() instanceof Verdict.Miss miss) {
                count("miss", miss.drift());
            } else if (shot.verdict() instanceof Verdict.Refused refused) {
                count(label(refused.reason()), null);
            }
            // The age is the client's word. One absurd value would spoil the histogram's sum for good.
            if (shot.age() >= 0) {
                rewind.observe(Math.min(shot.age() / tickRate, 10));
            }
        }

        private void count(String verdict, Verdict.@Nullable Drift drift) {
            Objects.requireNonNull(verdicts.get(verdict)).increment();
            if (drift != null) {
                delta.observe(drift.delta());
            }
        }

        /** Prometheus's own, for Micrometer's rounds each value up to a whole number before it picks a bucket. */
        private DistributionDataPoint histogram(String name, String help, double... bounds) {
            return histograms
                    .computeIfAbsent(
                            name,
                            unused -> Histogram.builder()
                                    .name("sinew_" + name)
                                    .help(help)
                                    .labelNames("match")
                                    .classicOnly()
                                    .classicUpperBounds(bounds)
                                    .withoutExemplars()
                                    .register(registry.getPrometheusRegistry()))
                    .labelValues(match);
        }
    }
}
