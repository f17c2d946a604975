package dev.sinew.match.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sinew.core.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Writes shots as the lines of a {@link ShotLog}. After a write that fails, the next starts a new line. Not thread-safe. */
public final class ShotLogWriter implements Closeable {
    /** A draft is as long as several shots. Repeating it this often lets a log be cut into parts. */
    private static final int LINES_A_DRAFT = 100;

    private final WritableByteChannel out;
    private final @Nullable LogLock lock;
    private boolean midLine;
    private boolean simulated;
    private long lines;

    ShotLogWriter(WritableByteChannel out, @Nullable LogLock lock, boolean midLine) {
        this.out = out;
        this.lock = lock;
        this.midLine = midLine;
    }

    /** Writes to a stream, which {@link #close} closes. */
    public static ShotLogWriter to(OutputStream out) {
        return new ShotLogWriter(Channels.newChannel(out), null, false);
    }

    /**
     * Appends to a file, or creates it, and keeps other writers out until closed.
     *
     * @throws BadInputException if another is writing it
     */
    public static ShotLogWriter appendingTo(Path file) throws IOException {
        if (!Files.exists(file)) {
            Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)
                    .close();
        }
        if (!Files.isRegularFile(file)) {
            return new ShotLogWriter(FileChannel.open(file, StandardOpenOption.APPEND), null, false);
        }
        LogLock lock = new LogLock(file);
        FileChannel channel = null;
        try {
            boolean torn = endsMidLine(file);
            channel = FileChannel.open(file, StandardOpenOption.APPEND);
            lock.extendTo(channel);
            return new ShotLogWriter(channel, lock, torn);
        } catch (IOException | RuntimeException e) {
            try (lock) {
                if (channel != null) {
                    channel.close();
                }
            }
            throw e;
        }
    }

    /**
     * Call this before replacing a file, or a running match would go on writing to one that has no name.
     *
     * @throws BadInputException if a match is writing it
     */
    public static void requireIdle(Path file) {
        try {
            if (Files.isRegularFile(file) && Files.isWritable(file)) {
                appendingTo(file).close();
            }
        } catch (IOException e) {
            throw new BadInputException(file, e);
        }
    }

    /** Marks the lines from now on as of a match that a seed can play again, and returns this. */
    public ShotLogWriter markingSimulated() {
        simulated = true;
        return this;
    }

    /** Writes one line. */
    public void append(ShotRecord shot) throws IOException {
        ObjectNode fields = ShotLog.JSON.valueToTree(shot);
        if (shot.draft() == null || lines % LINES_A_DRAFT != 0) {
            fields.remove("draft");
        }
        if (shot.laterHits().isEmpty()) {
            fields.remove("laterHits");
        }
        if (shot.attack() == null) {
            fields.remove("attack");
        }
        fields.put("version", ShotLog.VERSION);
        if (simulated) {
            fields.put("simulated", true);
        }
        String line = (midLine ? "\n" : "") + fields + "\n";
        ByteBuffer bytes = ByteBuffer.wrap(line.getBytes(StandardCharsets.UTF_8));
        while (bytes.hasRemaining()) {
            if (out.write(bytes) > 0) {
                midLine = bytes.get(bytes.position() - 1) != '\n';
            }
        }
        lines++;
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            out.close();
        }
    }

    private static boolean endsMidLine(Path file) throws IOException {
        try (SeekableByteChannel in = Files.newByteChannel(file)) {
            ByteBuffer last = ByteBuffer.allocate(1);
            return in.size() > 0 && in.position(in.size() - 1).read(last) == 1 && last.get(0) != '\n';
        }
    }
}
