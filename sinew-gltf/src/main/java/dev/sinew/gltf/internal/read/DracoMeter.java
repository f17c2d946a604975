package dev.sinew.gltf.internal.read;

import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Json;

/**
 * Bounds the work and the memory of decoding one Draco stream. It counts rather than times, so that a file is taken or
 * refused alike on every machine. Public only because the classes of {@link DracoLoader} call it.
 */
public final class DracoMeter {
    private static final long FREE_STEPS = 1 << 23;
    private static final long STEPS_PER_BYTE = 1 << 12;

    /** Shorter arrays are the scratch of one vertex, and do not add up. */
    private static final int LEAST_TABLE = 256;

    private static final ThreadLocal<DracoMeter> CURRENT = new ThreadLocal<>();

    private final Json extension;
    private final Budget budget;
    private long stepsLeft;
    private long numbers;

    private DracoMeter(Json extension, Budget budget, int bytes) {
        this.extension = extension;
        this.budget = budget;
        stepsLeft = FREE_STEPS + STEPS_PER_BYTE * bytes;
    }

    static DracoGeometry decode(Json extension, byte[] stream, Budget budget) {
        DracoMeter meter = new DracoMeter(extension, budget, stream.length);
        CURRENT.set(meter);
        try {
            return DracoLoader.DECODER.apply(stream);
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
            // Where it was the budget that ended the decoding, its message is the better one.
            budget.check(extension, meter.numbers);
            String why = meter.stepsLeft < 0 ? ": it sends the decoder into a loop" : "";
            throw new IllegalArgumentException(
                    extension + " cannot be decoded" + why + ". Export the model again without Draco", e);
        } finally {
            CURRENT.remove();
        }
    }

    /** Counts one turn of a loop. */
    public static void step() {
        if (--CURRENT.get().stepsLeft < 0) {
            throw new IllegalStateException("decoding does not end");
        }
    }

    /** Counts an array that is about to be made, and returns its length. */
    public static int allocate(int length) {
        if (length >= LEAST_TABLE) {
            DracoMeter meter = CURRENT.get();
            meter.numbers += length;
            meter.budget.check(meter.extension, meter.numbers);
        }
        return length;
    }
}
