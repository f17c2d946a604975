package dev.sinew.cli.model;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Crowd;
import dev.sinew.core.pose.Poser;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Characters that each blend the same clips at phases of their own. A tick's poses depend on nothing but its number. */
final class CrowdScene implements Crowd.Director {
    private static final float TICK = 1 / 60f;

    private final Clip[] clips;
    private final Clip[] loops;
    private final float[] weights;
    private final boolean randomTimes;
    private int tick;

    CrowdScene(List<Clip> clips, List<Clip> loops, boolean randomTimes) {
        this.clips = clips.toArray(Clip[]::new);
        this.loops = loops.toArray(Clip[]::new);
        this.randomTimes = randomTimes;
        weights = new float[clips.size()];
        Arrays.fill(weights, 1f / weights.length);
        if (weights.length == 3) {
            System.arraycopy(new float[] {0.5f, 0.3f, 0.2f}, 0, weights, 0, 3);
        }
    }

    /** Three clips that need no other file: walking, running and standing where they can be told by name. */
    static List<Integer> defaultClips(Model model) {
        List<ClipInfo> all = model.clips();
        List<Integer> usable = IntStream.range(0, all.size())
                .boxed()
                .filter(i -> all.get(i).playback() != ClipInfo.Playback.GLOBAL)
                .sorted(Comparator.comparing((Integer i) -> all.get(i).streamed())
                        .thenComparing(i -> all.get(i).duration() == 0))
                .toList();
        Stream<Integer> named = Stream.of("walk", "run|jog", "idle|stand")
                .flatMap(action -> usable.stream()
                        .filter(i ->
                                !all.get(i).streamed() && all.get(i).name().matches("(?is)(.*[|:])?(" + action + ").*"))
                        .limit(1));
        return Stream.concat(named, usable.stream()).distinct().limit(3).toList();
    }

    /** Call between frames. */
    CrowdScene at(int tick) {
        this.tick = tick;
        return this;
    }

    @Override
    public void direct(int character, Poser poser) {
        for (int layer = 0; layer < clips.length; layer++) {
            float length = clips[layer].duration();
            float phase = random(character, layer, randomTimes ? tick : 0) + (length > 0 ? tick * TICK / length : 0);
            poser.layer(clips[layer], (phase - (int) phase) * length, weights[layer]);
        }
        for (Clip loop : loops) {
            poser.loop(loop, (double) tick * TICK);
        }
    }

    /** From 0 up to 1. */
    private static float random(int character, int layer, int draw) {
        long bits = (((long) draw << 40) + ((long) layer << 32) + character + 1) * 0x9E3779B97F4A7C15L;
        return (((bits ^ (bits >>> 32)) * 0xD6E8FEB86659FD93L) >>> 40) * 0x1p-24f;
    }
}
