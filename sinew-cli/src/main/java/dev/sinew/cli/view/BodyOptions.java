package dev.sinew.cli.view;

import dev.sinew.cli.common.Output;
import dev.sinew.cli.soft.AxesOptions;
import dev.sinew.cli.soft.Skins;
import dev.sinew.cli.soft.TetInspection;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.support.InputFiles;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.viewer.Viewer;
import java.nio.file.Path;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how a tet mesh is shown. */
final class BodyOptions {
    @Option(names = "--uv", paramLabel = "FILE", description = "Tet mesh: a sidecar other than the one beside it.")
    @Nullable
    Path sidecar;

    @Option(
            names = "--outside-texture",
            paramLabel = "IMAGE",
            description = "Tet mesh: a PNG or JPEG for its skin (default: NAME.skin.png beside it).")
    @Nullable
    Path outside;

    @Option(
            names = "--inside-texture",
            paramLabel = "IMAGE",
            description = "Tet mesh: a PNG or JPEG for faces that are cut open.")
    @Nullable
    Path inside;

    @Mixin
    AxesOptions frame = new AxesOptions();

    boolean shown;

    void show(Path file, Viewer.Builder builder, Output output) {
        shown = true;
        Matrix4f matrix = frame.matrix(output);
        TetMesh read = TetInspection.read(file, sidecar);
        TetMesh mesh = AxesOptions.blaming(file, () -> read.transformed(matrix));
        AxesOptions.warnOfUnlikelyBounds(file, mesh.bounds(), output);
        Texture skin = outside == null ? Skins.beside(file).orElse(null) : checked(outside);
        if (skin != null && mesh.tetCornerUVs().isEmpty()) {
            output.warn(skin.name() + " is not drawn, for " + file + " has no .tetuv sidecar to say where it goes."
                    + " Bake one from the textured surface: sinew soft bake " + file + " --surface SURFACE -o "
                    + file.resolveSibling(InputFiles.stem(file) + ".tetuv"));
        }
        builder.softBody(
                InputFiles.stem(file), mesh, SoftMaterial.DEFAULT, skin, inside == null ? null : checked(inside));
    }

    /** An image that was asked for by name is refused now rather than left out later. */
    private static Texture checked(Path image) {
        Texture texture = Skins.open(image);
        texture.bytes();
        return texture;
    }
}
