package dev.sinew.m2.files;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.AssetSource;
import dev.sinew.core.format.Folder;
import dev.sinew.core.support.InputFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds a model's files in its folder and the client's roots, in any letter case. Immutable, and safe on any thread.
 *
 * <p>It tries the paths that an export's manifest and the list file give for the id, then {@code ID.EXTENSION} beside the model and in each
 * root, then the path that the model gives. A path is looked for under each root in order, under the model's folder,
 * and as a bare name beside the model. A path that a model gives reads nothing outside those folders.
 */
public final class M2Folder implements M2Files {
    private record Found(AssetSource source, String path) {}

    private final AssetSource folder;
    private final List<AssetSource> roots;
    private final @Nullable ListFile listFile;
    private final @Nullable Manifest manifest;

    private M2Folder(
            AssetSource folder, List<AssetSource> roots, @Nullable ListFile listFile, @Nullable Manifest manifest) {
        this.manifest = manifest;
        this.folder = folder;
        this.roots = roots;
        this.listFile = listFile;
    }

    /** Returns the files in the folder that holds {@code model}. */
    public static M2Folder beside(Path model) {
        return in(Folder.beside(model), List.of()).withManifestOf(model.toString());
    }

    /** Returns the files of a model's own folder and of the client's roots, on disk or not. */
    public static M2Folder in(AssetSource folder, List<? extends AssetSource> roots) {
        return new M2Folder(folder, List.copyOf(roots), null, null);
    }

    /**
     * Returns a copy that also searches these copies of the client's root, the first before the others.
     *
     * @throws BadInputException if one is not a folder
     */
    public M2Folder withRoots(List<Path> clientRoots) {
        return new M2Folder(
                folder, clientRoots.stream().<AssetSource>map(Folder::of).toList(), listFile, manifest);
    }

    /** Returns a copy that turns file ids into paths with this list. */
    public M2Folder withListFile(ListFile list) {
        return new M2Folder(folder, roots, list, manifest);
    }

    /** Returns a copy that obeys the {@code .manifest.json} that wow.export may have written beside a model. */
    public M2Folder withManifestOf(String model) {
        return new M2Folder(folder, roots, listFile, new Manifest(folder.followingLinks(), InputFiles.stem(model)));
    }

    @Override
    public byte @Nullable [] read(Sibling sibling) {
        return locate(sibling).map(found -> found.source.read(found.path)).orElse(null);
    }

    @Override
    public boolean contains(Sibling sibling) {
        return locate(sibling).isPresent();
    }

    /** Returns the BLP files beside the model, by name: the candidates for textures that the game would choose. */
    public List<String> texturesNearby() {
        return folder.list("").stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".blp"))
                .filter(name -> !folder.leadsOutside(name))
                .toList();
    }

    private Optional<Found> locate(Sibling sibling) {
        Optional<Found> found = sibling.fileId() == 0 ? Optional.empty() : byId(sibling);
        if (found.isPresent() || sibling.path().isEmpty()) {
            return found;
        }
        return sibling.kind() == Sibling.Kind.BLP
                ? byPath(sibling.path())
                : find(folder.followingLinks(), sibling.path());
    }

    private Optional<Found> byId(Sibling sibling) {
        String name = Integer.toUnsignedString(sibling.fileId()) + "."
                + sibling.kind().extension();
        Optional<Found> found = Optional.ofNullable(manifest)
                .flatMap(written -> written.path(sibling.fileId()))
                .flatMap(this::exported)
                .or(() -> Optional.ofNullable(listFile)
                        .flatMap(list -> list.path(sibling.fileId()))
                        .flatMap(this::byPath))
                .or(() -> find(folder.followingLinks(), name))
                .or(() -> inRoots(name));
        if (found.isPresent() || sibling.kind() != Sibling.Kind.BLP) {
            return found;
        }
        // The community list file calls a texture of unknown name MODEL_ID.blp.
        return folder.list("").stream()
                .filter(entry -> entry.toLowerCase(Locale.ROOT).endsWith("_" + name))
                .findFirst()
                .flatMap(entry -> find(folder, entry));
    }

    /** Files that several models share are exported to their own folders, and reached by steps up. */
    private Optional<Found> exported(String path) {
        return find(folder, path).or(() -> byPath(path.replace("../", "")));
    }

    private Optional<Found> byPath(String written) {
        String path = written.replace('\\', '/').replaceFirst("^/+", "");
        return inRoots(path)
                .or(() -> find(folder, path))
                .or(() -> find(folder, path.substring(path.lastIndexOf('/') + 1)));
    }

    /** The user chose the roots, so their links are trusted. Those that came with a downloaded model are not. */
    private Optional<Found> inRoots(String path) {
        return roots.stream()
                .flatMap(root -> find(root.followingLinks(), path).stream())
                .findFirst();
    }

    private static Optional<Found> find(AssetSource source, String path) {
        return source.find(path).map(found -> new Found(source, found));
    }
}
