package dev.sinew.viewer.internal.soft;

import dev.sinew.soft.body.RenderSurface;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.viewer.internal.wire.Packet;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The present surfaces of some bodies as one mesh, which the page draws and casts its rays at. The triangles of fine
 * skins come first, then the outsides of the bodies that have none, and then the walls, each body by body.
 */
final class JoinedSurface {
    private final List<RenderSurface> surfaces;

    /** Where each body's vertices start, and then where the last one's end. */
    private final int[] firstVertex;

    JoinedSurface(List<SoftBody> bodies) {
        surfaces = bodies.stream().map(SoftBody::surface).toList();
        firstVertex = new int[surfaces.size() + 1];
        for (int body = 0; body < surfaces.size(); body++) {
            firstVertex[body + 1] = firstVertex[body] + surfaces.get(body).vertexCount();
        }
    }

    static boolean hasSkin(RenderSurface surface) {
        return !surface.skinMaterials().isEmpty();
    }

    /** Changes whenever the triangles do. */
    List<Integer> revisions() {
        return surfaces.stream().map(RenderSurface::revision).toList();
    }

    /** Gives a packet the vertices' positions and normals. */
    Packet putVertices(Packet packet) {
        return packet.put("positions", packet.floats(join(RenderSurface::positions, 3)))
                .put("normals", packet.floats(join(RenderSurface::normals, 3)));
    }

    /** Gives a packet the triangles, how many of them have each material, and the vertices' UVs and colours. */
    Packet putTriangles(Packet packet) {
        IntStream outside = IntStream.of(
                surfaces.stream().mapToInt(RenderSurface::outsideTriangleCount).sum());
        IntStream insides = surfaces.stream()
                .flatMapToInt(surface -> IntStream.of(surface.regions()).map(surface::insideTriangleCount));
        IntStream skin = surfaces.stream()
                .flatMapToInt(surface ->
                        IntStream.range(0, surface.skinMaterials().size()).map(surface::skinTriangleCount));
        IntStream outsides =
                surfaces.stream().filter(surface -> !hasSkin(surface)).mapToInt(RenderSurface::outsideTriangleCount);
        boolean coloured = surfaces.stream().anyMatch(surface -> surface.colors().length > 0);
        return packet.put("uvs", packet.floats(join(RenderSurface::uvs, 2)))
                .put("triangles", packet.ints(triangles()))
                .put("groups", IntStream.concat(outside, insides).toArray())
                .put("skin", skin.toArray())
                .put("outsides", outsides.toArray())
                .put("colors", packet.floats(join(JoinedSurface::colorsOrWhite, coloured ? 4 : 0)));
    }

    private static float[] colorsOrWhite(RenderSurface surface) {
        if (surface.colors().length > 0) {
            return surface.colors();
        }
        float[] white = new float[4 * surface.vertexCount()];
        Arrays.fill(white, 1);
        return white;
    }

    private FloatBuffer join(Function<RenderSurface, float[]> attribute, int size) {
        FloatBuffer joined = FloatBuffer.allocate(size * firstVertex[surfaces.size()]);
        surfaces.forEach(surface -> joined.put(attribute.apply(surface), 0, size * surface.vertexCount()));
        return joined.flip();
    }

    private IntBuffer triangles() {
        IntBuffer joined = IntBuffer.allocate(
                3 * surfaces.stream().mapToInt(RenderSurface::triangleCount).sum());
        for (boolean skinned : new boolean[] {true, false}) {
            for (int body = 0; body < surfaces.size(); body++) {
                if (hasSkin(surfaces.get(body)) == skinned) {
                    append(joined, body, 0, surfaces.get(body).outsideTriangleCount());
                }
            }
        }
        for (int body = 0; body < surfaces.size(); body++) {
            append(
                    joined,
                    body,
                    surfaces.get(body).outsideTriangleCount(),
                    surfaces.get(body).triangleCount());
        }
        return joined.flip();
    }

    private void append(IntBuffer joined, int body, int from, int to) {
        int[] own = surfaces.get(body).triangles();
        for (int corner = 3 * from; corner < 3 * to; corner++) {
            joined.put(firstVertex[body] + own[corner]);
        }
    }
}
