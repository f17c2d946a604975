package dev.sinew.soft.uv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TetUvSidecarTest {
    private static final String ROWS = "0.25 0.5\n".repeat(11) + "1 -0.125\n";
    private static final String ONE_TET = TetUvSidecar.MAGIC + "\nversion 2\nvolumeConstraints 1\nparticles 4\n" + ROWS;

    private static float[] loaded(TetUvSidecar.Result result) {
        assertThat(result).isInstanceOf(TetUvSidecar.Loaded.class);
        return ((TetUvSidecar.Loaded) result).uvs();
    }

    private static void assertRefused(String text, int line, String... words) {
        assertThat(TetUvSidecar.tryRead(text, 1, 4)).isInstanceOfSatisfying(TetUvSidecar.Failed.class, failed -> {
            assertThat(failed.line()).isEqualTo(line);
            assertThat(failed.cause()).contains(words);
        });
    }

    @Property(tries = 50, seed = "1")
    void anyFiniteFloatComesBackToTheBit(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[] uvs = new float[72];
        for (int i = 1; i < uvs.length; i++) {
            float any = Float.intBitsToFloat(random.nextInt());
            uvs[i] = Float.isFinite(any) && i % 2 == 0 ? any : random.nextFloat();
        }
        uvs[0] = -0f;
        assertThat(Arrays.mismatch(loaded(TetUvSidecar.tryRead(TetUvSidecar.write(uvs, 3, 6), 3, 6)), uvs))
                .isEqualTo(-1);
    }

    @Test
    void germanLocaleChangesNothing() {
        Locale before = Locale.getDefault();
        try {
            Locale.setDefault(Locale.GERMANY);
            assertThat(TetUvSidecar.write(loaded(TetUvSidecar.tryRead(ONE_TET, 1, 4)), 1, 4))
                    .startsWith("# MAGES per-wedge tet UV sidecar(.tetuv)\n")
                    .isEqualTo(ONE_TET.replace("1 -", "1.0 -")
                                    .replace("particles 4\n", "particles 4\n# sinew connectivity unknown\n")
                            + "# sinew end\n");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void filesAsPeopleSaveThemReadTheSame() {
        for (String text : List.of(
                ONE_TET.replace("\n", "\r\n"),
                ONE_TET.replace("\n", "\r"),
                "\uFEFF" + ONE_TET,
                ONE_TET.strip(),
                ONE_TET.replace("\n", "\n\n  # note\n"),
                ONE_TET.replace(" ", " \t"),
                ONE_TET.toUpperCase(Locale.ROOT))) {
            assertThat(loaded(TetUvSidecar.tryRead(text, 1, 4)))
                    .hasSize(24)
                    .startsWith(0.25f, 0.5f)
                    .endsWith(1, -0.125f);
        }
    }

    @Test
    void truncationAtAnyLineIsRefused() {
        List<String> lines = ONE_TET.lines().toList();
        for (int kept = 0; kept < lines.size(); kept++) {
            assertRefused(
                    String.join("\n", lines.subList(0, kept)), Math.max(1, kept), kept < 4 ? "expected" : "ends after");
        }
    }

    @Test
    void aSidecarCutInsideItsLastNumberIsRefused() {
        String whole = TetUvSidecar.write(loaded(TetUvSidecar.tryRead(ONE_TET, 1, 4)), 1, 4);

        assertRefused(whole.substring(0, whole.indexOf("-0.125") + 4), 17, "cut short");
        assertThat(loaded(TetUvSidecar.tryRead(whole.replace("\n", " \r\n").toUpperCase(Locale.ROOT), 1, 4)))
                .endsWith(-0.125f);
    }

    @Test
    void theHashIsTheCrcOfTheCorners() {
        TetMesh tet = TetMesh.of(new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, new int[] {0, 1, 2, 3});

        // From Python: zlib.crc32(struct.pack("<4i", 0, 1, 2, 3))
        assertThat(TetUvSidecar.write(tet.withUvs(new float[24]))).contains("\n# sinew connectivity 278eafa9\n");
    }

    @Test
    void eachFaultIsNamedWithItsLine() {
        assertRefused(ONE_TET.replace("version 2", "version 1"), 2, "version 1", "Bake it again");
        assertRefused(ONE_TET.replace("version 2", "version 3"), 2, "newer");
        assertRefused(ONE_TET.replace("0.5", "0,5"), 5, "decimal comma");
        assertRefused(ONE_TET.replace("-0.125", "NaN"), 16, "not a finite");
        assertRefused(ONE_TET.replace("-0.125", "1e99"), 16, "not a finite");
        assertRefused(ONE_TET.replace("-0.125", "1f"), 16, "expected a number");
        assertRefused(ONE_TET.replace(" -0.125", ""), 16, "two numbers");
        assertRefused(ONE_TET + "0 0\n", 17, "more than");
        assertRefused(ONE_TET.replace("Constraints 1", "Constraints 999999999"), 16, "ends after");
    }

    @Test
    void staleStampFailsButCanBeReadRaw() {
        String stale = ONE_TET.replace("particles 4", "particles 5");
        assertRefused(stale, 3, "1 tets and 5 particles", "1 and 4");
        assertThat(((TetUvSidecar.Loaded) TetUvSidecar.tryReadRaw(stale)).particleCount())
                .isEqualTo(5);
    }

    @Test
    void arrayOfTheWrongLengthIsNotWritten() {
        assertThatThrownBy(() -> TetUvSidecar.write(new float[8], 1, 4)).hasMessageContaining("24");
    }

    @Test
    void layoutIsTheDocumentedOne() {
        assertThat(WedgeUvLayout.index(5, 2, 1)).isEqualTo(67);
        assertThat(IntStream.range(0, 12).map(i -> WedgeUvLayout.tetCorner(i / 3, i % 3)))
                .containsExactly(1, 2, 3, 0, 3, 2, 0, 1, 3, 0, 2, 1);
    }
}
