package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.cli.common.OutputOptions;
import dev.sinew.cli.common.Table;
import dev.sinew.core.BadInputException;
import dev.sinew.core.support.OutputFiles;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import dev.sinew.soft.uv.UvBaker;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sinew soft bake}. */
@Command(
        name = "bake",
        sortOptions = false,
        description =
                "Write the .tetuv sidecar of a tet mesh, with UVs from a surface. --scale and --up apply to the surface.")
final class BakeCommand implements Runnable {
    /** Shares of the mesh's size: a coarse mesh strays this far from its surface, and no mesh that far. */
    private static final double SUSPICIOUS = 0.08;

    private static final double APART = 0.3;

    @Parameters(paramLabel = "TETMESH")
    @SuppressWarnings("NullAway.Init")
    Path file;

    @Option(
            names = "--surface",
            required = true,
            paramLabel = "MESH",
            description = "A surface, of any format that soft mesh takes.")
    @SuppressWarnings("NullAway.Init")
    Path surfaceFile;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT.tetuv",
            description = "The sidecar (default: beside the tet mesh).")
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
        Path target = out != null ? out : TetMeshFiles.sidecarOf(file);
        TetMesh mesh = TetMeshFiles.readWithoutUvs(file);
        TriangleSurface surface = frame.readSurface(surfaceFile, output).triangles();
        UvBaker.Baked baked = UvBaker.bake(mesh, surface);
        float size = mesh.bounds().size();
        if (baked.largestGap() > SUSPICIOUS * size) {
            String problem = Table.format(
                    "is up to %.3g away from the boundary of %s. They are %.3g and %.3g across; --scale and --up change the surface.",
                    baked.largestGap(), file, surface.bounds().size(), size);
            if (baked.largestGap() > APART * size) {
                throw new BadInputException(surfaceFile.toString(), problem);
            }
            output.warn(surfaceFile + " " + problem);
        }
        try (OutputFiles files = outputs.open()) {
            files.add(target, Sidecars.bakedFor(file), stream -> TetMeshFiles.writeSidecar(baked.mesh(), stream));
            files.commit();
        }
        new Findings()
                .add("tets", "tets", mesh.tetCount())
                .add("exactFaces", "faces on the surface", baked.exactFaces())
                .add("projectedFaces", "faces projected", baked.projectedFaces())
                .add("largestGap", "largest gap", baked.largestGap())
                .add("uvs", "UVs", surface.hasUvs() ? "from the surface" : "generated")
                .add("sidecar", "sidecar", target.toString())
                .print(output);
    }
}
