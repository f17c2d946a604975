package dev.sinew.m2.format;

import dev.sinew.core.BadInputException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bytes of a plain or chunked {@code .anim}, for as long as it takes to copy keys out. */
final class AnimFile {
    /** Converted models have keys somewhat past their sequence's end. Other data read as times is hours past it. */
    private static final long LATEST_KEY_MILLIS = 3_600_000;

    /** Packed rotations are nearly of unit length. One of zero bytes has length 2. */
    private static final float LONGEST_ROTATION_SQUARED = 2;

    private final FileBlock whole;
    private final @Nullable Map<String, FileBlock> chunks;
    private final SequenceTable table;

    /** The form is told from the bytes, because converted models keep the header's flag after their files lost it. */
    AnimFile(FileBlock whole, SequenceTable table) {
        this.whole = whole;
        this.table = table;
        this.chunks = isChunked(whole) ? whole.chunks("AFM2", "AFSA", "AFSB") : null;
    }

    /** A plain file may open with a float that spells four capitals, so an unknown tag also needs a size that fits. */
    private static boolean isChunked(FileBlock file) {
        return file.tag(0).matches("AF(M2|SA|SB)")
                || (file.startsWithTag() && file.size() >= 8 && file.holds(file.i32(4), 8, 1));
    }

    @Nullable
    FileBlock payload(AnimChunk chunk) {
        if (chunks == null) {
            return whole;
        }
        FileBlock payload = chunks.get(chunk.name());
        return payload == null && chunk == AnimChunk.AFSB ? chunks.get("AFM2") : payload;
    }

    /** Checks that the file holds a slot's keys. A chunk may be absent, leaving its tracks empty, unless the bones need it. */
    void require(int slot) {
        for (M2Track track : table.tracks()) {
            FileBlock payload = payload(track.chunk());
            if (payload != null) {
                track.require(slot, payload, "a track's keys");
                if (track.keyCount(slot) > 0
                        && (track.type() == KeyType.VEC3 || track.type().isRotation())) {
                    requirePlausible(track.keysIn(slot, payload), track.type(), table.durationMillis(slot));
                }
            } else if (track.chunk() == table.boneChunk() && track.keyCount(slot) != 0) {
                throw whole.bad("has no " + track.chunk() + " chunk, where the bones' keys belong. "
                        + "Extract it from the same client as the model.");
            }
        }
    }

    /**
     * A plain file has no header, so only its keys can tell that it is not this sequence's. Each track's last key is
     * enough, and is where a download that stopped leaves its zeros.
     */
    private void requirePlausible(M2Keys keys, KeyType type, int durationMillis) {
        int last = keys.size() - 1;
        long time = Integer.toUnsignedLong(keys.time(last));
        if (time > durationMillis + LATEST_KEY_MILLIS) {
            throw foreign("a key lies at " + time + " ms, in a sequence of " + durationMillis + " ms");
        }
        double squared = 0;
        for (int c = 0; c < keys.components(); c++) {
            squared += (double) keys.value(last, c) * keys.value(last, c);
        }
        if (!Double.isFinite(squared)) {
            throw foreign("a key is not a finite number");
        }
        if (type == KeyType.PACKED_QUATERNION && squared > LONGEST_ROTATION_SQUARED) {
            throw foreign("a key is no rotation");
        }
        if (last > 0 && time == 0 && durationMillis > 0 && (last > 1 || squared == 0)) {
            throw foreign(
                    "a track of " + keys.size() + " keys ends at 0 ms, in a sequence of " + durationMillis + " ms");
        }
    }

    private BadInputException foreign(String sign) {
        return whole.bad("cannot hold this sequence's keys: " + sign + ". It may be an unfinished download, which is"
                + " padded with zeros, or another model's file. Copy it again from the same client as the model.");
    }
}
