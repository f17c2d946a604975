package dev.sinew.gltf.internal.write;

import dev.sinew.core.BadInputException;
import dev.sinew.core.model.FileNotes;
import dev.sinew.gltf.internal.Component;
import dev.sinew.gltf.internal.Glb;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The JSON and the one buffer of a GLB file being built. */
final class Document {
    private static final int VERTICES = 34962;
    private static final int INDICES = 34963;
    private static final int NO_TARGET = 0;

    private final Fields root = new Fields();
    private final List<byte[]> views = new ArrayList<>();
    private final Set<String> used = new LinkedHashSet<>();
    private final Set<String> required = new LinkedHashSet<>();
    private final Map<FloatBuffer, Integer> timelines = new HashMap<>();
    private long length;

    Document(String model, FileNotes notes) {
        Fields asset = root.object("asset").put("version", "2.0").put("generator", Stamp.GENERATOR);
        asset.own().put(Stamp.MODEL, model);
        asset.extras(notes.extras(FileNotes.Owner.ASSET, 0))
                .putIf(!notes.copyright().isEmpty(), "copyright", notes.copyright());
        root.extras(notes.extras(FileNotes.Owner.DOCUMENT, 0));
    }

    Fields root() {
        return root;
    }

    void useExtension(String name, boolean needed) {
        used.add(name);
        if (needed) {
            required.add(name);
        }
    }

    /** Adds a buffer view, and returns its index. */
    int view(byte[] bytes) {
        return view(bytes, NO_TARGET);
    }

    /** Each of these adds an accessor, and returns its index. */
    int attribute(float[] values, int width) {
        return add(floats(values, width, VERTICES));
    }

    int positions(float[] values) {
        return add(bounded(floats(values, 3, VERTICES), values, 3));
    }

    /** A morph target's offsets: sparse, where that is smaller. */
    int offsets(float[] values) {
        int count = values.length / 3;
        int[] moved = IntStream.range(0, count)
                .filter(v -> values[3 * v] != 0 || values[3 * v + 1] != 0 || values[3 * v + 2] != 0)
                .toArray();
        if (2 * moved.length > count) {
            return positions(values);
        }
        Fields accessor = bounded(accessor(Component.FLOAT, 3, count), values, 3);
        if (moved.length > 0) {
            float[] packed = new float[3 * moved.length];
            for (int i = 0; i < moved.length; i++) {
                System.arraycopy(values, 3 * moved[i], packed, 3 * i, 3);
            }
            Fields sparse = accessor.object("sparse").put("count", moved.length);
            sparse.object("indices")
                    .put("bufferView", view(bytes(moved, Component.UNSIGNED_INT)))
                    .put("componentType", Component.UNSIGNED_INT.code());
            sparse.object("values").put("bufferView", view(bytes(packed)));
        }
        return add(accessor);
    }

    int joints(int[] slots, int slotCount) {
        return add(integers(slots, slotCount <= 256 ? Component.UNSIGNED_BYTE : Component.UNSIGNED_SHORT, 4, VERTICES));
    }

    int indices(int[] corners, int vertexCount) {
        // The largest value of a type means "restart", and may not be an index.
        return add(integers(
                corners, vertexCount <= 0xFFFF ? Component.UNSIGNED_SHORT : Component.UNSIGNED_INT, 1, INDICES));
    }

    /** Key times; equal ones share an accessor. */
    int times(float[] seconds) {
        return timelines.computeIfAbsent(
                FloatBuffer.wrap(seconds), key -> add(bounded(floats(seconds, 1, NO_TARGET), seconds, 1)));
    }

    /** Key values or matrices. */
    int data(float[] values, int width) {
        return add(floats(values, width, NO_TARGET));
    }

    /** The pieces of the finished file, in order. */
    List<byte[]> finish() {
        root.put("extensionsUsed", List.copyOf(used)).put("extensionsRequired", List.copyOf(required));
        if (length > 0) {
            root.add("buffers", new Fields().put("byteLength", length));
        }
        byte[] json = root.bytes();
        byte[] padded = Arrays.copyOf(json, aligned(json.length));
        Arrays.fill(padded, json.length, padded.length, (byte) ' ');
        long total = Glb.HEADER_BYTES
                + Glb.CHUNK_HEADER_BYTES
                + padded.length
                + (length > 0 ? Glb.CHUNK_HEADER_BYTES + length : 0);
        if (total >> Integer.SIZE != 0) {
            throw new BadInputException(
                    "the export", "would take " + total + " bytes, and GLB holds under 4 GiB. Choose fewer clips");
        }
        List<byte[]> pieces = new ArrayList<>();
        pieces.add(words(Glb.MAGIC, 2, (int) total, padded.length, Glb.JSON_CHUNK));
        pieces.add(padded);
        if (length > 0) {
            pieces.add(words((int) length, Glb.BINARY_CHUNK));
            pieces.addAll(views);
        }
        return pieces;
    }

    private int view(byte[] bytes, int target) {
        Fields view = new Fields()
                .put("buffer", 0)
                .put("byteOffset", length)
                .put("byteLength", bytes.length)
                .putIf(target != NO_TARGET, "target", target);
        views.add(bytes.length % 4 == 0 ? bytes : Arrays.copyOf(bytes, aligned(bytes.length)));
        length += aligned(bytes.length);
        return root.add("bufferViews", view);
    }

    private int add(Fields accessor) {
        return root.add("accessors", accessor);
    }

    private Fields floats(float[] values, int width, int target) {
        return accessor(Component.FLOAT, width, values.length / width).put("bufferView", view(bytes(values), target));
    }

    private Fields integers(int[] values, Component type, int width, int target) {
        return accessor(type, width, values.length / width).put("bufferView", view(bytes(values, type), target));
    }

    private static Fields accessor(Component type, int width, int count) {
        String shape = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + width;
        return new Fields().put("componentType", type.code()).put("type", shape).put("count", count);
    }

    private static Fields bounded(Fields accessor, float[] values, int width) {
        float[] low = Arrays.copyOf(values, width);
        float[] high = low.clone();
        for (int i = 0; i < values.length; i++) {
            low[i % width] = Math.min(low[i % width], values[i]);
            high[i % width] = Math.max(high[i % width], values[i]);
        }
        return accessor.put("min", low).put("max", high);
    }

    private static byte[] bytes(float[] values) {
        byte[] bytes = new byte[Float.BYTES * values.length];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(values);
        return bytes;
    }

    private static byte[] bytes(int[] values, Component type) {
        byte[] bytes = new byte[type.bytes() * values.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (values[i / type.bytes()] >> (Byte.SIZE * (i % type.bytes())));
        }
        return bytes;
    }

    private static byte[] words(int... values) {
        return bytes(values, Component.UNSIGNED_INT);
    }

    private static int aligned(int bytes) {
        return (bytes + 3) & ~3;
    }
}
