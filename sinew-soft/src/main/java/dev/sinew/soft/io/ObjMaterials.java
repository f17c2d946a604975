package dev.sinew.soft.io;

import dev.sinew.core.format.Folder;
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

    static List<Path> textures(Path obj, Cursor in) {
        Set<String> libraries = new LinkedHashSet<>();
        Set<String> used = new LinkedHashSet<>();
        while (!in.atEnd()) {
            String keyword = in.keyword();
            String name = in.restOfLine();
            if (keyword.equals("mtllib")) {
                // The format allows several names on a line, but exporters also write one name with blanks in it.
                libraries.addAll(List.of(name.split("(?i)(?<=\\.mtl)\\s+")));
                libraries.addAll(List.of(name.split("\\s+")));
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
    static Optional<Path> beside(Path file, String written) {
        Folder folder = Folder.beside(file);
        String name = written.replace('\\', '/');
        String bare = name.substring(name.lastIndexOf('/') + 1);
        // Options such as "-s 1 1 1" may come before the name.
        String afterOptions = name.replaceFirst("^(-\\w+(\\s+(-?[\\d.]+|on|off)(?=\\s))*+\\s+)*+", "");
        String last = bare.substring(bare.lastIndexOf(' ') + 1);
        try {
            return Stream.of(name, afterOptions, bare, last)
                    .flatMap(candidate -> folder.file(candidate).stream())
                    .findFirst()
                    .or(() -> Optional.of(file.resolveSibling(bare))
                            .filter(path -> !Files.exists(path, LinkOption.NOFOLLOW_LINKS)));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
