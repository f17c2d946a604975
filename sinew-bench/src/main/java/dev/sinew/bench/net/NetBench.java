package dev.sinew.bench.net;

import picocli.CommandLine.Command;

/** {@code sinew bench net}. */
@Command(name = "net")
public final class NetBench {}
