package dev.sinew.soft.io;

import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.InputLog;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TriangleSurface;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads surfaces to fill with tets or to take UVs from. Thread-safe. */
public final class SurfaceFiles {
    private static final Set<String> OBJ_STARTS = Set.of("v", "vt", "vn", "o", "g", "s", "f", "mtllib", "usemtl");
    private static final int STL_HEADER = 84;
    private static final int STL_TRIANGLE = 50;

    private SurfaceFiles() {}

    /**
     * Reads OBJ, STL, PLY, or the polygons of a VTK, Gmsh or MEDIT file, told apart by content. Polygons become fans of
     * triangles. A file of tets gives their outside.
     *
     * @throws BadInputException naming the line and the cause
     */
    public static TriangleSurface read(Path file) {
        Cursor in = Cursor.open(file);
        try {
            if (isBinaryStl(in)) {
                return binaryStl(in);
            } else if (isSurface(in)) {
                return switch (in.peekKeyword()) {
                    case "solid" -> textStl(in);
                    case "ply" -> new PlyReader(in).read();
                    default -> obj(in);
                };
            }
            String kinds = "is not an OBJ, STL, PLY, VTK, Gmsh or MEDIT surface, or has been cut short";
            return TetMeshFiles.cells(file, in)
                    .orElseThrow(() -> new BadInputException(file.toString(), in.atEnd() ? "is empty" : kinds))
                    .surface();
        } catch (IllegalArgumentException e) {
            throw new BadInputException(file.toString(), String.valueOf(e.getMessage()), e);
        }
    }

    /**
     * The colour images that an OBJ's materials or a PLY's header name, in order of first use. A name that leads out of the file's
     * folder is looked for in that folder. An image that is missing is listed too, so that it can be reported.
     */
    public static List<Path> findTextures(Path file) {
        Cursor in = Cursor.open(file);
        if (in.peekKeyword().equals("ply")) {
            return new PlyReader(in)
                    .textures().stream()
                            .flatMap(name -> ObjMaterials.beside(file, name).stream())
                            .toList();
        }
        return OBJ_STARTS.contains(in.peekKeyword()) ? new ObjMaterials(file, in).textures() : List.of();
    }

    /**
     * As {@link #read}, with the colours and colour images that an OBJ's materials or a PLY's header give. Other
     * triangles are plain. Images are read when they are first needed.
     */
    public static FineSurface readWithMaterials(Path file) {
        TriangleSurface triangles = read(file);
        Cursor in = Cursor.open(file);
        if (!isBinaryStl(in) && OBJ_STARTS.contains(in.peekKeyword())) {
            return new ObjMaterials(file, in).dress(triangles);
        }
        return FineSurface.of(
                triangles,
                ObjMaterials.material(
                        "outside",
                        null,
                        findTextures(file).stream()
                                .findFirst()
                                .map(SurfaceFiles::texture)
                                .orElse(null)));
    }

    /** An image that is read when first needed, and must then be a PNG or JPEG. */
    public static Texture texture(Path file) {
        InputLog.note(file);
        boolean jpeg = file.toString().matches("(?i).*\\.jpe?g");
        byte[] magic = jpeg ? new byte[] {(byte) 0xFF, (byte) 0xD8} : new byte[] {(byte) 0x89, 'P', 'N', 'G'};
        return new Texture(
                InputFiles.stem(file),
                jpeg ? "image/jpeg" : "image/png",
                Texture.Wrap.REPEAT,
                Texture.Wrap.REPEAT,
                () -> {
                    byte[] bytes = InputFiles.read(file);
                    if (!InputFiles.startsWith(bytes, magic)) {
                        throw new BadInputException(
                                file.toString(), "is not a " + (jpeg ? "JPEG" : "PNG") + " image. Convert it to PNG");
                    }
                    return bytes;
                });
    }

    static boolean isSurface(Cursor in) {
        return isBinaryStl(in) || in.peekKeyword().matches("solid|ply") || OBJ_STARTS.contains(in.peekKeyword());
    }

    /** By its length, since many binary files start with "solid" too. Some have a few bytes to spare. */
    private static boolean isBinaryStl(Cursor in) {
        byte[] bytes = in.bytes();
        if (bytes.length < STL_HEADER) {
            return false;
        }
        long triangles = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(STL_HEADER - 4);
        long spare = bytes.length - STL_HEADER - STL_TRIANGLE * triangles;
        return triangles > 0 && spare >= 0 && spare < 1024;
    }

    private static TriangleSurface binaryStl(Cursor in) {
        in.binary(ByteOrder.LITTLE_ENDIAN);
        in.seek(STL_HEADER - 4);
        IntList positions = new IntList();
        for (long left = in.whole(Scalar.UINT32); left > 0; left--) {
            in.skip(3, Scalar.FLOAT32);
            for (int i = 0; i < 9; i++) {
                positions.addFloat(in.coordinate(Scalar.FLOAT32));
            }
            in.skip(1, Scalar.UINT16);
        }
        return unindexed(positions);
    }

    private static TriangleSurface textStl(Cursor in) {
        IntList positions = new IntList();
        String keyword = "";
        while (!in.atEnd()) {
            keyword = in.keyword();
            for (int axis = 0; keyword.equals("vertex") && axis < 3; axis++) {
                positions.addFloat(in.onLine().real());
            }
            if (keyword.equals("endloop") && positions.size() % 9 != 0) {
                throw in.error("a facet must have three vertices");
            }
            if (keyword.endsWith("solid")) {
                in.restOfLine();
            }
        }
        if (!keyword.equals("endsolid") && !keyword.equals("solid")) {
            throw in.error("there is no endsolid. The file may have been cut short");
        }
        return unindexed(positions);
    }

    private static TriangleSurface unindexed(IntList positions) {
        return new TriangleSurface(
                positions.toFloats(), IntStream.range(0, positions.size() / 3).toArray(), new float[0]);
    }

    private static TriangleSurface obj(Cursor in) {
        IntList positions = new IntList();
        IntList coordinates = new IntList();
        IntList triangles = new IntList();
        IntList uvIndices = new IntList();
        while (!in.atEnd()) {
            switch (in.keyword()) {
                case "v" -> {
                    for (int axis = 0; axis < 3; axis++) {
                        positions.addFloat(in.onLine().real());
                    }
                }
                case "vt" -> {
                    coordinates.addFloat(in.onLine().real());
                    coordinates.addFloat(in.hasWordOnLine() ? in.real() : 0);
                }
                case "f" -> face(in, positions.size() / 3, coordinates.size() / 2, triangles, uvIndices);
                default -> {}
            }
            in.restOfLine();
        }
        int[] indices = uvIndices.toArray();
        float[] table = coordinates.toFloats();
        // Some exporters go on numbering UVs in the faces when they were told to write none.
        boolean textured = Arrays.stream(indices).anyMatch(i -> i >= 0)
                && Arrays.stream(indices).allMatch(i -> i < table.length / 2);
        float[] uvs = new float[textured ? 2 * indices.length : 0];
        for (int i = 0; i < uvs.length; i++) {
            uvs[i] = indices[i / 2] < 0 ? 0 : table[2 * indices[i / 2] + i % 2];
        }
        return new TriangleSurface(positions.toFloats(), triangles.toArray(), uvs);
    }

    private static void face(Cursor in, int vertices, int uvs, IntList triangles, IntList uvIndices) {
        List<int[]> corners = new ArrayList<>();
        while (in.hasWordOnLine()) {
            String word = in.word();
            if (word.equals("\\")) {
                in.restOfLine();
                continue;
            }
            String[] parts = word.split("/", -1);
            boolean textured = parts.length > 1 && !parts[1].isEmpty();
            long vertex = index(in, parts[0], vertices);
            if (vertex < 0 || vertex >= vertices) {
                throw in.error("vertex " + parts[0] + " is out of range: there are " + vertices + " so far");
            }
            long uv = textured ? index(in, parts[1], uvs) : -1;
            corners.add(new int[] {(int) vertex, (int) Math.max(-1, Math.min(Integer.MAX_VALUE, uv))});
        }
        if (corners.size() < 3) {
            throw in.error("a face needs at least three corners");
        }
        for (int i = 2; i < corners.size(); i++) {
            for (int[] corner : List.of(corners.get(0), corners.get(i - 1), corners.get(i))) {
                triangles.add(corner[0]);
                uvIndices.add(corner[1]);
            }
        }
    }

    /** OBJ counts from 1, or back from the last so far. */
    private static long index(Cursor in, String word, int count) {
        long number = in.integer(word);
        return number < 0 ? count + number : number - 1;
    }
}
