package dev.sinew.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.testing.Corpus;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Programs that follow release 0.1.0's docs and examples go on compiling and running. */
@Timeout(120)
class ReleasedProgramsTest {
    private static final Path RELEASE = Path.of("../released/0.1.0");

    static List<Snippet> snippets() throws IOException {
        return Snippet.on(RELEASE.resolve("snippets.md"));
    }

    @ParameterizedTest
    @MethodSource("snippets")
    void snippetCompilesAndRuns(Snippet snippet, @TempDir Path scratch) throws Throwable {
        Programs.run(snippet, Imports.NONE, scratch);
    }

    @Test
    void examplesCompileAndRun(@TempDir Path scratch) throws Throwable {
        Path glb = Corpus.released("0.1.0", "mannequin.glb");
        Samples.provide(scratch, "Hobgoblin.M2");
        try (Stream<Path> sources = Files.list(RELEASE.resolve("examples"));
                URLClassLoader examples = Programs.compile(sources.toList(), scratch.resolve("classes"))) {
            assertThat(run(examples, "PoseCrowd")).contains("is at height");
            assertThat(run(examples, "JudgeShot")).startsWith("Rewound: hit the head. In the present: missed");
            assertThat(run(examples, "JudgeShot", glb.toString())).startsWith("Rewound: hit the head.");
            assertThat(run(examples, "CutBody")).startsWith("2 pieces");
            assertThat(run(examples, "StreamM2", scratch.resolve("Hobgoblin.M2").toString(), "EmoteDance"))
                    .startsWith("Playing EmoteDance");

            @SuppressWarnings("unchecked")
            var plugin = (Function<Path, String>) examples.loadClass("dev.sinew.examples.HitPlugin")
                    .getConstructor()
                    .newInstance();
            assertThat(plugin.apply(glb)).contains("hit at 9.");
        }
    }

    private static String run(ClassLoader examples, String name, String... arguments) throws Throwable {
        return Programs.outputOf(() -> examples.loadClass("dev.sinew.examples." + name)
                .getMethod("main", String[].class)
                .invoke(null, (Object) arguments));
    }
}
