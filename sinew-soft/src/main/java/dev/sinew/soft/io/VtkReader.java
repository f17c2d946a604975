package dev.sinew.soft.io;

import dev.sinew.core.support.Decimals;
import dev.sinew.soft.mesh.TetMesh;
import java.nio.ByteOrder;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a legacy VTK unstructured grid, versions 1 to 5.1, text and binary. */
final class VtkReader {
    private final Cursor in;
    private final MeshBuilder mesh = new MeshBuilder();
    private VtkCells.@Nullable Array types;
    private VtkCells.@Nullable Array ends;
    private VtkCells.@Nullable Array points;
    private final NavigableMap<Integer, VtkCells.Array> tags = new TreeMap<>();
    private int cells;
    private long tuples;
    private boolean perCell;

    VtkReader(Cursor in) {
        this.in = in;
    }

    TetMesh read() {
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
        if (!kind.equalsIgnoreCase("UNSTRUCTURED_GRID")) {
            throw in.error(
                    "the data set is " + Decimals.quote(kind) + ", which has no tets. It must be an UNSTRUCTURED_GRID");
        }
        if (encoding.equalsIgnoreCase("binary")) {
            in.binary(ByteOrder.BIG_ENDIAN);
        }
        boolean more = true;
        while (more && !in.atEnd()) {
            more = readSection(in.keyword());
        }
        if (types == null || points == null) {
            throw in.error("there are no tets: CELLS or CELL_TYPES is missing. The file may have been cut short");
        }
        VtkCells.addTets(mesh, cells, types, ends, points, VtkCells.regions(tags), 0);
        return mesh.build(in.file());
    }

    private boolean readSection(String keyword) {
        switch (keyword) {
            case "points" -> {
                int count = in.count(in.integer());
                Scalar type = type();
                in.restOfLine();
                for (int i = 0; i < count; i++) {
                    mesh.point(in, i, type);
                }
            }
            case "cells" -> readCells();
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
            case "field" -> {
                return readField();
            }
            default -> {
                if (types == null) {
                    throw in.error("did not expect " + Decimals.quote(keyword) + " here. A count above may be wrong");
                }
                return readAttribute(keyword);
            }
        }
        return true;
    }

    private void readCells() {
        cells = in.count(in.integer());
        int size = in.count(in.integer());
        if (in.peekKeyword().equals("offsets")) {
            in.word();
            VtkCells.Array offsets = array(cells, type());
            // The first offset is the start of the first cell.
            offsets.in().skip(Math.min(1, cells), offsets.type());
            cells = Math.max(0, cells - 1);
            ends = offsets;
            if (in.peekKeyword().equals("metadata")) {
                in.word();
                skipMetadata();
            }
            in.expect("CONNECTIVITY");
            points = array(size, type());
        } else {
            points = array(size, Scalar.INT32);
        }
    }

    /** Returns false at data that cannot be skipped, which only loses tags that follow it. */
    private boolean readAttribute(String keyword) {
        String name = in.hasWordOnLine() ? in.word() : "";
        switch (keyword) {
            case "scalars" -> {
                Scalar type = type();
                int components = in.hasWordOnLine() ? in.count(in.integer()) : 1;
                if (in.peekKeyword().equals("lookup_table")) {
                    in.word();
                }
                offer(name, components, tuples, type);
            }
            case "global_ids", "pedigree_ids" -> array(tuples, type());
            case "vectors", "normals" -> array(3 * tuples, type());
            case "tensors6" -> array(6 * tuples, type());
            case "tensors" -> array(9 * tuples, type());
            case "texture_coordinates" -> array(in.count(in.integer()) * tuples, type());
            case "color_scalars" -> array(in.count(in.integer()) * tuples, Scalar.UINT8);
            case "lookup_table" -> array(4L * in.count(in.integer()), Scalar.UINT8);
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean readField() {
        in.word();
        for (int left = in.count(in.integer()); left > 0; left--) {
            String name = in.word();
            if (name.equalsIgnoreCase("metadata")) {
                skipMetadata();
                name = in.word();
            }
            int components = in.count(in.integer());
            int count = in.count(in.integer());
            Optional<Scalar> type = Scalar.ofVtk(in.word());
            if (type.isPresent()) {
                offer(name, components, count, type.get());
            } else if (types != null && !in.isBinary()) {
                // Strings, one to a line.
                for (long lines = in.count((long) components * count); lines >= 0; lines--) {
                    in.restOfLine();
                }
            } else if (types != null) {
                return false;
            } else {
                // Strings about the data set as a whole, which come before its points.
                in.skipPast("POINTS ");
                in.seek(in.offset() - "POINTS ".length());
                return true;
            }
        }
        return true;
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

    private Scalar type() {
        String name = in.word();
        return Scalar.ofVtk(name).orElseThrow(() -> in.error(Decimals.quote(name) + " is not a type of number"));
    }

    /** Passes the numbers that start on the next line, and returns a way back to them. */
    private VtkCells.Array array(long count, Scalar type) {
        in.restOfLine();
        Cursor start = in.copy();
        in.skip(count, type);
        return new VtkCells.Array(start, type);
    }
}
