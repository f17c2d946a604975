package dev.sinew.soft.io;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.InputFiles;
import java.nio.file.Path;
import java.util.Locale;

/** Reads TetGen's pair of files, {@code .node} and {@code .ele}, given either. */
final class TetGenReader {
    private TetGenReader() {}

    static FileCells read(Path file, Cursor given) {
        int start = given.offset();
        given.integer();
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        boolean points = given.hasWordOnLine() ? given.integer() <= 3 : !name.endsWith(".ele");
        given.seek(start);
        String extension = points ? ".ele" : ".node";
        Path other = TetMeshFiles.beside(file, extension)
                .orElseThrow(() -> new BadInputException(
                        file.toString(),
                        "looks like half of a TetGen mesh, but there is no " + InputFiles.stem(file) + extension
                                + " beside it"));
        Cursor tets = points ? Cursor.open(other) : given;
        FileCells mesh = new FileCells(tets.file());
        readPoints(points ? given : Cursor.open(other), mesh);
        readTets(tets, mesh);
        return mesh;
    }

    private static void readPoints(Cursor in, FileCells mesh) {
        int count = in.count(in.integer());
        if (in.hasWordOnLine() && in.integer() != 3) {
            throw in.error("the points must have 3 dimensions");
        }
        for (int i = 0; i < count; i++) {
            in.restOfLine();
            mesh.point(in, startRow(in, 3), Scalar.FLOAT64);
        }
        requireEnd(in, count + " points");
    }

    private static void readTets(Cursor in, FileCells mesh) {
        int count = in.count(in.integer());
        long nodes = in.hasWordOnLine() ? in.integer() : 4;
        if (nodes != 4 && nodes != 10) {
            throw in.error("a tet has 4 or 10 nodes, not " + nodes);
        }
        boolean regions = in.hasWordOnLine() && in.integer() > 0;
        for (int i = 0; i < count; i++) {
            in.restOfLine();
            startRow(in, (int) nodes + (regions ? 1 : 0));
            int[] corners = mesh.points(in, 4, Scalar.INT32, 0);
            in.skip(nodes - 4, Scalar.INT32);
            mesh.add(CellShape.TET, corners, regions ? Math.round(in.real()) : 0);
        }
        requireEnd(in, count + " tets");
    }

    /** Reads a row's number, once sure that a short row cannot borrow from the next. */
    private static long startRow(Cursor in, int following) {
        long number = in.integer();
        int start = in.offset();
        for (int i = 0; i < following; i++) {
            in.onLine().word();
        }
        in.seek(start);
        return number;
    }

    private static void requireEnd(Cursor in, String promised) {
        in.restOfLine();
        if (!in.atEnd()) {
            throw in.errorAt(in.offset(), "there are more rows than the " + promised + " that the header gives");
        }
    }
}
