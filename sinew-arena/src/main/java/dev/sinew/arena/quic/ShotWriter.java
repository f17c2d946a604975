package dev.sinew.arena.quic;

import dev.sinew.core.BadInputException;
import dev.sinew.match.log.ShotLog;
import dev.sinew.match.log.ShotRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Appends one match's shots to a file, a whole line at a time, on a thread of its own. */
final class ShotWriter implements AutoCloseable {
    private final Path file;
    private final OutputStream out;
    private final Backlog backlog;
    private final Metrics metrics;
    private final Consumer<String> events;
    private volatile @Nullable IOException failure;

    ShotWriter(Path file, Metrics metrics, Consumer<String> events) {
        this.file = file;
        this.metrics = metrics;
        this.events = events;
        try {
            out = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw unwritable(e);
        }
        backlog = new Backlog("sinew-shot-log", () -> metrics.dropped(Metrics.Drop.SHOT_LOG));
    }

    /** The file of one of several matches. */
    static Path numbered(Path file, int match) {
        return file.resolveSibling(String.valueOf(file.getFileName()).replaceFirst("(\\.[^.]+)?$", "-" + match + "$1"));
    }

    /** Never blocks. */
    void add(ShotRecord shot) {
        backlog.execute(() -> {
            try {
                ShotLog.append(shot, out);
            } catch (IOException e) {
                metrics.dropped(Metrics.Drop.SHOT_LOG);
                if (failure == null) {
                    failure = e;
                    events.accept(unwritable(e).getMessage());
                }
            }
        });
    }

    /** Writes what is waiting. Throws {@link BadInputException} if any shot could not be written. */
    @Override
    public void close() {
        backlog.close();
        try (out) {
            if (failure != null) {
                throw failure;
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private BadInputException unwritable(IOException cause) {
        String why = cause instanceof NoSuchFileException
                ? "its folder does not exist"
                : new BadInputException(file, cause).reason();
        return new BadInputException(file.toString(), "cannot write the shot log: " + why, cause);
    }
}
