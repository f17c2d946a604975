package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.core.BadInputException;
import dev.sinew.formats.Models;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.MeshQuality;
import dev.sinew.soft.mesh.TetMesh;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code inspect} does with a tet mesh. */
public class TetInspection {
    @Option(names = "--uv", paramLabel = "FILE", description = "A .tetuv sidecar to check against a tet mesh.")
    @Nullable
    Path sidecar;

    /** Reports on a file that is no model. */
    public void inspect(Path file, Output output) {
        Optional<Path> uvs = Optional.ofNullable(sidecar).or(() -> TetMeshFiles.findSidecar(file));
        TetMesh mesh = read(file, uvs.orElse(null));
        Findings report = describe(mesh);
        uvs.ifPresent(path -> report.add("sidecar", "sidecar", path.toString()));
        report.print(output);
    }

    /** Reads a file that was given where a model or a tet mesh may be, and that is no model. */
    public static TetMesh read(Path file, @Nullable Path sidecar) {
        try {
            return sidecar == null ? TetMeshFiles.read(file) : TetMeshFiles.read(file, sidecar);
        } catch (BadInputException e) {
            throw e.reason().startsWith("is not a TetGen")
                    ? e.withRemedy("Nor is it a model of a kind that Sinew reads: " + Models.BUILT_IN.names())
                    : e;
        }
    }

    static Findings describe(TetMesh mesh) {
        MeshQuality quality = MeshQuality.of(mesh);
        int[] regions = mesh.regions();
        Bounds bounds = mesh.bounds();
        return new Findings()
                .add("particles", "particles", mesh.particleCount())
                .add("tets", "tets", mesh.tetCount())
                .add("edges", "edges", mesh.edgeCount())
                .add("boundaryFaces", "boundary faces", mesh.boundaryFaceCount())
                .add("pieces", "pieces", IntStream.of(mesh.pieces()).max().orElseThrow() + 1)
                .add("volume", "volume", mesh.volume())
                .add(
                        "min",
                        "lowest x, y, z",
                        List.of(bounds.min().x(), bounds.min().y(), bounds.min().z()))
                .add(
                        "max",
                        "highest x, y, z",
                        List.of(bounds.max().x(), bounds.max().y(), bounds.max().z()))
                .add("regions", "regions", IntStream.of(regions).boxed().toList())
                .add("smallestDihedral", "smallest dihedral angle", quality.smallestDihedral())
                .add("largestDihedral", "largest dihedral angle", quality.largestDihedral())
                .add("medianHeight", "median tet height", quality.medianHeight())
                .add("slivers", "slivers", quality.slivers())
                .add("negativeTets", "negative tets", quality.negativeTets())
                .add("unusedParticles", "unused particles", quality.unusedParticles());
    }
}
