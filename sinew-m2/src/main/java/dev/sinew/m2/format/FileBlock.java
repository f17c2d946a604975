package dev.sinew.m2.format;

import dev.sinew.core.BadInputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Little-endian bytes that offsets count from: a whole file, or one chunk's payload. Reads are absolute, so threads
 * can share a block. Check a span with {@link #require} or {@link #array} before reading from it.
 */
final class FileBlock {
    private static final int MAX_STRING = 1024;
    private static final int MAX_RECORDS = 65_536;

    private final String file;
    private final ByteBuffer bytes;

    FileBlock(String file, byte[] bytes) {
        this(file, ByteBuffer.wrap(bytes));
    }

    private FileBlock(String file, ByteBuffer bytes) {
        this.file = file;
        this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Checked records of {@code stride} bytes each. */
    record Span(int count, int offset, int stride) {
        int at(int index) {
            return offset + index * stride;
        }
    }

    String file() {
        return file;
    }

    int size() {
        return bytes.limit();
    }

    BadInputException bad(String cause) {
        return new BadInputException(file, cause);
    }

    /** Whether {@code count} records at {@code offset}, both unsigned, lie inside. An empty array lies anywhere. */
    boolean holds(int count, int offset, int stride) {
        return count == 0 || end(count, offset, stride) <= size();
    }

    void require(int count, int offset, int stride, String what) {
        if (!holds(count, offset, stride)) {
            throw bad("is truncated or damaged: " + what + " would end at byte " + end(count, offset, stride)
                    + ", past the end at " + size() + ". Extract the file again.");
        }
    }

    private static long end(int count, int offset, int stride) {
        return Integer.toUnsignedLong(offset) + Integer.toUnsignedLong(count) * stride;
    }

    /** Follows the count and offset stored at {@code at}. */
    Span array(int at, int stride, String what) {
        int count = i32(at);
        int offset = i32(at + 4);
        require(count, offset, stride, what);
        return new Span(count, count == 0 ? 0 : offset, stride);
    }

    /** Reads each record of the array at {@code at}; {@code reader} gets the record's offset. */
    <T> List<T> records(int at, int stride, String what, IntFunction<T> reader) {
        Span span = array(at, stride, what);
        if (span.count > MAX_RECORDS) {
            throw bad("has " + span.count + " records in " + what + "; 16-bit indices reach " + MAX_RECORDS + ".");
        }
        return IntStream.range(0, span.count).map(span::at).mapToObj(reader).toList();
    }

    /** An array of 16-bit indices, in which -1 is "none". */
    List<Integer> lookup(int at, String what) {
        return records(at, 2, what, this::i16);
    }

    String string(int at, String what) {
        Span span = array(at, 1, what);
        int length = 0;
        while (length < Math.min(span.count, MAX_STRING) && u8(span.at(length)) != 0) {
            length++;
        }
        return text(span.offset, length);
    }

    /** The four characters at {@code at}, or nothing if the block ends first. */
    String tag(int at) {
        return holds(1, at, 4) ? text(at, 4) : "";
    }

    /** Whether the block opens with something that could be a chunk's tag. */
    boolean startsWithTag() {
        String tag = tag(0);
        return tag.length() == 4 && tag.chars().allMatch(c -> (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9'));
    }

    private String text(int at, int length) {
        return new String(bytes.array(), bytes.arrayOffset() + at, length, StandardCharsets.UTF_8);
    }

    /** Splits a chunk list into the payloads of the {@code wanted} tags. The first chunk of a tag counts. */
    Map<String, FileBlock> chunks(String... wanted) {
        List<String> tags = List.of(wanted);
        Map<String, FileBlock> chunks = new HashMap<>();
        for (int at = 0; at <= size() - 8; at += 8 + i32(at + 4)) {
            String tag = tag(at);
            boolean known = tags.contains(tag);
            require(i32(at + 4), at + 8, 1, known ? "chunk " + tag : "a chunk");
            if (known) {
                chunks.putIfAbsent(tag, new FileBlock(file, bytes.slice(at + 8, i32(at + 4))));
            }
        }
        return chunks;
    }

    void copy(int from, byte[] target, int to, int length) {
        bytes.get(from, target, to, length);
    }

    int i8(int at) {
        return bytes.get(at);
    }

    int u8(int at) {
        return bytes.get(at) & 0xff;
    }

    int i16(int at) {
        return bytes.getShort(at);
    }

    int u16(int at) {
        return bytes.getChar(at);
    }

    int i32(int at) {
        return bytes.getInt(at);
    }

    float f32(int at) {
        return bytes.getFloat(at);
    }

    Vector3fc vec3(int at) {
        return new Vector3f(f32(at), f32(at + 4), f32(at + 8));
    }

    M2Bounds bounds(int at) {
        return new M2Bounds(vec3(at), vec3(at + 12), f32(at + 24));
    }
}
