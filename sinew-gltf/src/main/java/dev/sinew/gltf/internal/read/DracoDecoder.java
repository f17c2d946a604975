package dev.sinew.gltf.internal.read;

import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Json;
import dev.sinew.draco.DracoMeter;
import dev.sinew.draco.drako.DataType;
import dev.sinew.draco.drako.Draco;
import dev.sinew.draco.drako.DracoMesh;
import dev.sinew.draco.drako.DracoPointCloud;
import dev.sinew.draco.drako.DrakoException;
import dev.sinew.draco.drako.PointAttribute;
import dev.sinew.gltf.internal.Component;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The one class that calls the Draco library. */
final class DracoDecoder {
    private static final long FREE_STEPS = 1 << 23;
    private static final long STEPS_PER_BYTE = 1 << 12;

    private DracoDecoder() {}

    static DracoGeometry decode(Json extension, byte[] stream, Budget budget) {
        LongConsumer memoryCheck = bytes -> budget.check(extension, bytes / Float.BYTES);
        DracoMeter meter = new DracoMeter(FREE_STEPS + STEPS_PER_BYTE * stream.length, memoryCheck);
        Throwable failure = null;
        try {
            DracoGeometry geometry = meter.run(() -> geometry(stream));
            memoryCheck.accept(meter.bytes());
            if (!meter.outOfSteps()) {
                return geometry;
            }
        } catch (RuntimeException | StackOverflowError e) {
            failure = e;
        }
        // Where it was the budget that ended the decoding, its message is the better one.
        memoryCheck.accept(meter.bytes());
        String why = meter.outOfSteps() ? ": it sends the decoder into a loop" : "";
        throw new IllegalArgumentException(
                extension + " cannot be decoded" + why + ". Export the model again without Draco", failure);
    }

    private static DracoGeometry geometry(byte[] stream) {
        DracoPointCloud decoded;
        try {
            // It answers most failures, the meter's among them, with null.
            decoded = Objects.requireNonNull(Draco.decode(stream));
        } catch (DrakoException e) {
            throw new IllegalArgumentException(e);
        }
        Map<Integer, DracoGeometry.Attribute> attributes = new HashMap<>();
        for (int a = 0; a < decoded.getNumAttributes(); a++) {
            PointAttribute attribute = decoded.attribute(a);
            Component component = component(attribute.getDataType());
            if (component != null) {
                attributes.putIfAbsent(
                        (int) attribute.getUniqueId(), gather(attribute, component, decoded.getNumPoints()));
            }
        }
        int[] corners = decoded instanceof DracoMesh mesh ? corners(mesh) : new int[0];
        return new DracoGeometry(decoded.getNumPoints(), IntBuffer.wrap(corners), attributes);
    }

    private static int[] corners(DracoMesh mesh) {
        int[] corners = new int[DracoMeter.numbers(Math.multiplyExact(3, mesh.getNumFaces()), Integer.BYTES)];
        for (int c = 0; c < corners.length; c++) {
            corners[c] = mesh.readCorner(c);
        }
        return corners;
    }

    private static DracoGeometry.Attribute gather(PointAttribute attribute, Component component, int points) {
        int size = attribute.getComponentsCount() * component.bytes();
        byte[] values = attribute.getBuffer().getBuffer();
        byte[] data = new byte[DracoMeter.numbers(Math.multiplyExact(points, size), 1)];
        for (int point = 0; point < points; point++) {
            DracoMeter.step();
            System.arraycopy(values, attribute.getBytePos(attribute.mappedIndex(point)), data, point * size, size);
        }
        return new DracoGeometry.Attribute(
                component, attribute.getComponentsCount(), ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN));
    }

    private static @Nullable Component component(int type) {
        return switch (type) {
            case DataType.INT8 -> Component.BYTE;
            case DataType.UINT8 -> Component.UNSIGNED_BYTE;
            case DataType.INT16 -> Component.SHORT;
            case DataType.UINT16 -> Component.UNSIGNED_SHORT;
            case DataType.INT32 -> Component.INT;
            case DataType.UINT32 -> Component.UNSIGNED_INT;
            case DataType.FLOAT32 -> Component.FLOAT;
            default -> null;
        };
    }
}
