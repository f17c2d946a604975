package dev.sinew.soft.io;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Decimals;
import java.io.ByteArrayOutputStream;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Unwraps the binary arrays of one VTU file. */
final class VtuData {
    private final String file;
    private final ByteOrder order;
    private final Scalar header;
    private final String compressor;
    private final Budget budget;

    VtuData(String file, ByteOrder order, Scalar header, String compressor, int fileBytes) {
        this.file = file;
        this.order = order;
        this.header = header;
        this.compressor = compressor;
        budget = new Budget(ImportOptions.DEFAULT, fileBytes);
    }

    /** VTK may encode an array's header and its data apart, which leaves padding in the middle. */
    byte[] base64(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            for (String run : text.split("=+", -1)) {
                bytes.writeBytes(Base64.getMimeDecoder().decode(run));
            }
        } catch (IllegalArgumentException e) {
            throw new BadInputException(file, "an array's base64 is damaged", e);
        }
        return bytes.toByteArray();
    }

    byte[] unpack(byte[] stored) {
        Cursor in = new Cursor(file + " (an array's header)", stored);
        in.binary(order);
        in.seek(0);
        int first = in.count(in.whole(header));
        if (compressor.isEmpty()) {
            spend(first);
            return Arrays.copyOfRange(stored, in.offset(), in.offset() + first);
        }
        if (!compressor.equalsIgnoreCase("vtkZLibDataCompressor")) {
            throw new BadInputException(
                    file,
                    "is compressed by " + Decimals.quote(compressor) + ". Save it with ZLib or without compression");
        }
        in.skip(2, header);
        Cursor sizes = in.copy();
        in.skip(first, header);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int block = 0; block < first; block++) {
            int size = in.count(sizes.whole(header));
            inflate(stored, in.offset(), size, out);
            in.skip(size, Scalar.INT8);
        }
        return out.toByteArray();
    }

    private void inflate(byte[] stored, int from, int size, ByteArrayOutputStream out) {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(stored, from, size);
            byte[] chunk = new byte[8192];
            while (!inflater.finished()) {
                int count = inflater.inflate(chunk);
                if (count == 0 && !inflater.finished()) {
                    throw new DataFormatException("a block ends too soon");
                }
                spend(count);
                out.write(chunk, 0, count);
            }
        } catch (DataFormatException e) {
            throw new BadInputException(file, "a compressed array is damaged: " + e.getMessage(), e);
        } finally {
            inflater.end();
        }
    }

    /** Counted twice, since an array is gathered and then copied. */
    private void spend(int bytes) {
        budget.spendBytes(reason -> new BadInputException(file, "a compressed array " + reason), 2L * bytes);
    }

    /** Counts bytes that are copied out of the file. Many arrays may claim the same ones. */
    void account(long bytes) {
        budget.spendBytes(reason -> new BadInputException(file, "the appended data " + reason), bytes);
    }
}
