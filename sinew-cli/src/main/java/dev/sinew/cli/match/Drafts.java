package dev.sinew.cli.match;

import dev.sinew.core.support.Purpose;
import dev.sinew.core.support.Text;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;

/** A draft is written to be edited, so it carries a checksum by which a later run knows whether it has been. */
final class Drafts {
    private static final String CHECKSUM_LINE = "(?m)^  \"draftChecksum\": .*\n";

    private Drafts() {}

    /** A draft's text with its checksum after the version. */
    static String sealed(String text) {
        CRC32 checksum = new CRC32();
        checksum.update(text.getBytes(StandardCharsets.UTF_8));
        return text.replaceFirst(
                ",\n", String.format(Locale.ROOT, ",\n  \"draftChecksum\": \"%08x\",\n", checksum.getValue()));
    }

    /** May replace the same text with no checksum, or an unedited draft for the same model. */
    static Purpose of(String text) {
        return new Purpose("an unedited draft for this model", file -> {
            // Git may have changed the line endings.
            String old = Text.read(file).replace("\r\n", "\n");
            String bare = old.replaceFirst(CHECKSUM_LINE, "");
            return bare.equals(text)
                    || (sealed(bare).equals(old) && modelLine(bare).equals(modelLine(text)));
        });
    }

    private static List<String> modelLine(String text) {
        return text.lines().filter(line -> line.startsWith("  \"model\": ")).toList();
    }
}
