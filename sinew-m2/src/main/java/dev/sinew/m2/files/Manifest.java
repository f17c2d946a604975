package dev.sinew.m2.files;

import dev.sinew.core.format.AssetSource;
import dev.sinew.core.support.Json;
import dev.sinew.core.support.JsonDialect;
import dev.sinew.core.support.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The file beside a raw export of wow.export that says where each id was written. It is read when first needed. */
final class Manifest {
    private static final JsonDialect DIALECT = JsonDialect.exported(16 << 20);
    private static final List<String> SINGLE = List.of("skeleton", "parentSkeleton");
    private static final List<String> LISTS =
            List.of("textures", "skins", "lodSkins", "anims", "skelAnims", "parentSkelAnims");

    private final AssetSource folder;
    private final String name;

    /** A race makes two equal ones. */
    private volatile @Nullable Map<Integer, String> paths;

    Manifest(AssetSource folder, String stem) {
        this.folder = folder;
        name = stem + ".manifest.json";
    }

    /** The path of an id, from the model's folder. */
    Optional<String> path(int fileId) {
        return Optional.ofNullable(paths().get(fileId));
    }

    private Map<Integer, String> paths() {
        Map<Integer, String> known = paths;
        if (known == null) {
            known = folder.find(name).map(this::read).orElse(Map.of());
            paths = known;
        }
        return known;
    }

    private Map<Integer, String> read(String path) {
        Json root = Json.parse(folder.label(path), Text.decode(folder.read(path)), DIALECT);
        Map<Integer, String> found = new HashMap<>();
        SINGLE.forEach(key -> add(root.get(key), found));
        LISTS.forEach(key -> root.get(key).items().forEach(entry -> add(entry, found)));
        return found;
    }

    private static void add(Json entry, Map<Integer, String> found) {
        String file = entry.get("file").text("");
        String id = entry.get("fileDataID").text("");
        if (!file.isEmpty() && id.matches("[0-9]{1,10}")) {
            found.putIfAbsent((int) Long.parseLong(id), file.replace('\\', '/'));
        }
    }
}
