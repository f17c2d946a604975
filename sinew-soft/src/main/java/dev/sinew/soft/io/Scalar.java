package dev.sinew.soft.io;

import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Optional;

/** The types of number in binary mesh files. */
enum Scalar {
    INT8(1),
    UINT8(1),
    INT16(2),
    UINT16(2),
    INT32(4),
    UINT32(4),
    INT64(8),
    FLOAT32(4),
    FLOAT64(8);

    final int bytes;

    Scalar(int bytes) {
        this.bytes = bytes;
    }

    /** The type with one of PLY's names, or of VTK's legacy or XML ones. */
    static Optional<Scalar> named(String name) {
        return Optional.ofNullable(
                switch (name.toLowerCase(Locale.ROOT).replace("vtktype", "")) {
                    case "char", "signed_char", "int8" -> INT8;
                    case "unsigned_char", "uchar", "uint8" -> UINT8;
                    case "short", "int16" -> INT16;
                    case "unsigned_short", "ushort", "uint16" -> UINT16;
                    case "int", "vtkidtype", "int32" -> INT32;
                    case "unsigned_int", "uint", "uint32" -> UINT32;
                    case "long", "unsigned_long", "int64", "uint64" -> INT64;
                    case "float", "float32" -> FLOAT32;
                    case "double", "float64" -> FLOAT64;
                    default -> null;
                });
    }

    boolean isWhole() {
        return this != FLOAT32 && this != FLOAT64;
    }

    double read(ByteBuffer buffer, int at) {
        return switch (this) {
            case INT8 -> buffer.get(at);
            case UINT8 -> buffer.get(at) & 0xFF;
            case INT16 -> buffer.getShort(at);
            case UINT16 -> buffer.getChar(at);
            case INT32 -> buffer.getInt(at);
            case UINT32 -> (double) Integer.toUnsignedLong(buffer.getInt(at));
            case INT64 -> (double) buffer.getLong(at);
            case FLOAT32 -> buffer.getFloat(at);
            case FLOAT64 -> buffer.getDouble(at);
        };
    }
}
