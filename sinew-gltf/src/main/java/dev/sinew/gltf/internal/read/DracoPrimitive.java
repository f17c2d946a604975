package dev.sinew.gltf.internal.read;

import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Json;

/** The geometry of a primitive that uses {@code KHR_draco_mesh_compression}. */
final class DracoPrimitive {
    static final String EXTENSION = "KHR_draco_mesh_compression";

    private final Json extension;
    private final DracoGeometry decoded;

    DracoPrimitive(Json extension, Buffers buffers, Budget budget) {
        this.extension = extension;
        decoded = DracoDecoder.decode(extension, Buffers.copy(buffers.view(extension.get("bufferView"))), budget);
        budget.spend(extension, decoded.corners().limit());
    }

    int[] triangles() {
        return decoded.corners().array();
    }

    boolean has(String name) {
        return extension.get("attributes").get(name).present();
    }

    /** One element per point. */
    Accessor attribute(String name, boolean normalised) {
        Json id = extension.get("attributes").get(name);
        DracoGeometry.Attribute found = decoded.attributes().get(id.count());
        if (found == null) {
            throw id.bad("is " + id.count() + ", but the Draco data has no such attribute of a type that glTF has");
        }
        int size = found.width() * found.component().bytes();
        return new Accessor(found.data(), size, found.component(), normalised, found.width(), decoded.points(), null);
    }
}
