package dev.sinew.core.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** Real files for tests. They lie outside the project, and a test that asks for one is skipped where they are absent. */
public final class Corpus {
    private Corpus() {}

    /** A public sample file or folder, such as {@code gltf/khronos/Fox.glb}. */
    public static Path file(String name) {
        return shared("corpus").resolve(name);
    }

    /** A file of expected values, such as {@code tet.tsv}. */
    public static Path expected(String name) {
        return shared("expected").resolve(name);
    }

    /** A file that a release wrote. These are part of the project, so they are always there. */
    public static Path released(String version, String name) {
        return Path.of("../released", version, "files", name);
    }

    private static Path shared(String folder) {
        Path path = Path.of(System.getProperty("sinew.shared", "../../shared"), folder)
                .normalize();
        Assumptions.assumeTrue(Files.isDirectory(path), () -> "no sample files at " + path);
        return path;
    }
}
