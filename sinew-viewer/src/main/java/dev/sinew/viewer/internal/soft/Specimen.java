package dev.sinew.viewer.internal.soft;

import dev.sinew.core.mesh.Texture;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.meshing.SampleBody;
import dev.sinew.soft.meshing.SampleBody.Layer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A body to show, in metres with y up. A face without an image gets a plain colour. */
public record Specimen(
        TetMesh mesh,
        SoftMaterial material,
        @Nullable Texture outside,
        @Nullable Texture inside,
        List<Layer> layers,
        Setup setup) {
    public static Specimen of(SampleBody sample, Setup setup) {
        return new Specimen(
                sample.mesh(), sample.material(), sample.outside(), sample.inside(), sample.layers(), setup);
    }

    /** The samples by name, in order. Each is made when it is asked for. */
    public static Map<String, Supplier<Specimen>> samples() {
        Map<String, Supplier<Specimen>> samples = new LinkedHashMap<>();
        samples.put("Skin pad", () -> of(SampleBody.pad(), Setup.PAD));
        samples.put("Liver", () -> of(SampleBody.liver(8000), Setup.LIVER));
        samples.put("Jelly watermelon", () -> of(SampleBody.melon(6000), Setup.LOOSE));
        return samples;
    }

    /** The image for cuts in one of the mesh's regions. */
    @Nullable
    Texture inside(int region) {
        return layers.stream()
                .filter(layer -> layer.region() == region)
                .findFirst()
                .map(Layer::inside)
                .orElse(inside);
    }
}
