package dev.sinew.m2.format;

import java.util.Objects;

/** A view of the model's packed vertices. Immutable. */
public final class M2Vertices {
    private final FileBlock block;
    private final FileBlock.Span span;

    M2Vertices(FileBlock block, int array) {
        this.block = block;
        this.span = block.array(array, 48, "the vertices");
    }

    /** Returns the number of vertices. */
    public int size() {
        return span.count();
    }

    /** Returns the rest position along axis 0 (forward), 1 (left) or 2 (up). */
    public float position(int vertex, int axis) {
        return block.f32(at(vertex) + 4 * Objects.checkIndex(axis, 3));
    }

    /** Returns the rest normal along axis 0, 1 or 2. */
    public float normal(int vertex, int axis) {
        return block.f32(at(vertex) + 20 + 4 * Objects.checkIndex(axis, 3));
    }

    /** Returns u (axis 0) or v (axis 1) of UV set 0 or 1. The top left texel is at (0, 0). */
    public float uv(int vertex, int set, int axis) {
        return block.f32(at(vertex) + 32 + 8 * Objects.checkIndex(set, 2) + 4 * Objects.checkIndex(axis, 2));
    }

    /** Returns the weight, out of 255, of influence 0 to 3. */
    public int weight(int vertex, int influence) {
        return block.u8(at(vertex) + 12 + Objects.checkIndex(influence, 4));
    }

    /** Returns the index in {@link M2#bones()} of influence 0 to 3. */
    public int bone(int vertex, int influence) {
        return block.u8(at(vertex) + 16 + Objects.checkIndex(influence, 4));
    }

    private int at(int vertex) {
        return span.at(Objects.checkIndex(vertex, size()));
    }
}
