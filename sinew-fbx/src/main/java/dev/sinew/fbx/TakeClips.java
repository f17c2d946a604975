package dev.sinew.fbx;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import java.util.ArrayList;
import java.util.List;

/** Makes a clip of a take, with a channel for everything that the take has a say in. Safe on any thread. */
record TakeClips(FbxScene scene, JointTree tree, ShapeWeights weights, WorkAllowance opening) {
    ClipSource source(TakeSpan span) {
        float duration = (float) scene.clock().seconds(span.stop() - span.start());
        String name = span.take().name();
        return new ClipSource(
                new ClipInfo(name, duration, ClipInfo.Playback.LOOP),
                () -> new ClipCurves(name, duration, channels(span), List.of()));
    }

    private List<Channel> channels(TakeSpan span) {
        WorkAllowance allowance = opening.renewed();
        Take take = new Take(span.take(), scene, allowance);
        FileClock clock = scene.clock();
        List<Channel> channels = new ArrayList<>();
        List<NodeMotion> motions = tree.motions(take);
        for (int joint = 0; joint < motions.size(); joint++) {
            NodeMotion motion = motions.get(joint);
            if (motion.translation().isKeyed()) {
                channels.add(new Channel(
                        joint,
                        Channel.Kind.TRANSLATION,
                        CurveFit.ofVectors(motion.translation(), span, clock, allowance)));
            }
            if (motion.rotation().isKeyed()) {
                channels.add(new Channel(
                        joint, Channel.Kind.ROTATION, CurveFit.ofRotations(motion.rotation(), span, clock, allowance)));
            }
            if (motion.scale().isKeyed()) {
                channels.add(new Channel(
                        joint, Channel.Kind.SCALE, CurveFit.ofVectors(motion.scale(), span, clock, allowance)));
            }
        }
        List<Signal<Double>> signals = weights.signals(take);
        for (int morph = 0; morph < signals.size(); morph++) {
            if (signals.get(morph).isKeyed()) {
                channels.add(new Channel(
                        morph, Channel.Kind.MORPH, CurveFit.ofWeights(signals.get(morph), span, clock, allowance)));
            }
        }
        return channels;
    }
}
