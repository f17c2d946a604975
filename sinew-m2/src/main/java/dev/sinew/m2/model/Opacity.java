package dev.sinew.m2.model;

import dev.sinew.m2.format.M2;
import dev.sinew.m2.format.M2Keys;
import dev.sinew.m2.format.M2Sequence;
import dev.sinew.m2.format.M2Skin;
import dev.sinew.m2.format.M2Track;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.joml.Vector3f;

/** How opaque each batch gets during one sequence. The game hides a prop by an alpha or weight of 0. */
final class Opacity {
    private final M2 m2;
    private final int millis;
    private final Function<M2Track, M2Keys> keysOf;
    private final Map<M2Track, Float> peaks = new HashMap<>();

    private Opacity(M2 m2, int millis, Function<M2Track, M2Keys> keysOf) {
        this.m2 = m2;
        this.millis = millis;
        this.keysOf = keysOf;
    }

    static Opacity during(M2 m2, int sequence) {
        return new Opacity(m2, m2.sequences().get(sequence).durationMillis(), m2.readSequence(sequence)::keys);
    }

    /** During Stand or, failing that, the first sequence that the model carries. Opens no file. */
    static Opacity atRest(M2 m2) {
        List<M2Sequence> sequences = m2.sequences();
        int chosen = -1;
        for (int i = sequences.size() - 1; i >= 0; i--) {
            if (!m2.isSequenceExternal(i)
                    && (chosen < 0
                            || sequences.get(i).id() == 0
                            || sequences.get(chosen).id() != 0)) {
                chosen = i;
            }
        }
        int sequence = Math.max(chosen, 0);
        return new Opacity(m2, chosen < 0 ? 0 : sequences.get(chosen).durationMillis(), track -> track.keys(sequence));
    }

    /** A track's value during this sequence or, if it runs on a global loop, on the clock. */
    float[] sample(M2Track track, double seconds, double clock) {
        M2Keys keys = keysOf.apply(track);
        return keys.sample(1000 * (keys.loopMillis() >= 0 ? clock : seconds), new float[keys.components()]);
    }

    /** From 0 to 1. */
    float peak(M2Skin.Batch batch) {
        boolean tinted = batch.color() >= 0 && batch.color() < m2.colors().size();
        boolean weighted =
                batch.weight() >= 0 && batch.weight() < m2.textureWeights().size();
        return (tinted ? peak(m2.colors().get(batch.color()).alpha()) : 1)
                * (weighted ? peak(m2.textureWeights().get(batch.weight())) : 1);
    }

    private float peak(M2Track track) {
        return peaks.computeIfAbsent(track, unused -> {
            M2Keys keys = keysOf.apply(track);
            int end = keys.loopMillis() >= 0 ? keys.loopMillis() : millis;
            float[] value = new float[1];
            float peak = Math.max(keys.sample(0, value)[0], keys.sample(end, value)[0]);
            for (int key = 0; key < keys.size(); key++) {
                if (keys.time(key) >= 0 && keys.time(key) <= end) {
                    peak = Math.max(peak, keys.value(key, 0));
                }
            }
            return Math.max(0, Math.min(1, peak));
        });
    }

    /** The batch's colour at the sequence's start, in linear light. */
    Vector3f tint(M2Skin.Batch batch) {
        if (batch.color() < 0 || batch.color() >= m2.colors().size()) {
            return new Vector3f(1);
        }
        float[] rgb = keysOf.apply(m2.colors().get(batch.color()).rgb()).sample(0, new float[3]);
        return new Vector3f(linear(rgb[0]), linear(rgb[1]), linear(rgb[2]));
    }

    static float linear(float srgb) {
        if (!(srgb > 0.04045f)) {
            return srgb > 0 ? srgb / 12.92f : 0;
        }
        return srgb >= 1 ? 1 : (float) StrictMath.pow((srgb + 0.055) / 1.055, 2.4);
    }
}
