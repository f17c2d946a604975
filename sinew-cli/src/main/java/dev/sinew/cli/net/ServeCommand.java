package dev.sinew.cli.net;

import picocli.CommandLine.Command;

/** {@code sinew serve}. */
@Command(name = "serve")
public final class ServeCommand {}
