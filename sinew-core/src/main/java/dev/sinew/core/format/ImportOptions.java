package dev.sinew.core.format;

import dev.sinew.core.support.Printable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** How a model of any format is read. Immutable: start from {@link #DEFAULT}. */
public final class ImportOptions {
    /** Stays inside the model's folder, lets decoded data take a third of the heap, and discards warnings. */
    public static final ImportOptions DEFAULT =
            new ImportOptions(false, List.of(), Runtime.getRuntime().maxMemory() / 3, warning -> {}, Map.of());

    private final boolean outsidePaths;
    private final List<AssetSource> roots;
    private final long memoryLimit;
    private final Consumer<String> warnings;
    private final Map<Class<?>, Object> settings;

    private ImportOptions(
            boolean outsidePaths,
            List<AssetSource> roots,
            long memoryLimit,
            Consumer<String> warnings,
            Map<Class<?>, Object> settings) {
        this.outsidePaths = outsidePaths;
        this.roots = roots;
        this.memoryLimit = memoryLimit;
        this.warnings = warnings;
        this.settings = settings;
    }

    /**
     * Lets the model name files outside its own folder: by {@code ..}, an absolute path or a symbolic link. Allow it
     * only for models that you trust, since one could then read any file that the process can.
     */
    public ImportOptions withOutsidePaths(boolean allowed) {
        return new ImportOptions(allowed, roots, memoryLimit, warnings, settings);
    }

    /** Names the roots of a game's files, where a model and what it refers to are looked for, the first one first. */
    public ImportOptions withRoots(List<? extends AssetSource> sources) {
        return new ImportOptions(outsidePaths, List.copyOf(sources), memoryLimit, warnings, settings);
    }

    /** Refuses a file whose compressed, sparse or shared data would decode to more bytes than this. */
    public ImportOptions withMemoryLimit(long bytes) {
        if (bytes <= 0) {
            throw new IllegalArgumentException("the memory limit must be positive, and is " + bytes);
        }
        return new ImportOptions(outsidePaths, roots, bytes, warnings, settings);
    }

    /** Has one line sent, before the read returns and on its thread, for each kind of thing that was left out. */
    public ImportOptions withWarnings(Consumer<String> listener) {
        return new ImportOptions(outsidePaths, roots, memoryLimit, listener, settings);
    }

    /** Adds settings that only one format has, in place of any of the same class. Other formats ignore them. */
    public ImportOptions with(Record formatSettings) {
        Map<Class<?>, Object> more = new HashMap<>(settings);
        more.put(formatSettings.getClass(), formatSettings);
        return new ImportOptions(outsidePaths, roots, memoryLimit, warnings, Map.copyOf(more));
    }

    /** See {@link #withOutsidePaths}. */
    public boolean outsidePaths() {
        return outsidePaths;
    }

    /** See {@link #withRoots}. */
    public List<AssetSource> roots() {
        return roots;
    }

    /** See {@link #withMemoryLimit}. */
    public long memoryLimit() {
        return memoryLimit;
    }

    /** The settings of this class that {@link #with} was given. */
    public <T extends Record> Optional<T> settings(Class<T> type) {
        return Optional.ofNullable(type.cast(settings.get(type)));
    }

    /** Tells the user, in one line, of something that was left out or guessed. */
    public void warn(String message) {
        warnings.accept(Printable.line(message));
    }
}
