package dev.sinew.fbx;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.format.ModelFile;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
    private final SceneWriter scene = SceneWriter.puppet();
    private final Opened usual = Opened.of(scene);

    @ParameterizedTest
    @ValueSource(ints = {7100, 7400, 7500, 7700})
    void everyBinaryLayoutGivesTheSameModel(int version) {
        usual.assertSameAs(Opened.of(scene.binary(version, false)));
        usual.assertSameAs(Opened.of(scene.binary(version, true, ByteOrder.BIG_ENDIAN)));
    }

    @Test
    void anAsciiFileReadsTheSameHoweverItWasSaved() {
        String clean = scene.text();
        for (String saved : List.of(
                "\uFEFF" + clean.replace("\n", "\r\n"),
                clean.replace("\n", "\r"),
                clean.replace("\n", "\t; a remark\n\n"),
                clean.replace(",", ",\n"),
                clean.replace(" {", "\n{").replace(", ", ","),
                clean.substring(clean.indexOf('\n') + 1).stripTrailing())) {
            usual.assertSameAs(Opened.of(saved.getBytes(UTF_8)));
        }
        usual.assertSameAs(Opened.of(clean.getBytes(UTF_16)));
    }

    @Test
    void aNormalThatCPrintedAsNotANumberBecomesZero() {
        String text = scene.text().replace("a: 0.0,0.0,1.0,", "a: -1.#IND,-nan(ind),1.0,");
        assertThat(text).contains("#IND");
        assertThat(Opened.of(text.getBytes(UTF_8)).model().parts().get(0).normals())
                .isEqualTo(usual.model().parts().get(0).normals());
    }

    @Test
    void arraysUnpackedOnOtherThreadsGiveWhatTextDoes() {
        for (int mesh = 0; mesh < 8; mesh++) {
            double[] points = IntStream.range(mesh, mesh + 2700)
                    .mapToDouble(i -> i * i % 101)
                    .toArray();
            int[] corners =
                    IntStream.range(0, 900).map(i -> i % 3 == 2 ? ~i : i).toArray();
            scene.mesh(scene.node("mesh" + mesh, null), points, corners);
        }
        assertThat(Opened.of(scene).vertices(Opened.REST)).hasSize(4 + 8 * 900);
    }

    @Test
    void bothEncodingsAreRecognisedByContent() {
        FbxFormat format = new FbxFormat();
        assertThat(format.recognises(ModelFile.of("a", scene.binary(7400, true))))
                .isTrue();
        assertThat(format.recognises(ModelFile.of("a", scene.text().getBytes(UTF_8))))
                .isTrue();
        assertThat(format.recognises(ModelFile.of("a.fbx", "HIERARCHY".getBytes(UTF_8))))
                .isFalse();
    }
}
