package dev.sinew.cli.model;

import dev.sinew.cli.common.Output;
import dev.sinew.cli.common.Table;
import dev.sinew.formats.Models;
import dev.sinew.formats.Roots;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sinew list}. */
@Command(name = "list", description = "List the models in an MPQ archive, a game client or a folder.")
public final class ListCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "ROOT", description = "What --root takes in the other commands.")
    @SuppressWarnings("NullAway.Init")
    Path root;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PATTERN",
            description = "Text to look for in the models' paths, in any letter case. With * or ? it must match a"
                    + " whole path or file name, and files of every kind are listed.")
    @Nullable
    String pattern;

    @Mixin
    Output output = new Output();

    @Override
    public void run() {
        List<String> all = Roots.paths(Roots.open(root));
        List<String> paths = all.stream().filter(wanted()).toList();
        if (paths.isEmpty()) {
            output.warn(
                    all.isEmpty()
                            ? root
                                    + " names no files. An archive with no list of names still opens a model by its path."
                            : "none of the " + all.size() + " files in " + root + " is "
                                    + (pattern == null ? "a model" : "a match for " + pattern));
        }
        Table table = new Table();
        paths.forEach(table::row);
        output.print(Output.fields("files", paths), table::toString);
    }

    private Predicate<String> wanted() {
        String text = pattern == null ? "" : pattern.replace('\\', '/').toLowerCase(Locale.ROOT);
        if (!text.contains("*") && !text.contains("?")) {
            return path -> Models.BUILT_IN.isModelName(path)
                    && path.toLowerCase(Locale.ROOT).contains(text);
        }
        return path -> {
            String lower = path.toLowerCase(Locale.ROOT);
            return matches(text, lower) || matches(text, lower.substring(lower.lastIndexOf('/') + 1));
        };
    }

    /** A star stands for any text, slashes too. Only the last star is ever retried, so no pattern is slow. */
    private static boolean matches(String wildcards, String text) {
        int at = 0;
        int afterStar = -1;
        int retryFrom = 0;
        for (int i = 0; i < text.length(); ) {
            char wanted = at < wildcards.length() ? wildcards.charAt(at) : 0;
            if (wanted == '*') {
                afterStar = ++at;
                retryFrom = i;
            } else if (wanted == '?' || wanted == text.charAt(i)) {
                at++;
                i++;
            } else if (afterStar >= 0) {
                at = afterStar;
                i = ++retryFrom;
            } else {
                return false;
            }
        }
        return wildcards.substring(at).chars().allMatch(letter -> letter == '*');
    }
}
