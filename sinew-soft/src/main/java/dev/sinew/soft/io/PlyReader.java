package dev.sinew.soft.io;

import dev.sinew.core.support.Decimals;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.TriangleSurface;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a PLY surface, text or binary, with UVs on its vertices or, as MeshLab writes them, on its faces. */
final class PlyReader {
    private static final Set<String> U = Set.of("s", "u", "texture_u", "texture_s");
    private static final Set<String> V = Set.of("t", "v", "texture_v", "texture_t");

    /** A number or, if it has a type for its length, a list of them. */
    private record Property(
            String name, Scalar type, @Nullable Scalar length) {}

    private record Element(String name, long count, List<Property> properties) {}

    private final Cursor in;
    private final List<Element> elements = new ArrayList<>();
    private final List<String> textures = new ArrayList<>();
    private final IntList positions = new IntList();
    private final IntList vertexUvs = new IntList();
    private final IntList triangles = new IntList();
    private final IntList cornerUvs = new IntList();

    /** Reads the header. */
    PlyReader(Cursor in) {
        this.in = in;
        String format = "";
        for (String keyword = in.word(); !keyword.equalsIgnoreCase("end_header"); keyword = in.word()) {
            switch (keyword.toLowerCase(Locale.ROOT)) {
                case "format" -> format = in.keyword();
                case "element" -> elements.add(new Element(in.keyword(), in.count(in.integer()), new ArrayList<>()));
                case "property" -> readProperty();
                case "comment" -> {
                    if (in.hasWordOnLine() && in.keyword().equals("texturefile")) {
                        textures.add(in.restOfLine());
                        continue;
                    }
                }
                default -> {}
            }
            in.restOfLine();
        }
        in.restOfLine();
        switch (format) {
            case "ascii" -> {}
            case "binary_little_endian" -> in.binary(ByteOrder.LITTLE_ENDIAN);
            case "binary_big_endian" -> in.binary(ByteOrder.BIG_ENDIAN);
            default -> throw in.error("the format is " + Decimals.quote(format) + ", which is not one of PLY's");
        }
    }

    /** The images that the header names. */
    List<String> textures() {
        return textures;
    }

    TriangleSurface read() {
        for (Element element : elements) {
            for (long left = element.properties.isEmpty() ? 0 : element.count; left > 0; left--) {
                switch (element.name) {
                    case "vertex" -> readVertex(element);
                    case "face" -> readFace(element);
                    default -> element.properties.forEach(this::skip);
                }
            }
        }
        if (triangles.size() == 0) {
            throw new IllegalArgumentException("has points but no faces. Make a surface of them first, as MeshLab can");
        }
        int[] indices = triangles.toArray();
        return cornerUvs.size() == 2 * indices.length
                ? new TriangleSurface(positions.toFloats(), indices, cornerUvs.toFloats())
                : FileCells.withPointUvs(positions.toFloats(), indices, vertexUvs.toFloats());
    }

    private void readProperty() {
        if (elements.isEmpty()) {
            throw in.error("a property comes before any element");
        }
        Scalar length = null;
        if (in.peekKeyword().equals("list")) {
            in.word();
            length = in.type();
        }
        Scalar type = in.type();
        elements.get(elements.size() - 1).properties.add(new Property(in.keyword(), type, length));
    }

    private void readVertex(Element element) {
        float[] values = new float[5];
        boolean textured = false;
        for (Property property : element.properties) {
            int slot = U.contains(property.name)
                    ? 3
                    : V.contains(property.name) ? 4 : List.of("x", "y", "z").indexOf(property.name);
            if (slot < 0 || property.length != null) {
                skip(property);
            } else {
                values[slot] = in.coordinate(property.type);
                textured |= slot >= 3;
            }
        }
        for (int i = 0; i < (textured ? 5 : 3); i++) {
            (i < 3 ? positions : vertexUvs).addFloat(values[i]);
        }
    }

    private void readFace(Element element) {
        int[] points = {};
        float[] uvs = {};
        for (Property property : element.properties) {
            if (property.length != null && property.name.matches("vertex_ind(ex|ices)")) {
                points = new int[in.count(in.whole(property.length))];
                for (int i = 0; i < points.length; i++) {
                    points[i] = (int) in.whole(property.type);
                }
            } else if (property.length != null && property.name.equals("texcoord")) {
                uvs = new float[in.count(in.whole(property.length))];
                for (int i = 0; i < uvs.length; i++) {
                    uvs[i] = in.coordinate(property.type);
                }
            } else {
                skip(property);
            }
        }
        for (int i = 2; i < points.length; i++) {
            for (int corner : new int[] {0, i - 1, i}) {
                triangles.add(points[corner]);
                if (uvs.length == 2 * points.length) {
                    cornerUvs.addFloat(uvs[2 * corner]);
                    cornerUvs.addFloat(uvs[2 * corner + 1]);
                }
            }
        }
    }

    private void skip(Property property) {
        in.skip(property.length == null ? 1 : in.whole(property.length), property.type);
    }
}
