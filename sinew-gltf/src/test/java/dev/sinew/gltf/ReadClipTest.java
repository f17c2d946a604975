package dev.sinew.gltf;

import static dev.sinew.gltf.Fixture.FLOAT;
import static dev.sinew.gltf.Fixture.SHORT;
import static dev.sinew.gltf.Fixture.bytesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Morph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadClipTest {
    private final Fixture file = Fixture.triangle();

    private static float[] sample(Model model, int clip, int channel, float seconds) {
        Curve curve = model.curves(clip).channels().get(channel).curve();
        float[] value = new float[curve.width()];
        curve.sample(seconds, value, 0);
        return value;
    }

    @Test
    void stepLinearAndCubicChannelsMoveARigidNode() {
        int times = file.floats("SCALAR", 1, 3);
        int line = file.floats("VEC3", 0, 0, 0, 8, 0, 0);
        int spline = file.floats("VEC3", 9, 9, 9, 0, 0, 0, 0, 4, 0, 0, 0, 0, 8, 0, 0, 9, 9, 9);
        Model model = file.animate(0, "translation", "STEP", times, line)
                .animate(0, "translation", "LINEAR", times, line)
                .animate(0, "translation", "CUBICSPLINE", times, spline)
                .read();

        assertThat(model.clips()).extracting(ClipInfo::duration).containsExactly(3f, 3f, 3f);
        assertThat(sample(model, 0, 0, 2)).containsExactly(0, 0, 0);
        assertThat(sample(model, 1, 0, 1.5f)).containsExactly(2, 0, 0);
        assertThat(sample(model, 2, 0, 2)).containsExactly(4, 1, 0);
    }

    @Test
    void aZeroLengthClipIsAPose() {
        Model model = file.animate(0, "scale", "LINEAR", file.floats("SCALAR", 0), file.floats("VEC3", 1, 2, 3))
                .read();

        assertThat(model.clips().get(0).duration()).isZero();
        assertThat(sample(model, 0, 0, 0)).containsExactly(1, 2, 3);
    }

    @Test
    void stridedAnimationAccessorsAreRead() {
        int view = file.view(bytesOf(0, 1, 2, 3, 2, 5, 6, 7), ",'byteStride':16");
        Model model = file.animate(
                        0,
                        "translation",
                        "LINEAR",
                        file.accessor(view, FLOAT, "SCALAR", 2, ""),
                        file.accessor(view, FLOAT, "VEC3", 2, ",'byteOffset':4"))
                .read();

        assertThat(sample(model, 0, 0, 1)).containsExactly(3, 4, 5);
    }

    @Test
    void normalisedIntegerRotationsTurnAtConstantSpeed() {
        int halfTurn = file.integers(SHORT, "VEC4", true, 0, 0, 0, 32767, 0, -32768, 0, 0);
        Model model = file.animate(0, "rotation", "LINEAR", file.floats("SCALAR", 0, 3), halfTurn)
                .read();

        assertThat(sample(model, 0, 0, 1))
                .containsExactly(new float[] {0, -0.5f, 0, (float) Math.sqrt(0.75)}, within(1e-6f));
    }

    @Test
    void twoKeysAtOneTimeAreAJump() {
        Model model = file.animate(
                        0,
                        "scale",
                        "LINEAR",
                        file.floats("SCALAR", 0, 1, 1),
                        file.floats("VEC3", 1, 1, 1, 1, 1, 1, 2, 2, 2))
                .read();

        assertThat(sample(model, 0, 0, 0.99f)).containsExactly(1, 1, 1);
        assertThat(sample(model, 0, 0, 1)).containsExactly(2, 2, 2);
    }

    @Test
    void eachNodeOfAMeshHasItsOwnMorphWeights() {
        Fixture morphed = Fixture.triangle("", ",'targets':[{'POSITION':0},{'POSITION':0}]")
                .with("nodes", "{'name':'a','mesh':0}", "{'name':'b','mesh':0,'weights':[0.5,1]}");
        Model model = morphed.animate(
                        1, "weights", "LINEAR", morphed.floats("SCALAR", 0, 1), morphed.floats("SCALAR", 0, 1, 1, 0))
                .read();

        assertThat(model.skeleton().morphs())
                .containsExactly(new Morph("a.0", 0), new Morph("a.1", 0), new Morph("b.0", 0.5f), new Morph("b.1", 1));
        assertThat(model.curves(0).channels()).extracting(Channel::target).containsExactly(2, 3);
        assertThat(sample(model, 0, 0, 0.25f)).containsExactly(0.25f);
        assertThat(sample(model, 0, 1, 0.25f)).containsExactly(0.75f);
    }

    @Test
    void pointersToNodesAreFollowedAndOthersReported() {
        String channel =
                "{'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'POINTER'}}}}";
        file.add(
                "animations",
                "{'channels':[" + channel.replace("POINTER", "/materials/0/emissiveFactor") + ","
                        + channel.replace("POINTER", "/nodes/0/scale") + "],'samplers':[{'input':"
                        + file.floats("SCALAR", 0) + ",'output':" + file.floats("VEC3", 1, 2, 3) + "}]}");
        List<String> warnings = new ArrayList<>();

        Model model = Gltf.read(file.glb(), "a", ReadOptions.DEFAULT.withWarnings(warnings::add));

        assertThat(model.curves(0).channels()).extracting(Channel::kind).containsExactly(Channel.Kind.SCALE);
        assertThat(warnings).singleElement().asString().contains("left out");
    }

    @Test
    void laterChangesToTheBytesDoNotReachAClip() {
        byte[] bytes = file.animate(0, "scale", "STEP", file.floats("SCALAR", 0), file.floats("VEC3", 1, 2, 3))
                .glb();
        Model model = Gltf.read(bytes, "a");
        Arrays.fill(bytes, (byte) 0);

        assertThat(sample(model, 0, 0, 0)).containsExactly(1, 2, 3);
    }
}
