package dev.sinew.core.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFilesTest {
    private static final Purpose OLD = Purpose.startingWith("old", "old");

    @TempDir
    Path folder;

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("out"), "old");

        assertThatThrownBy(() -> OutputFiles.write(file, out -> {
                    out.write('n');
                    throw new IOException("disk full");
                }))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("disk full");

        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void aLinkIsWrittenThrough() throws IOException {
        Path file = Files.writeString(folder.resolve("out"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);

        OutputFiles.write(link, out -> out.write('n'));

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("n");
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void theModeIsKept() throws IOException {
        for (String mode : List.of("rw-------", "rwxrwxrwx", "r--r-----")) {
            Path file = Files.writeString(folder.resolve(mode), "old");
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));

            OutputFiles.write(file, out -> out.write('n'));

            assertThat(file).hasContent("n");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo(mode);
        }
    }

    @Test
    void aFullDiskAtTheSecondFileLeavesTheFirstAsItWas() throws IOException {
        Path mesh = Files.writeString(folder.resolve("mesh"), "old");

        try (OutputFiles files = new OutputFiles(false)) {
            files.add(mesh, OLD, out -> out.write('n'));
            assertThatThrownBy(() -> files.add(folder.resolve("sidecar"), OLD, out -> {
                        throw new IOException("disk full");
                    }))
                    .hasMessageContaining("sidecar: cannot be written: disk full");
        }

        assertThat(mesh).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("mesh");
    }

    @Test
    void aFileThatCannotBeMovedIntoPlaceBringsTheOthersBack() throws IOException {
        Path replaced = Files.writeString(folder.resolve("replaced"), "old");
        Path removed = Files.writeString(folder.resolve("removed"), "old");
        Path inner = Files.createDirectory(folder.resolve("inner"));

        try (OutputFiles files = new OutputFiles(false)) {
            files.add(replaced, OLD, out -> out.write('n'));
            files.add(folder.resolve("new"), OLD, out -> out.write('n'));
            files.remove(removed, OLD);
            files.add(inner.resolve("last"), OLD, out -> out.write('n'));
            Files.delete(inner.toFile().listFiles()[0].toPath());
            assertThatThrownBy(files::commit).hasMessageContaining("last: cannot be written");
        }

        assertThat(replaced).hasContent("old");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("replaced", "removed", "inner");
    }

    @Test
    void aFileThatIsReadOnlyAfterItsReplacementWasAddedIsStillAnInput() throws IOException {
        Path file = Files.writeString(folder.resolve("texture"), "old");

        assertThatThrownBy(() -> InputLog.during(() -> {
                    try (OutputFiles files = new OutputFiles(true)) {
                        files.add(file, OLD, out -> out.write(InputFiles.read(file).length));
                        files.commit();
                    }
                    return 0;
                }))
                .hasMessageContaining("is an input");
        assertThat(file).hasContent("old");
    }

    @Test
    void aFolderIsRefused() {
        assertThatThrownBy(() -> OutputFiles.write(folder, out -> out.write('n')))
                .hasMessageContaining("not a file");
    }
}
