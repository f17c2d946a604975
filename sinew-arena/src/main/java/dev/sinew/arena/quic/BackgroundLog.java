package dev.sinew.arena.quic;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.IoFailures;
import dev.sinew.match.log.ShotLogWriter;
import dev.sinew.match.log.ShotRecord;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Appends one match's shots to its log, on a thread of its own. */
final class BackgroundLog implements AutoCloseable {
    private final Path file;
    private final ShotLogWriter writer;
    private final Backlog backlog;
    private final Metrics metrics;
    private final Consumer<String> failures;

    /** Why the latest shot was lost; null again once one is written. */
    private final AtomicReference<@Nullable IOException> trouble = new AtomicReference<>();

    private volatile @Nullable IOException lastFailure;

    /** The listener hears once each time that shots start to be lost. */
    BackgroundLog(Path file, Metrics metrics, Consumer<String> failures) {
        this.file = file;
        this.metrics = metrics;
        this.failures = failures;
        try {
            writer = ShotLogWriter.appendingTo(file);
        } catch (IOException e) {
            throw unwritable(e);
        }
        backlog = new Backlog("sinew-shot-log", () -> lose(new IOException("the disk is not keeping up")));
    }

    /** Never blocks. */
    void add(ShotRecord shot) {
        backlog.execute(() -> {
            try {
                writer.append(shot);
                if (backlog.isIdle()) {
                    trouble.set(null);
                }
            } catch (IOException e) {
                lose(e);
            }
        });
    }

    /** Why shots are being lost, if they are. It does not name the file. */
    Optional<String> trouble() {
        return Optional.ofNullable(trouble.get()).map(IoFailures::describe);
    }

    /** Writes what is waiting. Throws {@link BadInputException} if any shot could not be written. */
    @Override
    public void close() {
        backlog.close();
        try (writer) {
            IOException failure = lastFailure;
            if (failure != null) {
                throw failure;
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private void lose(IOException why) {
        metrics.dropped(Metrics.Drop.SHOT_LOG);
        lastFailure = why;
        if (trouble.getAndSet(why) == null) {
            failures.accept(String.valueOf(unwritable(why).getMessage()));
        }
    }

    private BadInputException unwritable(IOException cause) {
        String why = cause instanceof NoSuchFileException ? "its folder does not exist" : IoFailures.describe(cause);
        return new BadInputException(file.toString(), "cannot write the shot log: " + why, cause);
    }
}
