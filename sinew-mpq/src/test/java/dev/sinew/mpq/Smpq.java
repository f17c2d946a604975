package dev.sinew.mpq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Writes archives with StormLib, through Debian's {@code smpq}. A test that asks is skipped where that is absent. */
public final class Smpq {
    private Smpq() {}

    /** Makes the archive, or adds to it if it is there. */
    public static Path write(Path archive, Map<String, byte[]> files, String... options) throws IOException {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "smpq"))),
                "smpq is not on the PATH");
        Files.createDirectories(archive.getParent());
        Path loose = Files.createTempDirectory("smpq");
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.createDirectories(loose.resolve(file.getKey()).getParent());
            Files.write(loose.resolve(file.getKey()), file.getValue());
        }
        List<String> command = new ArrayList<>(List.of("smpq", Files.exists(archive) ? "-a" : "-c"));
        command.addAll(List.of(options));
        command.add(archive.toAbsolutePath().toString());
        command.addAll(new TreeSet<>(files.keySet()));
        Process process = new ProcessBuilder(command)
                .directory(loose.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.onExit().join().exitValue()).as(said).isZero();
        try (Stream<Path> written = Files.walk(loose)) {
            for (Path path : written.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
        return archive;
    }
}
