package dev.sinew.cli.match;

import picocli.CommandLine.Command;

/** {@code sinew snapshot}. */
@Command(name = "snapshot")
public final class SnapshotCommand {}
