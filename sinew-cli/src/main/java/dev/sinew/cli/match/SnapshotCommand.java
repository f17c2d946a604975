package dev.sinew.cli.match;

import dev.sinew.cli.common.Output;
import dev.sinew.cli.common.Table;
import dev.sinew.core.BadInputException;
import dev.sinew.core.snapshot.AnimSlot;
import dev.sinew.core.snapshot.AnimSnapshot;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.snapshot.Snapshots;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sinew snapshot}. */
@Command(
        name = "snapshot",
        description = "Decode and compare 20-byte animation snapshots.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {SnapshotCommand.Decode.class, SnapshotCommand.Delta.class})
public final class SnapshotCommand {
    /** Takes hex as debuggers and dumps print it: with spaces, colons, commas, dashes or 0x. */
    private static PackedSnapshot parse(String text) {
        String hex = text.replaceAll("(?i)\\b0x|[\\s:,_-]", "");
        if (!hex.matches("\\p{XDigit}{40}")) {
            String found = hex.matches("\\p{XDigit}*") ? "has " + hex.length() : "has other characters";
            throw new BadInputException('"' + text + '"', "a snapshot is 40 hex digits, and this " + found);
        }
        return PackedSnapshot.parse(hex);
    }

    @Command(name = "decode", description = "Show the five slots of a snapshot.")
    static final class Decode implements Runnable {
        @Parameters(paramLabel = "HEX", description = "The 20 bytes, as 40 hex digits.")
        String hex = "";

        @Mixin
        Output output = new Output();

        @Override
        public void run() {
            AnimSnapshot snapshot = parse(hex).toSnapshot();
            output.print(snapshot, () -> {
                Table table = new Table("Slot", "Layer", "Clip", "Time ratio", "Weight");
                for (int i = 0; i < AnimSnapshot.SLOTS; i++) {
                    AnimSlot slot = snapshot.slot(i);
                    String layer = i == AnimSnapshot.OVERLAY ? "overlay" : "base";
                    if (slot.isActive()) {
                        table.row(
                                i,
                                layer,
                                slot.clip(),
                                Table.format("%.5f", slot.timeRatio()),
                                Table.format("%.3f", slot.weight()));
                    } else {
                        table.row(i, layer, "-", "-", "-");
                    }
                }
                return table.toString();
            });
        }
    }

    @Command(name = "delta", description = "Measure the drift between two snapshots.")
    static final class Delta implements Runnable {
        @Parameters(index = "0", paramLabel = "HEX", description = "One snapshot, as 40 hex digits.")
        String first = "";

        @Parameters(index = "1", paramLabel = "HEX", description = "The other.")
        String second = "";

        @Option(names = "--looping", split = ",", paramLabel = "ID", description = "The clips that loop.")
        List<Integer> looping = new ArrayList<>();

        @Mixin
        Output output = new Output();

        record Result(float delta, boolean withinThreshold) {}

        @Override
        public void run() {
            output.require(
                    looping.stream().allMatch(id -> id >= 0 && id < AnimSlot.NO_CLIP),
                    "--looping takes clip ids from 0 to 254");
            float delta = Snapshots.delta(parse(first), parse(second), looping::contains);
            boolean within = delta <= Snapshots.DEFAULT_THRESHOLD;
            output.print(
                    new Result(delta, within),
                    () -> Table.format(
                            "delta %.7f, %s the usual threshold of %.2f",
                            delta, within ? "within" : "beyond", Snapshots.DEFAULT_THRESHOLD));
        }
    }
}
