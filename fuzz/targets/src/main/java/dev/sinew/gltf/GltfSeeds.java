package dev.sinew.gltf;

import com.openize.drako.DrakoException;
import dev.sinew.fuzz.Parts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Makes glTF files with the fixtures of this package's tests. */
public final class GltfSeeds {
    private static final String[] MODES = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    private static final String[] FILTERS = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};
    private static final int MESHOPT_HEADER = 5;

    private GltfSeeds() {}

    /** Whole files, and documents with their binary chunk as a second part, whose JSON may then change length. */
    public static List<byte[]> files() {
        ByteBuffer export = ByteBuffer.wrap(Samples.EXPORT).order(ByteOrder.LITTLE_ENDIAN);
        int end = 20 + export.getInt(12);
        List<byte[]> seeds = new ArrayList<>(List.of(
                Samples.EXPORT,
                Parts.utf8(Fixture.triangle().embedded()),
                Parts.join(List.of(
                        Arrays.copyOfRange(Samples.EXPORT, 20, end),
                        Arrays.copyOfRange(Samples.EXPORT, end + 8, export.limit())))));
        for (Fixture file : List.of(animated(), extended())) {
            seeds.add(Parts.join(List.of(Parts.utf8(file.json("")), file.buffer())));
        }
        return seeds;
    }

    /** The file that an input stands for. */
    public static byte[] file(byte[] input) {
        List<byte[]> parts = Parts.split(input);
        return parts.size() == 1 ? input : Fixture.glb(parts.get(0), parts.get(1));
    }

    /** Streams, each after its mode, filter, stride and a count of two bytes. */
    public static List<byte[]> meshoptStreams() {
        String unchanging = "a0" + "00".repeat(32) + "0102030405060708";
        return Stream.of(
                        "0000100028" + MeshoptTest.VERSION_0,
                        "0000100028" + MeshoptTest.VERSION_1,
                        "0003100028" + MeshoptTest.VERSION_1,
                        "0100020024" + MeshoptTest.TRIANGLES,
                        "0200040024" + MeshoptTest.SEQUENCE,
                        "0001080001" + unchanging,
                        "0002080001" + unchanging,
                        "0004080001" + unchanging)
                .map(MeshoptTest::hex)
                .toList();
    }

    /** Decodes an input like those of {@link #meshoptStreams}. */
    public static void decodeMeshopt(byte[] input) {
        if (input.length >= MESHOPT_HEADER) {
            MeshoptTest.decode(
                    "KHR_meshopt_compression",
                    Arrays.copyOfRange(input, MESHOPT_HEADER, input.length),
                    MODES[Math.floorMod(input[0], MODES.length)],
                    FILTERS[Math.floorMod(input[1], FILTERS.length)],
                    ByteBuffer.wrap(input).getChar(3),
                    input[2] & 0xff);
        }
    }

    /** Bare Draco streams. */
    public static List<byte[]> dracoStreams() throws IOException {
        try {
            return List.of(DracoTest.torus(4), DracoTest.torus(40));
        } catch (DrakoException e) {
            throw new IOException(e);
        }
    }

    /** A file whose one primitive is a Draco stream. */
    public static byte[] withDraco(byte[] stream) {
        return DracoTest.glb(stream);
    }

    private static Fixture animated() {
        Fixture file = Fixture.triangle("", ",'mode':5,'targets':[{'POSITION':0}]")
                .with("nodes", "{'mesh':0,'children':[1],'weights':[0.5],'scale':[1,2,1]}")
                .with("nodes", "{'matrix':[1,0,0,0,0,1,0,0,0,0,-1,0,1,2,3,1],'extras':{'sinew':{'attachment':true}}}")
                .with("scenes", "{'nodes':[0]}");
        int times = file.floats("SCALAR", 0, 1);
        int turns = file.integers(Fixture.SHORT, "VEC4", true, 0, 0, 0, 32767, 0, 23170, 0, 23170);
        int spline = file.floats("VEC3", 0, 0, 0, 1, 1, 1, 0, 1, 0, 1, 0, 0, 2, 1, 1, 0, 0, 0);
        return file.animate(0, "rotation", "LINEAR", times, turns)
                .animate(0, "scale", "CUBICSPLINE", times, spline)
                .animate(0, "weights", "STEP", times, times)
                .with(
                        "animations",
                        "{'channels':[{'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':"
                                + "{'pointer':'/nodes/0/weights/0'}}}}],'samplers':[{'input':1,'output':1}],'extras':"
                                + "{'sinew':{'playback':'ONCE','nextVariation':0,'events':[{'name':'a','seconds':0.5}]}}}");
    }

    private static Fixture extended() {
        Fixture file = Fixture.triangle(",'TEXCOORD_0':1,'COLOR_0':0,'NORMAL':2", ",'mode':6,'material':0")
                .with("nodes", "{'mesh':0,'extensions':{'KHR_node_visibility':{'visible':false}}}");
        file.integers(Fixture.UNSIGNED_BYTE, "VEC2", true, 0, 0, 255, 0, 0, 255);
        int index = file.view(new byte[] {1}, ",'byteStride':4");
        return file.with(
                        "accessors",
                        "{'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,'indices':{'bufferView':"
                                + index + ",'componentType':5121},'values':{'bufferView':0}}}")
                .with(
                        "materials",
                        "{'alphaMode':'MASK','alphaCutoff':0.5,'extensions':{'KHR_materials_pbrSpecularGlossiness':"
                                + "{'glossinessFactor':0.5,'diffuseTexture':{'index':0,'extensions':{'KHR_texture_transform':"
                                + "{'offset':[0,1],'rotation':1,'scale':[2,2],'texCoord':0}}}}}}")
                .with("textures", "{'source':0,'sampler':0}")
                .with("samplers", "{'wrapS':33071}")
                .with("images", "{'uri':'data:image/png;base64,iVBORw%30K'}");
    }
}
