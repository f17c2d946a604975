package dev.sinew.gltf.internal.read;

import dev.sinew.gltf.internal.Component;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Map;

/**
 * A decoded Draco stream, in none of the library's types.
 *
 * @param corners three points for each triangle
 * @param attributes by id; those of a type that glTF lacks are left out
 */
record DracoGeometry(int points, IntBuffer corners, Map<Integer, Attribute> attributes) {
    /** One element of {@code width} numbers for each point, packed. */
    record Attribute(Component component, int width, ByteBuffer data) {}
}
