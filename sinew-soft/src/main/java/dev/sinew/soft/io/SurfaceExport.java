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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Takes a soft body's surface, as it now stands, to other tools. The outside's triangles come first. */
public final class SurfaceExport {
    /** The name of the one joint of {@link #toModel}. */
    public static final String JOINT = "body";

    private SurfaceExport() {}

    /** Triangles that follow each other and have one material. */
    private record Run(int from, int to, Material material, String objName) {
        Run(int from, int to, Material material) {
            this(from, to, material, material.name());
        }
    }

    /** What an OBJ calls one of a skin's materials, whose own names may be empty or the same: {@code skin_0} and on. */
    public static String skinName(int material) {
        return "skin_" + material;
    }

    /**
     * A rigid model with a part for each material outside and inside, ready to write as glTF.
     *
     * @param outside the material for a body without a skin
     * @param inside the material for the walls of cuts in each region
     */
    public static Model toModel(String name, RenderSurface surface, Material outside, IntFunction<Material> inside) {
        List<MeshPart> parts = runs(surface, outside, inside).stream()
                .map(run -> part(surface, run.from, run.to, run.material))
                .toList();
        Skeleton root = new Skeleton(List.of(new Joint(JOINT, 0, -1, Transform.IDENTITY)));
        return new Model(name, root, parts, List.of(), List.of());
    }

    private static List<Run> runs(RenderSurface surface, Material outside, IntFunction<Material> inside) {
        List<Material> skin = surface.skinMaterials();
        List<Run> runs =
                new ArrayList<>(List.of(new Run(0, skin.isEmpty() ? surface.outsideTriangleCount() : 0, outside)));
        for (int i = 0; i < skin.size(); i++) {
            int from = surface.firstSkinTriangle(i);
            runs.add(new Run(from, from + surface.skinTriangleCount(i), skin.get(i), skinName(i)));
        }
        for (int region : surface.regions()) {
            Material material = inside.apply(region);
            int from = surface.firstInsideTriangle(region);
            int to = from + surface.insideTriangleCount(region);
            if (runs.size() > 1 + skin.size()
                    && runs.get(runs.size() - 1).material.equals(material)) {
                from = runs.remove(runs.size() - 1).from;
            }
            runs.add(new Run(from, to, material));
        }
        runs.removeIf(run -> run.from == run.to);
        return runs;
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
        float[] colors = surface.colors();
        return MeshPart.builder(
                        material.name(),
                        Arrays.copyOfRange(surface.positions(), 3 * first, 3 * end),
                        corners,
                        Skin.rigid(0))
                .normals(Arrays.copyOfRange(surface.normals(), 3 * first, 3 * end))
                .uvs(uvs)
                .colors(colors.length == 0 ? colors : Arrays.copyOfRange(colors, 4 * first, 4 * end))
                .material(material)
                .build();
    }

    /**
     * Writes OBJ text to a stream, which is left open.
     *
     * @param library the name of the {@code .mtl} file that defines the materials, under their own names or, for a
     *     skin's, their {@link #skinName}
     */
    public static void writeObj(
            RenderSurface surface, String library, Material outside, IntFunction<Material> inside, OutputStream stream)
            throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
        out.write("mtllib " + library + "\n");
        for (int vertex = 0; vertex < surface.vertexCount(); vertex++) {
            writeRow("v", surface.positions(), 3, vertex, out);
            writeRow("vt", surface.uvs(), 2, vertex, out);
            writeRow("vn", surface.normals(), 3, vertex, out);
        }
        for (Run run : runs(surface, outside, inside)) {
            out.write("usemtl " + run.objName + "\n");
            for (int i = 3 * run.from; i < 3 * run.to; i++) {
                int vertex = surface.triangles()[i] + 1;
                out.write((i % 3 == 0 ? "f " : "") + vertex + "/" + vertex + "/" + vertex + (i % 3 == 2 ? "\n" : " "));
            }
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
