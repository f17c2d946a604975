package dev.sinew.mpq;

import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.support.Budget;
import dev.sinew.core.support.InputFiles;
import java.nio.ByteBuffer;

/** One file of an archive: an entry of its block table. */
record StoredFile(ArchiveBytes archive, MpqHeader header, long offset, long storedSize, long size, int flags) {
    static final int EXISTS = 0x80000000;
    private static final int IMPLODED = 0x100;
    private static final int COMPRESSED = 0x200;
    private static final int ENCRYPTED = 0x10000;
    private static final int KEY_BY_PLACE = 0x20000;
    private static final int INCREMENTAL = 0x100000;
    private static final int SINGLE_UNIT = 0x1000000;
    private static final int DELETED = 0x2000000;

    /** Whether it only says that an earlier archive's file of this name is gone. */
    boolean isDeletionMarker() {
        return has(DELETED);
    }

    /** Its bytes. The last part of its name gives its key. */
    byte[] read(String name) {
        Budget.Place place = archive.place(name);
        if (has(INCREMENTAL)) {
            throw place.bad("is an incremental patch of an earlier archive's file, which Sinew does not apply."
                    + " Extract the patched file first: smpq -x BASE -p PATCHES -- FILE");
        }
        if (has(IMPLODED)) {
            throw Unpacker.unread(place, "PKWARE implode");
        }
        if (size == 0) {
            return new byte[0];
        }
        if (size > InputFiles.MAX_BYTES) {
            throw place.bad("has " + size + " bytes, and the limit is 1 GiB");
        }
        ByteBuffer stored = archive.read(place, header.start() + offset, has(COMPRESSED) ? storedSize : size);
        new Budget(ImportOptions.DEFAULT, stored.limit()).spendBytes(place, size);
        int key = Cipher.hash(name.substring(name.lastIndexOf('/') + 1), Cipher.Purpose.KEY);
        key = has(KEY_BY_PLACE) ? (key + (int) offset) ^ (int) size : key;
        int sectorSize = has(SINGLE_UNIT) ? (int) size : header.sectorSize();
        int[] starts = sectorStarts(stored, sectorSize, key, place);
        byte[] bytes = new byte[(int) size];
        try (Unpacker unpacker = new Unpacker(place)) {
            for (int sector = 0; sector + 1 < starts.length; sector++) {
                int length = starts[sector + 1] - starts[sector];
                int to = sector * sectorSize;
                if (has(ENCRYPTED)) {
                    Cipher.decrypt(stored, starts[sector], length, key + sector);
                }
                unpacker.unpack(stored, starts[sector], length, bytes, to, Math.min(sectorSize, bytes.length - to));
            }
        }
        return bytes;
    }

    /** Where each sector starts, and where the last ends. Only a compressed file of several sectors lists them. */
    private int[] sectorStarts(ByteBuffer stored, int sectorSize, int key, Budget.Place place) {
        int[] starts = new int[(int) ((size + sectorSize - 1) / sectorSize) + 1];
        boolean listed = has(COMPRESSED) && !has(SINGLE_UNIT);
        int listBytes = listed ? Integer.BYTES * starts.length : 0;
        if (listBytes > stored.limit()) {
            throw place.bad("is damaged: it has no room for its list of sectors");
        }
        if (has(ENCRYPTED)) {
            Cipher.decrypt(stored, 0, listBytes, key - 1);
        }
        for (int i = 0; i < starts.length; i++) {
            starts[i] =
                    listed ? stored.getInt(Integer.BYTES * i) : i + 1 < starts.length ? i * sectorSize : stored.limit();
            if (starts[i] < (i == 0 ? listBytes : starts[i - 1]) || starts[i] > stored.limit()) {
                throw place.bad("is damaged: its sectors do not lie in order within it");
            }
        }
        return starts;
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }
}
