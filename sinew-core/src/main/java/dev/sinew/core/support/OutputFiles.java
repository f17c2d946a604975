package dev.sinew.core.support;

import dev.sinew.core.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The one way that Sinew writes files. What is {@linkplain #add added} lands together at {@link #commit}, or not at
 * all, and no temporary file outlasts {@link #close} or the JVM's shutdown.
 *
 * <p>A file in the {@link InputLog} is never replaced. Any other is replaced if its {@link Purpose} recognises it, if
 * it is empty or already holds the same bytes, or by force. Every failure is a {@link BadInputException}.
 */
public final class OutputFiles implements AutoCloseable {
    private final boolean force;
    private final Thread shutdown = new Thread(this::discard, "sinew-output");
    private final Map<Path, Change> changes = new LinkedHashMap<>();
    private boolean closed;

    /** Produces a file's bytes. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private record Change(StagedFile file, Purpose purpose) {}

    /** Starts an empty set of files, which by force may replace any file but an input. */
    public OutputFiles(boolean force) {
        this.force = force;
        Runtime.getRuntime().addShutdownHook(shutdown);
    }

    /**
     * Writes one file whole or not at all, for a library's caller, who has decided that it may be replaced. It works
     * during shutdown too, when servers save. Commands use {@link #add}.
     */
    public static void write(Path target, Content content) {
        StagedFile file = new StagedFile(target);
        try {
            try {
                file.fill(file.open(), content);
                file.land();
            } finally {
                file.discard();
            }
        } catch (IOException e) {
            throw StagedFile.unwritable(target, e);
        }
    }

    /** Refuses to let a log be appended to an input, or to a file of another kind. */
    public static void checkAppend(Path target, Purpose purpose) {
        refuseInput(target);
        refuseForeign(target, purpose, "");
    }

    /** Refuses now what {@link #commit} would, before long work is spent on content that cannot be the file's own. */
    public void check(Path target, Purpose purpose) {
        StagedFile.resolve(target);
        refuseInput(target);
        if (!force) {
            refuseForeign(target, purpose, ", or add --force");
        }
    }

    /** Writes a file's content to a temporary file. */
    public void add(Path target, Purpose purpose, Content content) {
        StagedFile file = new StagedFile(target);
        try {
            OutputStream out;
            synchronized (this) {
                register(file, purpose);
                out = file.open();
            }
            file.fill(out, content);
        } catch (IOException e) {
            throw StagedFile.unwritable(target, e);
        }
    }

    /** Has a file that the new ones outdate deleted with their landing, if it is an earlier output and no input. */
    public synchronized void remove(Path target, Purpose purpose) {
        if (!Files.isSymbolicLink(target) && !InputLog.contains(target) && purpose.recognises(target)) {
            register(new StagedFile(target), purpose);
        }
    }

    /** Puts every file in place. If one is refused or cannot be moved, all stay as they were. */
    public synchronized void commit() {
        List<StagedFile> landing = new ArrayList<>();
        for (Change change : changes.values()) {
            requireOpen(change.file);
            if (needsLanding(change)) {
                landing.add(change.file);
            }
        }
        List<StagedFile> begun = new ArrayList<>();
        for (StagedFile file : landing) {
            try {
                begun.add(file);
                // Nothing can fail after the last, so it is replaced in one step.
                if (begun.size() < landing.size()) {
                    file.setAside();
                }
                file.land();
            } catch (IOException e) {
                tidy(begun, StagedFile::undo);
                throw StagedFile.unwritable(file.target(), e);
            }
        }
        tidy(landing, StagedFile::dropPrevious);
    }

    /** Discards whatever was not committed. */
    @Override
    public void close() {
        discard();
        try {
            Runtime.getRuntime().removeShutdownHook(shutdown);
        } catch (IllegalStateException e) {
            // The JVM is already shutting down.
        }
    }

    private synchronized void discard() {
        closed = true;
        tidy(changes.values().stream().map(Change::file).toList(), StagedFile::discard);
    }

    private void register(StagedFile file, Purpose purpose) {
        requireOpen(file);
        Change other = changes.putIfAbsent(StagedFile.resolve(file.target()), new Change(file, purpose));
        if (other != null) {
            throw new BadInputException(
                    file.target().toString(), "is the same file as " + other.file.target() + ", which is written too");
        }
    }

    private void requireOpen(StagedFile file) {
        if (closed) {
            throw new BadInputException(file.target().toString(), "was not written, for the command was stopped");
        }
    }

    private boolean needsLanding(Change change) {
        Path target = change.file.target();
        try {
            if (change.file.changesNothing()) {
                return !InputLog.contains(target);
            }
        } catch (IOException e) {
            throw StagedFile.unwritable(target, e);
        }
        check(target, change.purpose);
        return true;
    }

    private static void refuseInput(Path target) {
        if (InputLog.contains(target)) {
            throw new BadInputException(
                    target.toString(),
                    "is an input of this command, and the output would replace it. Choose another name");
        }
    }

    private static void refuseForeign(Path target, Purpose purpose, String otherWayOut) {
        if (Files.isRegularFile(target) && target.toFile().length() > 0 && !purpose.recognises(target)) {
            throw new BadInputException(
                    target.toString(),
                    "exists, and is not " + purpose.description() + ". Choose another name" + otherWayOut);
        }
    }

    private interface Step {
        void take(StagedFile file) throws IOException;
    }

    private static void tidy(List<StagedFile> files, Step step) {
        for (StagedFile file : files) {
            try {
                step.take(file);
            } catch (IOException e) {
                // A temporary file stays, which loses nothing. The other files must still be seen to.
            }
        }
    }
}
