package dev.sinew.m2.model;

import static dev.sinew.m2.fixture.Track.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.Folder;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ImportedModel;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.testing.Corpus;
import dev.sinew.m2.fixture.Blps;
import dev.sinew.m2.fixture.Dbcs;
import dev.sinew.m2.fixture.M2Writer;
import dev.sinew.m2.fixture.Track;
import dev.sinew.m2.tables.CreatureTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DisplaysTest {
    private final Dbcs tables = new Dbcs()
            .model(3, "Creature\\Imp\\Imp.mdx", 2)
            .model(4, "Creature\\Other\\Imp.mdx", 1)
            .display(9, 3, 4, 0x2, "Blue", "")
            .display(5, 3, 1, 0, "Absent", "")
            .display(7, 3, 1.5f, 0, "RED", "NoSlot")
            .display(1, 4, 1, 0, "Red", "");
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path root;

    private Path imp;
    private ImportOptions options;

    @BeforeEach
    void writeClient() throws IOException {
        Path folder = Files.createDirectories(root.resolve("creature/imp"));
        Track rise = new Track().in(0, at(0), 0, 0, 2);
        imp = new M2Writer(264)
                .sequence(0, 0, 1000, M2Writer.IN_FILE)
                .bone(-1, 0x200, new float[] {0, 0, 1}, rise, Track.none(), Track.none())
                .attachment(1, 0, new float[] {0, 0, 3}, Track.none())
                .texture(11, "")
                .triangle(101, 0, 0, -1)
                .triangle(102, 0, 0, -1)
                .write()
                .writeTo(folder);
        Files.write(folder.resolve("Red.blp"), Blps.texel(0xffff0000));
        Files.write(folder.resolve("Blue.blp"), Blps.texel(0xff0000ff));
        tables.writeTo(root);
        options = ImportOptions.DEFAULT.withRoots(List.of(Folder.of(root))).withWarnings(warnings::add);
    }

    private ImportedModel open(Path file, M2Settings settings) {
        return new M2Format().readInDetail(ModelFile.of(file, options), options.with(settings));
    }

    private static List<String> worn(Model model) {
        return model.parts().stream()
                .filter(MeshPart::visible)
                .map(part -> part.name() + " "
                        + part.material().textures().get(Material.Slot.COLOR).name())
                .toList();
    }

    @Test
    void aCreatureOpensInItsFirstDisplayWhoseSkinsAreFoundAndAtItsScale() {
        Model model = open(imp, M2Settings.DEFAULT).model();

        assertThat(worn(model)).containsExactly("Geoset101 RED.blp");
        assertThat(model.parts().get(0).positions().get(1)).isEqualTo(3 * 101);
        assertThat(model.skeleton().joints().get(0).rest().translation().y()).isEqualTo(3);
        assertThat(model.curves(0).channels().get(0).curve().values()).containsExactly(0, 9, 0);
        assertThat(model.attachments().get(0).offset().translation().y()).isEqualTo(6);
        assertThat(model.clips().get(0).moveSpeed()).isEqualTo(7.5f);
        float[] inverseBind = new float[16];
        model.parts().get(0).skin().inverseBind(0, inverseBind, 0);
        assertThat(inverseBind[13]).isEqualTo(-3);
        assertThat(warnings).isEmpty();
    }

    @Test
    void aDisplayIsChosenByIdWithItsGeosetsAndMayLeaveTheSizeAlone() {
        Model model = open(imp, M2Settings.DEFAULT.withDisplay(9).unscaled()).model();

        assertThat(worn(model)).containsExactly("Geoset102 Blue.blp");
        assertThat(model.parts().get(0).positions().get(1)).isEqualTo(101);
    }

    @Test
    void aMissingSkinIsNamedAndAnotherModelsDisplayIsRefused() {
        assertThat(open(imp, M2Settings.DEFAULT.withDisplay(5))
                        .outfit()
                        .orElseThrow()
                        .missingFiles())
                .containsExactly("Creature/Imp/Absent.blp");
        assertThat(warnings).singleElement().asString().contains("Absent.blp");
        assertThatThrownBy(() -> open(imp, M2Settings.DEFAULT.withDisplay(1)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("It has 5, 7, 9.");
    }

    @Test
    void aRootsTablesAreReadOnce() throws IOException {
        open(imp, M2Settings.DEFAULT);
        Files.write(root.resolve("DBFilesClient/CreatureDisplayInfo.dbc"), new byte[3]);

        assertThat(worn(open(imp, M2Settings.DEFAULT).model())).containsExactly("Geoset101 RED.blp");
        assertThatThrownBy(() -> CreatureTables.in(List.of(Folder.of(root))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("CreatureDisplayInfo.dbc");
    }

    @Test
    void everyTruncationAndEachWildFieldIsRefused() {
        byte[] whole = tables.displayInfo();
        List<byte[]> damaged = new ArrayList<>();
        for (int length = 0; length < whole.length; length++) {
            damaged.add(Arrays.copyOf(whole, length));
        }
        // The header's four counts, then the first row's scale and skin.
        for (int at : new int[] {4, 8, 12, 16, 36, 44}) {
            byte[] wild = whole.clone();
            Arrays.fill(wild, at, at + 4, (byte) 0xff);
            damaged.add(wild);
        }
        for (byte[] bytes : damaged) {
            assertThatThrownBy(() -> CreatureTables.of(tables.modelData(), bytes))
                    .isInstanceOf(BadInputException.class);
        }
    }

    @Test
    void theRealTablesDressAnExtractedHobgoblinInRed() {
        options = ImportOptions.DEFAULT.withRoots(List.of(Folder.of(Corpus.file("m2/dbc-335"))));
        Path file = Corpus.file("m2/v264-hobgoblin/Hobgoblin.M2");
        Model model = open(file, M2Settings.DEFAULT).model();

        assertThat(model.parts())
                .flatMap(part -> part.material().textures().values())
                .map(texture -> texture.name())
                .contains("Hobgoblin1Red.blp", "Hobgoblin2.blp");
        assertThat(model.size() / M2Model.open(file).model().size()).isBetween(0.7499f, 0.7501f);
    }

    @Test
    void aHumanoidsNumberedJointsAnswerToTheirBonesNamesToo() {
        Model model =
                M2Model.open(Corpus.file("m2/v264-hobgoblin/Hobgoblin.M2")).model();
        int knee = model.humanoid().orElseThrow().joint(HumanBone.LEFT_LOWER_LEG);
        String numbered = model.skeleton().joints().get(knee).name();

        assertThat(numbered).matches("Bone\\d+");
        assertThat(model.jointNames()).contains("Head", "ArmL").doesNotHaveDuplicates();
        assertThat(List.of(numbered, "LeftLowerLeg")).map(model::jointIndex).containsOnly(knee);
    }
}
