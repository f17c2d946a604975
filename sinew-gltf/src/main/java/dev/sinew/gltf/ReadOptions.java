package dev.sinew.gltf;

import java.util.function.Consumer;

/** How {@link Gltf} reads a model. Immutable: start from {@link #DEFAULT}. */
public final class ReadOptions {
    /** Stays inside the model's folder, decodes Draco and discards warnings. */
    public static final ReadOptions DEFAULT = new ReadOptions(false, true, warning -> {});

    private final boolean outsidePaths;
    private final boolean draco;
    private final Consumer<String> warnings;

    private ReadOptions(boolean outsidePaths, boolean draco, Consumer<String> warnings) {
        this.outsidePaths = outsidePaths;
        this.draco = draco;
        this.warnings = warnings;
    }

    /**
     * Lets the model name buffers and images outside its own folder: by {@code ..}, an absolute path or a symbolic
     * link. Allow it only for models that you trust, since one could then read any file that the process can.
     */
    public ReadOptions withOutsidePaths(boolean allowed) {
        return new ReadOptions(allowed, draco, warnings);
    }

    /**
     * Whether Draco meshes are decoded or refused. Refuse them in a long-running process that reads strangers' files:
     * some damaged streams send the Draco library into an endless loop. The read then fails as it should, but a daemon
     * thread, which Java cannot stop, keeps a core busy.
     */
    public ReadOptions withDraco(boolean allowed) {
        return new ReadOptions(outsidePaths, allowed, warnings);
    }

    /** Has one line sent, before the read returns and on its thread, for each kind of thing that was left out. */
    public ReadOptions withWarnings(Consumer<String> listener) {
        return new ReadOptions(outsidePaths, draco, listener);
    }

    boolean outsidePaths() {
        return outsidePaths;
    }

    boolean draco() {
        return draco;
    }

    Consumer<String> warnings() {
        return warnings;
    }
}
