package dev.sinew.bench.peers;

import java.util.List;
import java.util.Random;

/**
 * The posing work that Sinew and every peer do: a frame of {@link #CHARACTERS} characters, each with its own clip times
 * and its own output, posed as far as model-space joints.
 *
 * <p>With one clip, layer 0 plays at full weight. With three, all layers play at their {@link #weight}. Playing starts
 * at {@link #phase} and moves on by {@link #TICK} a frame; at random times, each frame takes {@link #randomPhase}.
 */
public final class Workload {
    /** Characters posed in a frame. */
    public static final int CHARACTERS = 1000;

    /** Clips in a blend. */
    public static final int LAYERS = 3;

    /** Seconds between frames. */
    public static final float TICK = 1 / 60f;

    private static final float[] WEIGHTS = {0.5f, 0.3f, 0.2f};
    private static final float[] SHARES = {1, WEIGHTS[1] / (WEIGHTS[0] + WEIGHTS[1]), WEIGHTS[2]};

    /** Drawn ahead, so that no benchmark times a generator, and too many for a branch predictor to learn. */
    private static final float[] PHASES = draw(1 << 16);

    private Workload() {}

    private static float[] draw(int count) {
        Random random = new Random(1);
        float[] phases = new float[count];
        for (int i = 0; i < count; i++) {
            phases[i] = random.nextFloat();
        }
        return phases;
    }

    /** A layer's weight in the blend of three; they sum to 1. */
    public static float weight(int layer) {
        return WEIGHTS[layer];
    }

    /** The share by which a peer that blends two poses at a time mixes a layer into those before it. */
    static float shareOverEarlierLayers(int layer) {
        return SHARES[layer];
    }

    /** Where a character starts in a layer's clip, from 0 up to 1. */
    public static float phase(int character, int layer) {
        return randomPhase(0, character, layer);
    }

    /** Where a character is in a layer's clip on any frame of the random-times workload, from 0 up to 1. */
    public static float randomPhase(int frame, int character, int layer) {
        return PHASES[((frame * CHARACTERS + character) * LAYERS + layer) & (PHASES.length - 1)];
    }

    /**
     * Splits a benchmark's {@code clips} parameter at its commas.
     *
     * @throws IllegalArgumentException unless it has {@link #LAYERS} names
     */
    public static List<String> clipNames(String clips) {
        List<String> names = List.of(clips.strip().split("\\s*,\\s*", -1));
        if (names.size() != LAYERS) {
            throw new IllegalArgumentException("give " + LAYERS + " clip names joined by commas, not '" + clips + "'");
        }
        return names;
    }
}
