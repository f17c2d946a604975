package dev.sinew.jme;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.MorphTarget;
import com.jme3.util.BufferUtils;
import com.jme3.util.mikktspace.MikktspaceTangentGenerator;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.skeleton.Skeleton;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import org.joml.Vector3f;

/** Turns a mesh part into a skinned jMonkeyEngine mesh. */
final class MeshConverter {
    /** The most joints that jMonkeyEngine lets move a vertex. */
    private static final int INFLUENCES = 4;

    private MeshConverter() {}

    /** Builds the mesh, with its triangles wound the other way if the rest pose has {@code mirrored} it. */
    static Mesh build(MeshPart part, Skeleton skeleton, ArmatureBuilder armature, boolean mirrored) {
        Mesh mesh = new Mesh();
        mesh.setBuffer(VertexBuffer.Type.Position, 3, direct(part.positions()));
        mesh.setBuffer(
                VertexBuffer.Type.Normal, 3, direct(part.normals().hasRemaining() ? part.normals() : normals(part)));
        if (part.colors().hasRemaining()) {
            mesh.setBuffer(VertexBuffer.Type.Color, 4, direct(part.colors()));
        }
        if (part.uvs().hasRemaining()) {
            mesh.setBuffer(VertexBuffer.Type.TexCoord, 2, direct(part.uvs()));
        }
        IntBuffer triangles = part.triangles();
        if (triangles.hasRemaining()) {
            int[] indices = new int[triangles.limit()];
            Arrays.setAll(indices, i -> triangles.get(mirrored ? indices.length - 1 - i : i));
            mesh.setBuffer(VertexBuffer.Type.Index, 3, indices);
            if (part.uvs().hasRemaining() && part.material().textures().containsKey(Material.Slot.NORMAL)) {
                MikktspaceTangentGenerator.generate(mesh);
            }
        } else if (part.lines().hasRemaining()) {
            int[] ends = new int[part.lines().limit()];
            part.lines().get(ends);
            mesh.setBuffer(VertexBuffer.Type.Index, 2, ends);
            mesh.setMode(Mesh.Mode.Lines);
        } else {
            mesh.setMode(Mesh.Mode.Points);
        }
        addInfluences(mesh, part, armature);
        for (var source : part.morphTargets()) {
            MorphTarget target =
                    new MorphTarget(skeleton.morphs().get(source.morph()).name());
            // jMonkeyEngine wants the same buffers in every target of a mesh.
            target.setBuffer(VertexBuffer.Type.Position, offsets(source.positions(), part));
            target.setBuffer(VertexBuffer.Type.Normal, offsets(source.normals(), part));
            mesh.addMorphTarget(target);
        }
        return mesh;
    }

    private static FloatBuffer direct(FloatBuffer values) {
        return BufferUtils.createFloatBuffer(values.remaining()).put(values).flip();
    }

    private static FloatBuffer offsets(FloatBuffer values, MeshPart part) {
        return BufferUtils.createFloatBuffer(3 * part.vertexCount()).put(values).clear();
    }

    /** Keeps each vertex's heaviest influences, heaviest first: the shaders skip a vertex whose first weight is 0. */
    private static void addInfluences(Mesh mesh, MeshPart part, ArmatureBuilder armature) {
        int kept = Math.min(part.influences(), INFLUENCES);
        short[] joints = new short[INFLUENCES * part.vertexCount()];
        float[] weights = new float[joints.length];
        int[] jointOfSlot = new int[part.skin().slotCount()];
        Arrays.setAll(jointOfSlot, slot -> armature.joint(part.skin(), slot));
        IntBuffer slots = part.slots();
        FloatBuffer source = part.weights();
        float[] left = new float[part.influences()];
        for (int vertex = 0; vertex < part.vertexCount(); vertex++) {
            source.get(left);
            int first = INFLUENCES * vertex;
            float sum = 0;
            for (int rank = 0; rank < kept; rank++) {
                int heaviest = heaviest(left);
                joints[first + rank] = (short) jointOfSlot[slots.get(vertex * left.length + heaviest)];
                weights[first + rank] = left[heaviest];
                sum += left[heaviest];
                left[heaviest] = 0;
            }
            for (int rank = 0; rank < kept; rank++) {
                weights[first + rank] /= sum;
            }
        }
        mesh.setBuffer(VertexBuffer.Type.BoneIndex, INFLUENCES, ShortBuffer.wrap(joints));
        mesh.setBuffer(VertexBuffer.Type.BoneWeight, INFLUENCES, FloatBuffer.wrap(weights));
        mesh.setMaxNumWeights(kept);
        // SkinningControl fills these when it chooses the GPU.
        mesh.setBuffer(new VertexBuffer(VertexBuffer.Type.HWBoneIndex));
        mesh.setBuffer(new VertexBuffer(VertexBuffer.Type.HWBoneWeight));
        for (VertexBuffer.Type type : new VertexBuffer.Type[] {
            VertexBuffer.Type.BoneIndex,
            VertexBuffer.Type.BoneWeight,
            VertexBuffer.Type.HWBoneIndex,
            VertexBuffer.Type.HWBoneWeight
        }) {
            mesh.getBuffer(type).setUsage(VertexBuffer.Usage.CpuOnly);
        }
        mesh.generateBindPose();
    }

    private static int heaviest(float[] weights) {
        int heaviest = 0;
        for (int i = 1; i < weights.length; i++) {
            heaviest = weights[i] > weights[heaviest] ? i : heaviest;
        }
        return heaviest;
    }

    /** For a part that has none: each vertex takes the mean of its triangles' normals, by area. */
    private static FloatBuffer normals(MeshPart part) {
        FloatBuffer positions = part.positions();
        IntBuffer triangles = part.triangles();
        Vector3f[] sums = new Vector3f[part.vertexCount()];
        Arrays.setAll(sums, vertex -> new Vector3f());
        for (int at = 0; at < triangles.limit(); at += 3) {
            Vector3f origin = position(positions, triangles.get(at));
            Vector3f area = position(positions, triangles.get(at + 1))
                    .sub(origin)
                    .cross(position(positions, triangles.get(at + 2)).sub(origin));
            for (int corner = at; corner < at + 3; corner++) {
                sums[triangles.get(corner)].add(area);
            }
        }
        FloatBuffer normals = FloatBuffer.allocate(positions.limit());
        for (Vector3f sum : sums) {
            if (!sum.normalize().isFinite()) {
                sum.set(0, 1, 0);
            }
            normals.put(sum.x).put(sum.y).put(sum.z);
        }
        return normals.flip();
    }

    /** JOML's own reading of buffers takes them to be direct. */
    private static Vector3f position(FloatBuffer positions, int vertex) {
        return new Vector3f(positions.get(3 * vertex), positions.get(3 * vertex + 1), positions.get(3 * vertex + 2));
    }
}
