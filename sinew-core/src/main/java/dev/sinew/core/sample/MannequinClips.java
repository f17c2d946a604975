package dev.sinew.core.sample;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipInfo.Playback;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.clip.Curve.Interpolation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.IntPredicate;

/** The mannequin's clips. Each is keyed from its motion when it is first read. */
final class MannequinClips {
    private static final int KEYS_PER_SECOND = 60;

    private MannequinClips() {}

    static List<ClipSource> all() {
        IntPredicate whole = joint -> true;
        return List.of(
                source(loop("Idle", 4), List.of(), whole, Standing::idle),
                gait("Walk", Gait.walk()),
                gait("Run", Gait.run()),
                gait("StrafeLeft", Gait.strafe(Side.LEFT)),
                gait("StrafeRight", Gait.strafe(Side.RIGHT)),
                source(loop("Crouch", 2), List.of(), whole, Standing::crouch),
                source(new ClipInfo("Jump", Jump.SECONDS, Playback.ONCE), Jump.events(), whole, new Jump()::at),
                source(loop("Wave", 1.2f), List.of(), Rig::inUpperBody, Standing::wave));
    }

    private static ClipInfo loop(String name, float seconds) {
        return new ClipInfo(name, seconds, Playback.LOOP);
    }

    private static ClipSource gait(String name, Gait gait) {
        return source(loop(name, gait.seconds()), gait.footfalls(), joint -> true, gait::at);
    }

    private static ClipSource source(
            ClipInfo info, List<ClipEvent> events, IntPredicate moves, DoubleFunction<Posture> motion) {
        return new ClipSource(
                info, () -> new ClipCurves(info.name(), info.duration(), channels(info, moves, motion), events));
    }

    private static List<Channel> channels(ClipInfo info, IntPredicate moves, DoubleFunction<Posture> motion) {
        int last = Math.round(info.duration() * KEYS_PER_SECOND);
        float[] times = new float[last + 1];
        float[] hips = new float[3 * times.length];
        float[][] turns = new float[Rig.JOINTS][4 * times.length];
        for (int key = 0; key <= last; key++) {
            double phase = (double) key / last;
            times[key] = (float) (phase * info.duration());
            Posture posture = motion.apply(info.playback() == Playback.LOOP ? phase % 1 : phase);
            posture.hips().store(hips, 3 * key);
            for (int joint = 0; joint < Rig.JOINTS; joint++) {
                posture.turn(joint).write(turns[joint], 4 * key);
            }
        }
        List<Channel> channels = new ArrayList<>();
        if (moves.test(Rig.HIPS)) {
            channels.add(
                    new Channel(Rig.HIPS, Channel.Kind.TRANSLATION, new Curve(Interpolation.LINEAR, 3, times, hips)));
        }
        for (int joint = 0; joint < Rig.JOINTS; joint++) {
            if (moves.test(joint)) {
                channels.add(new Channel(
                        joint, Channel.Kind.ROTATION, new Curve(Interpolation.SLERP, 4, times, turns[joint])));
            }
        }
        return channels;
    }
}
