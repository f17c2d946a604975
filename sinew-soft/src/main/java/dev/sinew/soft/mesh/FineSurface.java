package dev.sinew.soft.mesh;

import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Skinner;
import dev.sinew.core.support.Require;
import dev.sinew.soft.internal.IntList;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;

/** Triangles with the look that their artist gave them, to fill with tets and to draw as the body's skin. Immutable. */
public final class FineSurface {
    private final TriangleSurface triangles;
    private final float[] normals;
    private final float[] colors;
    private final List<Material> materials;
    private final int[] materialOf;

    /**
     * Copies the arrays.
     *
     * @param normals x, y and z for each corner of each triangle, of any length. Where they are zero, or the array is
     *     empty, a skin works out its own
     * @param colors linear red, green, blue and alpha for each corner; empty if there are none
     * @param materialOf each triangle's place in {@code materials}
     * @throws IllegalArgumentException if a length or a place is wrong, or a number is not finite
     */
    public FineSurface(
            TriangleSurface triangles, float[] normals, float[] colors, List<Material> materials, int[] materialOf) {
        long count = triangles.triangleCount();
        Require.length("the normal list", normals.length, normals.length == 0 ? 0 : 9 * count);
        Require.length("the colour list", colors.length, colors.length == 0 ? 0 : 12 * count);
        Require.length("the list of the triangles' materials", materialOf.length, count);
        Require.finite("a normal", normals);
        Require.finite("a colour", colors);
        for (int material : materialOf) {
            Require.index("material", material, materials.size());
        }
        this.triangles = triangles;
        this.normals = normals.clone();
        this.colors = colors.clone();
        this.materials = List.copyOf(materials);
        this.materialOf = materialOf.clone();
    }

    /** Triangles of one material. */
    public static FineSurface of(TriangleSurface triangles, Material material) {
        return new FineSurface(
                triangles, new float[0], new float[0], List.of(material), new int[triangles.triangleCount()]);
    }

    /**
     * The visible parts of a model of any format, in its rest pose and its own units.
     *
     * @throws IllegalArgumentException if it has no visible triangle
     */
    public static FineSurface atRest(Model model) {
        List<MeshPart> parts = model.parts().stream().filter(MeshPart::visible).toList();
        List<Material> materials =
                parts.stream().map(MeshPart::material).distinct().toList();
        boolean textured = parts.stream().anyMatch(part -> part.uvs().hasRemaining());
        boolean coloured = parts.stream().anyMatch(part -> part.colors().hasRemaining());
        Pose rest = new Pose(model.skeleton());
        IntList positions = new IntList();
        IntList triangles = new IntList();
        IntList uvs = new IntList();
        IntList normals = new IntList();
        IntList colors = new IntList();
        IntList materialOf = new IntList();
        for (MeshPart part : parts) {
            int base = positions.size() / 3;
            float[] posed = new float[3 * part.vertexCount()];
            float[] turned = new float[posed.length];
            new Skinner(part).skin(rest, posed, turned);
            for (float value : posed) {
                positions.addFloat(value);
            }
            IntBuffer corners = part.triangles();
            FloatBuffer ownUvs = part.uvs();
            FloatBuffer ownColors = part.colors();
            boolean mirrored = isMirrored(part, rest);
            for (int i = 0; i < corners.limit(); i++) {
                int vertex = corners.get(mirrored ? i + 2 - 2 * (i % 3) : i);
                triangles.add(base + vertex);
                if (textured) {
                    uvs.addFloat(ownUvs.hasRemaining() ? ownUvs.get(2 * vertex) : 0);
                    uvs.addFloat(ownUvs.hasRemaining() ? 1 - ownUvs.get(2 * vertex + 1) : 0);
                }
                for (int axis = 0; axis < 3; axis++) {
                    normals.addFloat(turned[3 * vertex + axis]);
                }
                for (int channel = 0; coloured && channel < 4; channel++) {
                    colors.addFloat(ownColors.hasRemaining() ? ownColors.get(4 * vertex + channel) : 1);
                }
            }
            int material = materials.indexOf(part.material());
            while (materialOf.size() < triangles.size() / 3) {
                materialOf.add(material);
            }
        }
        return new FineSurface(
                new TriangleSurface(positions.toFloats(), triangles.toArray(), uvs.toFloats()),
                normals.toFloats(),
                colors.toFloats(),
                materials,
                materialOf.toArray());
    }

    /** A mirrored node turns its triangles inside out. */
    private static boolean isMirrored(MeshPart part, Pose rest) {
        return rest.matrix(part.skin().joint(0), new Matrix4f())
                        .mul(part.skin().inverseBind(0, new Matrix4f()))
                        .determinant3x3()
                < 0;
    }

    /** This surface moved by an affine matrix that does not mirror it. */
    public FineSurface transformed(Matrix4fc matrix) {
        Matrix3f turn = matrix.normal(new Matrix3f());
        float[] turned = new float[normals.length];
        Vector3f normal = new Vector3f();
        for (int i = 0; i < turned.length; i += 3) {
            turn.transform(normal.set(normals[i], normals[i + 1], normals[i + 2]));
            turned[i] = normal.x;
            turned[i + 1] = normal.y;
            turned[i + 2] = normal.z;
        }
        return new FineSurface(triangles.transformed(matrix), turned, colors, materials, materialOf);
    }

    /** This surface with each material replaced. */
    public FineSurface withMaterials(UnaryOperator<Material> replacement) {
        return new FineSurface(
                triangles, normals, colors, materials.stream().map(replacement).toList(), materialOf);
    }

    /** The positions and UVs. */
    public TriangleSurface triangles() {
        return triangles;
    }

    /** One coordinate of the normal at corner 0 to 2 of a triangle, or zero if none was given. */
    public float normal(int triangle, int corner, int axis) {
        return normals.length == 0 ? 0 : normals[9 * triangle + 3 * corner + axis];
    }

    /** Whether the corners have colours. */
    public boolean hasColors() {
        return colors.length > 0;
    }

    /** Red, green, blue or alpha (channel 0 to 3) at a corner of a triangle, or 1 if there are no colours. */
    public float color(int triangle, int corner, int channel) {
        return hasColors() ? colors[12 * triangle + 4 * corner + channel] : 1;
    }

    /** The materials. */
    public List<Material> materials() {
        return materials;
    }

    /** A triangle's place in {@link #materials()}. */
    public int material(int triangle) {
        return materialOf[triangle];
    }

    /** The materials' colour textures, each once. */
    public List<Texture> textures() {
        return materials.stream()
                .map(material -> material.textures().get(Material.Slot.COLOR))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
