package dev.sinew.gltf.internal.read;

import com.openize.drako.DataType;
import com.openize.drako.DracoMesh;
import com.openize.drako.DracoPointCloud;
import com.openize.drako.PointAttribute;
import dev.sinew.gltf.internal.Component;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The geometry of a primitive that uses {@code KHR_draco_mesh_compression}. */
final class DracoPrimitive {
    static final String EXTENSION = "KHR_draco_mesh_compression";

    private final Json extension;
    private final Budget budget;
    private final DracoPointCloud decoded;

    DracoPrimitive(Json extension, Buffers buffers, Budget budget) {
        this.extension = extension;
        this.budget = budget;
        decoded = DracoStream.decode(extension, Buffers.copy(buffers.view(extension.get("bufferView"))), budget);
    }

    int[] triangles() {
        if (!(decoded instanceof DracoMesh mesh)) {
            return new int[0];
        }
        budget.spend(extension, 3L * mesh.getNumFaces());
        int[] corners = new int[3 * mesh.getNumFaces()];
        Arrays.setAll(corners, mesh::readCorner);
        return corners;
    }

    boolean has(String name) {
        return extension.get("attributes").get(name).present();
    }

    /** One element per point. */
    Accessor attribute(String name, boolean normalised) {
        Json id = extension.get("attributes").get(name);
        for (int a = 0; a < decoded.getNumAttributes(); a++) {
            PointAttribute attribute = decoded.attribute(a);
            if (attribute.getUniqueId() == id.count()) {
                return gather(attribute, normalised);
            }
        }
        throw id.bad("is " + id.count() + ", but the Draco data has no such attribute");
    }

    private Accessor gather(PointAttribute attribute, boolean normalised) {
        Component component = switch (attribute.getDataType()) {
            case DataType.INT8 -> Component.BYTE;
            case DataType.UINT8 -> Component.UNSIGNED_BYTE;
            case DataType.INT16 -> Component.SHORT;
            case DataType.UINT16 -> Component.UNSIGNED_SHORT;
            case DataType.INT32 -> Component.INT;
            case DataType.UINT32 -> Component.UNSIGNED_INT;
            case DataType.FLOAT32 -> Component.FLOAT;
            default -> throw extension.bad("has an attribute of a type that glTF lacks");
        };
        int points = decoded.getNumPoints();
        int width = attribute.getComponentsCount();
        int size = width * component.bytes();
        budget.check(extension, (long) points * width);
        try {
            ByteBuffer data = ByteBuffer.allocate(points * size).order(ByteOrder.LITTLE_ENDIAN);
            for (int point = 0; point < points; point++) {
                data.put(
                        point * size,
                        attribute.getBuffer().getBuffer(),
                        attribute.getBytePos(attribute.mappedIndex(point)),
                        size);
            }
            return new Accessor(data, size, component, normalised, width, points, null);
        } catch (RuntimeException e) {
            throw DracoStream.damaged(extension, e);
        }
    }
}
