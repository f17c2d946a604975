package dev.sinew.m2.model;

import static dev.sinew.m2.fixture.M2Writer.EXTERNAL;
import static dev.sinew.m2.fixture.M2Writer.IN_FILE;
import static dev.sinew.m2.fixture.M2Writer.ONCE;
import static dev.sinew.m2.fixture.Track.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipInfo.Playback;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.skeleton.Attachment;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.testing.Corpus;
import dev.sinew.m2.files.Sibling;
import dev.sinew.m2.fixture.Archive;
import dev.sinew.m2.fixture.Blps;
import dev.sinew.m2.fixture.Imp;
import dev.sinew.m2.fixture.M2Writer;
import dev.sinew.m2.fixture.Track;
import dev.sinew.m2.format.M2;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class M2ModelTest {
    private static M2Model open(Archive archive) {
        return M2Model.builder(archive.lazy()).build();
    }

    private static M2Writer standing() {
        return new M2Writer(264).sequence(0, 0, 1000, IN_FILE).bone(-1, Track.none());
    }

    private static float[] sample(Channel channel, float seconds) {
        float[] value = new float[channel.curve().width()];
        channel.curve().sample(seconds, value, 0);
        return value;
    }

    private static List<String> visible(M2Model model) {
        return model.model().parts().stream()
                .filter(MeshPart::visible)
                .map(MeshPart::name)
                .toList();
    }

    @Test
    void everythingIsTurnedToYUp() {
        Model model = open(Imp.archive()).model();
        List<Channel> stand = model.curves(Imp.STAND).channels();

        assertThat(model.skeleton().joints().get(1).rest()).isEqualTo(Transform.translation(0, 1, 0));
        assertThat(sample(stand.get(0), 1)).containsExactly(2, 3, 1);
        assertThat(stand.get(1).curve().interpolation()).isEqualTo(Curve.Interpolation.NLERP);
        assertThat(sample(stand.get(1), 1)).containsExactly(new float[] {0, 0.5547f, 0, 0.8321f}, within(1e-4f));
        assertThat(model.attachments()).containsExactly(new Attachment("HandRight", 1, Transform.translation(2, 2, 1)));
        MeshPart part = model.parts().get(0);
        assertThat(IntStream.range(3, 9).mapToObj(part.positions()::get)).containsExactly(0f, 0f, 1f, 1f, 0f, 0f);
        assertThat(part.normals().get(1)).isEqualTo(1);
        assertThat(part.skin().inverseBind(1, new Matrix4f()).m31()).isEqualTo(-1);
    }

    @Test
    void openingReadsNoAnimAndPlayingReadsOneWithoutChangingTheM2() {
        Archive archive = Imp.archive();
        M2Model imp = open(archive);
        assertThat(archive.asked).containsExactly("Imp00.skin");

        assertThat(imp.model().curves(Imp.DANCE).events())
                .containsExactly(new ClipEvent("$FSD", 0.2f), new ClipEvent("$FSD", 0.7f));

        assertThat(archive.asked).containsExactly("Imp00.skin", Imp.DANCE_FILE);
        assertThat(imp.m2().sequenceKeysPending(Imp.DANCE)).isTrue();
    }

    @Test
    void globalLoopsAreClipsOfTheirOwn() {
        Model model = open(Imp.archive()).model();

        assertThat(model.clips().get(5)).isEqualTo(new ClipInfo("GlobalLoop0", 0.4f, Playback.GLOBAL));
        assertThat(model.curves(5).channels()).singleElement().satisfies(channel -> {
            assertThat(channel.target()).isEqualTo(2);
            assertThat(sample(channel, 0.1f)).containsExactly(new float[] {0, -1, 1}, within(1e-6f));
        });
        assertThat(model.curves(Imp.STAND).channels()).noneMatch(channel -> channel.target() == 2);
    }

    @Test
    void clipsHaveUniqueNamesPlaybackAndVariationLinks() {
        M2Writer writer = new M2Writer(264)
                .variation(69, 0, 500, EXTERNAL, 1, 1)
                .variation(69, 1, 500, EXTERNAL, 1, 2)
                .variation(16, 0, 500, IN_FILE | ONCE, 1, 99)
                .sequence(16, 0, 500, IN_FILE);

        assertThat(open(writer.write()).model().clips())
                .containsExactly(
                        new ClipInfo("EmoteDance", 0.5f, Playback.LOOP, true, 1, 2.5f),
                        new ClipInfo("EmoteDance_1", 0.5f, Playback.LOOP, true, -1, 2.5f),
                        new ClipInfo("AttackUnarmed", 0.5f, Playback.ONCE, false, -1, 2.5f),
                        new ClipInfo("AttackUnarmed.2", 0.5f, Playback.LOOP, false, -1, 2.5f));
    }

    @Test
    void parentsComeFirstAndIgnoreBitsCarryOver() {
        Track none = Track.none();
        M2Writer writer = new M2Writer(264)
                .bone(2, 0x4, new float[3], none, none, none)
                .bone(-1, 0x7, new float[3], none, none, none)
                .bone(1, 0x203, new float[3], none, none, none)
                .triangle(0, 0, 0, -1);
        Model model = open(writer.write()).model();

        assertThat(model.skeleton().joints())
                .extracting(Joint::source, Joint::parent, Joint::ignored)
                .containsExactly(
                        tuple(1, -1, Set.of()),
                        tuple(2, 0, Set.of(Joint.Ignore.TRANSLATION, Joint.Ignore.SCALE)),
                        tuple(0, 1, Set.of(Joint.Ignore.ROTATION)));
        assertThat(model.parts().get(0).skin().joint(0)).isEqualTo(2);
    }

    @Test
    void anOldSequenceIsShapedByKeysOutsideItsWindow() {
        Track track = new Track().in(0, at(-2000, -1000, 3000, 4000), 9, 9, 9, 0, 0, 0, 8, 0, 0, 9, 9, 9);
        Model model = open(new M2Writer(256)
                        .sequence(0, 0, 1000, 0)
                        .bone(-1, track)
                        .write())
                .model();
        Channel channel = model.curves(0).channels().get(0);

        assertThat(channel.curve().keyCount()).isEqualTo(2);
        assertThat(sample(channel, 0.5f)).containsExactly(0, 0, 3);
    }

    @Test
    void aParentSkeletonsGlobalLoopPlaysInItsSequences() {
        Archive child = new M2Writer(274, M2Writer.Form.SKEL)
                .parentSkeleton(7)
                .bone(-1, Track.none())
                .write();
        Archive parent = new M2Writer(274, M2Writer.Form.SKEL)
                .sequence(4, 0, 1000, IN_FILE)
                .loop(400)
                .bone(-1, Track.onLoop(0, at(0, 400), 0, 0, 0, 0, 4, 0))
                .write();
        child.files.put("7.skel", parent.get("Imp.skel"));

        assertThat(sample(open(child).model().curves(0).channels().get(0), 0.9f)[0])
                .isCloseTo(1, within(1e-4f));
    }

    @Test
    void variationsArePickedByFrequencyAndSeed() {
        M2Model model = open(new M2Writer(264)
                .variation(0, 0, 1, IN_FILE, 24_000, 2)
                .variation(4, 0, 1, IN_FILE, 0, -1)
                .variation(0, 1, 1, IN_FILE, 0, 3)
                .variation(0, 2, 1, IN_FILE, 8000, -1)
                .write());
        int[] picks = new int[4];
        IntStream.range(0, 4000).forEach(seed -> picks[model.pickVariation(3, seed)]++);

        assertThat(picks[0]).isCloseTo(3000, within(100));
        assertThat(picks[0] + picks[3]).isEqualTo(4000);
        assertThat(model.pickVariation(1, 5)).isEqualTo(1);
        // SplitMix64's first output for seed 0 is 0xE220A8397B1DCDAF, which is 15535 modulo 32000.
        assertThat(model.pickVariation(2, 0)).isZero();
    }

    @Test
    void oneGeosetOfEachGroupShowsUnlessOthersAreAskedFor() {
        M2Writer writer = standing().texture(1, "");
        IntStream.of(0, 3, 2, 103, 102, 402, 401, 701, 702, 802, 1502).forEach(id -> writer.triangle(id, 0, 0, -1));
        M2 m2 = writer.write().lazy();

        assertThat(visible(M2Model.builder(m2).build()))
                .containsExactly("Geoset0", "Geoset2", "Geoset102", "Geoset401", "Geoset702");
        assertThat(visible(M2Model.builder(m2)
                        .geosets(List.of(0, 3, 100, 402, 1502, 700))
                        .build()))
                .containsExactly("Geoset0", "Geoset3", "Geoset402", "Geoset1502");
        assertThat(visible(M2Model.builder(m2).allGeosets().build())).hasSize(11);
        assertThatThrownBy(() -> M2Model.builder(m2).geosets(List.of(403)).build())
                .hasMessageContainingAll("no geoset 403", "401, 402");
    }

    @Test
    void sceneryShowsEveryGeosetAndACreatureAllOfGroupZero() {
        M2Writer scenery = standing().texture(0, "");
        M2Writer creature = standing().texture(11, "");
        for (int id : new int[] {1, 2, 801, 802, 903}) {
            scenery.triangle(id, 0, 0, -1);
            creature.triangle(id, 0, 0, -1);
        }

        assertThat(visible(open(scenery.write()))).hasSize(5);
        assertThat(visible(open(creature.write()))).containsExactly("Geoset1", "Geoset2", "Geoset801", "Geoset903");
    }

    @Test
    void aPropOfZeroAlphaShowsOnlyInItsOwnSequence() {
        M2Model model = open(new M2Writer(264)
                .sequence(133, 0, 1000, IN_FILE)
                .sequence(0, 0, 1000, IN_FILE)
                .bone(-1, Track.none())
                .color(
                        Track.none(),
                        new Track().in(0, at(0, 500, 1000), 0, 1, 0).in(1, at(0), 0))
                .weight(Track.constant(1))
                .weight(Track.constant(0))
                .triangle(0, 0, 0, -1)
                .triangle(0, 0, 0, 0)
                .triangle(0, 0, 1, -1)
                .write());

        assertThat(visible(model)).containsExactly("Geoset0");
        assertThat(model.partsShownIn(0)).extracting(MeshPart::name).containsExactly("Geoset0", "Geoset0.2");
    }

    @Test
    void namedTexturesAreFoundAndTheGamesOwnAreSupplied(@TempDir Path temp) throws IOException {
        M2Writer writer = standing()
                .texture(0, "Spells\\Fire.blp")
                .texture(11, "")
                .texture(12, "")
                .texture(0, "Gone.blp");
        Path file = writer.material(0x5, 4).triangle(0, 0, 0, -1).write().writeTo(temp);
        Files.write(temp.resolve("FIRE.BLP"), Blps.texel(0xffff8000));
        Path green = Files.write(temp.resolve("green.blp"), Blps.texel(0xff00ff00));
        M2 m2 = M2Model.open(file).m2();

        M2Model model = M2Model.builder(m2)
                .texture(11, green)
                .texture(12, new Sibling(Sibling.Kind.BLP, "Any\\Green.blp", 0))
                .build();

        assertThat(model.textureSlots())
                .map(slot -> slot.texture().map(M2ModelTest::texel).orElse(0))
                .containsExactly(0xffff8000, 0xff00ff00, 0xff00ff00, 0);
        Material material = model.model().parts().get(0).material();
        assertThat(material.textures().get(Material.Slot.COLOR))
                .extracting(Texture::name, Texture::wrapU, Texture::wrapV)
                .containsExactly("Fire.blp", Texture.Wrap.REPEAT, Texture.Wrap.CLAMP);
        assertThat(material)
                .extracting(Material::blend, Material::doubleSided, Material::unlit)
                .containsExactly(Material.Blend.ADD, true, true);
        assertThatThrownBy(() -> M2Model.builder(m2).texture(6, green).build()).hasMessageContaining("[0, 11, 12]");
        assertThatThrownBy(() -> M2Model.builder(m2).texture(11, file)).hasMessageContaining("not a BLP, PNG or JPEG");
    }

    private static int texel(Texture texture) {
        try {
            return ImageIO.read(new ByteArrayInputStream(texture.bytes())).getRGB(0, 0);
        } catch (IOException problem) {
            throw new AssertionError(problem);
        }
    }

    @Test
    void anySkinPresentServesAndNoneStillPoses() {
        Archive archive = Imp.archive();
        archive.files.put("Imp01.skin", archive.files.put("Imp00.skin", new byte[9]));
        List<String> warnings = new ArrayList<>();
        M2Model.Builder builder = M2Model.builder(archive.lazy()).warnings(warnings::add);
        assertThat(builder.build().model().parts()).hasSize(1);
        assertThat(warnings).singleElement().asString().contains("Imp00.skin", "truncated");

        archive.files.keySet().removeIf(name -> name.endsWith(".skin"));
        warnings.clear();
        M2Model bare = builder.build();

        assertThat(bare.model().parts()).isEmpty();
        assertThat(bare.model().curves(Imp.WAVE).channels()).hasSize(3);
        assertThat(warnings).singleElement().asString().contains("no usable skin");
    }

    @Test
    void aMissingAnimFailsOnlyItsOwnClip() {
        Archive archive = Imp.archive();
        archive.files.remove(Imp.WAVE_FILE);
        Model model = open(archive).model();

        assertThatThrownBy(() -> model.curves(Imp.WAVE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(Imp.WAVE_FILE);
        assertThat(model.curves(Imp.DANCE).channels()).hasSize(3);
    }

    @Test
    void aRealCharactersNamedPartsLieWhereTheirNamesSay() {
        Model dwarf =
                M2Model.open(Corpus.file("m2/v256-dwarfmale/DwarfMale.m2")).model();
        Matrix4f[] rest = Pose.restMatrices(dwarf.skeleton());

        for (Attachment attachment : dwarf.attachments()) {
            Vector3f point = rest[attachment.joint()].transformPosition(
                    new Vector3f(attachment.offset().translation()));
            if (attachment.name().matches("(Hand|Shoulder|Elbow)(Left|Right)")) {
                assertThat(point.x > 0)
                        .as(attachment.name())
                        .isEqualTo(attachment.name().endsWith("Left"));
            }
        }
        assertThat(dwarf.attachments()).extracting(Attachment::name).contains("HandLeft", "HandRight", "Helm");
        assertThat(rest[dwarf.skeleton().jointIndex("ArmL")].m30()).isPositive();
        assertThat(rest[dwarf.skeleton().jointIndex("Head")].m31())
                .isGreaterThan(rest[dwarf.skeleton().jointIndex("Waist")].m31());
    }

    @Test
    void skeletonWithoutBonesTakesItsParentsWithTheirLoops() {
        Archive child = new M2Writer(274, M2Writer.Form.SKEL)
                .parentSkeleton(7)
                .loop(900)
                .write();
        Archive parent = new M2Writer(274, M2Writer.Form.SKEL)
                .sequence(4, 0, 1000, IN_FILE)
                .loop(100)
                .loop(400)
                .bone(-1, Track.onLoop(1, at(0, 400), 0, 0, 0, 0, 4, 0))
                .write();
        child.files.put("7.skel", parent.get("Imp.skel"));

        Model model = open(child).model();

        assertThat(model.clips().get(1).duration()).isEqualTo(0.4f);
        assertThat(sample(model.curves(1).channels().get(0), 0.1f)[0]).isCloseTo(1, within(1e-4f));
    }
}
