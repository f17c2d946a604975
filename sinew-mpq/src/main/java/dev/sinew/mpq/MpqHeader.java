package dev.sinew.mpq;

import dev.sinew.core.BadInputException;
import java.nio.ByteBuffer;

/**
 * Where an archive's tables are. All offsets count from the start of the file.
 *
 * @param start the header's own offset, from which a block's offset counts
 * @param highOffsets the table of the blocks' offsets past 32 bits, or 0 if there is none
 */
record MpqHeader(long start, int sectorSize, Table hashes, Table blocks, long highOffsets) {
    /** A table of 16-byte entries. It is compressed if it is stored in fewer bytes than those. */
    record Table(long offset, long entries, long storedBytes) {
        static final int ENTRY_BYTES = 16;
    }

    private static final int MAGIC = 0x1A51504D;
    private static final int USER_DATA_MAGIC = 0x1B51504D;

    /** The header's length in versions 1 to 4. */
    private static final int[] LENGTHS = {32, 44, 68, 208};

    /** An archive may follow a program, at a multiple of this. */
    private static final int ALIGNMENT = 512;

    private static final int WINDOW = 8 * ALIGNMENT;
    private static final long FARTHEST = 64L << 20;
    private static final int LARGEST_SECTOR_SHIFT = 21;

    static MpqHeader read(ArchiveBytes archive) {
        long start = find(archive);
        ByteBuffer first = archive.read(archive.place("its header"), start, LENGTHS[0]);
        int version = first.getChar(12) + 1;
        if (first.getInt(0) != MAGIC || first.getChar(14) > LARGEST_SECTOR_SHIFT) {
            throw archive.place("its header").bad("is damaged");
        }
        if (version > LENGTHS.length) {
            throw new BadInputException(
                    archive.file().toString(), "is an MPQ archive of version " + version + ", and 1 to 4 are read");
        }
        ByteBuffer header = archive.read(archive.place("its header"), start, LENGTHS[version - 1]);
        Table hashes = table(header, version, start, 0);
        if (hashes.entries == 0 && version >= 3 && header.getLong(60) != 0) {
            throw new BadInputException(
                    archive.file().toString(),
                    "has only HET and BET tables, which Sinew does not read. Extract it first: smpq -x ARCHIVE");
        }
        long high = version >= 2 ? header.getLong(32) : 0;
        return new MpqHeader(
                start,
                ALIGNMENT << header.getChar(14),
                hashes,
                table(header, version, start, 1),
                high == 0 ? 0 : start + high);
    }

    /** Each field of the hash table (0) is followed by that of the block table (1). */
    private static Table table(ByteBuffer header, int version, long start, int which) {
        long low = Integer.toUnsignedLong(header.getInt(16 + 4 * which));
        long high = version >= 2 ? header.getChar(40 + 2 * which) : 0;
        long entries = Integer.toUnsignedLong(header.getInt(24 + 4 * which));
        long plain = Table.ENTRY_BYTES * entries;
        long stored = version == 4 ? header.getLong(68 + 8 * which) : plain;
        return new Table(start + (high << 32 | low), entries, Math.min(plain, stored));
    }

    private static long find(ArchiveBytes archive) {
        for (long window = 0; window < Math.min(archive.size(), FARTHEST); window += WINDOW) {
            ByteBuffer bytes =
                    archive.read(archive.place("its start"), window, Math.min(WINDOW, archive.size() - window));
            for (int at = 0; at + 12 <= bytes.limit(); at += ALIGNMENT) {
                if (bytes.getInt(at) == MAGIC) {
                    return window + at;
                } else if (bytes.getInt(at) == USER_DATA_MAGIC) {
                    return window + at + Integer.toUnsignedLong(bytes.getInt(at + 8));
                }
            }
        }
        throw new BadInputException(archive.file().toString(), "is not an MPQ archive, or has been cut short");
    }
}
