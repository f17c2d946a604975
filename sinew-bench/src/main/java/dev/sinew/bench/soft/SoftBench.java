package dev.sinew.bench.soft;

import picocli.CommandLine.Command;

/** {@code sinew bench soft}. */
@Command(name = "soft")
public final class SoftBench {}
