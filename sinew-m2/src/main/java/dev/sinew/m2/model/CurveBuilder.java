package dev.sinew.m2.model;

import dev.sinew.core.clip.Curve;
import dev.sinew.m2.format.M2Keys;
import java.util.Arrays;
import org.joml.Vector3fc;

/** Turns one bone track's keys into a curve: Y up, in seconds, scaled, and with the rest offset added. Used once. */
final class CurveBuilder {
    private final M2Keys keys;
    private final Vector3fc offset;
    private final float scale;
    private final int width;
    private final float[] times;
    private final float[] values;
    private final float[] value = new float[4];
    private int size;

    CurveBuilder(M2Keys keys, float scale, Vector3fc offset, int capacity) {
        this.scale = scale;
        this.keys = keys;
        this.offset = offset;
        width = keys.components();
        times = new float[capacity];
        values = new float[capacity * width];
    }

    /** The keys from 0 to {@code millis}, with the nearest one beyond each end where it shapes that end. */
    Curve upTo(int millis) {
        for (int key = 0; key < keys.size(); key++) {
            if (keys.time(key) <= 0) {
                size = 0;
            }
            if (size > 0 && keys.time(key) > millis && keys.time(key - 1) >= millis) {
                break;
            }
            addKey(key, 0);
        }
        return curve();
    }

    static long repeatedSize(M2Keys keys, int millis) {
        return isConstant(keys) ? 1 : (millis / keys.loopMillis() + 1L) * (keys.size() + 2);
    }

    private static boolean isConstant(M2Keys keys) {
        return keys.loopMillis() == 0 || keys.size() == 1;
    }

    /** A parent skeleton's global loop, which only its own sequences follow, laid end to end from the clip's start. */
    Curve repeated(int millis) {
        if (isConstant(keys)) {
            keys.sample(0, value);
            add(0);
            return curve();
        }
        int loop = keys.loopMillis();
        for (long start = 0; start <= millis; start += loop) {
            keys.sample(0, value);
            add(start);
            for (int key = 0; key < keys.size(); key++) {
                if (keys.time(key) > 0 && keys.time(key) < loop) {
                    addKey(key, start);
                }
            }
            keys.sample(Math.nextDown((double) loop), value);
            add(start + loop);
        }
        return curve();
    }

    private void addKey(int key, long start) {
        for (int c = 0; c < width; c++) {
            value[c] = keys.value(key, c);
        }
        add(start + keys.time(key));
    }

    /** A key that goes back in time, as some converters write, is left out. */
    private void add(long millis) {
        float seconds = millis / 1000f;
        if (size == 0 || seconds >= times[size - 1]) {
            for (int c = 0; c < width; c++) {
                values[size * width + c] = scale * value[Bones.fileAxis(c)] + (c < 3 ? offset.get(c) : 0);
            }
            times[size++] = seconds;
        }
    }

    private Curve curve() {
        Curve.Interpolation blend = width == 4 ? Curve.Interpolation.NLERP : Curve.Interpolation.LINEAR;
        return new Curve(
                keys.interpolation() == M2Keys.Interpolation.STEP ? Curve.Interpolation.STEP : blend,
                width,
                Arrays.copyOf(times, size),
                Arrays.copyOf(values, size * width));
    }
}
