package dev.sinew.fbx;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.support.Budget;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a binary file. Every offset and length is checked, and no array is unpacked. */
final class BinaryFields {
    static final String MAGIC = "Kaydara FBX Binary";

    private static final int BYTE_ORDER_AT = 22;
    private static final int HEADER_BYTES = 27;
    private static final int FIRST_WIDE_VERSION = 7500;

    /** Deflate cannot do better than 258 bytes from two bits. */
    private static final int MAX_DEFLATE_RATIO = 1032;

    private final ByteBuffer bytes;
    private final FbxField.Origin origin;
    private final WorkAllowance allowance;
    private final ReadAhead ahead;
    private final boolean wide;

    /** The field that is being read, for errors. */
    private String name = "";

    private int start;

    private BinaryFields(ModelFile file, WorkAllowance allowance, ReadAhead ahead) {
        this.ahead = ahead;
        String fileName = file.name();
        origin = (offset, cause) -> new BadInputException(fileName, "byte " + offset + ": " + cause);
        this.allowance = allowance;
        bytes = ByteBuffer.wrap(file.bytes());
        if (bytes.limit() < HEADER_BYTES) {
            throw origin.errorAt(bytes.limit(), "the file ends inside its header. It has been cut short");
        }
        bytes.order(bytes.get(BYTE_ORDER_AT) == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        if (bytes.get(BYTE_ORDER_AT - 1) != 0x1A || bytes.get(BYTE_ORDER_AT - 2) != 0) {
            throw origin.errorAt(BYTE_ORDER_AT - 2, "the header is damaged, as when a binary file is saved as text");
        }
        long version = Integer.toUnsignedLong(bytes.position(BYTE_ORDER_AT + 1).getInt());
        String fault = FbxField.versionFault(version);
        if (fault != null) {
            throw file.bad(fault);
        }
        wide = version >= FIRST_WIDE_VERSION;
    }

    /** A field whose children are the file's top level. */
    static FbxField read(ModelFile file, WorkAllowance allowance, ReadAhead ahead) {
        BinaryFields reader = new BinaryFields(file, allowance, ahead);
        List<FbxField> top = new ArrayList<>();
        int end = reader.bytes.limit();
        for (FbxField field = reader.field(end, 0); field != null; field = reader.field(end, 0)) {
            top.add(field);
        }
        return new FbxField(reader.origin, 0, "the file", List.of(), top);
    }

    /** The next field, or null at the record of zeros that ends a list. */
    private @Nullable FbxField field(int parentEnd, int depth) {
        start = bytes.position();
        name = "a record";
        require((wide ? 3 * Long.BYTES : 3 * Integer.BYTES) + 1, parentEnd);
        long end = offset();
        long valueCount = offset();
        long valueBytes = offset();
        int nameLength = Byte.toUnsignedInt(bytes.get());
        if (end == 0 && nameLength == 0) {
            return null;
        }
        require(nameLength, parentEnd);
        name = text(nameLength);
        if (end == 0 && valueBytes >= 0) {
            // The FBX SDK accepts this for a field that has no children.
            end = bytes.position() + valueBytes;
        }
        if (end < bytes.position()) {
            throw bad("ends at byte " + end + ", before it begins");
        }
        require(end - bytes.position(), parentEnd);
        if (valueBytes < 0 || valueBytes > end - bytes.position() || valueCount < 0 || valueCount > valueBytes) {
            throw bad("claims " + valueCount + " values in " + valueBytes + " bytes, which it has no room for");
        }
        if (depth == FbxField.MAX_DEPTH) {
            throw bad("is nested deeper than the limit of " + FbxField.MAX_DEPTH);
        }
        allowance.hold(this::bad, 32 + 12 * valueCount);
        int valuesEnd = bytes.position() + (int) valueBytes;
        List<Object> values = new ArrayList<>((int) valueCount);
        for (int i = 0; i < valueCount; i++) {
            values.add(value(valuesEnd));
        }
        bytes.position(valuesEnd);
        List<FbxField> children = valuesEnd < end ? new ArrayList<>() : List.of();
        FbxField field = new FbxField(origin, start, name, values, children);
        while (bytes.position() < end) {
            FbxField child = field((int) end, depth + 1);
            if (child == null) {
                break;
            }
            children.add(child);
        }
        bytes.position((int) end);
        return field;
    }

    private Object value(int end) {
        char type = (char) Byte.toUnsignedInt(require(1, end).get());
        return switch (type) {
            case 'B', 'C', 'Z' -> (long) require(1, end).get();
            case 'Y' -> (long) require(2, end).getShort();
            case 'I' -> (long) require(4, end).getInt();
            case 'L' -> require(8, end).getLong();
            case 'F' -> (double) require(4, end).getFloat();
            case 'D' -> require(8, end).getDouble();
            case 'S' -> text(length(end));
            case 'R' -> slice(length(end));
            default -> array(type, end);
        };
    }

    private PackedArray array(char type, int end) {
        if (PackedArray.width(type) == 0) {
            throw bad("has a value of the unknown type " + (int) type);
        }
        long count = Integer.toUnsignedLong(require(8, end).getInt());
        int encoding = bytes.getInt();
        int stored = length(end);
        long size = count * PackedArray.width(type);
        if (encoding != 0 && encoding != 1) {
            throw bad("has an array in the unknown encoding " + encoding);
        }
        if (encoding == 0 ? size != stored : size > (long) MAX_DEFLATE_RATIO * stored) {
            throw bad("has an array length of " + count + ", which does not fit the " + stored + " bytes stored");
        }
        String owner = name;
        int at = start;
        FbxField.Origin file = origin;
        Budget.Place place = reason -> file.errorAt(at, owner + " " + reason);
        allowance.check(place, Math.max(count, size / Float.BYTES));
        PackedArray array = new PackedArray(place, type, (int) count, slice(stored), encoding == 1, ahead);
        if (encoding == 1) {
            ahead.offer(name, array);
        }
        return array;
    }

    /** Reads a count of bytes, and checks that they follow. */
    private int length(int end) {
        int length = require(4, end).getInt();
        require(Integer.toUnsignedLong(length), end);
        return length;
    }

    private long offset() {
        return wide ? bytes.getLong() : Integer.toUnsignedLong(bytes.getInt());
    }

    private String text(int length) {
        int at = bytes.position();
        bytes.position(at + length);
        return new String(bytes.array(), at, length, StandardCharsets.UTF_8);
    }

    private ByteBuffer slice(int length) {
        int at = bytes.position();
        bytes.position(at + length);
        return bytes.slice(at, length).order(bytes.order());
    }

    private ByteBuffer require(long count, int end) {
        if (count > end - bytes.position()) {
            throw bad("needs " + count + " bytes from byte " + bytes.position() + ", but "
                    + (end == bytes.limit()
                            ? "the file ends at " + end + ". It has been cut short, or an offset is wrong"
                            : "its room ends at " + end + ". An offset or a length is wrong"));
        }
        return bytes;
    }

    private BadInputException bad(String reason) {
        return origin.errorAt(start, name + " " + reason);
    }
}
