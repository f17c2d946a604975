package dev.sinew.mpq;

import dev.sinew.core.support.Budget;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** Decompresses sectors, each of which names its method in its first byte. For one thread. */
final class Unpacker implements AutoCloseable {
    private static final int ZLIB = 0x02;
    private static final int BZIP2 = 0x10;
    private static final int LZMA = 0x12;

    /** The methods by their bits, the lowest first. */
    private static final List<String> METHODS =
            List.of("Huffman", "zlib", "an unknown method", "PKWARE", "bzip2", "sparse", "ADPCM", "ADPCM");

    private final Inflater inflater = new Inflater();
    private final Budget.Place place;

    Unpacker(Budget.Place place) {
        this.place = place;
    }

    /** Fills a range. A sector that would not shrink is stored as it is, with no method. */
    void unpack(ByteBuffer stored, int from, int length, byte[] dest, int to, int size) {
        if (length == size) {
            stored.get(from, dest, to, size);
            return;
        }
        if (length < 2 || length > size) {
            throw place.bad("is damaged: " + length + " bytes stand for " + size);
        }
        int method = stored.get(from) & 0xFF;
        try {
            boolean whole = switch (method) {
                case ZLIB -> inflate(stored.slice(from + 1, length - 1), dest, to, size);
                case BZIP2 -> {
                    byte[] packed = new byte[length - 1];
                    stored.get(from + 1, packed);
                    InputStream in = new BZip2CompressorInputStream(new ByteArrayInputStream(packed));
                    yield in.readNBytes(dest, to, size) == size && in.read() < 0;
                }
                default -> throw unread(place, nameOf(method));
            };
            if (!whole) {
                throw place.bad("is damaged: a sector does not unpack to its " + size + " bytes");
            }
        } catch (DataFormatException | IOException e) {
            throw place.bad("is damaged: " + e.getMessage());
        }
    }

    static RuntimeException unread(Budget.Place place, String method) {
        return place.bad("is compressed with " + method
                + ", or is damaged. Sinew reads zlib and bzip2. Extract it first: smpq -x ARCHIVE FILE");
    }

    private boolean inflate(ByteBuffer packed, byte[] dest, int to, int size) throws DataFormatException {
        inflater.reset();
        inflater.setInput(packed);
        return inflater.inflate(dest, to, size) == size && inflater.finished();
    }

    private static String nameOf(int method) {
        List<String> names = new ArrayList<>();
        for (int bit = 0; bit < METHODS.size(); bit++) {
            if ((method >> bit & 1) != 0) {
                names.add(METHODS.get(bit));
            }
        }
        return method == LZMA ? "LZMA" : method == 0 ? "an unknown method" : String.join(" and ", names);
    }

    @Override
    public void close() {
        inflater.end();
    }
}
