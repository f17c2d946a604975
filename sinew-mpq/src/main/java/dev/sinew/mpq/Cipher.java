package dev.sinew.mpq;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** MPQ's hash of names and its stream cipher, which share one table. */
final class Cipher {
    /** What a name is hashed for. Each purpose has its own row of the table. */
    enum Purpose {
        SLOT(0),
        CHECK_A(1),
        CHECK_B(2),
        KEY(3);

        private final int row;

        Purpose(int row) {
            this.row = row;
        }
    }

    private static final int ROW = 256;
    private static final int CIPHER_ROW = 4 * ROW;
    private static final int START = 0xEEEEEEEE;
    private static final int[] TABLE = table();

    private Cipher() {}

    /** The same for either kind of slash and any case of ASCII letters. */
    static int hash(String name, Purpose purpose) {
        int hash = 0x7FED7FED;
        int state = START;
        for (byte unit : name.getBytes(StandardCharsets.UTF_8)) {
            int letter = unit == '/' ? '\\' : unit >= 'a' && unit <= 'z' ? unit - ('a' - 'A') : unit & 0xFF;
            hash = TABLE[purpose.row * ROW + letter] ^ (hash + state);
            state = letter + hash + 33 * state + 3;
        }
        return hash;
    }

    /** Decrypts whole little-endian words in place. The bytes after the last one are not encrypted. */
    static void decrypt(ByteBuffer words, int from, int length, int firstKey) {
        int key = firstKey;
        int state = START;
        for (int at = from; at + Integer.BYTES <= from + length; at += Integer.BYTES) {
            state += TABLE[CIPHER_ROW + (key & 0xFF)];
            int word = words.getInt(at) ^ (key + state);
            words.putInt(at, word);
            key = ((~key << 21) + 0x11111111) | (key >>> 11);
            state = word + 33 * state + 3;
        }
    }

    private static int[] table() {
        int[] table = new int[CIPHER_ROW + ROW];
        int seed = 0x100001;
        for (int column = 0; column < ROW; column++) {
            for (int at = column; at < table.length; at += ROW) {
                for (int half = 0; half < 2; half++) {
                    seed = (seed * 125 + 3) % 0x2AAAAB;
                    table[at] = table[at] << 16 | (seed & 0xFFFF);
                }
            }
        }
        return table;
    }
}
