package dev.sinew.m2.format;

import dev.sinew.m2.files.Sibling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sequences and global loops of a model or of one {@code .skel}, and the tracks that they index. A position in
 * this table is a <em>slot</em>; a model with a parent skeleton numbers its sequences across several tables.
 */
final class SequenceTable {
    private static final int IN_MODEL = 0x130;
    private static final int UNSEEN = -2;
    private static final int NO_SOURCE = -1;

    private final boolean old;
    private final String stem;
    private final AnimChunk boneChunk;
    private final List<Integer> loops;
    private final List<M2Sequence> sequences;
    private final int[] starts;
    private final long[] fileKeys;
    private final boolean[] inModel;
    private final Map<Integer, Integer> fileIds = new HashMap<>();
    private final List<M2Track> tracks = new ArrayList<>();

    /**
     * Reads the two arrays at {@code at}: global loops, then sequences.
     *
     * @param stem what the names of the {@code .anim} files start with; empty where only ids find them
     */
    SequenceTable(FileBlock block, int at, boolean old, String stem, AnimChunk boneChunk, @Nullable FileBlock afid) {
        this.old = old;
        this.stem = stem;
        this.boneChunk = boneChunk;
        int stride = old ? 68 : 64;
        loops = block.records(at, 4, "the global loops", loop -> millis(block, block.i32(loop), "a global loop"));
        sequences = block.records(at + 8, stride, "the sequences", record -> sequence(block, record, old));
        FileBlock.Span records = block.array(at + 8, stride, "the sequences");
        starts = new int[size()];
        Arrays.setAll(starts, slot -> old ? block.i32(records.at(slot) + 4) : 0);
        int[] sources = followAliases(sequences, old);
        inModel = new boolean[size()];
        for (int slot = 0; slot < size(); slot++) {
            inModel[slot] = old || flaggedInModel(slot) || (sources[slot] >= 0 && flaggedInModel(sources[slot]));
        }
        for (int entry = 0; afid != null && afid.holds(1, entry, 8); entry += 8) {
            fileIds.put(afid.i32(entry), afid.i32(entry + 4));
        }
        fileKeys = new long[size()];
        Map<Integer, Long> keysById = new HashMap<>();
        Arrays.setAll(fileKeys, slot -> sources[slot] == NO_SOURCE ? -1 : key(sequences.get(sources[slot]), keysById));
    }

    /** The source's take; of sequences that share a file id, that of the first. */
    private long key(M2Sequence source, Map<Integer, Long> keysById) {
        long key = source.take();
        int fileId = fileIds.getOrDefault((int) key, 0);
        return fileId == 0 ? key : keysById.computeIfAbsent(fileId, unused -> key);
    }

    private static M2Sequence sequence(FileBlock block, int at, boolean old) {
        int duration = old ? Math.max(0, block.i32(at + 8) - block.i32(at + 4)) : block.i32(at + 4);
        int rest = old ? at + 4 : at;
        return new M2Sequence(
                block.u16(at),
                block.u16(at + 2),
                millis(block, duration, "a sequence"),
                block.f32(rest + 8),
                block.i32(rest + 12),
                block.i16(rest + 16),
                block.u16(rest + 28),
                block.bounds(rest + 32),
                block.i16(rest + 60),
                block.u16(rest + 62));
    }

    private static int millis(FileBlock block, int millis, String what) {
        if (millis < 0) {
            throw block.bad("is damaged: " + what + " lasts " + Integer.toUnsignedString(millis)
                    + " ms. Extract the file again.");
        }
        return millis;
    }

    /** Finds the sequence that owns each one's file, in one pass. Converted models hold alias loops and bad links. */
    private static int[] followAliases(List<M2Sequence> sequences, boolean old) {
        int count = sequences.size();
        int[] sources = new int[count];
        Arrays.setAll(sources, slot -> !old && sequences.get(slot).isAlias() ? UNSEEN : slot);
        int[] path = new int[count];
        for (int first = 0; first < count; first++) {
            int length = 0;
            int slot = first;
            while (slot < count && sources[slot] == UNSEEN) {
                sources[slot] = NO_SOURCE;
                path[length++] = slot;
                slot = sequences.get(slot).aliasNext();
            }
            for (int step = 0; step < length; step++) {
                sources[path[step]] = slot < count ? sources[slot] : NO_SOURCE;
            }
        }
        return sources;
    }

    private boolean flaggedInModel(int slot) {
        return (sequences.get(slot).flags() & IN_MODEL) != 0;
    }

    boolean old() {
        return old;
    }

    int size() {
        return sequences.size();
    }

    List<M2Sequence> sequences() {
        return sequences;
    }

    List<Integer> loops() {
        return loops;
    }

    AnimChunk boneChunk() {
        return boneChunk;
    }

    /** The tracks that have slots in {@code .anim} files. The parser fills the list; afterwards it is only read. */
    List<M2Track> tracks() {
        return tracks;
    }

    boolean inModel(int slot) {
        return slot >= size() || inModel[slot];
    }

    int start(int slot) {
        return slot < size() ? starts[slot] : 0;
    }

    int durationMillis(int slot) {
        return slot < size() ? sequences.get(slot).durationMillis() : 0;
    }

    /** Equal for slots that read the same file, and -1 for an alias that leads nowhere. */
    long fileKey(int slot) {
        return fileKeys[slot];
    }

    /** Whether a slot's keys are in a file for which the table gives no id. */
    boolean lacksFile(int slot) {
        return !inModel(slot) && (fileKeys[slot] < 0 || fileIds.getOrDefault((int) fileKeys[slot], 0) == 0);
    }

    /** The slots that have keys, by {@link M2Sequence#take}. */
    Map<Long, Integer> playableSlots() {
        Map<Long, Integer> slots = new HashMap<>();
        for (int slot = 0; slot < size(); slot++) {
            if (!lacksFile(slot)) {
                slots.putIfAbsent(sequences.get(slot).take(), slot);
            }
        }
        return slots;
    }

    Sibling file(long key) {
        int id = fileIds.getOrDefault((int) key, 0);
        String name =
                stem.isEmpty() ? "" : String.format(Locale.ROOT, "%s%04d-%02d.anim", stem, key & 0xffff, key >> 16);
        return new Sibling(Sibling.Kind.ANIM, name, id);
    }
}
