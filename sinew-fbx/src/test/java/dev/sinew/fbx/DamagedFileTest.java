package dev.sinew.fbx;

import static dev.sinew.fbx.SceneWriter.LINE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.model.Model;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class DamagedFileTest {
    /** From the start of the word "Vertices" to its array's length, which the encoding and the size follow. */
    private static final int TO_LENGTH = "Vertices".length() + 1;

    private final SceneWriter scene = new SceneWriter();
    private final FieldWriter node = scene.node("body", null);
    private final FieldWriter mesh = scene.quad(node);

    private static void readAll(byte[] file) {
        Model model = Opened.of(file).model();
        for (int clip = 0; clip < model.clips().size(); clip++) {
            model.curves(clip);
        }
    }

    private static void assertRefused(byte[] file, String... words) {
        assertThatThrownBy(() -> readAll(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("test.fbx: ")
                .hasMessageContainingAll(words);
    }

    private void assertRefusedInBothEncodings(String... words) {
        assertRefused(scene.binary(7400, true), words);
        assertRefused(scene.binary(7400, true), "byte ");
        assertRefused(scene.text().getBytes(UTF_8), words);
        assertRefused(scene.text().getBytes(UTF_8), "line ");
    }

    /** The binary file with an integer changed, at a distance from the word "Vertices". */
    private byte[] patched(boolean deflate, int distance, int value) {
        byte[] file = scene.binary(7400, deflate);
        int at = new String(file, ISO_8859_1).indexOf("Vertices") + distance;
        ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putInt(at, value);
        return file;
    }

    @Test
    void otherVersionsAreRefusedByName() {
        assertRefused(scene.binary(6100, false), "FBX 6.1", "7.1 to 7.7");
        assertRefused(scene.binary(8000, false), "FBX 8.0");
        scene.header.with("FBXVersion", 6100);
        assertRefused(scene.text().getBytes(UTF_8), "FBX 6.1");
    }

    @Test
    void aBinaryFileCutAnywhereSaysSo() {
        byte[] whole = SceneWriter.puppet().binary(7500, true);
        for (int length = 18; length < whole.length; length += 7) {
            assertRefused(Arrays.copyOf(whole, length), "byte ", "cut short");
        }
    }

    @Test
    void anAsciiFileCutAnywhereIsRefusedWithItsLine() {
        String whole = SceneWriter.puppet().text();
        for (int length = 10; length < whole.length() - 1; length++) {
            assertRefused(whole.substring(0, length).getBytes(UTF_8), "line ");
        }
    }

    @Test
    void aBadOffsetIsRefusedWithItsPlace() {
        int toEnd = -13;
        assertRefused(patched(false, toEnd, 30), "byte ", "Vertices", "before it begins");
        assertRefused(patched(false, toEnd, -1), "byte ", "Vertices", "offset");
        assertRefused(patched(false, toEnd + 4, 1 << 30), "Vertices", "1073741824 values");
    }

    @Test
    void aBadArrayLengthIsRefusedBeforeAnythingIsAllocated() {
        assertRefused(patched(false, TO_LENGTH, 13), "byte ", "Vertices", "array length of 13");
        assertRefused(patched(true, TO_LENGTH, Integer.MAX_VALUE), "Vertices", "array length of 2147483647");
        assertRefused(patched(true, TO_LENGTH, 15), "Vertices", "120 bytes", "ends after 96");
        assertRefused(patched(true, TO_LENGTH + 4, 2), "Vertices", "encoding 2");
        assertRefused(scene.text().replace("*12", "*2000000000").getBytes(UTF_8), "line ", "2000000000");
        assertRefused(scene.text().replace("*12", "*9").getBytes(UTF_8), "line ", "Vertices", "holds 12");
    }

    @Test
    void aDeflateBombIsNotUnpacked() {
        mesh.with("Vertices", new double[600_000]);
        assertRefused(patched(true, TO_LENGTH, 3000), "byte ", "Vertices", "holds more");
        ModelFile honest = ModelFile.of("test.fbx", scene.binary(7400, true));
        assertThatThrownBy(() -> new FbxFormat().read(honest, ImportOptions.DEFAULT.withMemoryLimit(1 << 20)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("byte ", "Vertices", "limit of 1 MiB");
    }

    @Test
    void aChangedByteInCompressedDataIsNoticed() {
        byte[] file = scene.binary(7400, true);
        int start = new String(file, ISO_8859_1).indexOf("Vertices") + TO_LENGTH + 12;
        int size = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(start - 4);
        for (int at = start + 2; at < start + size; at++) {
            byte[] changed = file.clone();
            changed[at] ^= (byte) 0xFF;
            assertRefused(changed, "Vertices", "compressed data");
        }
    }

    @Test
    void aCycleOfNodesIsRefused() {
        scene.connect(node, scene.node("arm", node));
        assertRefusedInBothEncodings("Model '", "cycle");
    }

    @Test
    void endlessNestingIsRefused() {
        FieldWriter inner = node;
        for (int i = 0; i < 100; i++) {
            inner = inner.add("Deeper");
        }
        assertRefusedInBothEncodings("nested", "64");
    }

    @Test
    void aCornerWithNoVertexIsRefused() {
        mesh.with("PolygonVertexIndex", new int[] {0, 1, ~4});
        assertRefusedInBothEncodings("PolygonVertexIndex", "vertex 4");
    }

    @Test
    void aNumberThatIsNotFiniteIsRefused() {
        node.set("Lcl Translation", 0, Double.NaN, 0);
        assertRefusedInBothEncodings("Lcl Translation", "not a finite number");
    }

    @Test
    void damagedKeysAreRefusedWhenTheirClipIsRead() {
        FieldWriter curve =
                scene.animate(scene.layer(scene.take("t", 0, 1)), node, "Lcl Rotation", "X", LINE, 1, 0, 0, 1);
        assertRefusedInBothEncodings("AnimationCurve", "comes before");
        curve.with("KeyTime", new long[] {0});
        assertRefusedInBothEncodings("1 key times", "2 values");
        curve.with("KeyTime", new long[] {0, 1}).with("KeyAttrRefCount", new int[] {-5});
        assertRefusedInBothEncodings("attributes for 0");
    }

    @Test
    void aCurveThatRepeatsWithoutEndRunsOutOfAllowance() {
        scene.animate(scene.layer(scene.take("spin", 0, 1e6)), node, "Lcl Translation", "X", LINE, 0, 0, 1e-9, 1)
                .add("Post-Extrapolation")
                .with("Type", 'R');
        assertRefused(scene.binary(7400, true), "'spin'", "limit");
    }

    @Test
    void anyChangedByteGivesAModelOrOneTypedError() {
        byte[] whole = SceneWriter.puppet().binary(7400, false);
        int refused = 0;
        for (int at = 0; at < whole.length; at += 3) {
            byte[] changed = whole.clone();
            changed[at] ^= (byte) 0x81;
            Throwable thrown = catchThrowable(() -> Opened.of(changed));
            if (thrown != null) {
                assertThat(thrown).as("byte %s", at).isInstanceOf(BadInputException.class);
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
