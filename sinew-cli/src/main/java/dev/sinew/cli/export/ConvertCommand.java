package dev.sinew.cli.export;

import picocli.CommandLine.Command;

/** {@code sinew convert}. */
@Command(name = "convert")
public final class ConvertCommand {}
