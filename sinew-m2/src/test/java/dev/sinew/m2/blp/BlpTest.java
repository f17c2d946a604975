package dev.sinew.m2.blp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sinew.core.BadInputException;
import dev.sinew.core.testing.Corpus;
import dev.sinew.m2.fixture.Blps;
import dev.sinew.m2.fixture.Bytes;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class BlpTest {
    private static int[] argb(BufferedImage image) {
        return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    }

    private static int[] decode(int encoding, int alphaBits, int format, int width, Bytes data) {
        return argb(Blp.decode("a.blp", Blps.of(encoding, alphaBits, format, width, 1, data)));
    }

    @Test
    void realTexturesMatchAnIndependentDecoder() throws Exception {
        JsonNode expected =
                new ObjectMapper().readTree(Corpus.expected("blp.json").toFile());
        int compared = 0;
        for (Map.Entry<String, JsonNode> entry : expected.properties()) {
            if (Files.exists(Corpus.file(entry.getKey()))) {
                int[] texels = argb(Blp.decode(entry.getKey(), Files.readAllBytes(Corpus.file(entry.getKey()))));
                ByteBuffer rgba = ByteBuffer.allocate(4 * texels.length);
                Arrays.stream(texels).forEach(texel -> rgba.putInt(Integer.rotateLeft(texel, 8)));
                assertThat(HexFormat.of()
                                .formatHex(MessageDigest.getInstance("SHA-256").digest(rgba.array())))
                        .as(entry.getKey())
                        .isEqualTo(entry.getValue().get("rgbaSha256").asText());
                compared++;
            }
        }
        assertThat(compared).isGreaterThanOrEqualTo(21);
    }

    @Test
    void paletteAlphaIsReadLowBitsFirst() {
        assertThat(decode(1, 0, 8, 2, new Bytes().u8(7, 200))).containsExactly(0xff070102, 0xffc80102);
        assertThat(decode(1, 1, 8, 2, new Bytes().u8(7, 8, 0b10))).containsExactly(0x00070102, 0xff080102);
        assertThat(decode(1, 4, 8, 2, new Bytes().u8(7, 8, 0xa3))).containsExactly(0x33070102, 0xaa080102);
        assertThat(decode(1, 8, 8, 2, new Bytes().u8(7, 8, 5, 250))).containsExactly(0x05070102, 0xfa080102);
    }

    @Test
    void dxt1IsTransparentOnlyWithAlphaBits() {
        Bytes blueToRed = new Bytes().u16(0x001f, 0xf800).u32(0b11_10_01_00);

        assertThat(decode(2, 1, 0, 4, blueToRed)).containsExactly(0xff0000ff, 0xffff0000, 0xff7f007f, 0);
        assertThat(decode(2, 0, 0, 4, blueToRed)).endsWith(0xff000000);
    }

    @Test
    void dxt3AndDxt5AlwaysHaveFourColoursAndCropPartialBlocks() {
        Bytes dxt3 = new Bytes().u32(0xf81, 0).u16(0x001f, 0xf800).u32(0b11_10_00);
        Bytes dxt5 = new Bytes()
                .u8(210, 70)
                .u16(0b111_010_001, 0, 0)
                .u16(0x001f, 0xf800)
                .u32(0b11_10_00);

        assertThat(decode(2, 8, 1, 3, dxt3)).containsExactly(0x110000ff, 0x885500aa, 0xffaa0055);
        assertThat(decode(2, 8, 7, 3, dxt5)).containsExactly(0x460000ff, 0xbe5500aa, 0x5aaa0055);
    }

    @Test
    void aPngHoldsTheSameTexels() throws IOException {
        byte[] png = Blp.toPng("a.blp", Blps.texel(0x80123456));

        assertThat(argb(ImageIO.read(new ByteArrayInputStream(png)))).containsExactly(0x80123456);
    }

    @Test
    void badTexturesAreRefusedWithTheirCause() {
        Map.of(
                        "truncated", Blps.of(3, 8, 2, 4096, 4096, new Bytes()),
                        "65536 by 65536", Blps.of(2, 0, 0, 65536, 65536, new Bytes()),
                        "encoding", Blps.of(9, 0, 0, 1, 1, new Bytes().u32(0)),
                        "pixel format 12", Blps.of(2, 0, 12, 1, 1, new Bytes().padTo(16)),
                        "Warcraft III", new Bytes().text("BLP1").toArray(),
                        "header", new Bytes().text("BLP2").toArray(),
                        "not a BLP2", new byte[0])
                .forEach((cause, bytes) -> assertThatThrownBy(() -> Blp.decode("a.blp", bytes))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContainingAll("a.blp", cause));
    }
}
