package dev.sinew.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayeringTest {
    /** A module may use only those of earlier layers. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("core", "draco"),
            List.of("gltf", "m2", "rewind", "soft"),
            List.of("formats", "character", "jme"),
            List.of("match"),
            List.of("arena"),
            List.of("viewer"),
            List.of("cli", "bench"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.sinew");

    @Test
    void modulesUseOnlyEarlierLayers() {
        for (int layer = 0; layer < LAYERS.size(); layer++) {
            for (String module : LAYERS.get(layer)) {
                String[] forbidden = LAYERS.stream()
                        .skip(layer)
                        .flatMap(List::stream)
                        .filter(other -> !other.equals(module))
                        .map(other -> "dev.sinew." + other + "..")
                        // sinew-match holds dev.sinew.arena.match, the name under which it was released.
                        .flatMap(other -> module.equals("match") && other.contains("arena")
                                ? Stream.of("dev.sinew.arena.quic..", "dev.sinew.arena.load..")
                                : Stream.of(other))
                        .toArray(String[]::new);
                noClasses()
                        .that()
                        .resideInAPackage("dev.sinew." + module + "..")
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(forbidden)
                        .allowEmptyShould(true)
                        .check(CLASSES);
            }
        }
    }

    @Test
    void onlyVectorKernelsTouchTheIncubator() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.Vector[^.]*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator.vector")
                .check(CLASSES);
    }

    /** Android and native images allow none. */
    @Test
    void nothingDefinesAClassAtRunTime() {
        noClasses()
                .should()
                .beAssignableTo(ClassLoader.class)
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage("org.objectweb..", "com.openize..")
                .check(CLASSES);
    }

    @Test
    void nothingFusesAMultiplyAndAnAdd() {
        noClasses()
                .should()
                .callMethod(Math.class, "fma", float.class, float.class, float.class)
                .orShould()
                .callMethod(Math.class, "fma", double.class, double.class, double.class)
                .check(CLASSES);
    }

    @Test
    void theArenaUsesOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("dev.sinew.arena..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.sinew.core.internal..", "dev.sinew.rewind.internal..", "dev.sinew.character.internal..")
                .check(CLASSES);
    }
}
