package dev.sinew.core.stream;

import dev.sinew.core.clip.Clip;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The resident clips and their budget. All but {@link #overBudget} needs the library's lock. */
final class ResidentClips {
    private final long budget;
    private final List<Entry> resident = new ArrayList<>();
    private long bytes;
    private long evictions;
    private volatile boolean overBudget;

    /** The last clip that somebody waited for. It stays whatever the budget, or its asker might never see it. */
    private @Nullable Entry newest;

    ResidentClips(long budget) {
        this.budget = budget;
    }

    void add(Entry entry, Clip clip) {
        newest = entry;
        put(entry, clip);
    }

    /** Adds a clip only if room can be made from clips last used before {@code idleBefore}. */
    boolean offer(Entry entry, Clip clip, long idleBefore) {
        long spare = budget - bytes;
        for (Entry other : resident) {
            spare += mayGo(other, idleBefore) ? bytesOf(other) : 0;
        }
        if (spare >= clip.bytes()) {
            evictDownTo(budget - clip.bytes(), idleBefore);
        }
        if (budget - bytes < clip.bytes()) {
            evictions++;
            return false;
        }
        put(entry, clip);
        return true;
    }

    private void put(Entry entry, Clip clip) {
        entry.clip = clip;
        resident.add(entry);
        bytes += clip.bytes();
        trim();
    }

    void trim() {
        // Set first: a user who lets go after being passed over below must see that another trim is due.
        overBudget = bytes > budget;
        evictDownTo(budget, Long.MAX_VALUE);
        overBudget = bytes > budget && resident.stream().anyMatch(entry -> entry != newest && entry.pins == 0);
    }

    private void evictDownTo(long limit, long idleBefore) {
        while (bytes > limit) {
            Entry oldest = null;
            for (Entry entry : resident) {
                if (mayGo(entry, idleBefore) && (oldest == null || entry.lastUse < oldest.lastUse)) {
                    oldest = entry;
                }
            }
            if (oldest == null) {
                return;
            }
            evict(oldest);
        }
    }

    /** False if the clip is not resident, is pinned or is in use. */
    boolean evict(Entry entry) {
        long freed = bytesOf(entry);
        if (!entry.evictable() || !entry.evict()) {
            return false;
        }
        resident.remove(entry);
        bytes -= freed;
        evictions++;
        return true;
    }

    private boolean mayGo(Entry entry, long idleBefore) {
        return entry != newest && entry.lastUse < idleBefore && entry.evictable();
    }

    private static long bytesOf(Entry entry) {
        Clip clip = entry.clip;
        return clip == null ? 0 : clip.bytes();
    }

    void clear() {
        resident.forEach(entry -> entry.clip = null);
        resident.clear();
        bytes = 0;
        overBudget = false;
    }

    /** Whether clips in use keep it over its budget, so that a release may let one go. */
    boolean overBudget() {
        return overBudget;
    }

    ClipLibrary.Stats stats(long loads, int missing) {
        return new ClipLibrary.Stats(budget, bytes, resident.size(), loads, evictions, missing);
    }
}
