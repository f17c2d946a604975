package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.support.InputFiles;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import dev.sinew.soft.meshing.TetMesher;
import dev.sinew.soft.uv.UvBaker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sinew soft mesh}. */
@Command(
        name = "mesh",
        sortOptions = false,
        description = "Fill an OBJ, STL or glTF surface with tets, and bake their UVs.")
final class MeshCommand implements Runnable {
    /** A mesh has lost something if its box is this much smaller than the surface's, or its count than the one asked for. */
    private static final double LOST = 0.75;

    @Parameters(paramLabel = "SURFACE")
    @SuppressWarnings("NullAway.Init")
    Path file;

    @Option(
            names = "--tets",
            paramLabel = "N",
            description = "About how many tets to make (default: ${DEFAULT-VALUE}).")
    int tets = 10_000;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.vtk",
            description =
                    "The mesh to write, with its sidecar and texture beside it (default: the surface's name, in this folder).")
    @Nullable
    Path out;

    @Mixin
    Frame frame = new Frame();

    @Mixin
    Output output = new Output();

    @Override
    public void run() {
        output.require(
                tets >= TetMesher.MIN_TETS && tets <= TetMesher.MAX_TETS,
                "--tets must be from " + TetMesher.MIN_TETS + " to " + TetMesher.MAX_TETS);
        Path target = out != null ? out : Path.of(InputFiles.stem(file) + ".vtk");
        output.require(target.toString().matches("(?i).*\\.vtk"), "The output is VTK, so its name must end in .vtk");
        Path sidecar = TetMeshFiles.sidecarOf(target);
        for (Path written : List.of(target, sidecar)) {
            output.require(
                    out != null || !Files.exists(written),
                    written + " exists. To replace it, name the mesh: -o " + target);
        }
        SourceSurface source = SourceSurface.read(file, frame, output);
        TriangleSurface surface = source.triangles();
        Frame.warnOfUnlikelyBounds(file, surface.bounds(), output);
        TetMesh mesh = UvBaker.bake(Frame.blaming(file, () -> TetMesher.fill(surface, tets)), surface)
                .mesh();
        if (mesh.bounds().size() < LOST * surface.bounds().size() || mesh.tetCount() < LOST * tets) {
            output.warn("parts of " + file + " are thinner than a tet, and were left out. More --tets will keep more.");
        }
        TetMeshFiles.writeVtk(mesh, target);
        TetMeshFiles.writeSidecar(mesh, sidecar);
        Report report = TetInspection.describe(mesh)
                .add("uvs", "UVs", surface.hasUvs() ? "from the surface" : "generated")
                .add("mesh", "mesh", target.toString())
                .add("sidecar", "sidecar", sidecar.toString());
        saveSkin(source.textures(), target, report);
        report.print(output);
    }

    private void saveSkin(List<Texture> textures, Path target, Report report) {
        if (textures.size() > 1) {
            output.warn(file + " has " + textures.size() + " textures, and a body has one outside. The first is used.");
        }
        try {
            if (!textures.isEmpty()) {
                report.add(
                        "texture",
                        "texture",
                        Skins.save(textures.get(0), target, "skin").toString());
                return;
            }
        } catch (BadInputException e) {
            output.warn("the texture was left out: " + e.getMessage());
        }
        Skins.beside(target)
                .ifPresent(old -> output.warn(
                        "the image " + old.name() + " was there already, and will be taken as this mesh's skin."));
    }
}
