package dev.sinew.promises;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sinew.character.CharacterFile;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.animator.State;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Attachment;
import dev.sinew.core.testing.Corpus;
import dev.sinew.gltf.Gltf;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.TetMesh;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What release 0.1.0 wrote opens whole. Each file is also read here, naively, for the values to expect. */
class ReleasedFilesTest {
    private static Path file(String name) {
        return Corpus.released("0.1.0", name);
    }

    @Test
    void theSidecarGivesEveryUv() throws IOException {
        TetMesh cube = TetMeshFiles.read(file("cube.vtk"));
        List<Float> written = Files.readAllLines(file("cube.tetuv")).stream()
                .skip(4)
                .flatMap(row -> Arrays.stream(row.split(" ")))
                .map(Float::valueOf)
                .toList();

        assertThat(cube.tetCount()).isEqualTo(159);
        assertThat(cube.particleCount()).isEqualTo(63);
        assertThat(cube.tetCornerUVs().orElseThrow()).containsExactly(written.toArray(Float[]::new));
    }

    @Test
    void theCharacterFileGivesEveryClipStateAndHitbox() throws IOException {
        JsonNode written = new ObjectMapper().readTree(file("mannequin.json").toFile());
        GameCharacter character = CharacterFile.read(file("mannequin.json"), Gltf::read);

        assertThat(character.body().hitboxes().stream().map(Hitbox::name))
                .hasSize(17)
                .containsExactlyElementsOf(names(written.get("hitboxes")));
        assertThat(character.graph().clips().size())
                .isEqualTo(written.get("clips").size());
        assertThat(character.graph().states().stream().map(State::name))
                .containsExactlyElementsOf(names(written.get("states")));
    }

    @Test
    void theExportKeepsWhatItsExtrasHold() throws IOException {
        byte[] glb = Files.readAllBytes(file("mannequin.glb"));
        int length = ByteBuffer.wrap(glb).order(ByteOrder.LITTLE_ENDIAN).getInt(12);
        JsonNode animations = new ObjectMapper().readTree(glb, 20, length).get("animations");
        Model model = Gltf.read(file("mannequin.glb"));

        assertThat(model.clips().stream().map(ClipInfo::name)).containsExactlyElementsOf(names(animations));
        assertThat(model.attachments().stream().map(Attachment::name)).hasSize(4);
        for (int clip = 0; clip < animations.size(); clip++) {
            JsonNode extras = animations.get(clip).at("/extras/sinew");
            assertThat(model.clips().get(clip).playback().name())
                    .isEqualToIgnoringCase(extras.path("playback").asText("LOOP"));
            assertThat(model.curves(clip).events())
                    .hasSize(extras.path("events").size());
        }
        assertThat(model.clip("Walk").duration()).isCloseTo(1.05f, within(1e-6f));
        assertThat(model.clip("Walk").events()).isNotEmpty();
    }

    /** An object's keys, or the names of an array's items. */
    private static List<String> names(JsonNode node) {
        return node.isObject()
                ? node.properties().stream().map(entry -> entry.getKey()).toList()
                : node.valueStream().map(item -> item.get("name").asText()).toList();
    }
}
