package dev.sinew.cli.match;

import dev.sinew.arena.match.BeyondCap;
import dev.sinew.cli.common.Table;
import java.util.List;
import java.util.Locale;

/** What the reports of {@code arena} and {@code bots} say alike. */
public final class ReportWords {
    private ReportWords() {}

    /** A share from 0 to 1, rounded down so that only a whole reads as 100.0%. */
    public static String percent(double share) {
        return Table.format("%.1f%%", share < 1 ? Math.min(999, Math.floor(1000 * share + 1e-9)) / 10 : 100);
    }

    /** An enum constant, such as TOO_OLD, as "too old". */
    public static String words(Enum<?> name) {
        return name.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** A paragraph on the bots that are too far away for the server; empty if none is. */
    public static String beyondCap(List<BeyondCap> notices) {
        return notices.isEmpty()
                ? ""
                : Table.format(
                        "\nBeyond the rewind cap: %d of the bots. Their %s.\nRaise it with the server's --max-rewind.\n",
                        notices.size(), notices.get(0).message());
    }
}
