package dev.sinew.gltf.internal.read;

import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Json;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Decodes a buffer view of {@code EXT_meshopt_compression} or {@code KHR_meshopt_compression}. */
final class Meshopt {
    static final String EXT = "EXT_meshopt_compression";
    static final String KHR = "KHR_meshopt_compression";

    /** At best, one control byte stands for 256 unchanged elements of four bytes. */
    private static final int MAX_RATIO = 1024;

    private Meshopt() {}

    /** Decodes the stream that an extension object describes. */
    static ByteBuffer decode(Json view, ByteBuffer stream, Budget budget) {
        int count = view.get("count").count();
        int stride = view.get("byteStride").count();
        String mode = view.get("mode").text();
        String filter = view.get("filter").text("NONE");
        boolean attributes = mode.equals("ATTRIBUTES");
        if (attributes ? stride == 0 || stride % 4 != 0 || stride > 256 : stride != 2 && stride != 4) {
            throw view.bad("has a byteStride of " + stride + ", which does not suit " + mode);
        }
        long length = (long) count * stride;
        if (length > (long) MAX_RATIO * stream.limit()) {
            throw view.bad("has a count of " + count + ", more than its " + stream.limit() + " bytes can hold");
        }
        budget.spend(view, length / Float.BYTES);
        ByteBuffer out = ByteBuffer.allocate((int) length).order(ByteOrder.LITTLE_ENDIAN);
        try {
            switch (mode) {
                case "ATTRIBUTES" -> MeshoptAttributes.decode(stream, stride, out);
                case "TRIANGLES" -> MeshoptIndices.triangles(stream, stride, out);
                case "INDICES" -> MeshoptIndices.sequence(stream, stride, out);
                default -> throw new IllegalArgumentException("its mode is unknown: " + mode);
            }
            MeshoptFilters.apply(filter, stride, out.clear());
        } catch (BufferUnderflowException e) {
            throw view.bad("cannot be decoded: its data ends early");
        } catch (IllegalArgumentException e) {
            throw view.bad("cannot be decoded: " + e.getMessage());
        }
        return out;
    }

    /** What lies between a stream's header byte, which must be one of those given, and its tail. */
    static ByteBuffer body(ByteBuffer stream, int tail, int... headers) {
        if (stream.limit() <= tail) {
            throw new BufferUnderflowException();
        }
        int header = stream.get(0) & 0xFF;
        if (Arrays.stream(headers).noneMatch(known -> known == header)) {
            throw new IllegalArgumentException("its header byte is unknown: 0x" + Integer.toHexString(header));
        }
        return stream.slice(1, stream.limit() - 1 - tail);
    }

    static void requireUsedUp(ByteBuffer body) {
        if (body.hasRemaining()) {
            throw new IllegalArgumentException(body.remaining() + " bytes are left over");
        }
    }

    static int unzigzag(int value) {
        return (value >>> 1) ^ -(value & 1);
    }
}
