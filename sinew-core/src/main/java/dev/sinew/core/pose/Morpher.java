package dev.sinew.core.pose;

import dev.sinew.core.internal.kernel.SkinnedVertices;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.MorphTarget;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Applies a part's morph targets to its vertices. Only the numbers that a target moves are kept and visited. */
final class Morpher {
    private final float[] packets;
    private final Target[] targets;

    /** Where any target moves a number, and that number unmorphed. */
    private final int[] touched;

    private final float[] unmorphed;

    Morpher(MeshPart part, SkinnedVertices vertices) {
        packets = vertices.packets();
        targets = part.morphTargets().stream()
                .map(target -> new Target(target, vertices))
                .toArray(Target[]::new);
        BitSet all = new BitSet();
        for (Target target : targets) {
            Arrays.stream(target.places).forEach(all::set);
        }
        touched = all.stream().toArray();
        unmorphed = new float[touched.length];
        for (int i = 0; i < touched.length; i++) {
            unmorphed[i] = packets[touched[i]];
        }
    }

    void apply(float[] weights) {
        for (int i = 0; i < touched.length; i++) {
            packets[touched[i]] = unmorphed[i];
        }
        for (Target target : targets) {
            float weight = weights[target.morph];
            if (weight != 0) {
                for (int i = 0; i < target.places.length; i++) {
                    packets[target.places[i]] += weight * target.offsets[i];
                }
            }
        }
    }

    private static final class Target {
        final int morph;
        final int[] places;
        final float[] offsets;

        Target(MorphTarget target, SkinnedVertices vertices) {
            morph = target.morph();
            FloatBuffer positions = target.positions();
            FloatBuffer normals = target.normals();
            int[] moved = nonZero(positions);
            int[] turned = nonZero(normals);
            places = new int[moved.length + turned.length];
            offsets = new float[places.length];
            for (int k = 0; k < places.length; k++) {
                boolean position = k < moved.length;
                int i = position ? moved[k] : turned[k - moved.length];
                places[k] = position ? vertices.position(i) : vertices.normal(i);
                offsets[k] = (position ? positions : normals).get(i);
            }
        }

        private static int[] nonZero(FloatBuffer values) {
            return IntStream.range(0, values.limit())
                    .filter(i -> values.get(i) != 0)
                    .toArray();
        }
    }
}
