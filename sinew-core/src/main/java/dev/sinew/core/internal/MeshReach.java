package dev.sinew.core.internal;

import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.MorphTarget;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Vec;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * How large a model is at rest, and how far each joint and morph weight reaches into its mesh.
 *
 * @param size the diagonal of the box around the vertices, or around the joints where there are none; never 0
 * @param joints by lane, the distance to the farthest vertex that it carries, times its weight, in its own space
 * @param morphs by morph weight, the longest move of a vertex at weight 1, in model space
 */
@SuppressWarnings("ArrayRecordComponent")
public record MeshReach(float size, float[] joints, float[] morphs) {
    /** For a skeleton with no mesh. */
    public static MeshReach of(Layout layout, float size) {
        float[] morphs = new float[layout.morphs];
        Arrays.fill(morphs, size);
        return new MeshReach(size, new float[layout.joints], morphs);
    }

    /** Measures the parts. */
    public static MeshReach of(Layout layout, List<MeshPart> parts) {
        Box box = new Box();
        float[] joints = new float[layout.joints];
        float[] morphs = new float[layout.morphs];
        Map<Skin, Slot[]> skins = new HashMap<>();
        for (MeshPart part : parts) {
            double scale = measure(part, skins.computeIfAbsent(part.skin(), skin -> slots(layout, skin)), box, joints);
            for (MorphTarget target : part.morphTargets()) {
                FloatBuffer offsets = target.positions();
                Vec offset = new Vec();
                while (offsets.hasRemaining()) {
                    double length = offset.set(offsets.get(), offsets.get(), offsets.get())
                            .length();
                    morphs[target.morph()] = Math.max(morphs[target.morph()], (float) (length * scale));
                }
            }
        }
        if (parts.stream().allMatch(part -> part.vertexCount() == 0)) {
            IntStream.range(0, layout.joints)
                    .forEach(j -> box.add(layout.affine(layout.restPose, j).origin()));
        }
        float size = (float) box.high.sub(box.low).length();
        return new MeshReach(size > 0 && Float.isFinite(size) ? size : 1, joints, morphs);
    }

    private record Slot(int lane, Affine toJoint, Affine toModel, double scale) {}

    private static Slot[] slots(Layout layout, Skin skin) {
        Slot[] slots = new Slot[skin.slotCount()];
        for (int s = 0; s < slots.length; s++) {
            float[] inverseBind = new float[Layout.MATRIX];
            skin.inverseBind(s, inverseBind, 0);
            Affine toJoint = Affine.of(inverseBind, 0);
            Affine toModel = layout.affine(layout.restPose, skin.joint(s));
            slots[s] = new Slot(
                    layout.lanes[skin.joint(s)],
                    toJoint,
                    toModel,
                    toModel.after(toJoint).scale());
        }
        return slots;
    }

    /** Returns the most that skinning scales the part at rest. */
    private static double measure(MeshPart part, Slot[] skin, Box box, float[] joints) {
        FloatBuffer positions = part.positions();
        FloatBuffer weights = part.weights();
        IntBuffer slots = part.slots();
        Vec vertex = new Vec();
        Vec point = new Vec();
        Vec sum = new Vec();
        double scale = 0;
        while (positions.hasRemaining()) {
            vertex.set(positions.get(), positions.get(), positions.get());
            sum.set(0, 0, 0);
            for (int k = 0; k < part.influences(); k++) {
                Slot slot = skin[slots.get()];
                float weight = weights.get();
                if (weight > 0) {
                    float reach = (float)
                            (weight * slot.toJoint.point(point.set(vertex)).length());
                    joints[slot.lane] = Math.max(joints[slot.lane], reach);
                    sum.add(weight, slot.toModel.point(point));
                    scale = Math.max(scale, slot.scale);
                }
            }
            box.add(sum);
        }
        return scale;
    }

    private static final class Box {
        final Vec low = new Vec(Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE);
        final Vec high = new Vec().sub(low);

        void add(Vec p) {
            low.set(Math.min(low.x, p.x), Math.min(low.y, p.y), Math.min(low.z, p.z));
            high.set(Math.max(high.x, p.x), Math.max(high.y, p.y), Math.max(high.z, p.z));
        }
    }
}
