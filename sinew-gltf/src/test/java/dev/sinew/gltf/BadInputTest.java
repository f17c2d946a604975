package dev.sinew.gltf;

import static dev.sinew.gltf.Fixture.FLOAT;
import static dev.sinew.gltf.Fixture.UNSIGNED_BYTE;
import static dev.sinew.gltf.Fixture.ascii;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.core.model.Model;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    private static void assertRefused(byte[] bytes, String... words) {
        assertThatThrownBy(() -> Gltf.read(bytes, "bad.glb"))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("bad.glb: ")
                .hasMessageContainingAll(words);
    }

    private static Fixture animated(float[] times, float... values) {
        Fixture file = Fixture.triangle();
        return file.animate(0, "translation", "LINEAR", file.floats("SCALAR", times), file.floats("VEC3", values));
    }

    @Test
    void aFileCutAtAnyPointIsRefused() {
        byte[] glb = Fixture.triangle().glb();
        for (int length = 4; length < glb.length; length++) {
            assertRefused(Arrays.copyOf(glb, length), "truncated");
        }
        byte[] text = ascii(Fixture.triangle().embedded());
        for (int length = 1; length < text.length; length++) {
            assertRefused(Arrays.copyOf(text, length), "truncated");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                                   | empty
            Kaydara FBX Binary                   | Models.open
            [1, 2]                               | not glTF
            {"name": "package"}                  | not glTF
            {"asset": {"version": "1.0"}}        | glTF 1.0
            {"asset": {} "nodes": []}            | line 1, column 14
            {"asset": {}, "nodes": {}}           | nodes must be an array
            """)
    void anotherKindOfFileIsNamed(String content, String cause) {
        assertRefused(ascii(content), cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            nodes      | {'children':[7]}             | nodes[1].children[0] is 7, which is out of range
            nodes      | {'mesh':1}                   | nodes[1].mesh is 1, which is out of range
            nodes      | {'mesh':-1}                  | nodes[1].mesh is -1, which is out of range
            nodes      | {'children':[1]}             | cycle
            nodes      | {'scale':[1,1e99,1]}         | nodes[1].scale[1] is not finite
            nodes      | {'rotation':[0,0,0]}         | 3 numbers where 4
            skins      | {'joints':[3]}               | skins[0].joints[0] is 3
            scenes     | {'nodes':[3]}                | scenes[0].nodes[0] is 3
            animations | {'channels':[{'sampler':0}]} | animations[0].channels[0].sampler is 0
            accessors  | {'bufferView':0,'componentType':5126,'type':'VEC3','count':2000000000} | needs 24000000000 bytes
            accessors  | {'bufferView':0,'componentType':5126,'type':'VEC3','count':4294967297} | out of range
            accessors  | {'bufferView':0,'componentType':1,'type':'VEC3','count':1}             | componentType 1
            extensionsRequired | 'ACME_geometry'      | requires ACME_geometry
            """)
    void aFaultIsNamedWithItsPlace(String array, String element, String cause) {
        assertRefused(Fixture.triangle().with(array, element).glb(), cause);
    }

    @Test
    void aLongCycleIsRefusedWhetherOrNotARootLeadsToIt() {
        Fixture file = new Fixture().with("nodes", "{'children':[1]}", "{'children':[2]}", "{'children':[0]}");

        assertRefused(file.glb(), "cycle");
        assertRefused(file.with("nodes", "{'children':[0]}").glb(), "cycle");
    }

    @Test
    void damagedKeysAreRefusedAtOpen() {
        assertRefused(
                animated(new float[] {1, 0}, new float[6]).glb(), "animations[0].samplers[0].input", "out of order");
        assertRefused(animated(new float[] {0, Float.NaN}, new float[6]).glb(), "key time", "not finite");
        assertRefused(animated(new float[] {0}, 0, Float.POSITIVE_INFINITY, 0).glb(), "key value", "not finite");
        assertRefused(animated(new float[] {0, 1}, new float[3]).glb(), "has 3 numbers where its 2 keys need 6");
    }

    @Test
    void aVertexOrJointOutOfRangeIsRefused() {
        Fixture indexed = Fixture.triangle("", ",'indices':1").with("nodes", "{'mesh':0}");
        indexed.integers(UNSIGNED_BYTE, "SCALAR", false, 0, 1, 3);
        Fixture skinned = Fixture.triangle(",'JOINTS_0':1,'WEIGHTS_0':1", "")
                .with("nodes", "{'mesh':0,'skin':0}")
                .with("skins", "{'joints':[0]}");
        skinned.integers(UNSIGNED_BYTE, "VEC4", false, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0);

        assertRefused(indexed.glb(), "vertex 3 is out of range");
        assertRefused(skinned.glb(), "joint 5 is out of range");
    }

    @Test
    void positionsWithNoDataAreNotReadAsZeros() {
        Fixture file = new Fixture()
                .with("accessors", "{'componentType':5126,'type':'VEC3','count':3}")
                .with("meshes", "{'primitives':[{'attributes':{'POSITION':0}}]}")
                .with("nodes", "{'mesh':0}");

        assertRefused(file.glb(), "no data");
    }

    @Test
    void aSmallFileThatExpandsWithoutBoundIsRefused() {
        Fixture sparse =
                Fixture.triangle().with("accessors", "{'componentType':5126,'type':'SCALAR','count':2000000000}");
        Fixture instanced = new Fixture().with("meshes", "{'primitives':[{'attributes':{'POSITION':0}}]}");
        instanced.accessor(instanced.view(new byte[120_000], ""), FLOAT, "VEC3", 10_000, "");
        IntStream.range(0, 5000).forEach(node -> instanced.add("nodes", "{'mesh':0}"));

        assertRefused(sparse.animate(0, "scale", "STEP", 1, 0).glb(), "larger than the file");
        assertRefused(instanced.glb(), "decoded data");
        assertRefused(ascii("{\"asset\":" + "[".repeat(100_000)), "nesting");
    }

    @Property(tries = 1000, seed = "1")
    void aDamagedFileGivesAModelOrBadInput(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        byte[] bytes = Samples.EXPORT.clone();
        for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
            int at = random.nextInt(bytes.length);
            // Mostly digits, which leave the JSON whole and so reach the checks behind the parser.
            while (seed % 4 != 0 && !Character.isDigit(bytes[at])) {
                at = random.nextInt(bytes.length);
            }
            bytes[at] = (byte) (seed % 4 == 0 ? random.nextInt() : '0' + random.nextInt(10));
        }
        Model model;
        try {
            model = Gltf.read(bytes, "fuzzed.glb");
        } catch (BadInputException refused) {
            assertThat(refused.file()).isEqualTo("fuzzed.glb");
            return;
        }
        for (int clip = 0; clip < model.clips().size(); clip++) {
            assertThat(model.curves(clip).duration())
                    .isEqualTo(model.clips().get(clip).duration());
        }
    }
}
