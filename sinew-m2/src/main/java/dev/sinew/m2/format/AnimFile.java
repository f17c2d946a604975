package dev.sinew.m2.format;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bytes of a plain or chunked {@code .anim}, for as long as it takes to copy keys out. */
final class AnimFile {
    private final Block whole;
    private final @Nullable Map<String, Block> chunks;
    private final SequenceTable table;

    /** The form is told from the bytes, because converted models keep the header's flag after their files lost it. */
    AnimFile(Block whole, SequenceTable table) {
        this.whole = whole;
        this.table = table;
        this.chunks = isChunked(whole) ? whole.chunks("AFM2", "AFSA", "AFSB") : null;
    }

    /** A plain file may open with a float that spells four capitals, so an unknown tag also needs a size that fits. */
    private static boolean isChunked(Block file) {
        return file.tag(0).matches("AF(M2|SA|SB)")
                || (file.startsWithTag() && file.size() >= 8 && file.holds(file.i32(4), 8, 1));
    }

    @Nullable
    Block payload(AnimChunk chunk) {
        if (chunks == null) {
            return whole;
        }
        Block payload = chunks.get(chunk.name());
        return payload == null && chunk == AnimChunk.AFSB ? chunks.get("AFM2") : payload;
    }

    /** Checks every span of a slot. A chunk may be absent, leaving its tracks empty, unless the bones need it. */
    void require(int slot) {
        for (M2Track track : table.tracks()) {
            Block payload = payload(track.chunk());
            if (payload != null) {
                track.require(slot, payload, "a track's keys");
            } else if (track.chunk() == table.boneChunk() && track.keyCount(slot) != 0) {
                throw whole.bad("has no " + track.chunk() + " chunk, where the bones' keys belong. "
                        + "Extract it from the same client as the model.");
            }
        }
    }
}
