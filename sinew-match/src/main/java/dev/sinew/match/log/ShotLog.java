package dev.sinew.match.log;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sinew.core.BadInputException;
import dev.sinew.core.support.InputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Writes and reads shots as JSON lines. Thread-safe. */
public final class ShotLog {
    private static final ObjectMapper JSON =
            new ObjectMapper().setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE);

    private ShotLog() {}

    /** Appends one line, in a single write. The caller buffers, flushes and closes the stream. */
    public static void append(ShotRecord shot, OutputStream out) throws IOException {
        out.write((JSON.writeValueAsString(shot) + "\n").getBytes(StandardCharsets.UTF_8));
    }

    /**
     * Reads a log's shots in order, one at a time, so that a log of any length can be gone through.
     *
     * @throws BadInputException naming the first line that is not a shot; those before it have been delivered
     */
    public static void read(Path file, Consumer<ShotRecord> shots) {
        try (InputStream in = InputFiles.open(file);
                MappingIterator<ShotRecord> lines =
                        JSON.readerFor(ShotRecord.class).readValues(in)) {
            while (lines.hasNextValue()) {
                ShotRecord shot = lines.nextValue();
                if (shot == null) {
                    throw new BadInputException(
                            file.toString(),
                            "line " + lines.getCurrentLocation().getLineNr() + " is not a shot");
                }
                shots.accept(shot);
            }
        } catch (JsonProcessingException e) {
            String line = e.getLocation() == null
                    ? "a line"
                    : "line " + e.getLocation().getLineNr();
            throw new BadInputException(file.toString(), line + " is not a shot as sinew arena --log writes one", e);
        } catch (IOException e) {
            throw new BadInputException(file, e);
        }
    }
}
