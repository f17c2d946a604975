package dev.sinew.core.format;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.InputLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The files under a folder on disk. Neither {@code ..}, an absolute path nor a symbolic link leads out of it. */
public final class Folder implements AssetSource {
    private enum Reach {
        INSIDE,
        THROUGH_LINKS,
        ANYWHERE
    }

    private final Path root;
    private final Reach reach;
    private final Listings listings;

    private Folder(Path root, Reach reach, Listings listings) {
        this.root = root;
        this.reach = reach;
        this.listings = listings;
    }

    /**
     * The files under a folder.
     *
     * @throws BadInputException if it is not a folder
     */
    public static Folder of(Path root) {
        if (!Files.isDirectory(root)) {
            throw new BadInputException(root.toString(), "is not a folder");
        }
        return new Folder(root, Reach.INSIDE, new Listings());
    }

    /** The files under the folder that holds a file. Touches no file yet. */
    public static Folder beside(Path file) {
        return new Folder(file.resolveSibling(""), Reach.INSIDE, new Listings());
    }

    /** Lets paths lead anywhere; see {@link ImportOptions#withOutsidePaths}. */
    public Folder withOutsidePaths() {
        return new Folder(root, Reach.ANYWHERE, listings);
    }

    @Override
    public Folder followingLinks() {
        return reach == Reach.INSIDE ? new Folder(root, Reach.THROUGH_LINKS, listings) : this;
    }

    /** As {@link #find}, giving the place on disk. */
    public Optional<Path> file(String path) {
        return find(path).map(root::resolve);
    }

    @Override
    public Optional<String> find(String path) {
        Optional<Path> file = entry(path, reach).filter(found -> Files.isRegularFile(root.resolve(found)));
        file.map(root::resolve).ifPresent(InputLog::note);
        return file.map(Path::toString);
    }

    @Override
    public byte[] read(String path) {
        return InputFiles.read(root.resolve(entry(path, reach)
                .orElseThrow(() -> new BadInputException(
                        label(path), leadsOutside(path) ? "lies outside the model's folder" : "is missing"))));
    }

    @Override
    public List<String> list(String folder) {
        return entry(folder, reach).map(root::resolve).stream()
                .flatMap(found -> listings.names(found).values().stream()
                        .filter(name -> Files.isRegularFile(found.resolve(name))))
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }

    /** Links to folders are not followed, for they may form a ring. */
    @Override
    public List<String> paths() {
        try (Stream<Path> files = Files.walk(root.toRealPath())) {
            Path base = root.toRealPath();
            return files.filter(file -> reach == Reach.INSIDE
                            ? Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                            : Files.isRegularFile(file))
                    .map(file -> base.relativize(file).toString().replace('\\', '/'))
                    .toList();
        } catch (IOException e) {
            throw new BadInputException(root, e);
        } catch (UncheckedIOException e) {
            throw new BadInputException(root, Objects.requireNonNull(e.getCause()));
        }
    }

    @Override
    public String label(String path) {
        return root.toString().isEmpty() ? path : root + root.getFileSystem().getSeparator() + path;
    }

    @Override
    public boolean leadsOutside(String path) {
        if (reach == Reach.ANYWHERE) {
            return false;
        }
        // The spelling is judged before the disk is, so that the answer tells nothing of what lies outside.
        return relative(path).filter(Folder::climbs).isPresent()
                || (entry(path, reach).isEmpty()
                        && entry(path, Reach.THROUGH_LINKS).isPresent());
    }

    /** The file or folder that a path names, from the root and in the disk's own letter case. */
    private Optional<Path> entry(String path, Reach allowed) {
        try {
            Path base = listings.realPath(root);
            Path found = relative(path)
                    .filter(steps -> allowed == Reach.ANYWHERE || !climbs(steps))
                    .map(steps -> listings.find(base, steps))
                    .orElse(null);
            if (found == null) {
                return Optional.empty();
            }
            return allowed == Reach.INSIDE
                    ? Optional.of(base.relativize(found.toRealPath())).filter(real -> !climbs(real))
                    : Optional.of(base.relativize(found));
        } catch (IOException vanished) {
            return Optional.empty();
        }
    }

    private Optional<Path> relative(String path) {
        try {
            Path base = listings.realPath(root);
            Path named = base.resolve(path.replace('\\', '/')).normalize();
            return Optional.of(base.relativize(named));
        } catch (IOException | IllegalArgumentException noPathOnThisDrive) {
            return Optional.empty();
        }
    }

    private static boolean climbs(Path steps) {
        return steps.startsWith("..");
    }
}
