package dev.sinew.bench.m2;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * An archive of many one-byte files, named by their numbers. {@code smpq} writes the tables again after every file, and
 * would take many minutes over 50,000.
 */
final class CrowdedArchive {
    private static final int HEADER = 32;
    private static final int[] TABLE = new int[0x500];

    static {
        int seed = 0x100001;
        for (int i = 0; i < 2 * TABLE.length; i++) {
            int at = i / 2 % 5 * 0x100 + i / 10;
            seed = (seed * 125 + 3) % 0x2AAAAB;
            TABLE[at] = TABLE[at] << 16 | (seed & 0xFFFF);
        }
    }

    private CrowdedArchive() {}

    /** Its hash table is the smallest that holds the files, as StormLib's is. */
    static byte[] of(int files) {
        int slots = Integer.highestOneBit(files) << 1;
        int[] hashes = new int[4 * slots];
        Arrays.fill(hashes, -1);
        int[] blocks = new int[4 * files];
        for (int file = 0; file < files; file++) {
            String name = String.valueOf(file);
            int slot = hash(name, 0) & (slots - 1);
            while (hashes[4 * slot + 3] >= 0) {
                slot = (slot + 1) % slots;
            }
            System.arraycopy(new int[] {hash(name, 1), hash(name, 2), 0, file}, 0, hashes, 4 * slot, 4);
            System.arraycopy(new int[] {HEADER + file, 1, 1, Integer.MIN_VALUE}, 0, blocks, 4 * file, 4);
        }
        int tables = HEADER + files;
        byte[] bytes = new byte[tables + 4 * (hashes.length + blocks.length)];
        ByteBuffer out = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        out.asIntBuffer()
                .put(new int[] {0x1A51504D, HEADER, bytes.length, 3 << 16, tables, tables + 16 * slots, slots, files});
        putEncrypted(hashes, "(HASH TABLE)", out.position(tables));
        putEncrypted(blocks, "(BLOCK TABLE)", out);
        return bytes;
    }

    private static int hash(String upperCase, int row) {
        int hash = 0x7FED7FED;
        int state = 0xEEEEEEEE;
        for (int letter : upperCase.chars().toArray()) {
            hash = TABLE[0x100 * row + letter] ^ (hash + state);
            state = letter + hash + 33 * state + 3;
        }
        return hash;
    }

    private static void putEncrypted(int[] words, String table, ByteBuffer out) {
        int key = hash(table, 3);
        int state = 0xEEEEEEEE;
        for (int word : words) {
            state += TABLE[0x400 + (key & 0xFF)];
            out.putInt(word ^ (key + state));
            key = ((~key << 21) + 0x11111111) | (key >>> 11);
            state = word + 33 * state + 3;
        }
    }
}
