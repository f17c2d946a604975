package dev.sinew.gltf;

import java.util.function.Consumer;

/** How {@link Gltf} reads a model. Immutable: start from {@link #DEFAULT}. */
public final class ReadOptions {
    /** Stays inside the model's folder and discards warnings. */
    public static final ReadOptions DEFAULT = new ReadOptions(false, warning -> {});

    private final boolean outsidePaths;
    private final Consumer<String> warnings;

    private ReadOptions(boolean outsidePaths, Consumer<String> warnings) {
        this.outsidePaths = outsidePaths;
        this.warnings = warnings;
    }

    /**
     * Lets the model name buffers and images outside its own folder: by {@code ..}, an absolute path or a symbolic
     * link. Allow it only for models that you trust, since one could then read any file that the process can.
     */
    public ReadOptions withOutsidePaths(boolean allowed) {
        return new ReadOptions(allowed, warnings);
    }

    /** Has one line sent, before the read returns and on its thread, for each kind of thing that was left out. */
    public ReadOptions withWarnings(Consumer<String> listener) {
        return new ReadOptions(outsidePaths, listener);
    }

    boolean outsidePaths() {
        return outsidePaths;
    }

    Consumer<String> warnings() {
        return warnings;
    }
}
