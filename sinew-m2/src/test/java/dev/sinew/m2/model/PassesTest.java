package dev.sinew.m2.model;

import static dev.sinew.m2.fixture.Track.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.format.Outfit;
import dev.sinew.core.mesh.Material;
import dev.sinew.m2.fixture.M2Writer;
import dev.sinew.m2.fixture.Track;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class PassesTest {
    /** An opaque pass, a glow on the second UV set that fades and slides, and a doubling reflection. */
    private static Passes passes() {
        float half = (float) Math.sqrt(0.5);
        M2Writer writer = new M2Writer(272)
                .sequence(0, 0, 1000, M2Writer.IN_FILE)
                .loop(400)
                .material(0, 0)
                .material(1, 4)
                .material(0, 6)
                .color(Track.constant(1, 0.5f, 0), new Track().in(0, at(0, 1000), 1, 0))
                .transform(Track.none(), Track.none(), Track.none())
                .transform(
                        Track.onLoop(0, at(0, 400), 0, 0, 0, 1, 0, 0),
                        Track.constant(0, 0, half, half),
                        Track.constant(2, 1, 1))
                .triangle(0, 0, 0, -1)
                .pass(2, 0x80, 1, 2, -1)
                .pass(1, 0x4000, 1, 1, 0);
        return new Passes(M2Model.builder(writer.write().lazy()).everyPass().build());
    }

    @Test
    void passesComeByLayerWithTheirOwnUvsAndBlending() {
        var all = passes().all();

        assertThat(all)
                .map(pass -> pass.mesh().material().blend())
                .containsExactly(Material.Blend.OPAQUE, Material.Blend.ADD, Material.Blend.MULTIPLY);
        assertThat(all).map(pass -> pass.mesh().uvs().get(2)).containsExactly(1f, 0f, 1f);
        assertThat(all).map(Outfit.Pass::order).containsExactly(0, 1, 2);
        assertThat(all).map(Outfit.Pass::reflection).containsExactly(false, false, true);
        assertThat(all).map(Outfit.Pass::doubled).containsExactly(false, false, true);
    }

    @Test
    void uvsFollowTheirLoopsClockAndOpacityTheClip() {
        float[] numbers = passes().during(0).at(0.75, 0.5);

        assertThat(Arrays.copyOf(numbers, 10)).containsExactly(1, 0, 0, 0, 1, 0, 1, 1, 1, 1);
        // Shifted by 1/4, doubled along u and turned a quarter about the middle: (u, v) goes to (1 - v, 2u).
        assertThat(Arrays.copyOfRange(numbers, 10, 20))
                .containsExactly(new float[] {0, -1, 1, 2, 0, 0, 1, 0.214f, 0, 0.25f}, within(1e-3f));
    }
}
