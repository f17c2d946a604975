package dev.sinew.gltf.internal.read;

import com.openize.drako.DataType;
import com.openize.drako.Draco;
import com.openize.drako.DracoMesh;
import com.openize.drako.DracoPointCloud;
import com.openize.drako.DrakoException;
import com.openize.drako.PointAttribute;
import dev.sinew.gltf.internal.Component;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one class that calls the Draco library. {@link DracoLoader} loads it, so it can use only what is public. */
public final class DracoDecoder implements Function<byte[], DracoGeometry> {
    /** Called by reflection. */
    public DracoDecoder() {}

    @Override
    public DracoGeometry apply(byte[] stream) {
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
        int[] corners = new int[Math.multiplyExact(3, mesh.getNumFaces())];
        for (int c = 0; c < corners.length; c++) {
            corners[c] = mesh.readCorner(c);
        }
        return corners;
    }

    private static DracoGeometry.Attribute gather(PointAttribute attribute, Component component, int points) {
        int size = attribute.getComponentsCount() * component.bytes();
        byte[] values = attribute.getBuffer().getBuffer();
        byte[] data = new byte[Math.multiplyExact(points, size)];
        for (int point = 0; point < points; point++) {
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
