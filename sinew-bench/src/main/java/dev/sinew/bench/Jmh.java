package dev.sinew.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Option;

/** The timing options that every benchmark command shares, and the running of one JMH benchmark under them. */
public final class Jmh {
    @Option(names = "--warmups", paramLabel = "N", description = "Warm-up iterations (default: ${DEFAULT-VALUE}).")
    int warmups = 4;

    @Option(names = "--iterations", paramLabel = "N", description = "Measured iterations (default: ${DEFAULT-VALUE}).")
    int iterations = 5;

    @Option(
            names = "--millis",
            paramLabel = "MS",
            description = "The length of an iteration (default: ${DEFAULT-VALUE}).")
    int millis = 500;

    @Option(
            names = "--jvm-arg",
            paramLabel = "ARG",
            description = "An argument for the measured JVMs, such as -XX:UseAVX=2.")
    List<String> jvmArgs = new ArrayList<>();

    @Option(names = "--verbose", description = "Show JMH's own output.")
    boolean verbose;

    /**
     * One benchmark's result.
     *
     * @param nanos the median iteration's time per operation
     * @param bytes allocated per operation in the median iteration
     */
    public record Score(double nanos, double bytes) {}

    /** Runs one benchmark method in a JVM of its own, with values for its {@code @Param} fields. */
    public Score run(Class<?> type, String method, Map<String, String> params) {
        RunResult result = measure(type, method, params);
        Result<?> garbage = result.getSecondaryResults().get("gc.alloc.rate.norm");
        return new Score(median(result.getPrimaryResult()), garbage == null ? Double.NaN : median(garbage));
    }

    private RunResult measure(Class<?> type, String method, Map<String, String> params) {
        List<String> args =
                new ArrayList<>(List.of("--add-modules=jdk.incubator.vector", "-Xms1g", "-Xmx2g", "-Xmn128m"));
        args.addAll(jvmArgs);
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(type.getCanonicalName() + "." + method) + "$")
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                .warmupIterations(warmups)
                .warmupTime(TimeValue.milliseconds(millis))
                .measurementIterations(iterations)
                .measurementTime(TimeValue.milliseconds(millis))
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .verbosity(verbose ? VerboseMode.NORMAL : VerboseMode.SILENT)
                .jvmArgsAppend(args.toArray(String[]::new));
        params.forEach(options::param);
        try {
            return new Runner(options.build()).runSingle();
        } catch (RunnerException e) {
            throw new IllegalStateException(type.getSimpleName() + "." + method + " failed; --verbose shows why", e);
        }
    }

    private static double median(Result<?> result) {
        return result.getStatistics().getPercentile(50);
    }
}
