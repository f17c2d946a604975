package dev.sinew.cli.view;

import picocli.CommandLine.Command;

/** {@code sinew view}. */
@Command(name = "view")
public final class ViewCommand {}
