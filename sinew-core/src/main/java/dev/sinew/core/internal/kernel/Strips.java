package dev.sinew.core.internal.kernel;

import static dev.sinew.core.internal.kernel.Layout.GROUP;
import static dev.sinew.core.internal.kernel.Layout.TRANSLATION;

import java.util.Arrays;

/**
 * A clip's {@link Fields}, cut into <i>strips</i>: the lanes that a kernel works on at once. Immutable.
 *
 * <p>A table is a list of records, in the order of the locals, and then {@link #END}. A record starts with its index in
 * locals. Most are made of <i>entries</i>: that index, the strip's first word in a row, a code for each lane, and the bits
 * of a base for each lane.
 *
 * <p>The lengths of records are fields, not constants. Given a constant step, the JIT compiler builds three copies of a
 * loop to remove its checks of bounds, and choosing among them takes longer than these short loops do.
 */
final class Strips {
    /** Above every index in locals. */
    private static final int END = Integer.MAX_VALUE;

    final Layout layout;

    /** Lanes in a strip: that of the kernel which reads it. */
    final int width;

    /** Strips of rotations in which something moves: four entries each, for x, y, z and w. */
    final int[] turning;

    /** The other strips of rotations: an index, and the bits of every x, then y, z and w. */
    final int[] held;

    /** The last strips of rotations, often the fingers', if they are at rest: this table's records from {@link #restingFrom} on. */
    final int[] resting;

    final int restingFrom;

    /** Strips of translations, scales and morph weights in which several lanes leave rest: one entry each. */
    final int[] sliding;

    /** The others of those numbers that leave rest, often just the hips': an entry of one lane each. */
    final int[] singles;

    final int entryLength;
    final int singleLength;

    /** Past the last of the translations, scales and morph weights that leave rest, in locals. */
    final int linearEnd;

    /** Past the last lane whose scale leaves rest. */
    final int scaledEnd;

    /** Runs in a cold JVM when a bundle opens, where a loop is quicker than a stream. */
    Strips(Fields fields, int width) {
        layout = fields.layout;
        this.width = width;
        entryLength = entryLength(width);
        singleLength = entryLength(1);
        Table turns = new Table(fields);
        Table holds = new Table(fields);
        int turned = layout.joints;
        while (turned > 0 && fields.turnsNothing(turned - 1)) {
            turned--;
        }
        resting = layout.shared.resting(layout, width);
        restingFrom = (turned + width - 1) / width * heldLength(width);
        for (int lane = 0; lane < turned; lane += width) {
            addRotations(fields, Layout.local(lane), turns, holds);
        }
        turning = turns.finish();
        held = holds.finish();

        Table strips = new Table(fields);
        Table lone = new Table(fields);
        int end = 0;
        int scaled = 0;
        for (int strip = 0; strip < layout.rest.length; strip += width) {
            int away = 0;
            for (int at = strip; at < strip + width && !layout.isRotation(at); at++) {
                if (!fields.atRest(at)) {
                    away++;
                    end = at + 1;
                    scaled = Math.max(scaled, layout.scaledLane(at) + 1);
                }
            }
            if (away > 1) {
                strips.addEntry(strip, width);
            } else if (away == 1) {
                lone.addEntry(end - 1, 1);
            }
        }
        sliding = strips.finish();
        singles = lone.finish();
        linearEnd = end;
        scaledEnd = scaled;
    }

    /** A table that holds every rotation at rest. */
    static int[] holdingRest(Layout layout, int width) {
        Table holds = new Table(new Fields(layout));
        for (int lane = 0; lane < layout.joints; lane += width) {
            holds.addHeld(Layout.local(lane), width);
        }
        return holds.finish();
    }

    /** Ints in the entry of a strip so wide. */
    static int entryLength(int width) {
        return 2 + 2 * width;
    }

    /** Ints in the record of a held strip so wide. */
    static int heldLength(int width) {
        return 1 + 4 * width;
    }

    private void addRotations(Fields fields, int strip, Table turns, Table holds) {
        boolean moves = false;
        for (int at = strip; at < strip + TRANSLATION; at += GROUP) {
            moves |= fields.firstWord(at, width) >= 0;
        }
        if (moves) {
            for (int at = strip; at < strip + TRANSLATION; at += GROUP) {
                turns.addEntry(at, width);
            }
        } else {
            holds.addHeld(strip, width);
        }
    }

    /** Writes one number's word, its code and the bits of its base. */
    void lookUp(int at, int[] field) {
        int lane = at & (width - 1);
        field[0] = 0;
        field[1] = 0;
        field[2] = Float.floatToIntBits(layout.rest[at]);
        if (layout.isRotation(at)) {
            int part = at % Layout.BLOCK / GROUP;
            int turn = find(turning, 4 * entryLength, at - lane - part * GROUP);
            int hold = turn >= 0 ? -1 : find(held, heldLength(width), at - lane - part * GROUP);
            if (turn >= 0) {
                read(turning, turn + part * entryLength, width, lane, field);
            } else if (hold >= 0) {
                field[2] = held[hold + 1 + part * width + lane];
            }
        } else {
            int slide = find(sliding, entryLength, at - lane);
            int single = slide >= 0 ? -1 : find(singles, singleLength, at);
            if (slide >= 0) {
                read(sliding, slide, width, lane, field);
            } else if (single >= 0) {
                read(singles, single, 1, 0, field);
            }
        }
    }

    private static void read(int[] table, int entry, int width, int lane, int[] field) {
        int code = table[entry + 2 + lane];
        field[0] = table[entry + 1] + ((code & ~Fields.CODE_MASK) >>> Fields.WORD_AT);
        field[1] = code & Fields.CODE_MASK;
        field[2] = table[entry + 2 + width + lane];
    }

    /** Where the record for an index in locals starts, or -1. */
    private static int find(int[] table, int recordLength, int at) {
        int low = 0;
        int high = table.length / recordLength;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (table[middle * recordLength] < at) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return table[low * recordLength] == at ? low * recordLength : -1;
    }

    /** What the tables were made from. */
    Fields fields() {
        Fields fields = new Fields(layout);
        int[] field = new int[3];
        for (int at = 0; at < fields.codes.length; at++) {
            lookUp(at, field);
            fields.words[at] = field[1] == 0 ? 0 : field[0];
            fields.codes[at] = field[1];
            fields.bases[at] = Float.intBitsToFloat(field[2]);
        }
        return fields;
    }

    long heapBytes() {
        int object = 64;
        return 4L * (turning.length + held.length + sliding.length + singles.length) + 4 * Rows.ARRAY_HEADER + object;
    }

    private static final class Table {
        private final Fields fields;
        private int[] ints = new int[64];
        private int size;

        Table(Fields fields) {
            this.fields = fields;
        }

        void add(int value) {
            if (size == ints.length) {
                ints = Arrays.copyOf(ints, 2 * size);
            }
            ints[size++] = value;
        }

        void addEntry(int from, int width) {
            int first = Math.max(fields.firstWord(from, width), 0);
            add(from);
            add(first);
            for (int at = from; at < from + width; at++) {
                add(fields.codes[at] == 0 ? 0 : fields.codes[at] | (fields.words[at] - first) << Fields.WORD_AT);
            }
            addBases(from, width);
        }

        void addHeld(int strip, int width) {
            add(strip);
            for (int at = strip; at < strip + TRANSLATION; at += GROUP) {
                addBases(at, width);
            }
        }

        void addBases(int from, int width) {
            for (int at = from; at < from + width; at++) {
                add(Float.floatToIntBits(fields.bases[at]));
            }
        }

        int[] finish() {
            add(END);
            return Arrays.copyOf(ints, size);
        }
    }
}
