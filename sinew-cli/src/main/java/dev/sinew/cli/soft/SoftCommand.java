package dev.sinew.cli.soft;

import picocli.CommandLine.Command;

/** {@code sinew soft}. */
@Command(name = "soft")
public final class SoftCommand {}
