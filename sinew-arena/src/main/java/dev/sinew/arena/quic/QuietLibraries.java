package dev.sinew.arena.quic;

import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** For programs, not libraries: this changes the whole JVM's logging. */
public final class QuietLibraries {
    /** Held, because a logger that is collected forgets its level. */
    private static final List<Logger> LOGGERS =
            List.of(Logger.getLogger("io.netty"), Logger.getLogger("io.micrometer"));

    private QuietLibraries() {}

    /** Makes Netty and Micrometer log errors only, and not through SLF4J, which complains if it has no provider. */
    public static void apply() {
        io.netty.util.internal.logging.InternalLoggerFactory.setDefaultFactory(
                io.netty.util.internal.logging.JdkLoggerFactory.INSTANCE);
        io.micrometer.common.util.internal.logging.InternalLoggerFactory.setDefaultFactory(
                io.micrometer.common.util.internal.logging.JdkLoggerFactory.INSTANCE);
        LOGGERS.forEach(logger -> logger.setLevel(Level.SEVERE));
    }
}
