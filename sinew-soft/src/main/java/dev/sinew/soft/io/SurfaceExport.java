package dev.sinew.soft.io;

import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.soft.body.RenderSurface;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes a soft body's surface, as it now stands, to other tools. The outside's triangles come first. */
public final class SurfaceExport {
    /** The name of the one joint of {@link #toModel}. */
    public static final String JOINT = "body";

    private SurfaceExport() {}

    /** A rigid model with a part for the outside and one for the faces that were cut open, ready to write as glTF. */
    public static Model toModel(String name, RenderSurface surface, Material outside, Material inside) {
        List<MeshPart> parts = Stream.of(
                        part(surface, 0, surface.outsideTriangleCount(), outside),
                        part(surface, surface.outsideTriangleCount(), surface.triangleCount(), inside))
                .filter(part -> part.vertexCount() > 0)
                .toList();
        Skeleton root = new Skeleton(List.of(new Joint(JOINT, 0, -1, Transform.IDENTITY)));
        return new Model(name, root, parts, List.of(), List.of());
    }

    private static MeshPart part(RenderSurface surface, int from, int to, Material material) {
        int[] corners = Arrays.copyOfRange(surface.triangles(), 3 * from, 3 * to);
        int first = IntStream.of(corners).min().orElse(0);
        int end = IntStream.of(corners).max().orElse(-1) + 1;
        Arrays.setAll(corners, i -> corners[i] - first);
        float[] uvs = Arrays.copyOfRange(surface.uvs(), 2 * first, 2 * end);
        for (int v = 1; v < uvs.length; v += 2) {
            uvs[v] = 1 - uvs[v];
        }
        return MeshPart.builder(
                        material.name(),
                        Arrays.copyOfRange(surface.positions(), 3 * first, 3 * end),
                        corners,
                        Skin.rigid(0))
                .normals(Arrays.copyOfRange(surface.normals(), 3 * first, 3 * end))
                .uvs(uvs)
                .material(material)
                .build();
    }

    /**
     * Writes OBJ text to a stream, which is left open.
     *
     * @param library the name of the {@code .mtl} file that defines the materials {@code outside} and {@code inside}
     */
    public static void writeObj(RenderSurface surface, String library, OutputStream stream) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
        out.write("mtllib " + library + "\n");
        for (int vertex = 0; vertex < surface.vertexCount(); vertex++) {
            writeRow("v", surface.positions(), 3, vertex, out);
            writeRow("vt", surface.uvs(), 2, vertex, out);
            writeRow("vn", surface.normals(), 3, vertex, out);
        }
        for (int triangle = 0; triangle < surface.triangleCount(); triangle++) {
            if (triangle == 0 || triangle == surface.outsideTriangleCount()) {
                out.write(triangle < surface.outsideTriangleCount() ? "usemtl outside\n" : "usemtl inside\n");
            }
            out.write('f');
            for (int corner = 0; corner < 3; corner++) {
                int vertex = surface.triangles()[3 * triangle + corner] + 1;
                out.write(" " + vertex + "/" + vertex + "/" + vertex);
            }
            out.write('\n');
        }
        out.flush();
    }

    private static void writeRow(String keyword, float[] values, int each, int vertex, Writer out) throws IOException {
        out.write(keyword);
        for (int i = 0; i < each; i++) {
            out.write(" " + values[each * vertex + i]);
        }
        out.write('\n');
    }
}
