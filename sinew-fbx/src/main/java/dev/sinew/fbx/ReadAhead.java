package dev.sinew.fbx;

import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Unpacks a mesh's large arrays on the common pool while a file is being opened, for that is most of the work. The
 * opening thread does whatever the pool has not begun, so a busy pool delays nothing, and results are the same.
 */
final class ReadAhead implements AutoCloseable {
    private static final Set<String> WANTED = Set.of(
            "Vertices",
            "PolygonVertexIndex",
            "Normals",
            "NormalsIndex",
            "UV",
            "UVIndex",
            "Colors",
            "ColorIndex",
            "Indexes",
            "Weights");

    /** A shorter array takes less time to unpack than to hand over. */
    private static final int SHORTEST = 256;

    private final Map<PackedArray, FutureTask<Object>> tasks = new ConcurrentHashMap<>();
    private final Queue<FutureTask<Object>> inFileOrder = new ArrayDeque<>();
    private long bytesLeft;

    /** Holds an eighth of a memory limit at most. */
    ReadAhead(long memoryLimit) {
        bytesLeft = Math.min(memoryLimit / 8, 64L << 20);
    }

    /** Starts on an array, if it is one that opening will ask for. */
    void offer(String name, PackedArray array) {
        long bytes = (long) Double.BYTES * array.length();
        if (array.length() >= SHORTEST && bytes <= bytesLeft && WANTED.contains(name)) {
            bytesLeft -= bytes;
            FutureTask<Object> task = new FutureTask<>(array::decode);
            tasks.put(array, task);
            inFileOrder.add(task);
            ForkJoinPool.commonPool().execute(task);
        }
    }

    /** What {@link PackedArray#decode} gave, once. Null if the caller must decode the array, and so meet any fault. */
    @Nullable
    Object take(PackedArray array) {
        FutureTask<Object> task = tasks.remove(array);
        if (task == null) {
            return null;
        }
        task.run();
        while (!task.isDone() && !inFileOrder.isEmpty()) {
            inFileOrder.remove().run();
        }
        try {
            return task.get();
        } catch (ExecutionException e) {
            return null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
    }

    /** Drops what was not asked for. From now on, any thread may call {@link #take}. */
    @Override
    public void close() {
        tasks.values().forEach(task -> task.cancel(false));
        tasks.clear();
        inFileOrder.clear();
    }
}
