package dev.sinew.mpq;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.Folder;
import dev.sinew.core.support.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The archives of a World of Warcraft client, in the order in which it looks in them. */
final class ClientFolder {
    private static final Pattern LOCALE = Pattern.compile("(?i)[a-z]{2}(US|GB|DE|FR|ES|MX|RU|KR|CN|TW|IT|BR|PT)");
    private static final Pattern CHOSEN_LOCALE = Pattern.compile("(?im)^\\s*SET\\s+locale\\s+\"(\\w+)\"");

    /** Kinds of archive, each of which overrides those before it. Within a kind, a later path does. */
    private static final List<Pattern> KINDS = Stream.of(
                    "common",
                    "common-.*",
                    "expansion",
                    "lichking",
                    "(?:locale|speech)-.*",
                    "expansion\\d*-.*",
                    "lichking-.*",
                    "patch-" + LOCALE,
                    "patch",
                    "patch-(?!" + LOCALE + "$).*",
                    "wow-update-.*")
            .map(Pattern::compile)
            .toList();

    private static final Pattern BUILD = Pattern.compile("wow-update-.*?(\\d{1,9})");

    private final Path data;
    private final Optional<Path> locale;

    /** Given a client's folder, its {@code Data} folder, or any folder of archives. */
    ClientFolder(Path folder) {
        data = entries(folder).stream()
                .filter(entry ->
                        nameOf(entry).equals("data") && !archivesIn(entry).isEmpty())
                .findFirst()
                .orElse(folder);
        String chosen = Folder.beside(data.toAbsolutePath().normalize())
                .followingLinks()
                .file("WTF/Config.wtf")
                .flatMap(config ->
                        CHOSEN_LOCALE.matcher(Text.read(config)).results().findFirst())
                .map(setting -> setting.group(1).toLowerCase(Locale.ROOT))
                .orElse("enus");
        locale = entries(data).stream()
                .filter(entry -> LOCALE.matcher(nameOf(entry)).matches()
                        && !archivesIn(entry).isEmpty())
                .min(Comparator.comparing(entry -> !nameOf(entry).equals(chosen)));
    }

    /** The archive that overrides all others first. */
    List<Path> archives() {
        List<Path> archives = new ArrayList<>(archivesIn(data));
        locale.ifPresent(folder -> archives.addAll(archivesIn(folder)));
        archives.sort(Comparator.comparingInt(ClientFolder::kind)
                .thenComparingInt(ClientFolder::build)
                .thenComparing(archive -> data.relativize(archive).toString().toLowerCase(Locale.ROOT))
                .reversed());
        return archives;
    }

    /** The folders inside an archive that hold the game's root. Cataclysm's first updates hold one for each locale. */
    List<String> rootsIn(Path archive) {
        return stemOf(archive).matches("wow-update-\\d+")
                ? Stream.concat(locale.map(ClientFolder::nameOf).stream(), Stream.of("base"))
                        .map(folder -> folder + "/")
                        .toList()
                : List.of("");
    }

    /** Whether a folder is a client that uses CASC, which replaced MPQ, or its Data folder, or one such as _retail_. */
    static boolean isCasc(Path folder) {
        return Stream.of("data", "Data/data", nameOf(folder).matches("_.*_") ? "../Data/data" : "data")
                .flatMap(store -> entries(folder.resolve(store)).stream())
                .anyMatch(entry -> nameOf(entry).matches("[0-9a-f]{10}\\.idx"));
    }

    private static int kind(Path archive) {
        int kind = KINDS.size() - 1;
        while (kind >= 0 && !KINDS.get(kind).matcher(stemOf(archive)).matches()) {
            kind--;
        }
        return kind;
    }

    private static int build(Path archive) {
        var number = BUILD.matcher(stemOf(archive));
        return number.matches() ? Integer.parseInt(number.group(1)) : 0;
    }

    /** The client keeps its launcher's files in two more archives, which the game does not read. */
    private static List<Path> archivesIn(Path folder) {
        return entries(folder).stream()
                .filter(entry -> nameOf(entry).matches("(?!\\.|backup(-....)?\\.|base-....\\.).*\\.mpq"))
                .filter(Files::isRegularFile)
                .toList();
    }

    private static List<Path> entries(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw new BadInputException(folder, e);
        }
    }

    private static String stemOf(Path archive) {
        return nameOf(archive).replaceFirst("\\.mpq$", "");
    }

    private static String nameOf(Path path) {
        return String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    }
}
