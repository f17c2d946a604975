package dev.sinew.mpq;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Budget;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.InputLog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Ranges of an archive's file. Each read opens the file anew, so there is nothing to close, and a thread that is
 * interrupted spoils no other's read.
 */
record ArchiveBytes(Path file, long size) {
    private static final int PIECE = 1 << 18;

    static ArchiveBytes of(Path file) {
        try {
            long size = Files.size(file);
            if (!Files.isRegularFile(file)) {
                throw new BadInputException(file.toString(), "is not a regular file");
            }
            InputLog.note(file);
            return new ArchiveBytes(file, size);
        } catch (IOException e) {
            throw new BadInputException(file, e);
        }
    }

    ByteBuffer read(Budget.Place what, long from, long length) {
        if (from < 0 || length < 0 || from > size || length > size - from) {
            throw cutShort(what);
        }
        if (length > InputFiles.MAX_BYTES) {
            throw what.bad("has " + length + " bytes, and the limit is 1 GiB");
        }
        ByteBuffer bytes = ByteBuffer.allocate((int) length).order(ByteOrder.LITTLE_ENDIAN);
        try (FileChannel channel = FileChannel.open(file)) {
            while (bytes.position() < length) {
                // In pieces, for the JDK keeps a native buffer as large as a thread's largest read.
                bytes.limit((int) Math.min(length, bytes.position() + PIECE));
                if (channel.read(bytes, from + bytes.position()) < 0) {
                    throw cutShort(what);
                }
            }
        } catch (IOException e) {
            throw new BadInputException(file, e);
        }
        return bytes.clear();
    }

    /** For errors about a part of the archive. */
    Budget.Place place(String part) {
        return reason -> new BadInputException(file.toString(), part + " " + reason);
    }

    private static RuntimeException cutShort(Budget.Place what) {
        return what.bad("lies past the end of the archive, which is cut short or damaged");
    }
}
