package dev.sinew.mpq;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.AssetSource;
import dev.sinew.core.support.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The files in an MPQ archive, or in all the archives of a game client. Opening reads only their tables, and a file's
 * sectors are read when it is. Safe on any thread. It keeps no file open, so there is nothing to close.
 */
public final class Archives implements AssetSource {
    private static final String NAME_LIST = "(listfile)";

    /** An archive, and the folder in it that is the root: empty, or ending in a slash. */
    private record Layer(MpqTables tables, String root) {}

    private record Found(Layer layer, StoredFile file) {}

    private final Path place;
    private final List<Layer> layers;
    private @Nullable NavigableSet<String> names;
    private volatile @Nullable BadInputException unreadList;

    private Archives(Path place, List<Layer> layers) {
        this.place = place;
        this.layers = layers;
    }

    /**
     * Opens one archive, or those of a client: in its folder or its {@code Data} folder, and in that of its locale.
     *
     * @throws BadInputException if there is none, or one is damaged
     */
    public static Archives open(Path place) {
        if (!Files.isDirectory(place)) {
            return new Archives(place, List.of(new Layer(new MpqTables(place), "")));
        }
        return in(place).orElseThrow(() -> new BadInputException(place.toString(), "holds no MPQ archive"));
    }

    /**
     * As {@link #open}, for a folder that may hold no archive.
     *
     * @throws BadInputException if one is damaged, or the folder is a client that keeps its files in CASC
     */
    public static Optional<Archives> in(Path folder) {
        if (ClientFolder.isCasc(folder)) {
            throw new BadInputException(
                            folder.toString(), "is a client that keeps its files in CASC, which Sinew does not read.")
                    .withRemedy("Export the model with wow.export, as M2 (Raw), and open the .m2 that it writes.");
        }
        ClientFolder client = new ClientFolder(folder);
        List<Layer> layers = new ArrayList<>();
        for (Path archive : client.archives()) {
            MpqTables tables = new MpqTables(archive);
            client.rootsIn(archive).forEach(root -> layers.add(new Layer(tables, root)));
        }
        return layers.isEmpty() ? Optional.empty() : Optional.of(new Archives(folder, layers));
    }

    /** An archive knows a file by a hash of its name, so the path that it gives is in lower case. */
    @Override
    public Optional<String> find(String path) {
        return locate(path).map(found -> lowerCase(plain(path)));
    }

    @Override
    public byte[] read(String path) {
        Found found = locate(path).orElseThrow(() -> new BadInputException(label(path), "is missing"));
        return found.file.read(found.layer.root + plain(path));
    }

    /** Only files that an archive's own list names are listed. The first call reads those lists. */
    @Override
    public List<String> list(String folder) {
        String prefix = plain(folder).isEmpty() ? "" : plain(folder).replaceFirst("/?$", "/");
        return names().subSet(prefix, prefix + Character.MAX_VALUE).stream()
                .map(name -> name.substring(prefix.length()))
                .filter(name -> !name.contains("/"))
                .toList();
    }

    /** Unlike {@link #list}, which only offers files, this fails if an archive's list cannot be read. */
    @Override
    public List<String> paths() {
        List<String> paths = List.copyOf(names());
        BadInputException failure = unreadList;
        if (failure != null) {
            throw failure;
        }
        return paths;
    }

    @Override
    public String label(String path) {
        return locate(path).map(found -> found.layer.tables.file()).orElse(place) + "/" + plain(path);
    }

    private Optional<Found> locate(String path) {
        String name = plain(path);
        for (Layer layer : layers) {
            Optional<StoredFile> file = layer.tables.find(layer.root + name);
            if (file.isPresent()) {
                return file.filter(stored -> !stored.isDeletionMarker()).map(stored -> new Found(layer, stored));
            }
        }
        return Optional.empty();
    }

    private synchronized NavigableSet<String> names() {
        if (names == null) {
            NavigableSet<String> all = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            for (Layer layer : layers) {
                nameList(layer)
                        .replace(';', '\n')
                        .lines()
                        .map(line -> plain(line.strip()))
                        .filter(name -> name.regionMatches(true, 0, layer.root, 0, layer.root.length()))
                        .map(name -> name.substring(layer.root.length()))
                        .filter(name ->
                                !name.matches("\\(\\w+\\)") && locate(name).isPresent())
                        .forEach(all::add);
            }
            names = all;
        }
        return names;
    }

    private String nameList(Layer layer) {
        try {
            return layer.tables
                    .find(NAME_LIST)
                    .map(file -> Text.decode(file.read(NAME_LIST)))
                    .orElse("");
        } catch (BadInputException e) {
            unreadList = e;
            return "";
        }
    }

    private static String plain(String path) {
        String slashed = path.replace('\\', '/');
        return slashed.startsWith("/") ? slashed.substring(1) : slashed;
    }

    /** Only ASCII letters, as in the hash. */
    private static String lowerCase(String path) {
        char[] letters = path.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = letters[i] < 0x80 ? Character.toLowerCase(letters[i]) : letters[i];
        }
        return new String(letters);
    }
}
