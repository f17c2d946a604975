package dev.sinew.cli.match;

import dev.sinew.cli.common.Output;
import dev.sinew.rewind.referee.Rules;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a match's shots are judged. */
public final class RefereeOptions {
    @Option(
            names = "--max-rewind",
            paramLabel = "MS",
            description =
                    "The oldest view accepted, up to 1000. By default 500 and six ticks, which serves a round trip of 350.")
    @Nullable
    Double maxRewind;

    @Option(
            names = "--trace-claims",
            description = "Trace the snapshot that a shooter claims, when it is within the threshold.")
    boolean traceClaims;

    /** Ends the command as bad usage if an option is out of range. */
    public void check(Output output) {
        output.require(
                maxRewind == null || (maxRewind >= 0 && maxRewind <= 1000), "--max-rewind must be from 0 to 1000");
    }

    /** Whether an accepted claim is traced. */
    public boolean traceClaims() {
        return traceClaims;
    }

    /** A match's default rules, with the cap that was asked for. */
    public Rules rules(Rules defaults) {
        return maxRewind == null ? defaults : defaults.withRewind(maxRewind / 1000, defaults.latencyTolerance());
    }
}
