package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show. */
@Timeout(120)
@EnabledOnOs(OS.LINUX)
class EndingTest {
    private static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));

    @TempDir
    Path folder;

    private Process start(String heap, String line) throws IOException {
        Stream<String> java = Stream.of(
                JAVA_HOME.resolve("bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx" + heap,
                "-cp",
                System.getProperty("java.class.path"),
                Sinew.class.getName());
        return new ProcessBuilder(
                        Stream.concat(java, Stream.of(line.split(" "))).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
    }

    private static String output(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    @Test
    void aCommandThatIsTerminatedLeavesNoFile() throws Exception {
        Process process = start("256m", "soft simulate --seconds 600 -o fall.vtk");
        try {
            while (folder.toFile().list().length < 2) {
                assertThat(process.isAlive()).isTrue();
                Thread.sleep(10);
            }
            process.destroy();

            assertThat(process.waitFor()).isEqualTo(128 + 15);
            assertThat(folder).isEmptyDirectory();
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void runningOutOfHeapSaysHowToRaiseIt() throws Exception {
        Files.write(folder.resolve("big.vtk"), new byte[32 << 20]);
        Process process = start("24m", "soft simulate big.vtk");

        assertThat(output(process)).contains("SINEW_OPTS=-Xmx1g").hasLineCount(1);
        assertThat(process.waitFor()).isOne();
    }

    /** With a Maven that only takes its time and keeps count, and a java that only says that it ran. */
    @Test
    void twoLaunchersInAFreshCloneBuildOnceAndBothRun() throws Exception {
        for (String script : List.of("sinew", "sinew-cli/src/dist/bin/sinew", "sinew-cli/src/dist/bin/find-java.sh")) {
            script(script, Files.readString(Path.of("..", script)));
        }
        Files.createDirectories(folder.resolve("sinew-cli/src/main"));
        Files.createFile(folder.resolve("pom.xml"));
        Files.createFile(folder.resolve("sinew-cli/pom.xml"));
        script("tools/mvn", "#!/bin/sh\necho build >>builds; sleep 1; touch sinew-cli/target/sinew-cli.jar\n");
        script("tools/java", "#!/bin/sh\ntest -f sinew-cli/target/sinew-cli.jar && echo ran\n");
        ProcessBuilder launcher = new ProcessBuilder(folder.resolve("sinew").toString()).directory(folder.toFile());
        launcher.environment().put("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
        launcher.environment().put("SINEW_JAVA", folder.resolve("tools/java").toString());

        for (Process process : List.of(launcher.start(), launcher.start())) {
            assertThat(output(process)).isEqualTo("ran\n");
            assertThat(process.waitFor()).isZero();
        }
        assertThat(folder.resolve("builds")).hasContent("build");
    }

    private void script(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.setPosixFilePermissions(Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
    }
}
