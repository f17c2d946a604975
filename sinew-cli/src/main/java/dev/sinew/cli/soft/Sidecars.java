package dev.sinew.cli.soft;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.Purpose;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.uv.TetUvSidecar;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which sidecars a new one may replace. Other tools write the format too, and meshes of one name share a sidecar's path. */
final class Sidecars {
    private static final Pattern MESH_ENDING = Pattern.compile("(?i).*\\.(msh|meshb?|vtk|vtu|node|ele)");

    /** Sinew's comments and stamp, or UVs as Java spells floats: always a point, and no trailing zero but that of 1.0. */
    private static final Pattern OWN_LINE = Pattern.compile("[#vp].*|(-?\\d\\d*+\\.(0|\\d*[1-9])(E-?\\d+)?( |$)){2}");

    private Sidecars() {}

    /** For baking: Sinew's sidecar of the mesh, or one that is stale or damaged and so serves no mesh. */
    static Purpose bakedFor(Path mesh) {
        return new Purpose(
                "a sidecar that Sinew baked for " + mesh.getFileName(),
                sidecar ->
                        fits(sidecar, mesh) ? isSinews(sidecar) : isSidecar(sidecar) && !servesAnother(sidecar, mesh));
    }

    /** For meshing: Sinew's sidecar, unless a mesh other than the one being replaced needs it. */
    static Purpose meshedWith(Path mesh) {
        return new Purpose(
                "the sidecar of an earlier " + mesh.getFileName() + " alone",
                sidecar -> isSinews(sidecar) && !servesAnother(sidecar, mesh));
    }

    private static boolean isSidecar(Path file) {
        return InputFiles.opening(file).contains(TetUvSidecar.MAGIC);
    }

    private static boolean isSinews(Path file) {
        return isSidecar(file)
                && new String(InputFiles.read(file), StandardCharsets.US_ASCII)
                        .lines()
                        .allMatch(OWN_LINE.asMatchPredicate());
    }

    private static boolean servesAnother(Path sidecar, Path mesh) {
        try (Stream<Path> siblings = Files.list(sidecar.toAbsolutePath().resolveSibling(""))) {
            return siblings.filter(file -> InputFiles.stem(file).equals(InputFiles.stem(sidecar)))
                    .filter(file -> MESH_ENDING.matcher(file.toString()).matches())
                    .filter(file -> !file.equals(mesh.toAbsolutePath()))
                    .anyMatch(other -> fits(sidecar, other));
        } catch (IOException e) {
            throw new BadInputException(sidecar, e);
        }
    }

    private static boolean fits(Path sidecar, Path mesh) {
        try {
            TetMeshFiles.read(mesh, sidecar);
            return true;
        } catch (BadInputException e) {
            return false;
        }
    }
}
