package dev.sinew.gltf;

import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.model.Model;
import dev.sinew.core.support.Require;
import java.util.Collection;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How {@link Gltf} writes a model. Immutable: start from {@link #DEFAULT}. */
public final class WriteOptions {
    /** Writes every clip. */
    public static final WriteOptions DEFAULT = new WriteOptions(null, clip -> {});

    private final @Nullable Set<Integer> clips;
    private final Consumer<ClipInfo> progress;

    private WriteOptions(@Nullable Set<Integer> clips, Consumer<ClipInfo> progress) {
        this.clips = clips;
        this.progress = progress;
    }

    /**
     * Reads and writes only some clips, in the model's order. A global loop is written only if it is among them.
     *
     * @param indices in {@link Model#clips}; empty for no animation
     */
    public WriteOptions withClips(Collection<Integer> indices) {
        return new WriteOptions(Set.copyOf(indices), progress);
    }

    /** Has a listener told, on the writing thread, as each clip is read. */
    public WriteOptions withProgress(Consumer<ClipInfo> listener) {
        return new WriteOptions(clips, listener);
    }

    int[] clips(Model model) {
        int count = model.clips().size();
        return clips == null
                ? IntStream.range(0, count).toArray()
                : clips.stream()
                        .mapToInt(clip -> Require.index("clip", clip, count))
                        .sorted()
                        .toArray();
    }

    Consumer<ClipInfo> progress() {
        return progress;
    }
}
