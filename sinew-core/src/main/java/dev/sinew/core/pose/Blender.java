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
    private final Sampling.Scratch scratch;
    private final int[] rest;
    private final Quat delta = new Quat();
    private final Quat rotation = new Quat();

    /** From here on, the locals' translations, scales and morph weights are at rest. Most clips move only the hips'. */
    private int stirred;

    /** From this lane on, the locals' scales are 1. */
    int scaledEnd;

    Blender(Layout layout) {
        this.layout = layout;
        rest = Sampling.atRest(layout, KERNEL);
        scratch = new Sampling.Scratch(layout);
        locals = layout.rest.clone();
        sample = layout.rest.clone();
        reference = layout.rest.clone();
    }

    void base(Layers layers, int limit) {
        if (layers.count == 0) {
            System.arraycopy(layout.rest, 0, locals, 0, limit);
            scaledEnd = layout.scaledEnd;
            return;
        }
        double total = 0;
        for (int i = 0; i < layers.count; i++) {
            total += layers.weights[i];
        }
        double scale = total > 1 ? 1 / total : 1;
        System.arraycopy(layout.rest, 0, locals, 0, stirred);
        stirred = 0;
        scaledEnd = layout.scaledEnd;
        boolean whole = total >= 1 - NEGLIGIBLE;
        for (int i = 0; i < layers.count; i++) {
            float weight = whole && layers.count == 1 ? 1 : (float) (layers.weights[i] * scale);
            Sampling.mix(
                    KERNEL,
                    noted(layers.clips[i]),
                    layers.rows[i],
                    layers.shares[i],
                    weight,
                    i == 0,
                    locals,
                    limit,
                    scratch);
        }
        if (!whole) {
            KERNEL.mixHeld(rest, 0, (float) (1 - total), false, locals, limit);
        }
    }

    /** From this lane on, the locals' translations are at rest. */
    int movedEnd() {
        return layout.jointsBefore(stirred + Layout.BLOCK - 1);
    }

    /** Notes what a clip moves from rest. */
    private Clip noted(Clip clip) {
        stirred = Math.max(stirred, Sampling.linearEnd(clip));
        scaledEnd = Math.max(scaledEnd, Sampling.scaledEnd(clip));
        return clip;
    }

    /** Mixing two scales of 1 need not give exactly 1. */
    private void stirAll() {
        stirred = locals.length;
        scaledEnd = layout.joints;
    }

    void override(Layers layers, int limit) {
        for (int i = 0; i < layers.count; i++) {
            JointMask mask = layers.masks[i];
            sample(layers, i, sample, limit);
            stirAll();
            KERNEL.override(sample, mask.weights, layers.weights[i], locals, layout.jointsBefore(limit));
            float share = layers.weights[i] * mask.morphs;
            for (int at = layout.morph(0); at < limit; at++) {
                locals[at] = locals[at] * (1 - share) + sample[at] * share;
            }
        }
    }

    void addDifferences(Layers pairs, int limit) {
        for (int i = 0; i < pairs.count; i += 2) {
            sample(pairs, i, sample, limit);
            sample(pairs, i + 1, reference, limit);
            addSample(reference, pairs.weights[i], pairs.masks[i], limit);
        }
    }

    void add(Layers layers, int limit) {
        for (int i = 0; i < layers.count; i++) {
            Clip clip = layers.clips[i];
            sample(layers, i, sample, limit);
            float[] from = layout.rest;
            if (clip.duration() > 0) {
                int row = Sampling.row(clip, 0);
                sample(clip, row, Sampling.share(clip, row, 0), reference, limit);
                from = reference;
            }
            addSample(from, layers.weights[i], layers.masks[i], limit);
        }
    }

    private void addSample(float[] from, float weight, JointMask mask, int limit) {
        stirAll();
        for (int lane = 0; lane < layout.jointsBefore(limit); lane++) {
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
            Sampling.replaceChannels(noted(layers.clips[i]), layers.rows[i], layers.shares[i], locals, limit, scratch);
        }
    }

    /** Copies the locals, with rotations at unit length. */
    void normalised(float[] dest, int limit) {
        System.arraycopy(locals, 0, dest, 0, limit);
        KERNEL.normalise(locals, dest, layout.jointsBefore(limit));
    }

    private void sample(Layers layers, int i, float[] dest, int limit) {
        sample(layers.clips[i], layers.rows[i], layers.shares[i], dest, limit);
    }

    private void sample(Clip clip, int row, float share, float[] dest, int limit) {
        System.arraycopy(layout.rest, 0, dest, 0, limit);
        Sampling.mix(KERNEL, clip, row, share, 1, true, dest, limit, scratch);
    }
}
