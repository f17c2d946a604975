package dev.sinew.cli.match;

import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.Purpose;
import dev.sinew.match.log.ShotLog;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a shot log from other JSON. */
public final class ShotLogs {
    /** What {@code serve --log} may append to. */
    public static final Purpose ANY = new Purpose("a shot log", ShotLogs::isShotLog);

    /** What {@code arena --log} may replace. A server's shots cannot be played again, and 0.1.0 did not mark its own. */
    static final Purpose OF_ARENA = new Purpose("a shot log that only sinew arena has written", ShotLog::isSimulated);

    private static final Pattern START = Pattern.compile("\\{\"character\":\"[0-9a-f]{64}\",\"tickRate\":");

    private ShotLogs() {}

    /** The first line may be torn at any point. */
    private static boolean isShotLog(Path file) {
        Matcher start =
                START.matcher(InputFiles.opening(file).lines().findFirst().orElse(""));
        return start.lookingAt() || (start.hitEnd() && start.regionEnd() > "{\"character\":".length());
    }
}
