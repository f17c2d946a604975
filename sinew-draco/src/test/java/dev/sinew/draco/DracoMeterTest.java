package dev.sinew.draco;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.draco.drako.DataBuffer;
import dev.sinew.draco.drako.Draco;
import dev.sinew.draco.drako.DracoPointCloud;
import dev.sinew.draco.drako.PointAttribute;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

class DracoMeterTest {
    private final DracoMeter meter = new DracoMeter(Long.MAX_VALUE, bytes -> {
        if (bytes > 1 << 20) {
            throw new IllegalStateException("over a megabyte");
        }
    });

    private void run(Runnable work) {
        meter.run(() -> {
            work.run();
            return true;
        });
    }

    @Test
    void anArrayThatTheLibraryGrowsByCopyingIsRefusedBeforeItIsMade() {
        DataBuffer buffer = new DataBuffer();
        run(() -> buffer.setLength(4));

        assertThatThrownBy(() -> run(() -> buffer.setLength(1 << 24))).hasMessage("over a megabyte");
        assertThat(buffer.getBuffer()).hasSize(1024);
    }

    @Test
    void aListThatTheLibraryGrowsIsRefused() {
        DracoPointCloud cloud = new DracoPointCloud();
        PointAttribute attribute = new PointAttribute();

        assertThatThrownBy(() -> run(() -> {
                    for (int i = 0; i < 100_000; i++) {
                        cloud.addAttribute(attribute);
                    }
                }))
                .hasMessage("over a megabyte");
        assertThat(cloud.getNumAttributes()).isBetween(20_000, (1 << 20) / 32);
    }

    @Test
    void aStackPaysOnlyForItsGreatestHeight() {
        List<Object> stack = new ArrayList<>();

        run(() -> {
            for (int round = 0; round < 1000; round++) {
                stack.clear();
                while (stack.size() < 1000) {
                    DracoMeter.push(stack, "corner");
                }
            }
        });

        assertThat(meter.bytes()).isEqualTo(1024 * 32);
    }

    /** A newer release of the library may grow a table some other way. */
    @Test
    void theCopyGrowsNoCollectionPastTheMeterAndCallsOnlyWhatTheMeterHas() throws Exception {
        Set<String> calls = callsOfTheCopy();
        List<String> offered = Arrays.stream(DracoMeter.class.getMethods())
                .map(method -> "dev/sinew/draco/DracoMeter." + method.getName() + Type.getMethodDescriptor(method))
                .toList();

        assertThat(calls)
                .noneMatch(call -> call.matches("java/util/\\w+\\.(copyOf|add|put|push|offer|ensure|compute|merge).*"))
                .noneMatch(call -> call.contains("com/openize"))
                .filteredOn(call -> call.contains("DracoMeter"))
                .isNotEmpty()
                .isSubsetOf(offered);
    }

    @Test
    void theLibrarysLicenceGoesWithItsClasses() {
        assertThat(Draco.class.getResourceAsStream("/META-INF/LICENSE-drako.txt"))
                .asString(StandardCharsets.UTF_8)
                .contains("Copyright (c) 2024 Openize");
    }

    private static Set<String> callsOfTheCopy() throws Exception {
        Set<String> calls = new TreeSet<>();
        try (Stream<Path> files = Files.list(
                Path.of(Draco.class.getResource("Draco.class").toURI()).getParent())) {
            for (Path file : files.toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                for (MethodNode method : type.methods) {
                    for (AbstractInsnNode instruction : method.instructions) {
                        if (instruction instanceof MethodInsnNode call && !method.name.equals("<clinit>")) {
                            calls.add(call.owner + "." + call.name + call.desc);
                        }
                    }
                }
            }
        }
        return calls;
    }
}
