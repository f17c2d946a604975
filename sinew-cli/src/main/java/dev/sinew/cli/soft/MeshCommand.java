package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.cli.common.OutputOptions;
import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.OutputFiles;
import dev.sinew.core.support.Purpose;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import dev.sinew.soft.meshing.TetMesher;
import dev.sinew.soft.uv.UvBaker;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sinew soft mesh}. */
@Command(
        name = "mesh",
        sortOptions = false,
        description = "Fill a surface with tets, and bake their UVs. It may be OBJ, STL, PLY, VTK, Gmsh or any model.")
final class MeshCommand implements Runnable {
    static final String TITLE = "Sinew tet mesh";

    /** A mesh has lost something if its box or its volume is this much smaller than the surface's. */
    private static final double LOST = 0.75;

    @Parameters(paramLabel = "SURFACE")
    @SuppressWarnings("NullAway.Init")
    Path file;

    @Option(
            names = "--tets",
            paramLabel = "N",
            description = "About how many tets to make (default: ${DEFAULT-VALUE}).")
    int tets = 10_000;

    @Option(names = "--enclose", description = "Hold all of the surface, however thin, for simulate --skin.")
    boolean enclose;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.vtk",
            description =
                    "The mesh to write, with its sidecar and texture beside it (default: the surface's name, in this folder).")
    @Nullable
    Path out;

    @Mixin
    AxesOptions frame = new AxesOptions();

    @Mixin
    OutputOptions outputs = new OutputOptions();

    @Mixin
    Output output = new Output();

    @Override
    public void run() {
        output.require(
                tets >= TetMesher.MIN_TETS && tets <= TetMesher.MAX_TETS,
                "--tets must be from " + TetMesher.MIN_TETS + " to " + TetMesher.MAX_TETS);
        Path target = out != null ? out : Path.of(InputFiles.stem(file) + ".vtk");
        output.require(target.toString().matches("(?i).*\\.vtk"), "The output is VTK, so its name must end in .vtk");
        FineSurface source = frame.readSurface(file, output);
        try (OutputFiles files = outputs.open()) {
            Findings report = mesh(source, target, files);
            files.commit();
            report.print(output);
        }
    }

    private Findings mesh(FineSurface source, Path target, OutputFiles files) {
        Path sidecar = TetMeshFiles.sidecarOf(target);
        Purpose meshing = new Purpose("Sinew's mesh of " + file.getFileName(), this::isEarlierMesh);
        files.check(target, meshing);
        files.check(sidecar, Sidecars.meshedWith(target));
        TriangleSurface surface = source.triangles();
        AxesOptions.warnOfUnlikelyBounds(file, surface.bounds(), output);
        TetMesh mesh = UvBaker.bake(
                        AxesOptions.blaming(
                                file, () -> enclose ? TetMesher.enclose(surface, tets) : TetMesher.fill(surface, tets)),
                        surface)
                .mesh();
        double volume = TetMesher.enclosedVolume(surface);
        double kept = volume > 0 ? mesh.volume() / volume : 1;
        if (mesh.bounds().size() < LOST * surface.bounds().size() || kept < LOST) {
            output.warn("parts of " + file + " are thinner than a tet, and were left out. More --tets will keep more.");
        }
        Optional<Skins.Saved> skin =
                firstTexture(source.textures()).map(image -> Skins.save(image, target, "skin", files));
        if (skin.isEmpty()) {
            Skins.beside(target)
                    .ifPresent(old -> output.warn(
                            "the image " + old.name() + " was there already, and will be taken as this mesh's skin."));
        }
        String title = title() + skin.map(Skins.Saved::receipt).orElse("");
        files.add(target, meshing, stream -> TetMeshFiles.writeVtk(mesh, title, stream));
        files.add(sidecar, Sidecars.meshedWith(target), stream -> TetMeshFiles.writeSidecar(mesh, stream));
        Findings report = TetInspection.describe(mesh)
                .add("volumeKept", "share of the volume kept", kept)
                .add("uvs", "UVs", surface.hasUvs() ? "from the surface" : "generated")
                .add("mesh", "mesh", target.toString())
                .add("sidecar", "sidecar", sidecar.toString());
        skin.ifPresent(saved -> report.add("texture", "texture", saved.file().toString()));
        return report;
    }

    private Optional<Texture> firstTexture(List<Texture> textures) {
        if (textures.size() > 1) {
            output.warn(file + " has " + textures.size() + " textures, and a body has one outside. The first is used.");
        }
        Optional<Texture> first = textures.stream().findFirst();
        try {
            first.ifPresent(Texture::bytes);
            return first;
        } catch (BadInputException e) {
            output.warn("the texture was left out: " + e.getMessage());
            return Optional.empty();
        }
    }

    /** Names the surface, within the ASCII and the length that VTK allows. */
    private String title() {
        String surface = URLEncoder.encode(InputFiles.stem(file), StandardCharsets.UTF_8);
        return TITLE + " of " + surface.substring(0, Math.min(surface.length(), 200));
    }

    /** A mesh under the library's plain title names no surface. Its sidecar tells it from a frame of a series. */
    private boolean isEarlierMesh(Path old) {
        String title = titleOf(old).replaceFirst(";.*", "");
        return title.equals(title())
                || (title.equals(TITLE) && TetMeshFiles.findSidecar(old).isPresent());
    }

    static String titleOf(Path vtk) {
        return InputFiles.opening(vtk).lines().skip(1).findFirst().orElse("");
    }
}
