package dev.sinew.soft.io;

import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Skinner;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.TriangleSurface;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Objects;
import org.joml.Matrix4f;

/**
 * A surface to fill with tets, with the look that its file gives it.
 *
 * @param textures its colour textures
 */
public record TexturedSurface(TriangleSurface triangles, List<Texture> textures) {
    /** Copies the list. */
    public TexturedSurface {
        textures = List.copyOf(textures);
    }

    /** The visible parts of a model of any format, in its rest pose and its own units. */
    public static TexturedSurface atRest(Model model) {
        List<MeshPart> parts = model.parts().stream().filter(MeshPart::visible).toList();
        boolean textured = parts.stream().anyMatch(part -> part.uvs().hasRemaining());
        Pose rest = new Pose(model.skeleton());
        IntList positions = new IntList();
        IntList triangles = new IntList();
        IntList uvs = new IntList();
        for (MeshPart part : parts) {
            int base = positions.size() / 3;
            float[] posed = new float[3 * part.vertexCount()];
            new Skinner(part).skin(rest, posed);
            for (float value : posed) {
                positions.addFloat(value);
            }
            IntBuffer corners = part.triangles();
            FloatBuffer own = part.uvs();
            // A mirrored node turns its triangles inside out.
            boolean mirrored = rest.matrix(part.skin().joint(0), new Matrix4f())
                            .mul(part.skin().inverseBind(0, new Matrix4f()))
                            .determinant3x3()
                    < 0;
            for (int i = 0; i < corners.limit(); i++) {
                int vertex = corners.get(mirrored ? i + 2 - 2 * (i % 3) : i);
                triangles.add(base + vertex);
                if (textured) {
                    uvs.addFloat(own.hasRemaining() ? own.get(2 * vertex) : 0);
                    uvs.addFloat(own.hasRemaining() ? 1 - own.get(2 * vertex + 1) : 0);
                }
            }
        }
        return new TexturedSurface(
                new TriangleSurface(positions.toFloats(), triangles.toArray(), uvs.toFloats()),
                parts.stream()
                        .map(part -> part.material().textures().get(Material.Slot.COLOR))
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList());
    }
}
