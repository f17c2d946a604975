package dev.sinew.m2.format;

import static dev.sinew.m2.fixture.M2Writer.EXTERNAL;
import static dev.sinew.m2.fixture.M2Writer.IN_FILE;
import static dev.sinew.m2.fixture.M2Writer.ONCE;
import static dev.sinew.m2.fixture.Track.at;
import static dev.sinew.m2.fixture.Tracks.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.m2.fixture.Archive;
import dev.sinew.m2.fixture.Bytes;
import dev.sinew.m2.fixture.Imp;
import dev.sinew.m2.fixture.M2Writer;
import dev.sinew.m2.fixture.M2Writer.Form;
import dev.sinew.m2.fixture.Track;
import dev.sinew.m2.fixture.Tracks;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class M2ParserTest {
    private static float[] sample(M2Track track, int sequence, double millis) {
        M2Keys keys = track.keys(sequence);
        return keys.sample(millis, new float[keys.components()]);
    }

    private static M2Writer twoSequences(int version) {
        return new M2Writer(version).sequence(0, 0, 1000, IN_FILE).sequence(4, 0, 1000, IN_FILE);
    }

    @ParameterizedTest
    @CsvSource({
        "256,PLAIN",
        "257,PLAIN",
        "260,PLAIN",
        "263,PLAIN",
        "264,PLAIN",
        "265,PLAIN",
        "272,PLAIN",
        "272,CHUNKED",
        "274,CHUNKED",
        "274,SKEL"
    })
    void everyKindOfTrackIsReadInEveryLayout(int version, Form form) {
        M2 m2 = Imp.writer(version, form).write().eager();

        assertThat(m2.version()).isEqualTo(version);
        assertThat(m2.globalLoops()).containsExactly(400);
        assertThat(m2.sequences()).extracting(M2Sequence::durationMillis).containsOnly(1000);
        assertThat(sample(m2.bones().get(0).translation(), Imp.WAVE, 500)).containsExactly(1.5f, 3f, 4.5f);
        assertThat(sample(m2.bones().get(1).rotation(), Imp.WAVE, 1000))
                .containsExactly(new float[] {0, 0, 0.5547f, 0.8321f}, within(1e-4f));
        assertThat(sample(m2.colors().get(0).alpha(), Imp.DANCE, 1000)[0]).isCloseTo(0.5f, within(1e-4f));
        assertThat(sample(m2.textureWeights().get(0), Imp.DANCE, 1000)[0]).isCloseTo(0.6f, within(1e-4f));
        assertThat(sample(m2.attachments().get(0).animated(), Imp.WAVE, 1000)).containsExactly(3f);
        assertThat(numbers(m2.events().get(0).times().keys(Imp.DANCE))).containsExactly(200f, 700f);
        assertThat(m2.events().get(0).name()).isEqualTo("$FSD");
        List<M2Track> effects = Tracks.effects(m2);
        assertThat(effects).hasSize(version > 264 ? 31 : 30);
        for (int i = 0; i < effects.size(); i++) {
            int number = i + (version <= 264 && i >= 13 ? 2 : 1);
            M2Keys keys = effects.get(i).keys(Imp.DANCE);
            assertThat(keys.value(1, keys.components() - 1)).isCloseTo(number == 16 ? 0.16f : number, within(1e-4f));
        }
        assertThat(m2.cameras().get(0).targetBase()).isEqualTo(new Vector3f(4, 5, 6));
        assertThat(m2.cameras().get(0).far()).isEqualTo(100);
        assertThat(m2.ribbons().get(0).columns()).isEqualTo(4);
        M2Skin skin = m2.readSkin(0).orElseThrow();
        assertThat(skin.triangles(skin.sections().get(0))).containsExactly(0, 1, 2);
    }

    @Test
    void aSingleSlotServesEverySequenceButAnEmptySlotIsTheDefault() {
        M2 m2 = twoSequences(264)
                .bone(-1, 0, new float[3], Track.constant(1, 2, 3), Track.none(), new Track().in(0, at(0), 5, 5, 5))
                .write()
                .eager();
        M2Bone bone = m2.bones().get(0);

        assertThat(sample(bone.translation(), 1, 0)).containsExactly(1, 2, 3);
        assertThat(sample(bone.rotation(), 1, 0)).containsExactly(0, 0, 0, 1);
        assertThat(sample(bone.scale(), 1, 0)).containsExactly(1, 1, 1);
    }

    @Test
    void anOldRangeKeepsKeysOutsideItsWindow() {
        Track track = new Track().in(0, at(-1000, 3000), 0, 0, 0, 8, 0, 0).in(1, at(-500), 0, 9, 0);
        M2 m2 = twoSequences(256).bone(-1, track).write().eager();

        assertThat(sample(m2.bones().get(0).translation(), 0, 0)).containsExactly(2, 0, 0);
        assertThat(sample(m2.bones().get(0).translation(), 1, 300)).containsExactly(0, 9, 0);
    }

    @Test
    void aGlobalLoopWrapsOnItsOwnLength() {
        M2 m2 = twoSequences(264)
                .loop(400)
                .loop(0)
                .bone(-1, Track.onLoop(0, at(0, 400), 0, 0, 0, 4, 0, 0))
                .bone(-1, Track.onLoop(1, at(0, 400), 1, 0, 0, 4, 0, 0))
                .write()
                .eager();

        assertThat(sample(m2.bones().get(0).translation(), 1, 900)).containsExactly(1, 0, 0);
        assertThat(sample(m2.bones().get(1).translation(), 1, 900)).containsExactly(1, 0, 0);
    }

    /** Keys 0 and 8, leaving with tangent 2 and arriving with 4, a quarter of the way along. */
    @ParameterizedTest
    @CsvSource({"0,0", "1,2", "2,1.53125", "3,1.34375"})
    void cameraKeysFollowTheirInterpolation(int type, float wanted) {
        M2 m2 = twoSequences(264)
                .camera(Track::none, () -> new Track().interpolation(type).in(0, at(0, 1000), 0, 9, 2, 8, 4, 9))
                .write()
                .eager();

        assertThat(sample(m2.cameras().get(0).roll(), 0, 250)).containsExactly(wanted);
    }

    @Test
    void locomotionLoopsWhateverItsFlagSays() {
        M2 m2 = new M2Writer(264)
                .sequence(5, 0, 1, IN_FILE | ONCE)
                .sequence(1, 0, 1, IN_FILE | ONCE)
                .sequence(234, 0, 1, IN_FILE)
                .sequence(1500, 0, 1, IN_FILE)
                .write()
                .eager();

        assertThat(m2.sequences()).extracting(M2Sequence::playsOnce).containsExactly(false, true, false, false);
        assertThat(m2.sequences()).extracting(M2Sequence::action).containsExactly("Run", "Death", "FlyRun", "Anim1500");
    }

    @ParameterizedTest
    @CsvSource({"274,0x2000,1,1", "274,0,1,0", "264,0x2000,21,0", "256,0x2000,1,0"})
    void theVertexBaseCountsOnlyWhereItIsFlaggedAndFits(int version, int flags, int base, int wanted) {
        M2Writer writer = twoSequences(version).flags(flags).vertexBase(base);
        M2Skin skin = writer.triangle(0, 0, 0, -1)
                .spareVertex()
                .write()
                .eager()
                .readSkin(0)
                .orElseThrow();

        assertThat(skin.triangles(skin.sections().get(0))).containsExactly(wanted, wanted + 1, wanted + 2);
    }

    @Test
    void strayModernFlagsOnAConvertedModelAreIgnored() {
        M2 m2 = Imp.writer(264, Form.PLAIN).flags(0x300000).write().eager();

        assertThat(sample(m2.bones().get(0).translation(), Imp.DANCE, 1000)).containsExactly(2, 4, 6);
    }

    private static Archive skelWithOnly(String tag) {
        Archive archive = new M2Writer(274, Form.SKEL)
                .sequence(69, 0, 1000, EXTERNAL)
                .bone(-1, new Track().in(0, at(0), 1, 2, 3))
                .event("$SND", 0, new Track().in(0, at(5)))
                .write();
        Bytes keys = new Bytes().u32(0).f32(1, 2, 3);
        archive.files.put("9000.anim", new Bytes().chunk(tag, keys).toArray());
        return archive;
    }

    @Test
    void aChunkedAnimMayHoldOnlyBoneKeys() {
        M2 m2 = skelWithOnly("AFSB").eager();

        assertThat(sample(m2.bones().get(0).translation(), 0, 0)).containsExactly(1, 2, 3);
        assertThat(m2.events().get(0).times().keys(0).size()).isZero();
    }

    @Test
    void boneKeysFallBackToTheBodysChunkButNoFurther() {
        assertThat(sample(skelWithOnly("AFM2").eager().bones().get(0).translation(), 0, 0))
                .containsExactly(1, 2, 3);
        assertThat(skelWithOnly("AFSA").eager().sequenceFailure(0).orElseThrow())
                .hasMessageContaining("no AFSB");
    }

    @Test
    void anAnimsFormIsToldFromItsBytes() {
        Archive archive = skelWithOnly("AFSB");
        byte[] chunked = archive.get("9000.anim");

        archive.files.put(
                "9000.anim", new Bytes().chunk("NEW1", new Bytes()).raw(chunked).toArray());
        assertThat(sample(archive.eager().bones().get(0).translation(), 0, 0)).containsExactly(1, 2, 3);

        // No chunk, so its four letters are the first key's time.
        archive.files.put("9000.anim", new Bytes().text("ABCD").f32(4, 5, 6).toArray());
        assertThat(archive.eager().sequenceFailure(0).orElseThrow()).hasMessageContaining(0x44434241 + " ms");
    }

    private static Archive childOfParent() {
        Archive parent = new M2Writer(274, Form.SKEL)
                .firstFileId(500)
                .sequence(0, 0, 700, IN_FILE)
                .variation(69, 0, 800, EXTERNAL, 100, 2)
                .sequence(69, 1, 900, IN_FILE)
                .alias(197, EXTERNAL, 1)
                .bone(
                        -1,
                        new Track().in(0, at(0), 1, 0, 0).in(1, at(0), 2, 0, 0).in(2, at(0), 3, 0, 0))
                .write();
        Archive child = new M2Writer(274, Form.SKEL)
                .parentSkeleton(77)
                .sequence(4, 0, 100, IN_FILE)
                .sequence(0, 0, 200, IN_FILE)
                .bone(-1, new Track().in(0, at(0), 4, 0, 0).in(1, at(0), 5, 0, 0))
                .weight(Track.constant(0))
                .event("$FSD", 0, new Track().in(0, at(50)))
                .write();
        child.files.put("77.skel", parent.get("Imp.skel"));
        child.files.put("501.anim", parent.get("501.anim"));
        return child;
    }

    @Test
    void aParentSkeletonSuppliesTheActionsThatTheChildLacks() {
        M2 m2 = childOfParent().lazy();
        M2Track root = m2.bones().get(0).translation();

        assertThat(m2.sequences()).extracting(M2Sequence::durationMillis).containsExactly(100, 200, 800, 900, 1000);
        assertThat(m2.sequences().get(2).variationNext()).isEqualTo(3);
        assertThat(m2.sequenceKeysPending(2)).isTrue();
        assertThat(List.of(0, 1, 2, 3, 4)).allMatch(m2::loadSequence);
        assertThat(List.of(0, 1, 2, 3, 4)).map(i -> sample(root, i, 0)[0]).containsExactly(4f, 5f, 2f, 3f, 2f);
        assertThat(sample(m2.textureWeights().get(0), 3, 0)).containsExactly(0);
        assertThat(m2.events().get(0).times().keys(3).size()).isZero();
    }

    @Test
    void aMissingParentSkeletonLeavesTheChildUsable() {
        Archive archive = childOfParent();
        archive.files.remove("77.skel");
        M2 m2 = archive.eager();

        assertThat(m2.sequences()).hasSize(2);
        assertThat(m2.warnings()).singleElement().asString().contains("77.skel");
    }

    @Test
    void aSkeletonThatIsItsOwnParentIsRefused() {
        Archive archive = childOfParent();
        archive.files.put("77.skel", archive.get("Imp.skel"));

        assertThatThrownBy(archive::eager).hasMessageContaining("loop");
    }
}
