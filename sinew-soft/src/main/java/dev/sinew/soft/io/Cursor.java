package dev.sinew.soft.io;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Decimals;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.Text;
import dev.sinew.core.support.Tokenizer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** A tokenizer for mesh files, whose numbers are text or binary as their header says. */
final class Cursor extends Tokenizer {
    private final ByteBuffer buffer;
    private boolean binary;

    Cursor(String file, byte[] utf8) {
        this(file, utf8, 1);
    }

    private Cursor(String file, byte[] utf8, int firstLine) {
        super(file, utf8, Syntax.PLAIN, firstLine);
        buffer = ByteBuffer.wrap(utf8);
    }

    static Cursor open(Path file) {
        return new Cursor(file.toString(), read(file));
    }

    static byte[] read(Path file) {
        return Text.utf8(InputFiles.read(file));
    }

    /** A cursor over text that starts on some line of a file. */
    static Cursor within(String file, String text, int firstLine) {
        return new Cursor(file, text.getBytes(StandardCharsets.UTF_8), firstLine);
    }

    /** A second cursor at the same place. */
    Cursor copy() {
        Cursor copy = new Cursor(file(), bytes());
        copy.seek(offset());
        copy.take(0);
        copy.binary = binary;
        copy.buffer.order(buffer.order());
        return copy;
    }

    /** From now on {@link #next} reads binary numbers, and errors give a byte rather than a line. */
    void binary(ByteOrder order) {
        binary = true;
        buffer.order(order);
    }

    boolean isBinary() {
        return binary;
    }

    @Override
    public BadInputException errorAt(int offset, String cause) {
        return binary ? new BadInputException(file(), "byte " + offset + ": " + cause) : super.errorAt(offset, cause);
    }

    /** This cursor, if the line has another word. */
    Cursor onLine() {
        requireWordOnLine();
        return this;
    }

    /** The next number: text, or of this type if the file is binary. */
    double next(Scalar type) {
        if (binary) {
            return type.read(buffer, take(type.bytes));
        }
        return type.isWhole() ? (double) integer() : real();
    }

    /** The type of number that the next word names. */
    Scalar type() {
        String name = word();
        return Scalar.named(name).orElseThrow(() -> error(Decimals.quote(name) + " is not a type of number"));
    }

    long whole(Scalar type) {
        return (long) next(type);
    }

    float coordinate(Scalar type) {
        double value = next(type);
        if (!Float.isFinite((float) value)) {
            throw error("the coordinate " + value + " is not a finite number");
        }
        return (float) value;
    }

    void skip(long count, Scalar type) {
        if (binary) {
            seek(offset() + (long) count(count) * type.bytes);
        } else {
            for (long i = count(count); i > 0; i--) {
                word();
            }
        }
    }
}
