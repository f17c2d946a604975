package dev.sinew.m2.format;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The keys copied out of one {@code .anim}. Immutable. */
final class StreamedKeys {
    private final Map<AnimChunk, Runs> runs = new EnumMap<>(AnimChunk.class);

    /** Copies what {@code slots} of the table's tracks point at; {@link AnimFile#require} has checked them. */
    StreamedKeys(AnimFile file, SequenceTable table, int... slots) {
        for (AnimChunk chunk : AnimChunk.values()) {
            FileBlock payload = file.payload(chunk);
            if (payload != null) {
                runs.put(chunk, new Runs(payload, spans(table, chunk, slots)));
            }
        }
    }

    @Nullable
    Runs runs(AnimChunk chunk) {
        return runs.get(chunk);
    }

    /** Each span is its start in the high half and its end in the low, so that they sort by start. */
    private static long[] spans(SequenceTable table, AnimChunk chunk, int[] slots) {
        LongStream.Builder spans = LongStream.builder();
        for (M2Track track : table.tracks()) {
            for (int slot : slots) {
                int count = track.chunk() == chunk ? track.keyCount(slot) : 0;
                if (count != 0) {
                    spans.add(span(track.timesAt(slot), 4 * count));
                    spans.add(span(track.valuesAt(slot), track.valueBytes() * count));
                }
            }
        }
        return spans.build().sorted().toArray();
    }

    private static long span(int start, int length) {
        return ((long) start << 32) | (start + length);
    }

    /** The used stretches of a payload, end to end. Spans that overlap are kept once, so it never outgrows the file. */
    static final class Runs {
        /** Gaps up to the alignment of real files cost less to keep than to index. */
        private static final int KEPT_GAP = 16;

        private final int[] from;
        private final int[] to;
        private final FileBlock block;

        private Runs(FileBlock payload, long[] spans) {
            int[] starts = new int[spans.length];
            int[] ends = new int[spans.length];
            int count = 0;
            for (long span : spans) {
                if (count == 0 || (int) (span >>> 32) - ends[count - 1] > KEPT_GAP) {
                    starts[count++] = (int) (span >>> 32);
                }
                ends[count - 1] = Math.max(ends[count - 1], (int) span);
            }
            from = Arrays.copyOf(starts, count);
            to = new int[count];
            int size = 0;
            for (int run = 0; run < count; run++) {
                to[run] = size;
                size += ends[run] - from[run];
            }
            byte[] bytes = new byte[size];
            for (int run = 0; run < count; run++) {
                payload.copy(from[run], bytes, to[run], ends[run] - from[run]);
            }
            block = new FileBlock(payload.file(), bytes);
        }

        FileBlock block() {
            return block;
        }

        /** Where the byte at {@code offset} of the payload now is. */
        int moved(int offset) {
            int found = Arrays.binarySearch(from, offset);
            int run = found >= 0 ? found : -found - 2;
            return to[run] + offset - from[run];
        }
    }
}
