package dev.sinew.m2.format;

import dev.sinew.m2.format.FileBlock.Span;
import dev.sinew.m2.format.M2Keys.Interpolation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the tracks of one block, and checks every key that the block itself holds. */
final class TrackReader {
    /** Tracks times sequences. The largest characters have about two million. */
    private static final long MAX_SLOTS = 1 << 24;

    /** Keys that the tracks point at, counted each time: tracks may share bytes, so a file's size is no bound. */
    private static final long MAX_KEYS = 1 << 26;

    private static final Span NO_RANGES = new Span(0, 0, 8);

    private final M2Track.Place place;
    private final FileBlock block;
    private final SequenceTable table;
    private long slots;
    private long keys;

    TrackReader(Residency residency, SequenceTable table, FileBlock block, AnimChunk chunk) {
        this(new M2Track.Place(residency, table, block, chunk, false));
    }

    private TrackReader(M2Track.Place place) {
        this.place = place;
        block = place.block();
        table = place.table();
    }

    /**
     * Reads {@code PADC} or {@code PEDC}: what the model's weights or events do during a parent skeleton's sequences.
     * The chunk holds every key, those of streamed sequences too. A track on a global loop needs no such twin.
     */
    static List<Optional<M2Track>> forParent(
            RigReader.Rig rig, @Nullable FileBlock chunk, KeyType type, float fallback) {
        SequenceTable parent = rig.parent();
        if (parent == null || chunk == null || chunk.size() < 8) {
            return List.of();
        }
        var tracks = new TrackReader(new M2Track.Place(rig.residency(), parent, chunk, AnimChunk.AFM2, true));
        return chunk.records(
                0,
                type == KeyType.NONE ? 12 : 20,
                "the tracks for a parent skeleton",
                at -> chunk.i16(at + 2) >= 0 ? Optional.empty() : Optional.of(tracks.read(at, type, fallback)));
    }

    FileBlock block() {
        return block;
    }

    /** The bytes of a track's header. */
    int size() {
        return table.old() ? 28 : 20;
    }

    M2Track read(int at, KeyType type, float fallback) {
        return read(at, type, fallback, null);
    }

    /** {@code inherited} is the same track in a parent skeleton. */
    M2Track read(int at, KeyType type, float fallback, @Nullable M2Track inherited) {
        slots += Math.max(1, table.size());
        if (slots > MAX_SLOTS) {
            throw block.bad(
                    "has more than " + MAX_SLOTS + " slots (tracks times sequences), which no game model nears.");
        }
        List<Integer> loops = table.loops();
        int loop = block.i16(at + 2);
        if (loop >= loops.size()) {
            throw block.bad("is damaged: a track runs on global loop " + loop + ", but there are " + loops.size()
                    + ". Extract the file again.");
        }
        boolean old = table.old();
        int arrays = old ? at + 12 : at + 4;
        Span ranges = old ? block.array(at + 4, 8, "a track's ranges") : NO_RANGES;
        Span times = block.array(arrays, old ? 4 : 8, "a track's times");
        Span values = type == KeyType.NONE ? times : block.array(arrays + 8, old ? type.bytes : 8, "a track's values");
        var format = new M2Keys.Format(
                type, interpolation(block.u16(at), type), fallback, 4, loop < 0 ? -1 : loops.get(loop));
        M2Track track = new M2Track(
                place,
                format,
                loop < 0 ? -1 : place.residency().firstLoop(table) + loop,
                ranges,
                times,
                values,
                inherited);
        keys += old ? track.count() : check(track);
        if (keys > MAX_KEYS) {
            throw block.bad("has tracks that point at more than " + MAX_KEYS + " keys, which no game model nears.");
        }
        return track;
    }

    /** Returns the number of keys that the block holds for the track. */
    private long check(M2Track track) {
        boolean global = track.globalLoop() >= 0;
        int used = Math.min(track.count(), global ? 1 : Math.max(1, table.size()));
        boolean streams = false;
        long held = 0;
        for (int slot = 0; slot < used; slot++) {
            if (global || place.holds(slot)) {
                track.require(slot, block, "a track's keys");
                held += track.keyCount(slot);
            } else {
                streams |= track.keyCount(slot) != 0;
            }
        }
        if (streams) {
            table.tracks().add(track);
        }
        return held;
    }

    /** A particle's curve over its own life: 16-bit times, and never in a {@code .anim}. */
    M2Keys lifetime(int at, KeyType type, float fallback) {
        Span times = block.array(at, 2, "a particle's lifetime curve");
        Span values = block.array(at + 8, type.bytes, "a particle's lifetime curve");
        var format = new M2Keys.Format(type, Interpolation.LINEAR, fallback, 2, -1);
        return new M2Keys(format, block, Math.min(times.count(), values.count()), times.offset(), values.offset(), 0);
    }

    private static Interpolation interpolation(int code, KeyType type) {
        if (code == 0) {
            return Interpolation.STEP;
        }
        if (type.isSpline() && code == 2) {
            return Interpolation.BEZIER;
        }
        return type.isSpline() && code == 3 ? Interpolation.HERMITE : Interpolation.LINEAR;
    }
}
