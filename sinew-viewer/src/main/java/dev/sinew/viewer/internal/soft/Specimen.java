package dev.sinew.viewer.internal.soft;

import dev.sinew.core.mesh.Texture;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.meshing.SampleBody;
import org.jspecify.annotations.Nullable;

/** A body to show, in metres with y up. A face without an image gets a plain colour. */
public record Specimen(
        String name,
        TetMesh mesh,
        SoftMaterial material,
        @Nullable Texture outside,
        @Nullable Texture inside) {
    private static final int SAMPLE_TETS = 6000;

    public static Specimen sample() {
        SampleBody melon = SampleBody.melon(SAMPLE_TETS);
        return new Specimen("Jelly watermelon", melon.mesh(), melon.material(), melon.outside(), melon.inside());
    }
}
