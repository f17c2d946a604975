package dev.sinew.cli.match;

import picocli.CommandLine.Command;

/** {@code sinew arena}. */
@Command(name = "arena")
public final class ArenaCommand {}
