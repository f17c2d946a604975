package dev.sinew.gltf;

import dev.sinew.core.format.ImportOptions;
import java.util.function.Consumer;

/** The {@link ImportOptions} that {@link Gltf} reads a model with. Immutable: start from {@link #DEFAULT}. */
public final class ReadOptions {
    /** Stays inside the model's folder and discards warnings. */
    public static final ReadOptions DEFAULT = new ReadOptions(ImportOptions.DEFAULT);

    private final ImportOptions common;

    private ReadOptions(ImportOptions common) {
        this.common = common;
    }

    /**
     * Lets the model name buffers and images outside its own folder: by {@code ..}, an absolute path or a symbolic
     * link. Allow it only for models that you trust, since one could then read any file that the process can.
     */
    public ReadOptions withOutsidePaths(boolean allowed) {
        return new ReadOptions(common.withOutsidePaths(allowed));
    }

    /** Has one line sent, before the read returns and on its thread, for each kind of thing that was left out. */
    public ReadOptions withWarnings(Consumer<String> listener) {
        return new ReadOptions(common.withWarnings(listener));
    }

    ImportOptions common() {
        return common;
    }
}
