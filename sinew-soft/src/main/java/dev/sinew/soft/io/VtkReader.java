package dev.sinew.soft.io;

import dev.sinew.core.support.Decimals;
import java.nio.ByteOrder;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a legacy VTK unstructured grid or polygonal data set, versions 1 to 5.1, text and binary. */
final class VtkReader {
    private final Cursor in;
    private final FileCells mesh;
    private VtkCells.@Nullable Array types;
    private VtkCells.@Nullable Array ends;
    private VtkCells.@Nullable Array points;
    private final NavigableMap<Integer, VtkCells.Array> tags = new TreeMap<>();
    private int cells;
    private long tuples;
    private boolean perCell;
    private boolean polygonal;

    VtkReader(Cursor in) {
        this.in = in;
        mesh = new FileCells(in.file());
    }

    FileCells read() {
        in.skipPast("DataFile");
        in.restOfLine();
        // The title is free text and may be empty, so the encoding is the line before DATASET.
        String encoding = "";
        while (!in.peekKeyword().equals("dataset") || !encoding.matches("(?i)ascii|binary")) {
            if (in.atEnd()) {
                throw in.error("expected ASCII or BINARY, and then DATASET");
            }
            encoding = in.restOfLine();
        }
        in.expect("DATASET");
        String kind = in.word();
        polygonal = kind.equalsIgnoreCase("POLYDATA");
        if (!polygonal && !kind.equalsIgnoreCase("UNSTRUCTURED_GRID")) {
            throw in.error("the data set is " + Decimals.quote(kind)
                    + ". It must be an UNSTRUCTURED_GRID or POLYDATA, as ParaView's Tetrahedralize filter makes");
        }
        if (encoding.equalsIgnoreCase("binary")) {
            in.binary(ByteOrder.BIG_ENDIAN);
        }
        boolean more = true;
        while (more && !in.atEnd()) {
            more = readSection(in.keyword());
        }
        if (polygonal) {
            return mesh;
        }
        if (types == null || points == null) {
            throw in.error("there are no tets: CELLS or CELL_TYPES is missing. The file may have been cut short");
        }
        VtkCells.add(mesh, cells, types::next, ends, points, VtkCells.regions(tags), 0);
        return mesh;
    }

    private boolean readSection(String keyword) {
        switch (keyword) {
            case "points" -> {
                int count = in.count(in.integer());
                Scalar type = in.type();
                in.restOfLine();
                for (int i = 0; i < count; i++) {
                    mesh.point(in, i, type);
                }
            }
            case "cells", "vertices", "lines" -> readCells();
            case "polygons", "triangle_strips" -> {
                VtkCells.Array corners = readCells();
                long type = keyword.equals("polygons") ? VtkCells.POLYGON : VtkCells.STRIP;
                VtkCells.add(mesh, cells, () -> type, ends, corners, List.of(), 0);
            }
            case "cell_types" -> {
                if (in.integer() != cells) {
                    throw in.error("CELL_TYPES does not have one entry for each of the " + cells + " cells");
                }
                types = array(cells, Scalar.INT32);
            }
            case "metadata" -> skipMetadata();
            case "cell_data", "point_data" -> {
                perCell = keyword.equals("cell_data");
                tuples = in.count(in.integer());
            }
            case "field" -> readField();
            default -> {
                if (types == null && tuples == 0) {
                    throw in.error("did not expect " + Decimals.quote(keyword) + " here. A count above may be wrong");
                }
                return readAttribute(keyword);
            }
        }
        return true;
    }

    private VtkCells.Array readCells() {
        cells = in.count(in.integer());
        int size = in.count(in.integer());
        if (in.peekKeyword().equals("offsets")) {
            in.word();
            VtkCells.Array offsets = array(cells, in.type());
            // The first offset is the start of the first cell.
            offsets.in().skip(Math.min(1, cells), offsets.type());
            cells = Math.max(0, cells - 1);
            ends = offsets;
            if (in.peekKeyword().equals("metadata")) {
                in.word();
                skipMetadata();
            }
            in.expect("CONNECTIVITY");
            points = array(size, in.type());
        } else {
            points = array(size, Scalar.INT32);
        }
        return points;
    }

    /** Returns false at data that cannot be skipped, which only loses tags that follow it. */
    private boolean readAttribute(String keyword) {
        String name = in.hasWordOnLine() ? in.word() : "";
        switch (keyword) {
            case "scalars" -> {
                Scalar type = in.type();
                int components = in.hasWordOnLine() ? in.count(in.integer()) : 1;
                if (in.peekKeyword().equals("lookup_table")) {
                    in.word();
                }
                offer(name, components, tuples, type);
            }
            case "global_ids", "pedigree_ids" -> array(tuples, in.type());
            case "vectors", "normals" -> array(3 * tuples, in.type());
            case "tensors6" -> array(6 * tuples, in.type());
            case "tensors" -> array(9 * tuples, in.type());
            case "texture_coordinates" -> {
                int components = in.count(in.integer());
                VtkCells.Array uvs = array(components * tuples, in.type());
                mesh.pointUvs(uvs.in(), perCell || components == 0 ? 0 : tuples, components, uvs.type());
            }
            case "color_scalars" -> array(in.count(in.integer()) * tuples, Scalar.UINT8);
            case "lookup_table" -> array(4L * in.count(in.integer()), Scalar.UINT8);
            default -> {
                return false;
            }
        }
        return true;
    }

    private void readField() {
        in.word();
        for (int left = in.count(in.integer()); left > 0; left--) {
            String name = in.word();
            if (name.equalsIgnoreCase("metadata")) {
                skipMetadata();
                name = in.word();
            }
            if (name.equals("NULL_ARRAY")) {
                continue;
            }
            int components = in.count(in.integer());
            int count = in.count(in.integer());
            String type = in.keyword();
            if (type.matches("(utf8_)?string|variant")) {
                skipStrings(in.count((long) components * count), in.isBinary() && !type.equals("variant"));
            } else if (type.equals("bit")) {
                long bits = (long) components * count;
                array(in.isBinary() ? (bits + 7) / 8 : bits, Scalar.UINT8);
            } else {
                offer(
                        name,
                        components,
                        count,
                        Scalar.named(type)
                                .orElseThrow(() -> in.error(Decimals.quote(type) + " is not a type of number")));
            }
        }
    }

    /** In text each has a line. In binary each follows its length, whose first two bits tell how wide that is. */
    private void skipStrings(int count, boolean binary) {
        in.restOfLine();
        for (int left = count; left > 0; left--) {
            if (binary) {
                long first = in.whole(Scalar.UINT8);
                long length = first & 0x3F;
                for (int more = (8 >> (int) (first >> 6)) - 1; more > 0; more--) {
                    length = length << 8 | in.whole(Scalar.UINT8);
                }
                in.skip(length, Scalar.UINT8);
            } else {
                in.restOfLine();
            }
        }
    }

    private void offer(String name, int components, long count, Scalar type) {
        VtkCells.Array values = array(components * count, type);
        if (perCell && components == 1 && count == cells && VtkCells.regionRank(name) > 0) {
            tags.putIfAbsent(VtkCells.regionRank(name), values);
        }
    }

    private void skipMetadata() {
        in.restOfLine();
        while (in.hasWordOnLine()) {
            in.restOfLine();
        }
    }

    /** Passes the numbers that start on the next line, and returns a way back to them. */
    private VtkCells.Array array(long count, Scalar type) {
        in.restOfLine();
        Cursor start = in.copy();
        in.skip(count, type);
        return new VtkCells.Array(start, type);
    }
}
