package dev.sinew.cli.m2;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sinew.cli.Run;
import dev.sinew.core.testing.Corpus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class M2OptionsTest {
    @TempDir
    Path temp;

    /** A chunked model with one vertex, no skin, a creature-skin slot and a texture that has only file id 77. */
    private Path model() throws IOException {
        ByteBuffer file = ByteBuffer.allocate(8 + 384 + 16).order(ByteOrder.LITTLE_ENDIAN);
        file.put("MD21".getBytes(StandardCharsets.US_ASCII)).putInt(384);
        file.put("MD20".getBytes(StandardCharsets.US_ASCII)).putInt(274);
        file.putInt(8 + 60, 1)
                .putInt(8 + 64, 336)
                .putInt(8 + 80, 2)
                .putInt(8 + 84, 304)
                .putInt(8 + 304, 11);
        file.position(8 + 384)
                .put("TXID".getBytes(StandardCharsets.US_ASCII))
                .putInt(8)
                .putInt(0)
                .putInt(77);
        Files.writeString(temp.resolve("ImpRed.blp"), "BLP2");
        return Files.write(temp.resolve("Imp.m2"), file.array());
    }

    @Test
    void inspectListsEmptySlotsBesideTheTexturesNearby() throws IOException {
        Run run = sinew("inspect", model());

        assertThat(run.out()).containsPattern("11 \\(skin1\\) +empty").containsPattern("missing +77.blp");
        assertThat(run.out()).contains("beside the model: ImpRed.blp", "--texture 11=FILE", "--root");
        assertThat(run.err()).contains("warning: ", "Imp00.skin");
    }

    @Test
    void optionsFillTheSlots() throws IOException {
        Files.writeString(Files.createDirectories(temp.resolve("client/Spells")).resolve("Fire.blp"), "BLP2");
        Path list = Files.writeString(temp.resolve("list.csv"), "77;spells/fire.blp\n");

        JsonNode textures = sinew(
                        "inspect",
                        model(),
                        "--json",
                        "--texture",
                        "Skin1=impred.blp",
                        "--listfile",
                        list,
                        "--root",
                        temp.resolve("client"))
                .json()
                .at("/m2/textures");

        assertThat(textures.findValuesAsText("found")).containsExactly("ImpRed.blp", "77.blp");
    }

    @Test
    void aWrongWordIsBadUsageAndAWrongFileIsBadInput() throws IOException {
        assertThat(sinew("inspect", model(), "--texture", "skn1=ImpRed.blp")).satisfies(run -> {
            assertThat(run.exit()).isEqualTo(2);
            assertThat(run.err()).contains("skin1");
        });
        assertThat(sinew("inspect", model(), "--geosets", "hair").exit()).isEqualTo(2);
        assertThat(sinew("inspect", model(), "--texture", "11=Gone.blp")).satisfies(run -> {
            assertThat(run.exit()).isEqualTo(1);
            assertThat(run.err()).contains("Gone.blp", "no such file");
        });
    }

    @Test
    void geosetsReplaceTheDefaultsOfTheirGroups() throws IOException {
        Path dwarf = Corpus.file("m2/v256-dwarfmale/DwarfMale.m2");

        assertThat(sinew("inspect", dwarf, "--json", "--geosets", "5,100,1502")
                        .json()
                        .at("/m2/geosetsShown"))
                .hasToString("[0,5,302,401,501,1301,1502]");
        assertThat(sinew("inspect", dwarf, "--json", "--geosets", "all").json().at("/m2/geosetsHidden"))
                .isEmpty();
    }
}
