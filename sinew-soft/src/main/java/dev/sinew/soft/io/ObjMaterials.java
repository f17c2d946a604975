package dev.sinew.soft.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Follows an OBJ to its material libraries, and those to their images, without leaving its folder. */
final class ObjMaterials {
    private ObjMaterials() {}

    static List<Path> textures(Path obj) {
        Set<String> libraries = new LinkedHashSet<>();
        Set<String> used = new LinkedHashSet<>();
        for (Cursor in = Cursor.open(obj); !in.atEnd(); ) {
            String keyword = in.keyword();
            String name = in.restOfLine();
            if (keyword.equals("mtllib")) {
                libraries.add(name);
            } else if (keyword.equals("usemtl")) {
                used.add(name);
            }
        }
        Map<String, Path> images = new LinkedHashMap<>();
        libraries.stream()
                .flatMap(name -> beside(obj, name).stream())
                .filter(Files::exists)
                .distinct()
                .forEach(library -> readImages(library, images));
        // Scanners often write one material, and never say that it is used.
        return (used.isEmpty() ? images.keySet() : used)
                .stream().map(images::get).filter(Objects::nonNull).distinct().toList();
    }

    private static void readImages(Path library, Map<String, Path> byMaterial) {
        String material = "";
        for (Cursor in = Cursor.open(library); !in.atEnd(); ) {
            String keyword = in.keyword();
            String name = in.restOfLine();
            if (keyword.equals("newmtl")) {
                material = name;
            } else if (keyword.equals("map_kd")) {
                String owner = material;
                beside(library, name).ifPresent(image -> byMaterial.putIfAbsent(owner, image));
            }
        }
    }

    /** The file that a name means or, if there is none, where it should be. Empty for a link that leads away. */
    private static Optional<Path> beside(Path file, String written) {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        String name = written.replace('\\', '/');
        String bare = name.substring(name.lastIndexOf('/') + 1);
        // Options such as "-s 1 1 1" may come before the name.
        String last = bare.substring(bare.lastIndexOf(' ') + 1);
        try {
            return Stream.of(name, bare, last)
                    .flatMap(candidate -> within(folder, candidate).stream())
                    .findFirst()
                    .or(() -> Optional.of(folder.resolve(bare))
                            .filter(path -> !Files.exists(path, LinkOption.NOFOLLOW_LINKS)));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static Optional<Path> within(Path folder, String name) {
        try {
            Path path = folder.resolve(name).toRealPath();
            return path.startsWith(folder.toRealPath()) && Files.isRegularFile(path)
                    ? Optional.of(path)
                    : Optional.empty();
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }
}
