package dev.sinew.soft.io;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.OutputFiles;
import dev.sinew.core.support.Text;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import dev.sinew.soft.uv.TetUvSidecar;
import dev.sinew.soft.uv.UvBaker;
import dev.sinew.soft.uv.WedgeUvLayout;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads and writes tet meshes and their sidecars. Thread-safe. Every failure is a {@link BadInputException}. */
public final class TetMeshFiles {
    private static final String SIDECAR = ".tetuv";
    private static final Pattern VTK = Pattern.compile("(?i)vtk\\W+DataFile");

    private TetMeshFiles() {}

    /** Reads a mesh, with the UVs of the sidecar beside it if there is one. A stale sidecar is an error. */
    public static TetMesh read(Path file) {
        return findSidecar(file).map(sidecar -> read(file, sidecar)).orElseGet(() -> readWithoutUvs(file));
    }

    /** Reads a mesh with the UVs of a sidecar, which must have been baked for it. */
    public static TetMesh read(Path file, Path sidecar) {
        FileCells.Solid solid = solid(file);
        TetMesh mesh = solid.mesh();
        String text = Text.read(sidecar);
        TetUvSidecar.Result result = TetUvSidecar.tryReadRaw(text);
        String remedy = "Bake it again: sinew soft bake " + file + " --surface "
                + beside(file, ".obj").map(Path::toString).orElse("SURFACE") + " -o " + sidecar
                + "  # with any --scale and --up that the surface needs";
        if (result instanceof TetUvSidecar.Failed failed) {
            throw new BadInputException(
                            sidecar.toString(),
                            "line " + failed.line() + ": " + failed.cause().replace(". Bake it again", ""))
                    .withRemedy(remedy);
        }
        TetUvSidecar.Loaded loaded = (TetUvSidecar.Loaded) result;
        if (solid.ownTets() > 0
                && solid.ownTets() < mesh.tetCount()
                && loaded.volumeConstraintCount() == solid.ownTets()
                && loaded.particleCount() == solid.ownParticles()
                && TetUvSidecar.fits(text, mesh)) {
            return extended(mesh, loaded.uvs());
        }
        if (loaded.volumeConstraintCount() != mesh.tetCount() || loaded.particleCount() != mesh.particleCount()) {
            throw new BadInputException(
                            sidecar.toString(),
                            "was baked for " + loaded.volumeConstraintCount() + " tets and " + loaded.particleCount()
                                    + " particles, but " + file.getFileName() + " has " + mesh.tetCount() + " and "
                                    + mesh.particleCount() + ".")
                    .withRemedy(remedy);
        }
        if (!TetUvSidecar.fits(text, mesh)) {
            throw new BadInputException(
                            sidecar.toString(),
                            "was baked for a mesh with the same counts as " + file.getFileName()
                                    + ", but whose tets are numbered or joined in another way.")
                    .withRemedy(remedy);
        }
        return mesh.withUvs(loaded.uvs());
    }

    /** From a sidecar that covers only the file's own tets. The outside of the others takes the nearest of its UVs. */
    private static TetMesh extended(TetMesh mesh, float[] known) {
        int[] corners = new int[known.length / WedgeUvLayout.floatCount(1) * 4];
        Arrays.setAll(corners, i -> mesh.corner(i / 4, i % 4));
        float[] positions = new float[3 * mesh.particleCount()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = mesh.coordinate(i / 3, i % 3);
        }
        TriangleSurface outside = TetMesh.of(positions, corners).withUvs(known).boundary();
        float[] baked = UvBaker.bake(mesh, outside).mesh().tetCornerUVs().orElseThrow();
        System.arraycopy(known, 0, baked, 0, known.length);
        return mesh.withUvs(baked);
    }

    /**
     * Reads a TetGen, Gmsh, MEDIT, VTK or VTU file, told apart by content, and ignores any sidecar. Hexahedra, prisms and
     * pyramids are split into tets, which come after the file's own. Cells of a higher order give their corners. Every
     * point of the file is a particle.
     */
    public static TetMesh readWithoutUvs(Path file) {
        return solid(file).mesh();
    }

    private static FileCells.Solid solid(Path file) {
        Cursor in = Cursor.open(file);
        String kinds = "is not a TetGen, Gmsh, MEDIT, VTK or VTU mesh";
        return cells(file, in)
                .orElseThrow(() -> SurfaceFiles.isSurface(in)
                        ? isASurface(file.toString())
                        : new BadInputException(file.toString(), in.atEnd() ? "is empty" : kinds))
                .solid();
    }

    static BadInputException isASurface(String file) {
        return new BadInputException(file, "is a surface, and has no tets. Fill it: sinew soft mesh " + file);
    }

    /** What a file holds, if it is of a format that can hold tets. */
    static Optional<FileCells> cells(Path file, Cursor in) {
        Optional<ByteOrder> medit = MeditReader.binaryOrder(in.bytes());
        if (medit.isPresent()) {
            return Optional.of(new MeditReader(in).readBinary(medit.get()));
        }
        String first = in.peekKeyword();
        String head = new String(in.bytes(), 0, Math.min(in.bytes().length, 4096), StandardCharsets.ISO_8859_1);
        if (first.startsWith("$")) {
            return Optional.of(new GmshReader(in).read());
        } else if (first.startsWith("<")) {
            return Optional.of(new VtuReader(in).read());
        } else if (VTK.matcher(head).find()) {
            return Optional.of(new VtkReader(in).read());
        } else if (first.equals("meshversionformatted")) {
            return Optional.of(new MeditReader(in).readText());
        }
        return first.matches("\\d+") ? Optional.of(TetGenReader.read(file, in)) : Optional.empty();
    }

    /** Where the sidecar of a mesh belongs: {@code liver.tetuv} for {@code liver.msh}. */
    public static Path sidecarOf(Path file) {
        return file.resolveSibling(InputFiles.stem(file) + SIDECAR);
    }

    /** The sidecar beside a mesh, if there is one. */
    public static Optional<Path> findSidecar(Path file) {
        return beside(file, SIDECAR);
    }

    /**
     * Writes the UVs of a mesh as a sidecar, whole or not at all.
     *
     * @throws IllegalArgumentException if the mesh has no UVs
     */
    public static void writeSidecar(TetMesh mesh, Path file) {
        OutputFiles.write(file, out -> writeSidecar(mesh, out));
    }

    /** As {@link #writeSidecar(TetMesh, Path)}, to a stream that is left open. */
    public static void writeSidecar(TetMesh mesh, OutputStream out) throws IOException {
        String text = TetUvSidecar.write(mesh);
        out.write(text.getBytes(StandardCharsets.US_ASCII));
    }

    /** Writes legacy VTK text, with the regions, whole or not at all. It reads back to the same bits. */
    public static void writeVtk(TetMesh mesh, Path file) {
        OutputFiles.write(file, out -> writeVtk(mesh, "Sinew tet mesh", out));
    }

    /**
     * As {@link #writeVtk(TetMesh, Path)}, to a stream that is left open.
     *
     * @param title the file's second line, of up to 255 printable ASCII characters
     */
    public static void writeVtk(TetMesh mesh, String title, OutputStream stream) throws IOException {
        if (!title.matches("[ -~]{0,255}")) {
            throw new IllegalArgumentException("a VTK title is up to 255 printable ASCII characters, not: " + title);
        }
        Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.US_ASCII));
        out.write("# vtk DataFile Version 3.0\n" + title + "\nASCII\nDATASET UNSTRUCTURED_GRID\n");
        out.write("POINTS " + mesh.particleCount() + " float\n");
        for (int p = 0; p < mesh.particleCount(); p++) {
            out.write(mesh.coordinate(p, 0) + " " + mesh.coordinate(p, 1) + " " + mesh.coordinate(p, 2) + "\n");
        }
        int tets = mesh.tetCount();
        out.write("CELLS " + tets + " " + 5 * tets + "\n");
        for (int t = 0; t < tets; t++) {
            out.write("4 " + mesh.corner(t, 0) + " " + mesh.corner(t, 1) + " " + mesh.corner(t, 2) + " "
                    + mesh.corner(t, 3) + "\n");
        }
        out.write("CELL_TYPES " + tets + "\n" + "10\n".repeat(tets));
        out.write("CELL_DATA " + tets + "\nSCALARS region int 1\nLOOKUP_TABLE default\n");
        for (int t = 0; t < tets; t++) {
            out.write(mesh.region(t) + "\n");
        }
        out.flush();
    }

    static Optional<Path> beside(Path file, String extension) {
        return Stream.of(extension, extension.toUpperCase(Locale.ROOT))
                .map(ending -> file.resolveSibling(InputFiles.stem(file) + ending))
                .filter(Files::exists)
                .findFirst();
    }
}
