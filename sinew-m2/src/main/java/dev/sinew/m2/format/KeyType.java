package dev.sinew.m2.format;

/** How one key's value is stored. */
enum KeyType {
    NONE(0, 0),
    U8(1, 1),
    U16(1, 2),
    FIXED16(1, 2),
    FLOAT(1, 4),
    VEC2(2, 8),
    VEC3(3, 12),
    QUATERNION(4, 16),
    PACKED_QUATERNION(4, 8),
    PACKED_GRAVITY(3, 4),
    SPLINE_FLOAT(1, 12),
    SPLINE_VEC3(3, 36);

    final int components;
    final int bytes;

    KeyType(int components, int bytes) {
        this.components = components;
        this.bytes = bytes;
    }

    boolean isRotation() {
        return this == QUATERNION || this == PACKED_QUATERNION;
    }

    boolean isSpline() {
        return this == SPLINE_FLOAT || this == SPLINE_VEC3;
    }

    /** A spline key's components run on through its in and out tangents. */
    float read(FileBlock block, int key, int component) {
        return switch (this) {
            case NONE -> 0;
            case U8 -> block.u8(key);
            case U16 -> block.u16(key);
            case FIXED16 -> block.i16(key) / 32767f;
            case PACKED_QUATERNION -> unpack(block.u16(key + 2 * component));
            case PACKED_GRAVITY -> component < 2 ? block.i8(key + component) : block.i16(key + 2);
            case FLOAT, VEC2, VEC3, QUATERNION, SPLINE_FLOAT, SPLINE_VEC3 -> block.f32(key + 4 * component);
        };
    }

    private static float unpack(int word) {
        return (2 * word - 65535) / 65535f;
    }
}
