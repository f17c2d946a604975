package dev.sinew.core.snapshot;

/** A slot's four wire bytes as one little-endian int: clip, 16 bits of time, weight. A pair is two in one long. */
final class SlotWord {
    static final int TIME_STEPS = 65535;
    static final int WEIGHT_STEPS = 255;
    static final int INACTIVE = AnimSlot.NO_CLIP;

    // In both halves of a pair: the lowest bit, the lowest byte, the bit above that, and the time.
    private static final long ONES = 1L << Integer.SIZE | 1;
    private static final long BYTES = 0xFF * ONES;
    private static final long CARRIES = ONES << 8;
    static final long TIMES = TIME_STEPS * CARRIES;

    private SlotWord() {}

    static void check(int clip, float timeRatio, float weight) {
        if (clip < 0 || clip > AnimSlot.NO_CLIP) {
            throw new IllegalArgumentException("clip id " + clip + " is outside 0 to 255");
        }
        if (Float.isNaN(timeRatio) || Float.isNaN(weight)) {
            throw new IllegalArgumentException("a slot cannot hold NaN: timeRatio " + timeRatio + ", weight " + weight);
        }
    }

    static int quantise(int clip, float timeRatio, float weight) {
        return of(clip, steps(timeRatio, TIME_STEPS), steps(weight, WEIGHT_STEPS));
    }

    static int of(int clip, int time, int weight) {
        return canonical(clip | time << 8 | weight << 24);
    }

    /** The word, or {@link #INACTIVE} if it has no clip or no weight. Which slots play cannot be predicted, so none of these branches. */
    static int canonical(int word) {
        int idle = ((weight(word) - 1) | (INACTIVE - 1 - clip(word))) >> 31;
        return word ^ ((word ^ INACTIVE) & idle);
    }

    static long canonicalPair(long pair) {
        long idle = (((pair & BYTES) + ONES) | ~((pair >>> 24 & BYTES) + BYTES)) >>> 8 & ONES;
        return pair ^ ((pair ^ BYTES) & ((idle << Integer.SIZE) - idle));
    }

    static long pair(int lower, int upper) {
        return Integer.toUnsignedLong(lower) | (long) upper << Integer.SIZE;
    }

    static long withHalf(long pair, int half, int word) {
        int shift = Integer.SIZE * half;
        return (pair & ~(0xFFFFFFFFL << shift)) | Integer.toUnsignedLong(word) << shift;
    }

    static int timeSteps(float timeRatio) {
        if (!(timeRatio > 0)) {
            check(0, timeRatio, 0);
        }
        return steps(timeRatio, TIME_STEPS);
    }

    static int withTime(int word, int time) {
        return (word & ~(TIME_STEPS << 8)) | time << 8;
    }

    /** Moves to another time those of a pair that are active, and whose bits are set among the lowest two of {@code wanted}. */
    static long retimePair(long pair, int time, int wanted) {
        long chosen = ((pair >>> 24 & BYTES) + BYTES) & (wanted & 3) * (1L << 8 | 1L << 39) & CARRIES;
        return pair ^ ((pair ^ time * CARRIES) & ((chosen << 16) - chosen));
    }

    static boolean areClipsBelow(int count, long pair, long otherPair, int word) {
        // Adding 1 takes the id of an inactive slot round to 0, and one that is too high then borrows.
        long limits = count * ONES;
        long borrows = (limits - ((pair + ONES) & BYTES))
                | (limits - ((otherPair + ONES) & BYTES))
                | (count - ((word + 1) & 0xFF));
        return (borrows & CARRIES) == 0;
    }

    static int of(AnimSlot slot) {
        return quantise(slot.clip(), slot.timeRatio(), slot.weight());
    }

    static AnimSlot toSlot(int word) {
        return new AnimSlot(clip(word), timeRatio(word), weightRatio(word));
    }

    static int clip(int word) {
        return word & 0xFF;
    }

    static int time(int word) {
        return word >>> 8 & 0xFFFF;
    }

    static int weight(int word) {
        return word >>> 24;
    }

    static float timeRatio(int word) {
        return time(word) / (float) TIME_STEPS;
    }

    static float weightRatio(int word) {
        return weight(word) / (float) WEIGHT_STEPS;
    }

    private static int steps(float ratio, int steps) {
        return ratio > 0 ? (ratio >= 1 ? steps : (int) ((double) ratio * steps + 0.5)) : 0;
    }
}
