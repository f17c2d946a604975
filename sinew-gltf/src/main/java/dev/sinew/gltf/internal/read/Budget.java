package dev.sinew.gltf.internal.read;

/**
 * Bounds what a file may expand to. Compression, sparse accessors and shared data all let a few bytes stand for many,
 * so checking counts against the bytes present is not enough.
 */
final class Budget {
    /** What a mesh part, morph target or channel costs besides its numbers. */
    static final int OBJECT = 64;

    private static final long FREE_BYTES = 64L << 20;
    private static final int EXPANSION = 256;
    private static final long MAX_ARRAY = Integer.MAX_VALUE / Float.BYTES;

    private long allowed = FREE_BYTES;
    private long spent;

    /** The most bytes that one read may hold. The rest of the heap is for copies and for the caller. */
    static long heapShare() {
        return Runtime.getRuntime().maxMemory() / 3;
    }

    /** Counts bytes of input. */
    void earn(int bytes) {
        allowed += (long) EXPANSION * bytes;
    }

    /** Accounts for 32-bit numbers that are about to be decoded. */
    void spend(Json what, long numbers) {
        check(what, numbers);
        spent += Float.BYTES * numbers;
    }

    /** Refuses numbers that could not be decoded beside those already spent. */
    void check(Json what, long numbers) {
        long total = spent + Float.BYTES * Math.min(numbers, MAX_ARRAY);
        if (numbers >= MAX_ARRAY || total > allowed) {
            throw what.bad("is larger than the file can account for: the limit on decoded data is " + EXPANSION
                    + " times the file's size, plus " + (FREE_BYTES >> 20) + " MiB");
        }
        if (total > heapShare()) {
            throw what.bad("brings the decoded data to " + (total >> 20)
                    + " MiB, over a third of the heap. If the file is sound, raise -Xmx");
        }
    }
}
