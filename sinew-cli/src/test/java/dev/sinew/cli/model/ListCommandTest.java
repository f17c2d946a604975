package dev.sinew.cli.model;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.cli.Run;
import dev.sinew.core.testing.Corpus;
import dev.sinew.mpq.Smpq;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListCommandTest {
    @TempDir
    Path client;

    private Path archive;

    @BeforeEach
    void installAClient() throws IOException {
        byte[] model = Files.readAllBytes(Corpus.released("0.1.0", "mannequin.glb"));
        archive = Smpq.write(
                client.resolve("Data/common.MPQ"),
                Map.of(
                        "Creature/Doll/Doll.glb",
                        model,
                        "Creature/Wolf/Wolf.m2",
                        new byte[1],
                        "Creature/Wolf/Grey.blp",
                        new byte[1]));
        Files.write(client.resolve("loose.glb"), model);
    }

    @Test
    void listsModelsOrWhateverAWildcardMatches() {
        assertThat(sinew("list", client).out().lines())
                .containsExactly("Creature/Doll/Doll.glb", "Creature/Wolf/Wolf.m2", "loose.glb");
        assertThat(sinew("list", archive, "WOLF").out().lines()).containsExactly("Creature/Wolf/Wolf.m2");
        assertThat(sinew("list", archive, "creature\\w*.bl?").out().lines()).containsExactly("Creature/Wolf/Grey.blp");
        assertThat(sinew("list", archive, "g*").out().lines()).containsExactly("Creature/Wolf/Grey.blp");
        assertThat(sinew("list", archive, "dragon").err()).contains("none of the 3 files");
    }

    @Test
    void aListedPathOpensUnderItsRoot() throws IOException {
        assertThat(sinew("inspect", "Creature\\Doll\\Doll.glb", "--root", client, "--json")
                        .json()
                        .get("clips"))
                .hasSize(8);
        assertThat(sinew("inspect", "Creature/Dog.m2", "--root", client).err()).contains("Dog.m2", "sinew list");
    }

    @Test
    void aCharacterFileFindsItsModelInTheRootFromAnyFolder(@TempDir Path elsewhere) {
        Path file = elsewhere.resolve("doll.json");
        sinew("character", "Creature/Doll/Doll.glb", "--root", client, "-o", file);

        assertThat(file).content().contains("\"Creature/Doll/Doll.glb\"");
        assertThat(sinew("character", file, "--root", client).exit()).isZero();
    }

    @Test
    void anArchiveIsAnInputAndIsNeverReplaced() throws IOException {
        Path disguised = Files.copy(archive, client.resolve("out.glb"));
        Run run = sinew("convert", "Creature/Doll/Doll.glb", "--root", disguised, "-o", disguised, "--force");

        assertThat(run.exit()).isOne();
        assertThat(disguised).hasSameBinaryContentAs(archive);
    }
}
