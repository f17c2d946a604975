package dev.sinew.core.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderTest {
    @TempDir
    Path scratch;

    private Folder folder;

    @BeforeEach
    void makeFiles() throws IOException {
        Files.createDirectories(scratch.resolve("root/Creature/Wolf"));
        Files.write(scratch.resolve("root/Creature/Wolf/Wolf.m2"), new byte[] {1});
        Files.write(scratch.resolve("root/Creature/Wolf/fur.blp"), new byte[] {2});
        Files.write(scratch.resolve("root/Creature/eyes.blp"), new byte[] {3});
        Files.write(scratch.resolve("secret"), new byte[] {4});
        Files.createSymbolicLink(scratch.resolve("root/out"), scratch.resolve("secret"));
        Files.createSymbolicLink(scratch.resolve("root/same"), scratch.resolve("root"));
        folder = Folder.of(scratch.resolve("root"));
    }

    @Test
    void everySpellingOfAFileGivesOnePath() {
        for (String path :
                List.of("creature\\EYES.blp", "./Creature/Wolf/../eyes.blp", "same/same/Creature/eyes.blp")) {
            assertThat(folder.find(path)).as(path).contains("Creature/eyes.blp");
            assertThat(folder.read(path)).containsExactly(3);
        }
    }

    @Test
    void aListingHasFilesOnlyInOrder() {
        assertThat(folder.list("creature/wolf")).containsExactly("fur.blp", "Wolf.m2");
        assertThat(folder.list("Creature")).containsExactly("eyes.blp");
        assertThat(folder.list("..")).isEmpty();
    }

    @Test
    void nothingOutsideIsReadUnlessAllowed() {
        for (String path : List.of("../secret", "out", scratch.resolve("secret").toString())) {
            assertThat(folder.find(path)).as(path).isEmpty();
            assertThatThrownBy(() -> folder.read(path)).hasMessageContaining("outside");
            assertThat(folder.withOutsidePaths().read(path)).containsExactly(4);
        }
        assertThat(folder.followingLinks().read("out")).containsExactly(4);
        assertThat(folder.followingLinks().find("../secret")).isEmpty();
        assertThat(folder.leadsOutside("absent")).isFalse();
    }

    @Test
    void aModelInsideASourceNamesFilesFromItsOwnFolderAsFarAsTheRoot() {
        ModelFile wolf = ModelFile.in(folder, "creature\\wolf\\WOLF.M2");
        AssetSource beside = wolf.folder().orElseThrow();

        assertThat(wolf.stem()).isEqualTo("Wolf");
        assertThat(wolf.bytes()).containsExactly(1);
        assertThat(beside.list("")).containsExactly("fur.blp", "Wolf.m2");
        assertThat(beside.read(beside.find("FUR.blp").orElseThrow())).containsExactly(2);
        assertThat(beside.read("../eyes.blp")).containsExactly(3);
        assertThat(beside.leadsOutside("../../../secret")).isTrue();
    }
}
