package dev.sinew.formats;

import dev.sinew.core.format.AssetSource;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Several roots as one, in which each file comes from the first that has it. A model and the files beside it may then
 * lie in different roots, as when a loose file overrides one of an archive.
 *
 * @param roots at least one
 */
record StackedRoots(List<AssetSource> roots) implements AssetSource {
    @Override
    public Optional<String> find(String path) {
        return roots.stream().flatMap(root -> root.find(path).stream()).findFirst();
    }

    @Override
    public byte[] read(String path) {
        return holder(path).read(path);
    }

    @Override
    public List<String> list(String folder) {
        TreeSet<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        roots.forEach(root -> names.addAll(root.list(folder)));
        return List.copyOf(names);
    }

    @Override
    public String label(String path) {
        return holder(path).label(path);
    }

    @Override
    public boolean leadsOutside(String path) {
        return holder(path).leadsOutside(path);
    }

    @Override
    public AssetSource followingLinks() {
        return new StackedRoots(roots.stream().map(AssetSource::followingLinks).toList());
    }

    /** The first root answers for a file that none has. */
    private AssetSource holder(String path) {
        return roots.stream()
                .filter(root -> root.find(path).isPresent())
                .findFirst()
                .orElse(roots.get(0));
    }
}
