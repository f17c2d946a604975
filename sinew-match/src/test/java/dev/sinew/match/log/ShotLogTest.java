package dev.sinew.match.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.core.testing.Corpus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShotLogTest {
    private static final Path RELEASED = Corpus.released("0.1.0", "shots.jsonl");
    private static final List<ShotRecord> SHOTS = read(RELEASED);

    @TempDir
    Path folder;

    static List<ShotRecord> read(Path file) {
        List<ShotRecord> shots = new ArrayList<>();
        ShotLog.read(file, shots::add);
        return shots;
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("shots.jsonl"), text);
    }

    @Test
    void aShotThatTheReleaseAppendedToATornLineIsKept() {
        List<ShotRecord> shots = new ArrayList<>();

        assertThat(ShotLog.read(Path.of("src/test/resources/torn.jsonl"), shots::add))
                .containsExactly(14L);

        assertThat(shots).hasSize(23);
    }

    @Test
    void aLineTornAnywhereCostsThatLineOnly() throws IOException {
        List<String> lines = Files.readAllLines(RELEASED);
        for (int length = 1; length < lines.get(1).length(); length += length < 130 ? 1 : 37) {
            String torn = lines.get(0) + "\n" + lines.get(1).substring(0, length);
            assertThat(read(file(torn + lines.get(2) + "\n"))).containsExactly(SHOTS.get(0), SHOTS.get(2));

            Path log = file(torn);
            try (ShotLogWriter writer = ShotLogWriter.appendingTo(log)) {
                writer.append(SHOTS.get(2));
            }
            assertThat(Files.readAllLines(log)).hasSize(3);
            assertThat(read(log)).containsExactly(SHOTS.get(0), SHOTS.get(2));
        }
    }

    @Test
    void zerosThatACrashLeftAreSkipped() throws IOException {
        List<String> lines = Files.readAllLines(RELEASED);

        assertThat(read(file(lines.get(0) + "\n" + "\0".repeat(4096) + lines.get(1) + "\n")))
                .isEqualTo(SHOTS.subList(0, 2));
    }

    @Test
    void afterADiskFillsAndClearsTheNextShotHasALineOfItsOwn() throws IOException {
        SmallDisk disk = new SmallDisk();
        ShotLogWriter writer = new ShotLogWriter(disk, null, false);

        assertThatThrownBy(() -> writer.append(SHOTS.get(0))).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> writer.append(SHOTS.get(1))).isInstanceOf(IOException.class);
        disk.room = Integer.MAX_VALUE;
        writer.append(SHOTS.get(2));

        String text = disk.bytes.toString(StandardCharsets.UTF_8);
        assertThat(text).hasLineCount(2);
        assertThat(read(file(text))).containsExactly(SHOTS.get(2));
    }

    @Test
    void aLogHasOneWriterAtATime() throws IOException {
        Path log = folder.resolve("shots.jsonl");
        try (ShotLogWriter writer = ShotLogWriter.appendingTo(log)) {
            assertThatThrownBy(() -> ShotLogWriter.appendingTo(folder.resolve("./shots.jsonl")))
                    .hasMessageContaining("still running");
            assertThatThrownBy(() -> ShotLogWriter.requireIdle(log)).isInstanceOf(BadInputException.class);
            writer.append(SHOTS.get(0));
        }
        ShotLogWriter.requireIdle(log);
        assertThat(read(log)).containsExactly(SHOTS.get(0));
    }

    @Test
    void aLogThatAnEditorOrJqHasSavedReadsTheSame() throws IOException {
        String text = Files.readString(RELEASED);
        for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
            byte[] saved = ("\uFEFF\r\n" + text.replace("\n", "\r\n\r\n")).getBytes(charset);
            assertThat(read(Files.write(folder.resolve("saved"), saved))).isEqualTo(SHOTS);
        }
        StringBuilder indented = new StringBuilder();
        for (String line : text.lines().toList()) {
            indented.append(ShotLog.JSON.readTree(line).toPrettyString()).append('\n');
        }
        assertThat(read(file(indented.toString()))).isEqualTo(SHOTS);
    }

    @Test
    void everyLineStatesItsVersionAndALaterOneIsRefused() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ShotLogWriter.to(bytes).append(SHOTS.get(0));
        String line = bytes.toString(StandardCharsets.UTF_8);

        assertThat(line).startsWith("{\"character\":").contains("\"version\":2");
        assertThatThrownBy(() -> read(file(line.replace("\"version\":2", "\"version\":3"))))
                .hasMessageContainingAll("version 3", "Update Sinew");
    }

    private static final class SmallDisk implements WritableByteChannel {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int room = 100;

        @Override
        public int write(ByteBuffer source) throws IOException {
            if (room == 0) {
                throw new IOException("No space left on device");
            }
            byte[] taken = new byte[Math.min(room, source.remaining())];
            source.get(taken);
            bytes.writeBytes(taken);
            room -= taken.length;
            return taken.length;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }
}
