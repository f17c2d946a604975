package dev.sinew.core.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The files that a job has read, so that {@link OutputFiles} replaces none of them. Only the readers know which those
 * are: a model names its buffers and images, and a character file its models. Outside a job nothing is kept.
 */
public final class InputLog {
    private static final InheritableThreadLocal<@Nullable Set<Object>> INPUTS = new InheritableThreadLocal<>();

    private InputLog() {}

    /** Runs a job with an empty log of its own, which the threads that it starts share. */
    public static <T> T during(Supplier<T> job) {
        Set<Object> outer = INPUTS.get();
        INPUTS.set(ConcurrentHashMap.newKeySet());
        try {
            return job.get();
        } finally {
            INPUTS.set(outer);
        }
    }

    /** Counts a file as an input. {@link InputFiles} does so for what it reads; call this for one that is only named so far. */
    public static void note(Path file) {
        Set<Object> inputs = INPUTS.get();
        if (inputs != null) {
            inputs.add(identity(file));
        }
    }

    static boolean contains(Path file) {
        Set<Object> inputs = INPUTS.get();
        return inputs != null && Files.exists(file) && inputs.contains(identity(file));
    }

    /** The same for every name of a file: links, hard links and other letter case. */
    private static Object identity(Path file) {
        try {
            Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
            // Windows has no key. There the other name of a hard link is missed, and keeps its content when this one is
            // replaced.
            return key != null ? key : file.toRealPath();
        } catch (IOException e) {
            return file;
        }
    }
}
