package dev.sinew.gltf;

import static dev.sinew.gltf.Fixture.UNSIGNED_BYTE;
import static dev.sinew.gltf.Fixture.array;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.Material;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The streams in hexadecimal are what meshoptimizer 1.3's encoder makes of {@link #elements} and {@link #CORNERS}. */
class MeshoptTest {
    static final String VERSION_0 = """
            a0152aaaaaaaaaaaaaaaaaaa00001f00020e264a7ab6fead4d1e96e55546ee5d62d106ea25d621f212c17645f56631ffff0000bd
            c24e1975c5f6be153003c00f8281828182003c00f08182818203c0000081822a0aafaafaafaafaaf1313131313aafaafaafaafaa
            fa1313131313afaafaaf000000001313131f0058585858585858585858585858585858585858585858585858585858585858ffff
            00005858585858585858152aaeaaea0404aeaaeaae040404abaa0000041f00fefefefefefefefefefefefefefefefefefefefefe
            fefefefefefefefefefeffff0000fefefefefefefefe15044444444444444444440000001f00bf3f40c0bf3f40c0bf3f40c0bf3f
            40c0bf3f40c0bf3f40c0bf3f40c0bf3f40ffff0000c0bf3f40c0bf3f401f00081c11021219070c1c0f021619050c1f3004292a05
            0e1f0b041815010e1d34fdff0000371813122209080000000000000000000000000000000000000000000000c8000000ffff0000
            000007000000
            """;
    static final String VERSION_1 = """
            a15d57baaa152aaaaaaaaaaaaaaaaaaa000000020e264a7ab6fead4d1e96e55546ee5d62d106ea25d621f212c17645f56631bdc2
            4e1975c5f6be0082c18281828182603081828182180081820a0aafaafaafaafaaf1313131313aafaafaafaafaafa1313131313ff
            000a130a0a130a0a1300585858585858585858585858585858585858585858585858585858585858585858585858585858152aaa
            aaaaaaaaaaaaaaaa000015155555555555555555550000151555555555555555555500000025b1d91dcda92155f5c109adbd39d1
            85c511f9fd6d49813515e1e90ddd99f1e56571195d8d6961000000000000c8000000ffff000000000700000000013200
            """;
    static final String TRIANGLES = "e1f0100004f01f0e3ff7fffefed80403fbb209b70d0000007687566778a9866589689801690000";
    static final String SEQUENCE =
            "d10004040002080204040e08080404040002b109040105030203081208e5128c018b1c03050507050500000000";
    private static final int[] CORNERS = {
        0, 1, 2, 2, 1, 3, 2, 3, 4, 0, 2, 4, 5, 6, 7, 7, 6, 300, 7, 300, 301, 300, 6, 299, 8, 3, 5, 900, 40, 1, 0, 1, 2,
        0, 1, 2
    };

    /** Forty elements whose four channels suit byte deltas, 16-bit deltas, rotated XOR and no data at all. */
    private static byte[] elements() {
        ByteBuffer data = ByteBuffer.allocate(40 * 16).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < 40; i++) {
            data.put((byte) i)
                    .put((byte) (i * i * i))
                    .put((byte) (i % 7 == 0 ? 200 : 9))
                    .put((byte) (5 * (i % 3)));
            data.putShort((short) (300 * i)).putShort((short) (65535 - 129 * i));
            data.putInt((i * i * 37 & 255) << 13).putInt(7);
        }
        return data.array();
    }

    static byte[] hex(String text) {
        return HexFormat.of().parseHex(text.replace("\n", ""));
    }

    /** Reads a compressed view back whole, by passing it off as an image. */
    static byte[] decode(String extension, byte[] stream, String mode, String filter, int count, int stride) {
        Fixture file = Fixture.triangle("", ",'material':0")
                .with("nodes", "{'mesh':0}")
                .with("extensionsRequired", "'" + extension + "'");
        int view = file.add(
                "bufferViews",
                "{'buffer':1,'byteLength':" + (long) count * stride + ",'extensions':{'" + extension + "':{"
                        + file.range(stream) + ",'mode':'" + mode + "','filter':'" + filter + "','count':" + count
                        + ",'byteStride':" + stride + "}}}");
        file.with("materials", "{'emissiveTexture':{'index':0}}")
                .with("textures", "{'source':0}")
                .with("images", "{'bufferView':" + view + "}");
        return file.read()
                .parts()
                .get(0)
                .material()
                .textures()
                .get(Material.Slot.EMISSION)
                .bytes();
    }

    private static byte[] decode(byte[] stream, String mode, int count, int stride) {
        return decode("KHR_meshopt_compression", stream, mode, "NONE", count, stride);
    }

    private static int[] numbers(String text) {
        return Arrays.stream(text.split(" ")).mapToInt(Integer::parseInt).toArray();
    }

    @Test
    void bothVersionsOfAttributesDecode() {
        assertThat(decode("EXT_meshopt_compression", hex(VERSION_0), "ATTRIBUTES", "NONE", 40, 16))
                .isEqualTo(elements());
        assertThat(decode(hex(VERSION_1), "ATTRIBUTES", 40, 16)).isEqualTo(elements());
    }

    @Test
    void trianglesDecodeWithTheirWinding() {
        int[] turned = CORNERS.clone();
        // The encoder starts the fourth triangle at the edge that it shares with the third.
        System.arraycopy(new int[] {2, 4, 0}, 0, turned, 9, 3);

        assertThat(decode(hex(TRIANGLES), "TRIANGLES", 36, 2))
                .isEqualTo(Fixture.bytesOf(Fixture.UNSIGNED_SHORT, turned));
    }

    @Test
    void aSequenceOfIndicesDecodes() {
        ByteBuffer decoded =
                ByteBuffer.wrap(decode(hex(SEQUENCE), "INDICES", 36, 4)).order(ByteOrder.LITTLE_ENDIAN);

        assertThat(array(decoded.asIntBuffer())).isEqualTo(CORNERS);
    }

    @ParameterizedTest
    @CsvSource({
        "OCTAHEDRAL, 4, 127 127 127 9, 0 0 -127 9",
        "OCTAHEDRAL, 8, 3 -4 7 1, 19660 -26214 0 1",
        "QUATERNION, 8, 2047 0 0 2045, 0 23170 23170 0",
        "EXPONENTIAL, 4, 3 0 0 -1, 0 0 192 63",
        "COLOR, 4, 20 5 -10 127, 70 20 50 255"
    })
    void filtersRestoreAnElement(String filter, int stride, String stored, String wanted) {
        int type = stride == 4 ? UNSIGNED_BYTE : Fixture.SHORT;
        // One element with no deltas: a zero header for each byte plane, then the padded baseline.
        byte[] stream = new byte[1 + stride + 32];
        stream[0] = (byte) 0xA0;
        System.arraycopy(Fixture.bytesOf(type, numbers(stored)), 0, stream, stream.length - stride, stride);

        assertThat(decode("KHR_meshopt_compression", stream, "ATTRIBUTES", filter, 1, stride))
                .isEqualTo(Fixture.bytesOf(type, numbers(wanted)));
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 300, 1_000_000_000})
    void aCountThatTheStreamDoesNotHoldIsRefused(int count) {
        assertThatThrownBy(() -> decode(hex(VERSION_0), "ATTRIBUTES", count, 16))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("bufferViews[1].extensions.KHR_meshopt_compression");
    }

    @Property(tries = 300, seed = "1")
    void aDamagedStreamGivesItsLengthInBytesOrBadInput(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int kind = random.nextInt(4);
        byte[] stream = hex(List.of(VERSION_0, VERSION_1, TRIANGLES, SEQUENCE).get(kind));
        stream[random.nextInt(stream.length)] = (byte) random.nextInt();
        stream = Arrays.copyOf(stream, random.nextBoolean() ? stream.length : random.nextInt(stream.length));
        try {
            assertThat(
                            kind < 2
                                    ? decode(stream, "ATTRIBUTES", 40, 16)
                                    : decode(stream, kind == 2 ? "TRIANGLES" : "INDICES", 36, 2))
                    .hasSize(kind < 2 ? 640 : 72);
        } catch (BadInputException refused) {
            assertThat(refused).hasMessageContaining("KHR_meshopt_compression");
        }
    }
}
