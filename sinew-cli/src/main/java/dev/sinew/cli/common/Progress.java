package dev.sinew.cli.common;

import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, drawn only when a person is watching. */
public final class Progress implements AutoCloseable {
    private final @Nullable ProgressBar bar;

    /** Starts a bar for work of a known number of steps. */
    @SuppressWarnings("SystemConsoleNull") // Null again from JDK 25 on, as it is on 17, when output is redirected.
    public Progress(String task, long steps) {
        bar = System.console() == null
                ? null
                : new ProgressBarBuilder()
                        .setTaskName(task)
                        .setInitialMax(steps)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setUpdateIntervalMillis(200)
                        .clearDisplayOnFinish()
                        .build();
    }

    /** Counts one step. */
    public void step() {
        if (bar != null) {
            bar.step();
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }
}
