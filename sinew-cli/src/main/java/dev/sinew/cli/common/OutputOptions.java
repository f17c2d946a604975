package dev.sinew.cli.common;

import dev.sinew.core.support.OutputFiles;
import picocli.CommandLine.Option;

/** The {@code --force} option, for every command that writes files. */
public final class OutputOptions {
    @Option(
            names = "--force",
            description = "Replace files that are not this command's own earlier output. An input is never replaced.")
    boolean force;

    /** Starts the files that the command writes. */
    public OutputFiles open() {
        return new OutputFiles(force);
    }
}
