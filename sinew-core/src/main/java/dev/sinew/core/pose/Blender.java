package dev.sinew.core.pose;

import static dev.sinew.core.internal.kernel.Layout.GROUP;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.internal.kernel.PoseKernel;
import dev.sinew.core.internal.kernel.Sampling;
import dev.sinew.core.support.Quat;

/** Mixes clips into one set of locals, a stage at a time. Only the numbers before {@code limit} are kept right. */
final class Blender {
    /** Weights that were meant to sum to 1 miss it by rounding, which is not worth a pass over the rest pose. */
    private static final float NEGLIGIBLE = 1e-6f;

    private static final PoseKernel KERNEL = PoseKernel.CHOSEN;

    final float[] locals;
    private final Layout layout;
    private final float[] sample;
    private final float[] reference;
    private final Quat delta = new Quat();
    private final Quat rotation = new Quat();

    /** From here on, the locals' translations, scales and morph weights are at rest. Most clips move only the hips'. */
    private int stirred;

    Blender(Layout layout) {
        this.layout = layout;
        locals = layout.rest.clone();
        sample = layout.rest.clone();
        reference = layout.rest.clone();
    }

    private int joints(int limit) {
        return Math.min(limit / Layout.BLOCK * GROUP, layout.joints);
    }

    void base(Layers layers, int limit) {
        if (layers.count == 0) {
            System.arraycopy(layout.rest, 0, locals, 0, limit);
            return;
        }
        double total = 0;
        for (int i = 0; i < layers.count; i++) {
            total += layers.weights[i];
        }
        double scale = total > 1 ? 1 / total : 1;
        System.arraycopy(layout.rest, 0, locals, 0, stirred);
        stirred = Sampling.linearEnd(layers.clips[0]);
        Sampling.sample(KERNEL, layers.clips[0], layers.times[0], locals, limit);
        float first = (float) (layers.weights[0] * scale);
        if (layers.count == 1 && total >= 1 - NEGLIGIBLE) {
            return;
        }
        Sampling.addLinear(KERNEL, layers.clips[0], locals, first - 1, locals, limit);
        for (int i = 1; i < layers.count; i++) {
            float weight = (float) (layers.weights[i] * scale);
            stirred = Math.max(stirred, Sampling.linearEnd(layers.clips[i]));
            Sampling.sample(KERNEL, layers.clips[i], layers.times[i], sample, limit);
            KERNEL.addRotations(sample, weight, i == 1 ? first : PoseKernel.AS_THEY_ARE, locals, joints(limit));
            Sampling.addLinear(KERNEL, layers.clips[i], sample, weight, locals, limit);
        }
        if (total < 1 - NEGLIGIBLE) {
            KERNEL.addRotations(
                    layout.rest,
                    (float) (1 - total),
                    layers.count == 1 ? first : PoseKernel.AS_THEY_ARE,
                    locals,
                    joints(limit));
        }
    }

    void override(Layers layers, int limit) {
        for (int i = 0; i < layers.count; i++) {
            JointMask mask = layers.masks[i];
            sampleWhole(layers.clips[i], layers.times[i], sample, limit);
            stirred = locals.length;
            KERNEL.override(sample, mask.weights, layers.weights[i], locals, joints(limit));
            float share = layers.weights[i] * mask.morphs;
            for (int at = layout.morph(0); at < limit; at++) {
                locals[at] = locals[at] * (1 - share) + sample[at] * share;
            }
        }
    }

    void addDifferences(Layers pairs, int limit) {
        for (int i = 0; i < pairs.count; i += 2) {
            sampleWhole(pairs.clips[i], 0, sample, limit);
            sampleWhole(pairs.clips[i + 1], 0, reference, limit);
            addSample(reference, pairs.weights[i], pairs.masks[i], limit);
        }
    }

    void add(Layers layers, int limit) {
        for (int i = 0; i < layers.count; i++) {
            Clip clip = layers.clips[i];
            sampleWhole(clip, layers.times[i], sample, limit);
            float[] from = layout.rest;
            if (clip.duration() > 0) {
                sampleWhole(clip, 0, reference, limit);
                from = reference;
            }
            addSample(from, layers.weights[i], layers.masks[i], limit);
        }
    }

    private void addSample(float[] from, float weight, JointMask mask, int limit) {
        stirred = locals.length;
        for (int lane = 0; lane < joints(limit); lane++) {
            if (mask.weights[lane] > 0) {
                addJoint(Layout.local(lane), from, weight * mask.weights[lane]);
            }
        }
        for (int at = layout.morph(0); at < limit; at++) {
            locals[at] += (sample[at] - from[at]) * (weight * mask.morphs);
        }
    }

    private void addJoint(int at, float[] from, float weight) {
        delta.set(from, at, GROUP)
                .invert()
                .mul(rotation.set(sample, at, GROUP))
                .normalise()
                .fade(weight);
        rotation.set(locals, at, GROUP).mul(delta).store(locals, at, GROUP);
        for (int i = at + Layout.TRANSLATION; i < at + Layout.BLOCK; i += GROUP) {
            locals[i] += (sample[i] - from[i]) * weight;
        }
    }

    void loops(Layers layers, int limit) {
        for (int i = 0; i < layers.count; i++) {
            stirred = Math.max(stirred, Sampling.linearEnd(layers.clips[i]));
            Sampling.replaceChannels(layers.clips[i], layers.times[i], locals, limit);
        }
    }

    /** Copies the locals, with rotations at unit length. */
    void normalised(float[] dest, int limit) {
        System.arraycopy(locals, 0, dest, 0, limit);
        KERNEL.addRotations(locals, 1, 0, dest, joints(limit));
    }

    private void sampleWhole(Clip clip, float seconds, float[] dest, int limit) {
        System.arraycopy(layout.rest, 0, dest, 0, limit);
        Sampling.sample(KERNEL, clip, seconds, dest, limit);
    }
}
