package dev.sinew.m2.model;

import dev.sinew.core.format.Outfit;
import dev.sinew.m2.format.M2;
import dev.sinew.m2.format.M2Color;
import dev.sinew.m2.format.M2Skin;
import dev.sinew.m2.format.M2TextureTransform;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix3x2f;

/** A skin's batches as an outfit's passes, with their moving UVs, tints and opacity. */
final class Passes {
    private static final int MULTIPLY_AND_DOUBLE = 6;
    private static final int LAYERS = 16;

    private final M2 m2;
    private final List<M2Skin.Batch> batches = new ArrayList<>();
    private final List<Outfit.Pass> passes = new ArrayList<>();

    Passes(M2Model model) {
        m2 = model.m2();
        List<SectionParts.Part> parts = model.sectionParts();
        for (int index = 0; index < parts.size(); index++) {
            int part = index;
            parts.get(part).passes().forEach((batch, mesh) -> {
                batches.add(batch);
                passes.add(new Outfit.Pass(
                        part,
                        mesh,
                        LAYERS * batch.priority() + Math.min(batch.layer(), LAYERS - 1),
                        SectionParts.mainUnit(batch)
                                .filter(unit -> unit.uvSet() < 0)
                                .isPresent(),
                        entry(m2.materials(), batch.material())
                                .filter(state -> state.blend() == MULTIPLY_AND_DOUBLE)
                                .isPresent()));
            });
        }
    }

    List<Outfit.Pass> all() {
        return List.copyOf(passes);
    }

    Outfit.PassMotion during(int clip) {
        boolean sequence = clip != Outfit.AT_REST && clip < m2.sequences().size();
        Opacity keys = sequence ? Opacity.during(m2, clip) : Opacity.atRest(m2);
        return (seconds, clock) -> {
            float[] numbers = new float[Outfit.PassMotion.NUMBERS * batches.size()];
            for (int pass = 0; pass < batches.size(); pass++) {
                float[] state = state(batches.get(pass), keys, seconds, clock);
                System.arraycopy(state, 0, numbers, pass * state.length, state.length);
            }
            return numbers;
        };
    }

    private float[] state(M2Skin.Batch batch, Opacity keys, double seconds, double clock) {
        Matrix3x2f uv = SectionParts.mainUnit(batch)
                .flatMap(unit -> entry(m2.textureTransforms(), unit.transform()))
                .map(transform -> matrix(transform, keys, seconds, clock))
                .orElseGet(Matrix3x2f::new);
        Optional<M2Color> color = entry(m2.colors(), batch.color());
        float[] rgb = color.map(tint -> keys.sample(tint.rgb(), seconds, clock)).orElse(new float[] {1, 1, 1});
        float alpha =
                color.map(tint -> keys.sample(tint.alpha(), seconds, clock)[0]).orElse(1f)
                        * entry(m2.textureWeights(), batch.weight())
                                .map(weight -> keys.sample(weight, seconds, clock)[0])
                                .orElse(1f);
        return new float[] {
            uv.m00,
            uv.m10,
            uv.m20,
            uv.m01,
            uv.m11,
            uv.m21,
            Opacity.linear(rgb[0]),
            Opacity.linear(rgb[1]),
            Opacity.linear(rgb[2]),
            Math.max(0, Math.min(1, alpha))
        };
    }

    /** UVs are shifted, and then scaled and turned about the middle of the image. */
    private static Matrix3x2f matrix(M2TextureTransform transform, Opacity keys, double seconds, double clock) {
        float[] shift = keys.sample(transform.translation(), seconds, clock);
        float[] turn = keys.sample(transform.rotation(), seconds, clock);
        float[] scale = keys.sample(transform.scale(), seconds, clock);
        return new Matrix3x2f()
                .translate(0.5f, 0.5f)
                .rotate((float) (2 * StrictMath.atan2(turn[2], turn[3])))
                .scale(scale[0], scale[1])
                .translate(shift[0] - 0.5f, shift[1] - 0.5f);
    }

    private static <T> Optional<T> entry(List<T> list, int index) {
        return index >= 0 && index < list.size() ? Optional.of(list.get(index)) : Optional.empty();
    }
}
