package dev.sinew.gltf.internal.read;

import dev.sinew.gltf.internal.Component;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Typed elements in a buffer, already checked to lie inside it. Immutable.
 *
 * @param data starts at the first element; null where all elements that are not sparse are zero
 * @param width numbers per element
 */
record Accessor(
        @Nullable ByteBuffer data,
        int stride,
        Component component,
        boolean normalised,
        int width,
        int count,
        @Nullable Sparse sparse) {
    /** Elements that replace others; {@code indices} is already checked. */
    record Sparse(Accessor indices, Accessor values) {}

    /** How many numbers it decodes to. */
    long length() {
        return (long) count * width;
    }

    /** The same, for attributes whose integers can only be fractions, whatever the file says. */
    Accessor asNormalised() {
        Sparse replaced = sparse == null ? null : new Sparse(sparse.indices, sparse.values.asNormalised());
        return new Accessor(data, stride, component, true, width, count, replaced);
    }

    float[] floats() {
        float[] out = new float[count * width];
        int size = component.bytes();
        if (data != null && component == Component.FLOAT && stride == width * size) {
            data.asFloatBuffer().get(out);
        } else if (data != null) {
            for (int i = 0; i < out.length; i++) {
                out[i] = component.number(data, i / width * stride + i % width * size, normalised);
            }
        }
        if (sparse != null) {
            replace(sparse.indices.ints(), sparse.values.floats(), out);
        }
        return out;
    }

    int[] ints() {
        int[] out = new int[count * width];
        for (int i = 0; data != null && i < out.length; i++) {
            out[i] = component.integer(data, i / width * stride + i % width * component.bytes());
        }
        if (sparse != null) {
            replace(sparse.indices.ints(), sparse.values.ints(), out);
        }
        return out;
    }

    private void replace(int[] indices, Object values, Object out) {
        for (int i = 0; i < indices.length; i++) {
            System.arraycopy(values, i * width, out, indices[i] * width, width);
        }
    }
}
