package dev.sinew.cli.match;

import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.Purpose;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a shot log from other JSON. */
public final class ShotLogs {
    /** What {@code --log} may replace, or append to. */
    public static final Purpose PURPOSE = new Purpose("a shot log", ShotLogs::isShotLog);

    private static final Pattern START =
            Pattern.compile("\\{(\"version\":\\d+,)?\"character\":\"[0-9a-f]{64}\",\"tickRate\":");

    private ShotLogs() {}

    /** The first line may be torn at any point. */
    private static boolean isShotLog(Path file) {
        Matcher start =
                START.matcher(InputFiles.opening(file).lines().findFirst().orElse(""));
        return start.lookingAt() || (start.hitEnd() && start.regionEnd() > "{\"character\":".length());
    }
}
