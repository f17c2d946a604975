package dev.sinew.soft.io;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;

/** One mesh in every encoding: six points, one unused, a triangle, and two tets in regions 7 and 9. */
final class Encodings {
    static final float[] POSITIONS = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, -1.5f, 5, 5, 5};
    static final int[] CORNERS = {0, 1, 2, 3, 0, 1, 2, 4};

    private static final String POINTS = "0 0 0\n1 0 0\n0 1 0\n0 0 1\n0 0 -1.5\n5 5 5\n";
    private static final String NUMBERED = "1 0 0 0\n2 1 0 0\n3 0 1 0\n4 0 0 1\n5 0 0 -1.5\n60 5 5 5\n";

    static final String GMSH_2 =
            "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$PhysicalNames\n1\n3 7 \"a $Nodes\"\n$EndPhysicalNames\n"
                    + "$Nodes\n6\n" + NUMBERED + "$EndNodes\n$Elements\n3\n1 2 2 0 1 1 2 3\n2 4 2 7 1 1 2 3 4\n"
                    + "3 11 2 0 9 1 2 3 5 60 60 60 60 60 60\n$EndElements\n";

    private Encodings() {}

    static Map<String, byte[]> all() {
        Map<String, byte[]> files = new LinkedHashMap<>();
        text().forEach((name, text) -> files.put(name, text.getBytes(StandardCharsets.UTF_8)));
        for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
            files.put(
                    "gmsh 2 " + order,
                    bytes(
                            order,
                            "$MeshFormat\n2.2 1 8\n",
                            1,
                            "\n$EndMeshFormat\n$Nodes\n6\n",
                            rows(true),
                            "\n$EndNodes\n$Elements\n3\n",
                            new int[] {2, 1, 0, 1, 1, 2, 3, 4, 2, 1, 2, 7, 1, 2, 3, 4, 3, 9, 1, 2, 3, 5},
                            "\n$EndElements\n"));
            files.put(
                    "meshb " + order,
                    bytes(order, new int[] {1, 2, 3, 0, 3, 6, 48, 1, 1, 2, 3, 0, 4, 0, 6}, rows(false), new int[] {
                        8, 0, 2, 1, 2, 3, 4, 7, 1, 2, 3, 5, 9, 54
                    }));
        }
        files.put(
                "vtk binary",
                bytes(
                        ByteOrder.BIG_ENDIAN,
                        "# vtk DataFile Version 3.0\n\nBINARY\nDATASET UNSTRUCTURED_GRID\nPOINTS 6 float\n",
                        POSITIONS,
                        "\nCELLS 3 14\n",
                        new int[] {3, 0, 1, 2, 4, 0, 1, 2, 3, 4, 0, 1, 2, 4},
                        "\nCELL_TYPES 3\n",
                        new int[] {5, 10, 10},
                        "\nCELL_DATA 3\nSCALARS MaterialID int\nLOOKUP_TABLE default\n",
                        new int[] {1, 7, 9},
                        "\n"));
        for (boolean zlib : new boolean[] {false, true}) {
            for (String encoding : List.of("binary", "raw", "base64")) {
                files.put("vtu " + encoding + " " + zlib, vtu(encoding, zlib));
            }
        }
        return files;
    }

    static Map<String, String> text() {
        Map<String, String> files = new LinkedHashMap<>();
        files.put(
                "gmsh 1",
                "$NOD\n6\n" + NUMBERED
                        + "$ENDNOD\n$ELM\n3\n1 2 0 1 3 1 2 3\n2 4 7 1 4 1 2 3 4\n3 4 0 9 4 1 2 3 5\n$ENDELM\n");
        files.put("gmsh 2", GMSH_2);
        files.put(
                "gmsh 4",
                "$MeshFormat\n4.1 0 8\n$EndMeshFormat\n$Entities\n0 0 0 1\n1 0 0 0 1 1 1 1 7 0\n$EndEntities\n"
                        + "$Nodes\n1 6 1 6\n3 1 0 6\n1\n2\n3\n4\n5\n6\n" + POINTS + "$EndNodes\n"
                        + "$Elements\n3 3 1 3\n2 1 2 1\n1 1 2 3\n3 1 4 1\n2 1 2 3 4\n3 9 4 1\n3 1 2 3 5\n$EndElements\n");
        files.put(
                "medit",
                "# by hand\nMeshVersionFormatted 1\nDimension\n3\nVertices\n6\n" + POINTS.replace("\n", " 0\n")
                        + "Triangles\n1\n1 2 3 0\nTetrahedra\n2\n1 2 3 4 7\n1 2 3 5 9\nEnd\n");
        String vtk = "# vtk DataFile Version 5.1\nDataset of two\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 6 double\n"
                + POINTS;
        String tags = "CELL_TYPES 3\n5\n10\n24\nPOINT_DATA 6\nVECTORS v float\n" + POINTS
                + "CELL_DATA 3\nFIELD f 2\ngmsh:geometrical 1 3 int\n1 1 1\ngmsh:physical 1 3 int\n1 7 9\n";
        files.put("vtk 3", vtk + "CELLS 3 20\n3 0 1 2\n4 0 1 2 3\n10 0 1 2 4 5 5 5 5 5 5\n" + tags);
        files.put(
                "vtk 5",
                vtk + "METADATA\nINFORMATION 0\n\nCELLS 4 17\nOFFSETS vtktypeint64\n0 3 7 17\n"
                        + "CONNECTIVITY vtktypeint64\n0 1 2 0 1 2 3 0 1 2 4 5 5 5 5 5 5\n" + tags);
        files.put(
                "vtu",
                grid(
                                "",
                                Stream.of(POINTS, "0 1 2 0 1 2 3 0 1 2 4", "3 7 11", "5 10 10", "1 7 9")
                                        .map(data -> "format='ascii'>" + data)
                                        .toList())
                        + "</VTKFile>\n");
        return files;
    }

    private static String grid(String attributes, List<String> arrays) {
        return "<?xml version='1.0'?>\n<VTKFile type='UnstructuredGrid' " + attributes
                + "><UnstructuredGrid>\n<Piece NumberOfPoints='6' NumberOfCells='3'>\n"
                + "<Points><DataArray type='Float32' NumberOfComponents='3' " + arrays.get(0)
                + "</DataArray></Points>\n"
                + "<Cells><DataArray type='Int32' Name='connectivity' " + arrays.get(1) + "</DataArray>\n"
                + "<DataArray type='Int32' Name='offsets' " + arrays.get(2) + "</DataArray>\n"
                + "<DataArray type='Int32' Name='types' " + arrays.get(3) + "</DataArray></Cells>\n"
                + "<CellData><DataArray type='Int32' Name='region' " + arrays.get(4)
                + "</DataArray></CellData></Piece></UnstructuredGrid>\n";
    }

    private static byte[] vtu(String encoding, boolean zlib) {
        ByteOrder order = ByteOrder.LITTLE_ENDIAN;
        ByteArrayOutputStream appended = new ByteArrayOutputStream();
        List<String> arrays = new ArrayList<>();
        for (Object values : List.of(
                POSITIONS,
                new int[] {0, 1, 2, 0, 1, 2, 3, 0, 1, 2, 4},
                new int[] {3, 7, 11},
                new int[] {5, 10, 10},
                new int[] {1, 7, 9})) {
            byte[] plain = bytes(order, values);
            byte[] data = zlib ? deflate(plain) : plain;
            byte[] header = zlib ? bytes(order, 1, plain.length, 0, data.length) : bytes(order, plain.length);
            String coded = Base64.getEncoder().encodeToString(header)
                    + Base64.getEncoder().encodeToString(data);
            arrays.add(
                    encoding.equals("binary")
                            ? "format='binary'>\n" + coded
                            : "format='appended' offset='" + appended.size() + "'>");
            appended.writeBytes(encoding.equals("raw") ? bytes(order, header, data) : bytes(order, coded));
        }
        String grid = grid(zlib ? "compressor='vtkZLibDataCompressor'" : "", arrays);
        return encoding.equals("binary")
                ? bytes(order, grid, "</VTKFile>")
                : bytes(
                        order,
                        grid,
                        "<AppendedData encoding='" + encoding + "'>\n _",
                        appended.toByteArray(),
                        "\n</AppendedData></VTKFile>");
    }

    private static byte[] deflate(byte[] plain) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (DeflaterOutputStream zip = new DeflaterOutputStream(out)) {
            zip.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    /** The points as doubles, each after its number or before a reference. */
    private static List<Object> rows(boolean numbered) {
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < POSITIONS.length; i += 3) {
            values.addAll(List.of((double) POSITIONS[i], (double) POSITIONS[i + 1], (double) POSITIONS[i + 2]));
            values.add(values.size() - (numbered ? 3 : 0), i / 3 + 1);
        }
        return values;
    }

    static byte[] bytes(ByteOrder order, Object... parts) {
        ByteBuffer out = ByteBuffer.allocate(4096).order(order);
        for (Object part : parts) {
            if (part instanceof String text) {
                out.put(text.getBytes(StandardCharsets.US_ASCII));
            } else if (part instanceof Integer value) {
                out.putInt(value);
            } else if (part instanceof Double value) {
                out.putDouble(value);
            } else if (part instanceof int[] values) {
                IntStream.of(values).forEach(out::putInt);
            } else if (part instanceof float[] values) {
                IntStream.range(0, values.length).forEach(i -> out.putFloat(values[i]));
            } else {
                out.put(part instanceof List<?> list ? bytes(order, list.toArray()) : (byte[]) part);
            }
        }
        return Arrays.copyOf(out.array(), out.position());
    }
}
