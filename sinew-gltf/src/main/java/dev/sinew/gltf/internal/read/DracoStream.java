package dev.sinew.gltf.internal.read;

import com.openize.drako.Draco;
import com.openize.drako.DracoPointCloud;
import dev.sinew.core.internal.io.InputFiles;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs the Draco library, which trusts its input: on a damaged stream it may throw anything, ask for any amount of
 * memory or never return. So it runs on a thread of its own, with a limit on processor time.
 */
final class DracoStream {
    private static final long FREE_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long NANOS_PER_BYTE = 20_000;
    private static final long POLL_MILLIS = 500;

    /** The 32-bit numbers that the decoder's tables take for a face, roughly. */
    private static final int NUMBERS_PER_FACE = 24;

    /** The magic, the version 2.2 that glTF prescribes, and the code for a mesh. */
    private static final byte[] MESH = "DRACO\2\2\1".getBytes(StandardCharsets.US_ASCII);

    private static final int EDGEBREAKER = 1;

    /** The header, and as far as the face count can lie behind it. */
    private static final int PREAMBLE = 22;

    private DracoStream() {}

    static DracoPointCloud decode(Json extension, byte[] stream, Budget budget) {
        budget.check(extension, NUMBERS_PER_FACE * faceCount(stream));
        FutureTask<DracoPointCloud> task = new FutureTask<>(() -> Objects.requireNonNull(Draco.decode(stream)));
        Thread thread = new Thread(task, "sinew-draco");
        thread.setDaemon(true);
        thread.start();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return task.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (ExecutionException e) {
                    throw damaged(extension, e);
                } catch (InterruptedException e) {
                    interrupted = true;
                } catch (TimeoutException e) {
                    // Not the clock's time, or a busy machine would refuse sound files.
                    if (ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId())
                            > FREE_NANOS + NANOS_PER_BYTE * stream.length) {
                        throw damaged(extension, e);
                    }
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    static IllegalArgumentException damaged(Json extension, Throwable cause) {
        return new IllegalArgumentException(
                extension + " cannot be decoded. Export the model again without Draco", cause);
    }

    /** What the header claims; 0 for a stream whose header is of another kind, or is followed by metadata. */
    private static long faceCount(byte[] stream) {
        if (!InputFiles.startsWith(stream, MESH)) {
            return 0;
        }
        ByteBuffer header = ByteBuffer.wrap(Arrays.copyOf(stream, PREAMBLE)).position(MESH.length);
        int method = header.get();
        if (header.getShort() != 0) {
            return 0;
        }
        if (method == EDGEBREAKER) {
            // The kind of traversal and the vertex count come first.
            header.get();
            Varint.read(header);
        }
        return Integer.toUnsignedLong(Varint.read(header));
    }
}
