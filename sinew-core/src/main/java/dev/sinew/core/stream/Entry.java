package dev.sinew.core.stream;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.Clip;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One clip's place in a library. Volatile fields are read without the library's lock; the rest need it. */
final class Entry {
    private static final int EVICTING = Integer.MIN_VALUE / 2;

    final int index;

    volatile @Nullable Clip clip;
    volatile @Nullable BadInputException failure;

    /** Queued or being read. */
    volatile boolean loading;

    /** Loading because somebody asked, not as a prefetch. */
    volatile boolean wanted;

    /** The library's clock when it was last asked for. */
    volatile long lastUse;

    int pins;

    @Nullable
    CompletableFuture<Clip> outcome;

    private final AtomicInteger users = new AtomicInteger();

    Entry(int index) {
        this.index = index;
    }

    /** Gives the clip and counts a user, unless it is absent or just being evicted. */
    @Nullable
    Clip acquire() {
        Clip held = users.incrementAndGet() > 0 ? clip : null;
        if (held == null) {
            users.decrementAndGet();
        }
        return held;
    }

    /** False if it had no user. */
    boolean release() {
        int count;
        do {
            count = users.get();
        } while (count > 0 && !users.compareAndSet(count, count - 1));
        return count > 0;
    }

    boolean evictable() {
        return clip != null && pins == 0 && users.get() == 0;
    }

    /** Drops the clip, unless a user came first. */
    boolean evict() {
        if (!users.compareAndSet(0, EVICTING)) {
            return false;
        }
        clip = null;
        users.addAndGet(-EVICTING);
        return true;
    }
}
