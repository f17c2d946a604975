package dev.sinew.core.internal.kernel;

/**
 * How to decode each number of a clip from its {@link Rows}, by index in locals. It is the same at every vector width,
 * and lives only while a clip is baked, stored or read.
 *
 * <p>A number that moves has a field of 1 to 24 bits in each row, and no field crosses a word. It decodes as {@code base
 * + scale * (float) (word << shift)}. The fields below it are not masked off: the packer knows them, and picks the field's
 * value to make up for them. One int, the <i>code</i>, is both the scale, as a float, and in its low five bits the shift.
 * A number that holds still has a code of 0, so a vector decodes with no masks and no branches.
 */
final class Fields {
    /** Bits 5 to 8 of a code are clear. A strip's table keeps the word there, counted from the strip's first. */
    static final int WORD_AT = 5;

    static final int CODE_MASK = ~(15 << WORD_AT);

    final Layout layout;
    final int[] codes;

    /** Which word of a row holds the field. They follow the order of the numbers, and leave no word out. */
    final int[] words;

    final float[] bases;

    /** Fields that hold every number at rest. */
    Fields(Layout layout) {
        this.layout = layout;
        bases = layout.rest.clone();
        codes = new int[bases.length];
        words = new int[bases.length];
    }

    /** The code of the least scale that is above {@code scale} and has room for a shift. */
    static int code(float scale, int shift) {
        int kept = -1 << (WORD_AT + 4);
        return ((Float.floatToIntBits(scale) - kept) & kept) | shift;
    }

    /** A field's distance from its base, at a share of the way from one row's word to the next's. */
    static float between(int first, int next, float share, int code) {
        float from = (float) (first << code);
        float to = (float) (next << code);
        return (from * (1 - share) + to * share) * Float.intBitsToFloat(code);
    }

    /** The words in a row. */
    int stride() {
        int at = codes.length - 1;
        while (at >= 0 && codes[at] == 0) {
            at--;
        }
        return at < 0 ? 0 : words[at] + 1;
    }

    /** The first word of the fields among so many numbers, or -1 if none of them moves. */
    int firstWord(int from, int count) {
        for (int at = from; at < from + count; at++) {
            if (codes[at] != 0) {
                return words[at];
            }
        }
        return -1;
    }

    /** Whether a lane's rotation holds still at rest. */
    boolean turnsNothing(int lane) {
        int at = Layout.local(lane);
        return atRest(at)
                && atRest(at + Layout.GROUP)
                && atRest(at + 2 * Layout.GROUP)
                && atRest(at + 3 * Layout.GROUP);
    }

    /** Whether a number holds still at rest. */
    boolean atRest(int at) {
        return codes[at] == 0 && bases[at] == layout.rest[at];
    }
}
