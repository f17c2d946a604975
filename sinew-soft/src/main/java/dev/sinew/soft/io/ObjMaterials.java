package dev.sinew.soft.io;

import dev.sinew.core.format.Folder;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.support.Decimals;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TriangleSurface;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows an OBJ to its material libraries, and those to their images, without leaving its folder. */
final class ObjMaterials {
    private static final float[] PLAIN = {0.8f, 0.62f, 0.5f};

    private final Map<String, Path> images = new LinkedHashMap<>();
    private final Map<String, float[]> colours = new HashMap<>();

    /** The materials in order of first use, and each one's number. Faces before any {@code usemtl} have the name "". */
    private final Map<String, Integer> used = new LinkedHashMap<>();

    private final IntList materialOf = new IntList();

    ObjMaterials(Path obj, Cursor in) {
        Set<String> libraries = new LinkedHashSet<>();
        String material = "";
        while (!in.atEnd()) {
            String keyword = in.keyword();
            if (keyword.equals("f")) {
                int number = used.computeIfAbsent(material, name -> used.size());
                for (int corners = countCorners(in); corners > 2; corners--) {
                    materialOf.add(number);
                }
            }
            String name = in.restOfLine();
            if (keyword.equals("mtllib")) {
                // The format allows several names on a line, but exporters also write one name with blanks in it.
                libraries.addAll(List.of(name.split("(?i)(?<=\\.mtl)\\s+")));
                libraries.addAll(List.of(name.split("\\s+")));
            } else if (keyword.equals("usemtl")) {
                material = name;
                used.putIfAbsent(name, used.size());
            }
        }
        libraries.stream()
                .flatMap(name -> beside(obj, name).stream())
                .filter(Files::exists)
                .distinct()
                .forEach(this::readLibrary);
        // Scanners often write one material, and never say that it is used.
        if (Set.of("").containsAll(used.keySet()) && !images.isEmpty()) {
            used.put("", 0);
            images.put("", images.values().iterator().next());
        }
    }

    List<Path> textures() {
        return used.keySet().stream()
                .map(images::get)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** The file's own triangles, each with its material. */
    FineSurface dress(TriangleSurface triangles) {
        Map<Path, Texture> textures = new HashMap<>();
        textures().forEach(image -> textures.put(image, SurfaceFiles.texture(image)));
        List<Material> materials = used.keySet().stream()
                .map(name -> material(name, colours.get(name), textures.get(images.get(name))))
                .toList();
        return new FineSurface(triangles, new float[0], new float[0], materials, materialOf.toArray());
    }

    /** An image stands in place of the colour, for exporters write grey or black beside one. */
    static Material material(String name, float @Nullable [] colour, @Nullable Texture image) {
        if (image != null) {
            return Material.matt(name, 1, 1, 1).withTexture(Material.Slot.COLOR, image);
        }
        float[] shown = colour == null ? PLAIN : colour;
        return Material.matt(name, shown[0], shown[1], shown[2]);
    }

    private static int countCorners(Cursor in) {
        int corners = 0;
        while (in.hasWordOnLine()) {
            if (in.word().equals("\\")) {
                in.restOfLine();
            } else {
                corners++;
            }
        }
        return corners;
    }

    private void readLibrary(Path library) {
        String material = "";
        for (Cursor in = Cursor.open(library); !in.atEnd(); ) {
            String keyword = in.keyword();
            String rest = in.restOfLine();
            String owner = material;
            if (keyword.equals("newmtl")) {
                material = rest;
            } else if (keyword.equals("map_kd")) {
                beside(library, rest).ifPresent(image -> images.putIfAbsent(owner, image));
            } else if (keyword.equals("kd")) {
                colour(rest).ifPresent(colour -> colours.putIfAbsent(owner, colour));
            }
        }
    }

    /** One number is a grey. Empty for the spectral and XYZ forms. */
    private static Optional<float[]> colour(String text) {
        String[] words = text.split("[\\s#]+", 4);
        float[] colour = new float[3];
        for (int i = 0; i < 3; i++) {
            colour[i] = Math.max(0, Math.min(1, Decimals.parse(words[words.length < 3 ? 0 : i])));
        }
        return Float.isNaN(colour[0] + colour[1] + colour[2]) ? Optional.empty() : Optional.of(colour);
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
