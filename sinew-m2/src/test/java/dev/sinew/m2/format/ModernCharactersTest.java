package dev.sinew.m2.format;

import static dev.sinew.m2.fixture.M2Writer.EXTERNAL;
import static dev.sinew.m2.fixture.M2Writer.IN_FILE;
import static dev.sinew.m2.fixture.Track.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.m2.blp.Blp;
import dev.sinew.m2.files.M2Folder;
import dev.sinew.m2.files.Sibling;
import dev.sinew.m2.fixture.Archive;
import dev.sinew.m2.fixture.Blps;
import dev.sinew.m2.fixture.Bytes;
import dev.sinew.m2.fixture.M2Writer;
import dev.sinew.m2.fixture.M2Writer.Form;
import dev.sinew.m2.fixture.Track;
import dev.sinew.m2.model.M2Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What characters have had since the game's files were given ids. */
class ModernCharactersTest {
    private static M2Writer child() {
        return new M2Writer(274, Form.SKEL)
                .parentSkeleton(77)
                .sequence(0, 0, 200, IN_FILE)
                .bone(-1, Track.none());
    }

    /** The parent's root is at x = 1 in Stand, 2 in its streamed dance and 3 in its laugh. */
    private static Archive withParent(M2Writer child) {
        Archive parent = new M2Writer(274, Form.SKEL)
                .firstFileId(500)
                .sequence(0, 0, 700, IN_FILE)
                .sequence(69, 0, 800, EXTERNAL)
                .sequence(70, 0, 900, IN_FILE)
                .bone(
                        -1,
                        new Track().in(0, at(0), 1, 0, 0).in(1, at(0), 2, 0, 0).in(2, at(0), 3, 0, 0))
                .write();
        Archive both = child.write();
        both.files.put("77.skel", parent.get("Imp.skel"));
        both.files.put("501.anim", parent.get("501.anim"));
        return both;
    }

    private static float rootX(M2 m2, int sequence) {
        return m2.readSequence(sequence).keys(m2.bones().get(0).translation()).sample(0, new float[3])[0];
    }

    @Test
    void aSequenceWithoutAFilePlaysTheParentsAndKeepsItsNumber() {
        Archive archive = withParent(child().sequence(69, 0, 300, EXTERNAL).alias(197, EXTERNAL, 1));
        for (M2 m2 : List.of(archive.lazy(), archive.eager())) {
            assertThat(m2.sequences()).extracting(M2Sequence::id).containsExactly(0, 69, 197, 70);
            assertThat(m2.sequences()).extracting(M2Sequence::durationMillis).containsExactly(200, 800, 800, 900);
            assertThat(List.of(0, 1, 2, 3)).map(i -> rootX(m2, i)).containsExactly(0f, 2f, 2f, 3f);
        }
    }

    @Test
    void aBannedActionIsNotInheritedInEitherLayout() {
        for (Bytes list : List.of(
                new Bytes().u16(70),
                new Bytes().u16(70, 0, 8, 9),
                new Bytes().u32(1, 8).u16(70))) {
            assertThat(withParent(child().chunk("PABC", list)).lazy().sequences())
                    .extracting(M2Sequence::id)
                    .containsExactly(0, 69);
        }
        // Read as a bare list, this offset would ban the dance.
        Bytes padded = new Bytes().u32(1, 69).padTo(69).u16(5);
        assertThat(withParent(child().chunk("PABC", padded)).lazy().sequences()).hasSize(3);
    }

    @Test
    void eventsAndWeightsDuringAParentsSequenceComeFromTheModel() {
        // One track of three slots, of which only the streamed second has a key.
        Bytes events = new Bytes()
                .u32(1, 8)
                .u16(0, -1)
                .u32(3, 20)
                .u32(0, 0, 1, 44, 0, 0)
                .u32(250);
        Bytes weights = new Bytes().u32(1, 8).u16(0, -1).u32(3, 28, 3, 52);
        weights.u32(0, 0, 1, 76, 0, 0).u32(0, 0, 1, 80, 0, 0).u32(0).u16(0);
        M2Writer child = child().event("$FSD", 0, new Track().in(0, at(50)))
                .weight(Track.constant(1))
                .triangle(0, 0, 0, -1)
                .chunk("PEDC", events)
                .chunk("PADC", weights);
        M2Model model = M2Model.builder(withParent(child).lazy()).build();

        assertThat(model.model().curves(0).events()).containsExactly(new ClipEvent("$FSD", 0.05f));
        assertThat(model.model().curves(1).events()).containsExactly(new ClipEvent("$FSD", 0.25f));
        assertThat(model.model().curves(2).events()).isEmpty();
        assertThat(List.of(0, 1, 2)).map(i -> model.partsShownIn(i).size()).containsExactly(1, 0, 1);
    }

    @Test
    void aBareCharacterHasAWholeHeadAndNoArmourOrGlow() {
        M2Writer writer = new M2Writer(274).texture(1, "");
        List.of(0, 401, 1701, 1702, 2602, 2702, 3201, 3202, 3301, 3501).forEach(id -> writer.triangle(id, 0, 0, -1));

        assertThat(M2Model.builder(writer.write().lazy()).build().model().parts())
                .filteredOn(MeshPart::visible)
                .extracting(MeshPart::name)
                .containsExactly("Geoset0", "Geoset401", "Geoset3201", "Geoset3202", "Geoset3301");
    }

    @Test
    void theShaderChoosesEachTexturesCoordinates() {
        M2Writer writer = new M2Writer(274).triangle(0, 0, 0, -1);
        writer.pass(1, 0x4000, 1, 0, -1).pass(1, 0x4000, 2, 0, -1).pass(1, 0x4080, 2, 0, -1);
        writer.pass(1, 0x8, 2, 0, -1).pass(1, 0x8014, 3, 0, -1);

        assertThat(writer.write().lazy().readSkin(0).orElseThrow().batches())
                .map(batch ->
                        batch.units().stream().map(M2Skin.Unit::uvSet).toList().toString())
                .containsExactly("[0]", "[1]", "[0, 1]", "[-1, 0]", "[0, -1]", "[0, -1, 1]");
    }

    @Test
    void theSecondRawEncodingAndBc5Decode() {
        // Texel 0 takes the first end of red and green; texel 1 the second of red, and 6/7 of green's first.
        Bytes block = new Bytes().u8(200, 10, 1 << 3, 0, 0, 0, 0, 0).u8(70, 0, 2 << 3, 0, 0, 0, 0, 0);

        assertThat(Blp.decode("a", Blps.of(2, 0, 11, 2, 1, block)).getRGB(0, 0, 2, 1, null, 0, 2))
                .containsExactly(0xffc84600, 0xff0a3c00);
        assertThat(Blp.decode("a", Blps.of(4, 8, 2, 1, 1, new Bytes().u32(0x80112233)))
                        .getRGB(0, 0))
                .isEqualTo(0x80112233);
    }

    @Test
    void aManifestNamesFilesByIdButReachesNothingOutside(@TempDir Path root) throws IOException {
        Path folder = Files.createDirectory(root.resolve("imp"));
        Path model = withParent(child()).writeTo(folder);
        Files.move(folder.resolve("77.skel"), folder.resolve("elder.skel"));
        Files.move(folder.resolve("501.anim"), folder.resolve("elder0069-00.anim"));
        Files.write(root.resolve("shared.blp"), Blps.texel(-1));
        Path manifest = Files.writeString(folder.resolve("imp.manifest.json"), """
                \uFEFF{"parentSkeleton": {"fileDataID": 77, "file": "elder.skel"},
                 "parentSkelAnims": [{"fileDataID": 501, "file": "Elder0069-00.anim"}],
                 "textures": [{"fileDataID": 9, "file": "..\\\\shared.blp"}]}""");
        Sibling shared = new Sibling(Sibling.Kind.BLP, "", 9);

        assertThat(rootX(new M2Parser().parse(model), 1)).isEqualTo(2);
        assertThat(M2Folder.beside(model).contains(shared)).isFalse();
        assertThat(M2Folder.beside(model).withRoots(List.of(root)).contains(shared))
                .isTrue();

        Files.writeString(manifest, "{\"skins\": [");
        assertThatThrownBy(() -> new M2Parser().parse(model))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("imp.manifest.json");
    }
}
