package dev.sinew.draco;

import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the work and the memory of decoding one Draco stream. The library trusts its input, so a damaged stream can
 * make it loop for ever, and Java cannot stop a thread from outside. The meter counts rather than times, so that a file
 * is taken or refused alike on every machine. Its static methods are called by the copy of the library.
 */
public final class DracoMeter {
    /** A reference, and the small object or box that it will hold. */
    private static final int OBJECT_BYTES = 32;

    /** Shorter arrays and collections are the scratch of one vertex, and do not add up. */
    private static final int LEAST_TABLE = 256;

    private static final ThreadLocal<DracoMeter> CURRENT = new ThreadLocal<>();

    private final LongConsumer memoryCheck;
    private final IdentityHashMap<Object, Integer> paidSizes = new IdentityHashMap<>();
    private long stepsLeft;
    private long bytes;

    /**
     * A meter for one decoding, on one thread.
     *
     * @param steps the turns of a loop that are allowed
     * @param memoryCheck is told the total in bytes before each table is made, and throws to refuse it
     */
    public DracoMeter(long steps, LongConsumer memoryCheck) {
        stepsLeft = steps;
        this.memoryCheck = memoryCheck;
    }

    /** Runs code that calls the library. The library may swallow a refusal, so ask the meter afterwards. */
    public <T> T run(Supplier<T> decoding) {
        CURRENT.set(this);
        try {
            return decoding.get();
        } finally {
            CURRENT.remove();
        }
    }

    /** Whether the decoding took more turns than were allowed. */
    public boolean outOfSteps() {
        return stepsLeft < 0;
    }

    /** The size of the tables that were made or refused. */
    public long bytes() {
        return bytes;
    }

    /** Counts one turn of a loop. */
    public static void step() {
        if (--CURRENT.get().stepsLeft < 0) {
            throw new IllegalStateException("decoding does not end");
        }
    }

    /** Counts an array of numbers that is about to be made, and returns its length. */
    public static int numbers(int length, int bytesEach) {
        if (length >= LEAST_TABLE) {
            CURRENT.get().spend((long) length * bytesEach);
        }
        return length;
    }

    /** Counts an array or list of objects that is about to be made, and returns its length. */
    public static int objects(int length) {
        return numbers(length, OBJECT_BYTES);
    }

    /** {@link Arrays#copyOf}, counted. */
    public static boolean[] copyOf(boolean[] array, int length) {
        return Arrays.copyOf(array, resized(array.length, length, 1));
    }

    /** {@link Arrays#copyOf}, counted. */
    public static byte[] copyOf(byte[] array, int length) {
        return Arrays.copyOf(array, resized(array.length, length, 1));
    }

    /** {@link Arrays#copyOf}, counted. */
    public static int[] copyOf(int[] array, int length) {
        return Arrays.copyOf(array, resized(array.length, length, Integer.BYTES));
    }

    /** {@link Arrays#copyOf}, counted. */
    public static Object[] copyOf(Object[] array, int length) {
        return Arrays.copyOf(array, resized(array.length, length, OBJECT_BYTES));
    }

    /** {@link Collection#add}, counted. */
    public static boolean add(Collection<Object> collection, Object element) {
        growing(collection, collection.size(), 1);
        return collection.add(element);
    }

    /** {@link Collection#addAll}, counted. */
    public static boolean addAll(Collection<Object> collection, Collection<?> elements) {
        growing(collection, collection.size(), elements.size());
        return collection.addAll(elements);
    }

    /** {@link java.util.Stack#push}, counted. */
    public static Object push(Collection<Object> stack, Object element) {
        add(stack, element);
        return element;
    }

    /** {@link Map#put}, counted. */
    public static @Nullable Object put(Map<Object, Object> map, Object key, Object value) {
        growing(map, map.size(), 1);
        return map.put(key, value);
    }

    /** The copy takes the old array's place, so only the growth adds up. */
    private static int resized(int from, int to, int bytesEach) {
        if (to >= LEAST_TABLE && to > from) {
            CURRENT.get().spend((long) (to - from) * bytesEach);
        }
        return to;
    }

    /** Pays a block ahead, and only beyond the largest size so far: a stack rises and falls all through a sound mesh. */
    private static void growing(Object collection, int size, int more) {
        int blocks = (size + more) / LEAST_TABLE;
        if (blocks > size / LEAST_TABLE) {
            DracoMeter meter = CURRENT.get();
            int paid = meter.paidSizes.getOrDefault(collection, 0);
            int wanted = (blocks + 1) * LEAST_TABLE;
            if (wanted > paid) {
                meter.spend((long) (wanted - paid) * OBJECT_BYTES);
                meter.paidSizes.put(collection, wanted);
            }
        }
    }

    private void spend(long more) {
        bytes += more;
        memoryCheck.accept(bytes);
    }
}
