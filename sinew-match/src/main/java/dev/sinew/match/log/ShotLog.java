package dev.sinew.match.log;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Text;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads a shot log: JSON lines, one for each shot. {@link ShotLogWriter} writes one. */
public final class ShotLog {
    /** The version that is written. A line that states none is of version 1. */
    public static final int VERSION = 2;

    static final ObjectMapper JSON =
            new ObjectMapper().setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE);

    /** How every line starts, and nothing inside one does. */
    private static final String START = "{\"character\":\"";

    private final Path file;
    private final Consumer<ShotRecord> shots;

    private ShotLog(Path file, Consumer<ShotRecord> shots) {
        this.file = file;
        this.shots = shots;
    }

    /**
     * Reads a log's shots in order, one at a time, so that a log of any length can be gone through.
     *
     * @return the numbers of the lines that were torn, as by a crash or a full disk. Each has cost its own shot only
     * @throws BadInputException naming the first line that is whole but not a shot; those before it have been delivered
     */
    public static List<Long> read(Path file, Consumer<ShotRecord> shots) {
        ShotLog log = new ShotLog(file, shots);
        List<Long> torn = new ArrayList<>();
        try (Reader text = Text.open(file)) {
            LogEntries entries = new LogEntries(file, text);
            for (String entry = entries.next(); entry != null; entry = entries.next()) {
                if (!log.readEntry(entry, entries.line())) {
                    torn.add(entries.line());
                }
            }
        } catch (IOException e) {
            throw new BadInputException(file, e);
        }
        return torn;
    }

    /** Whether every line is {@linkplain ShotLogWriter#markingSimulated marked as simulated}, so that none is a real player's. */
    public static boolean isSimulated(Path file) {
        try (Reader text = Text.open(file)) {
            LogEntries entries = new LogEntries(file, text);
            for (String entry = entries.next(); entry != null; entry = entries.next()) {
                if (!entry.startsWith(START) || !entry.strip().endsWith(",\"simulated\":true}")) {
                    return false;
                }
            }
            return true;
        } catch (IOException e) {
            throw new BadInputException(file, e);
        }
    }

    /** Returns whether the entry was whole. Release 0.1.0 appended straight after a torn line, so a shot may end one. */
    private boolean readEntry(String entry, long line) throws IOException {
        int read = readValues(entry, line);
        int last = entry.lastIndexOf(START);
        if (read < entry.length() && last >= Math.max(1, read)) {
            readValues(entry.substring(last), line);
        }
        return read == entry.length();
    }

    /** Delivers shots until the text is no longer JSON, and returns how much of it was. */
    private int readValues(String text, long line) throws IOException {
        int read = 0;
        try (JsonParser values = JSON.createParser(text)) {
            while (values.nextToken() != null) {
                JsonNode value = values.readValueAsTree();
                read = (int) values.currentLocation().getCharOffset();
                shots.accept(shot(value, line));
            }
            return text.length();
        } catch (JsonProcessingException torn) {
            return Math.min(read, text.length() - 1);
        }
    }

    private ShotRecord shot(JsonNode value, long line) {
        String notAShot = "line " + line + " is not a shot as sinew arena --log writes one";
        if (!(value instanceof ObjectNode fields)) {
            throw new BadInputException(file.toString(), notAShot);
        }
        int version = fields.path("version").asInt(1);
        if (version > VERSION) {
            throw new BadInputException(
                    file.toString(),
                    "line " + line + " is of version " + version + " of the shot log, and this Sinew reads up to "
                            + VERSION + ". Update Sinew");
        }
        fields.remove(List.of("version", "simulated"));
        if (!fields.has("laterHits")) {
            fields.putArray("laterHits");
        }
        try {
            return JSON.treeToValue(fields, ShotRecord.class);
        } catch (JsonProcessingException e) {
            throw new BadInputException(file.toString(), notAShot, e);
        }
    }
}
