package dev.sinew.cli.net;

import picocli.CommandLine.Command;

/** {@code sinew bots}. */
@Command(name = "bots")
public final class BotsCommand {}
