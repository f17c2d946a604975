package dev.sinew.m2.files;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a model's files on disk, in any letter case. Immutable, and safe on any thread.
 *
 * <p>It tries the path that the list file gives for the id, then {@code ID.EXTENSION} beside the model and in each
 * root, then the path that the model gives. A path is looked for under each root in order, under the model's folder,
 * and as a bare name beside the model. Nothing outside those folders is read.
 */
public final class M2Folder implements M2Files {
    private final Path folder;
    private final List<Path> roots;
    private final @Nullable ListFile listFile;
    private final Listings listings = new Listings();

    private M2Folder(Path folder, List<Path> roots, @Nullable ListFile listFile) {
        this.folder = folder;
        this.roots = roots;
        this.listFile = listFile;
    }

    /** Returns the files in the folder that holds {@code model}. */
    public static M2Folder beside(Path model) {
        Path folder = model.getParent();
        return new M2Folder(folder == null ? Path.of(".") : folder, List.of(), null);
    }

    /**
     * Returns a copy that also searches these copies of the client's root, the first before the others.
     *
     * @throws BadInputException if one is not a folder
     */
    public M2Folder withRoots(List<Path> clientRoots) {
        for (Path root : clientRoots) {
            if (!Files.isDirectory(root)) {
                throw new BadInputException(
                        root.toString(),
                        "is not a folder. A root is the folder that holds Creature, Item and the like.");
            }
        }
        return new M2Folder(folder, List.copyOf(clientRoots), listFile);
    }

    /** Returns a copy that turns file ids into paths with this list. */
    public M2Folder withListFile(ListFile list) {
        return new M2Folder(folder, roots, list);
    }

    @Override
    public byte @Nullable [] read(Sibling sibling) {
        Path file = locate(sibling);
        return file == null ? null : InputFiles.read(file);
    }

    @Override
    public boolean contains(Sibling sibling) {
        return locate(sibling) != null;
    }

    /** Returns where a file is, without opening it. */
    public Optional<Path> find(Sibling sibling) {
        return Optional.ofNullable(locate(sibling));
    }

    /** Returns the BLP files beside the model, by name: the candidates for textures that the game would choose. */
    public List<Path> texturesNearby() {
        return listings.names(folder).entrySet().stream()
                .filter(entry -> entry.getKey().endsWith(".blp"))
                .sorted(Map.Entry.comparingByKey())
                .map(entry -> folder.resolve(entry.getValue()))
                .toList();
    }

    private @Nullable Path locate(Sibling sibling) {
        Path found = sibling.fileId() == 0 ? null : byId(sibling);
        if (found != null || sibling.path().isEmpty()) {
            return found;
        }
        return sibling.kind() == Sibling.Kind.BLP ? byPath(sibling.path()) : listings.find(folder, sibling.path());
    }

    private @Nullable Path byId(Sibling sibling) {
        String listed =
                listFile == null ? null : listFile.path(sibling.fileId()).orElse(null);
        Path found = listed == null ? null : byPath(listed);
        String name = Integer.toUnsignedString(sibling.fileId()) + "."
                + sibling.kind().extension();
        for (Path base : Stream.concat(Stream.of(folder), roots.stream()).toList()) {
            found = found != null ? found : listings.find(base, name);
        }
        if (found != null || sibling.kind() != Sibling.Kind.BLP) {
            return found;
        }
        // The community list file calls a texture of unknown name MODEL_ID.blp.
        return listings.names(folder).keySet().stream()
                .filter(entry -> entry.endsWith("_" + name))
                .min(String::compareTo)
                .map(entry -> listings.find(folder, entry))
                .orElse(null);
    }

    private @Nullable Path byPath(String path) {
        for (Path root : roots) {
            Path found = listings.find(root, path);
            if (found != null) {
                return found;
            }
        }
        Path below = listings.find(folder, path);
        if (below != null && staysInFolder(below)) {
            return below;
        }
        Path beside =
                listings.find(folder, path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1));
        return beside != null && staysInFolder(beside) ? beside : null;
    }

    /** A symbolic link that came with a download must not let a model's path out; a root allows its target. */
    private boolean staysInFolder(Path file) {
        try {
            Path real = file.toRealPath();
            for (Path root : roots) {
                if (real.startsWith(root.toRealPath())) {
                    return true;
                }
            }
            return real.startsWith(folder.toRealPath());
        } catch (IOException vanished) {
            return false;
        }
    }
}
