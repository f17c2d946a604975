package dev.sinew.bench.m2;

import picocli.CommandLine.Command;

/** {@code sinew bench m2}. */
@Command(name = "m2")
public final class M2Bench {}
