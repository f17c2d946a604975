package dev.sinew.core.support;

import dev.sinew.core.format.ImportOptions;

/**
 * Bounds what one file may expand to. Compression, sparse arrays and shared data all let a few bytes stand for many, so
 * checking counts against the bytes present is not enough.
 */
public final class Budget {
    /** What a mesh part, morph target or channel costs besides its numbers, in numbers. */
    public static final int OBJECT = 64;

    private static final long FREE_BYTES = 64L << 20;
    private static final int EXPANSION = 256;
    private static final long MAX_ARRAY = Integer.MAX_VALUE / Float.BYTES;

    private final long memoryLimit;
    private long allowed = FREE_BYTES;
    private long spent;

    /** The part of a file that is being decoded. */
    @FunctionalInterface
    public interface Place {
        /** The exception for a reason such as "is larger than the file can account for". */
        RuntimeException bad(String reason);
    }

    /** Starts with what a file of this many bytes has earned. */
    public Budget(ImportOptions options, int fileBytes) {
        memoryLimit = options.memoryLimit();
        earn(fileBytes);
    }

    /** Counts the bytes of a further file. */
    public void earn(int bytes) {
        allowed += (long) EXPANSION * bytes;
    }

    /** Accounts for 32-bit numbers that are about to be decoded. */
    public void spend(Place what, long numbers) {
        check(what, numbers);
        spent += Float.BYTES * numbers;
    }

    /** Accounts for bytes that are about to be unpacked. */
    public void spendBytes(Place what, long bytes) {
        spend(what, bytes < 0 ? bytes : bytes / Float.BYTES + 1);
    }

    /** Refuses numbers that could not be decoded beside those already spent. A negative count has overflowed. */
    public void check(Place what, long numbers) {
        long total = spent + Float.BYTES * Math.min(numbers, MAX_ARRAY);
        if (numbers < 0 || numbers >= MAX_ARRAY || total > allowed) {
            throw what.bad("is larger than the file can account for: the limit on decoded data is " + EXPANSION
                    + " times the file's size, plus " + (FREE_BYTES >> 20) + " MiB");
        }
        if (total > memoryLimit) {
            throw what.bad("brings the decoded data to " + (total >> 20) + " MiB, over the limit of "
                    + (memoryLimit >> 20) + " MiB, by default a third of the heap. If the file is sound, raise -Xmx");
        }
    }
}
