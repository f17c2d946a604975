package dev.sinew.match.log;

import dev.sinew.core.BadInputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The right to write a log, which one writer on the machine has at a time. It ends with its process. */
final class LogLock implements AutoCloseable {
    /** Asked first, because on POSIX closing any channel to a file drops every lock that the process has on it. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final Path realPath;

    /** Claims an existing file within this process. */
    LogLock(Path file) throws IOException {
        this.file = file;
        realPath = file.toRealPath();
        if (!HELD.add(realPath)) {
            throw inUse();
        }
    }

    /** Claims it from other processes too, until the channel closes. */
    void extendTo(FileChannel channel) throws IOException {
        // A byte far past the end, since on Windows a lock keeps readers out as well.
        if (channel.tryLock(Long.MAX_VALUE - 1, 1, false) == null) {
            throw inUse();
        }
    }

    @Override
    public void close() {
        HELD.remove(realPath);
    }

    private BadInputException inUse() {
        return new BadInputException(
                file.toString(),
                "is the shot log of a match that is still running. Choose another name, or stop that first");
    }
}
