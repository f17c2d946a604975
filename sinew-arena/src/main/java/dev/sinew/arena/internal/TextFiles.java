package dev.sinew.arena.internal;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.InputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Reads the small text files that hold keys and secrets. They may be pipes. */
public final class TextFiles {
    private static final int MAX_BYTES = 1 << 20;

    private TextFiles() {}

    /** Reads UTF-8, or UTF-16 that has a byte-order mark, as Windows PowerShell writes. */
    public static String read(Path file) {
        try (InputStream in = InputFiles.open(file)) {
            ByteBuffer bytes = ByteBuffer.wrap(in.readNBytes(MAX_BYTES + 1));
            if (bytes.limit() > MAX_BYTES) {
                throw new BadInputException(file.toString(), "is over 1 MB, too long for a key or a secret");
            }
            char mark = bytes.limit() < 2 ? 0 : bytes.getChar(0);
            Charset charset = mark == 0xFEFF || mark == 0xFFFE ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
            return charset.newDecoder().decode(bytes).toString().replace("\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new BadInputException(file.toString(), "is not UTF-8 text. Keys must be PEM, and secrets text.", e);
        } catch (IOException e) {
            throw new BadInputException(file, e);
        }
    }
}
