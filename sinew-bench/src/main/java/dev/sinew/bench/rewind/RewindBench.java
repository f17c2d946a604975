package dev.sinew.bench.rewind;

import picocli.CommandLine.Command;

/** {@code sinew bench rewind}. */
@Command(name = "rewind")
public final class RewindBench {}
