package dev.sinew.core.format;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * A source as a model inside it sees it: paths start from the model's folder, and may climb as far as the root.
 *
 * @param folder ends in a slash, unless it is the root
 */
record Subfolder(AssetSource root, String folder) implements AssetSource {
    @Override
    public Optional<String> find(String path) {
        return root.find(fromRoot(path)).map(found -> "/" + found);
    }

    @Override
    public byte[] read(String path) {
        return root.read(fromRoot(path));
    }

    @Override
    public List<String> list(String path) {
        return root.list(fromRoot(path));
    }

    @Override
    public String label(String path) {
        return root.label(fromRoot(path));
    }

    @Override
    public boolean leadsOutside(String path) {
        return root.leadsOutside(fromRoot(path));
    }

    @Override
    public AssetSource followingLinks() {
        return new Subfolder(root.followingLinks(), folder);
    }

    /** A leading slash stands for the root. Steps up are taken here, since an archive has no entries for them. */
    private String fromRoot(String path) {
        String plain = path.replace('\\', '/');
        Deque<String> steps = new ArrayDeque<>();
        for (String step : (plain.startsWith("/") ? plain : folder + plain).split("/", -1)) {
            if (step.equals("..") && !steps.isEmpty() && !steps.getLast().equals("..")) {
                steps.removeLast();
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.add(step);
            }
        }
        return String.join("/", steps);
    }
}
