package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.support.InputLog;
import dev.sinew.core.support.OutputFiles;
import dev.sinew.core.testing.Corpus;
import dev.sinew.gltf.Gltf;
import dev.sinew.mpq.Smpq;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds all code to the one way of writing files, and to the record of inputs that it relies on. */
class FileAccessTest {
    private static final Pattern WRITES = Pattern.compile(String.join(
            "|",
            "java\\.nio\\.file\\.Files\\.(write|newOutputStream|newBufferedWriter|move|copy|create|delete).*",
            "java\\.nio\\.file\\.StandardOpenOption\\.(WRITE|APPEND)",
            "java\\.io\\.(FileOutputStream|FileWriter|RandomAccessFile)\\..*",
            "java\\.io\\.File\\.(delete|renameTo|create).*",
            "(java\\.io\\.Print(Writer|Stream)|java\\.util\\.Formatter)\\.<init>\\(java\\.(io\\.File|lang\\.String).*",
            "(?!dev\\.sinew)[\\w.]+\\.(write\\w*|createGenerator)\\(.*java\\.(io\\.File|nio\\.file\\.Path)\\b.*"));

    private static final Pattern READS = Pattern.compile(String.join(
            "|",
            "java\\.nio\\.file\\.Files\\.(readAll|readString|lines|newInputStream|newBufferedReader|newByteChannel).*",
            "java\\.nio\\.channels\\.FileChannel\\.open.*",
            "java\\.io\\.(FileInputStream|FileReader)\\..*",
            "(?!dev\\.sinew|java\\.nio)[\\w.]+\\.(read\\w*|createParser)\\(java\\.(io\\.File|nio\\.file\\.Path)\\b.*"));

    /** The second appends to a server's log, and replaces nothing. */
    private static final Set<String> WRITERS = Set.of("StagedFile", "ShotLogWriter");

    private static final List<String> TEST_CODE = Stream.of(FileAccessTest.class, Corpus.class, Smpq.class)
            .map(type ->
                    type.getProtectionDomain().getCodeSource().getLocation().getPath())
            .toList();

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> TEST_CODE.stream().noneMatch(location::contains))
            .importPackages("dev.sinew");

    @Test
    void onlyOutputFilesWritesAFile() {
        assertThat(writes(PRODUCT)).isEmpty();
    }

    @Test
    void noCommandReachesTheWriteThatReplacesAnyFile() {
        assertThat(unguardedWrites(PRODUCT)).isEmpty();
    }

    @Test
    void whateverOpensAFileNotesItAsAnInput() {
        assertThat(unnotedReads(PRODUCT)).isEmpty();
    }

    @Test
    void theRulesCatchACarelessCommand() {
        JavaClasses careless = new ClassFileImporter().importClasses(Careless.class, Gltf.class, OutputFiles.class);

        assertThat(writes(careless)).hasSize(2);
        assertThat(unguardedWrites(careless)).hasSize(1);
        assertThat(unnotedReads(careless)).hasSize(1);
    }

    private static List<String> writes(JavaClasses classes) {
        return accesses(classes.stream().filter(type -> !WRITERS.contains(type.getSimpleName())), WRITES);
    }

    private static List<String> unnotedReads(JavaClasses classes) {
        return accesses(
                classes.stream()
                        .filter(type -> !WRITERS.contains(type.getSimpleName()))
                        .filter(type -> type.getAccessesFromSelf().stream()
                                .noneMatch(access -> access.getTargetOwner().isEquivalentTo(InputLog.class))),
                READS);
    }

    private static List<String> accesses(Stream<JavaClass> types, Pattern target) {
        return types.flatMap(type -> type.getAccessesFromSelf().stream())
                .filter(access ->
                        target.matcher(access.getTarget().getFullName()).matches())
                .map(JavaAccess::getDescription)
                .toList();
    }

    private static List<String> unguardedWrites(JavaClasses classes) {
        Deque<JavaCodeUnit> open = new ArrayDeque<>(
                List.of(classes.get(OutputFiles.class).getMethod("write", Path.class, OutputFiles.Content.class)));
        Set<JavaCodeUnit> callers = new HashSet<>();
        while (!open.isEmpty()) {
            for (JavaAccess<?> call : open.remove().getAccessesToSelf()) {
                if (callers.add(call.getOrigin())) {
                    open.add(call.getOrigin());
                }
            }
        }
        return callers.stream()
                .map(JavaCodeUnit::getFullName)
                .filter(name -> name.startsWith("dev.sinew.cli."))
                .toList();
    }

    static final class Careless {
        private Careless() {}

        static void run(Path file) throws IOException {
            Files.write(file, Files.readAllBytes(file));
            new PrintWriter(file.toString(), "UTF-8").close();
            Gltf.write(Mannequin.create(), file);
        }
    }
}
