package dev.sinew.cli.export;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sinew.cli.Run;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.model.Model;
import dev.sinew.core.testing.Corpus;
import dev.sinew.gltf.Gltf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertCommandTest {
    @TempDir
    Path scratch;

    private static List<String> clipNames(Model model) {
        return model.clips().stream().map(ClipInfo::name).toList();
    }

    @Test
    void chosenClipsAreWrittenInTheModelsOrder() throws IOException {
        Path out = scratch.resolve("OUT.GLB");

        JsonNode report =
                sinew("convert", "-o", out, "--clips", "run,0", "--json").json();

        assertThat(clipNames(Gltf.read(out))).containsExactly("Idle", "Run");
        assertThat(report.get("bytes").asLong()).isEqualTo(Files.size(out));
    }

    @Test
    void anUnknownClipListsTheNearestAndWritesNothing() {
        Run run = sinew("convert", "-o", scratch.resolve("a.glb"), "--clips", "Wlak");

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).contains("Walk");
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void anOutputThatIsNotGlbOrIsTheModelItselfIsRefused() throws IOException {
        Path model = Files.writeString(scratch.resolve("a.glb"), "mine");

        assertThat(sinew("convert", "-o", scratch.resolve("a.fbx")).exit()).isEqualTo(2);
        assertThat(sinew("convert", model, "-o", scratch.resolve("./a.glb")).exit())
                .isOne();
        assertThat(model).hasContent("mine");
    }

    @Test
    void sequencesWhoseFilesAreMissingAreListedInOneWarning() throws IOException {
        Path alone = Files.copy(Corpus.file("m2/v264-hobgoblin/Hobgoblin.M2"), scratch.resolve("Hobgoblin.M2"));
        List<String> pending = new ArrayList<>();
        for (JsonNode clip : sinew("inspect", alone, "--json").json().get("clips")) {
            if (clip.get("state").asText().equals("pending")) {
                pending.add(clip.get("name").asText());
            }
        }

        Run run = sinew("convert", alone, "-o", scratch.resolve("a.glb"));

        assertThat(run.exit()).isZero();
        assertThat(pending).isNotEmpty();
        assertThat(run.err().lines().filter(line -> line.contains("clips")))
                .singleElement()
                .asString()
                .contains(pending);
        assertThat(clipNames(Gltf.read(scratch.resolve("a.glb"))))
                .contains("Stand")
                .doesNotContainAnyElementsOf(pending);
    }
}
