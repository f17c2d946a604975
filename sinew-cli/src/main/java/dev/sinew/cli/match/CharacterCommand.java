package dev.sinew.cli.match;

import picocli.CommandLine.Command;

/** {@code sinew character}. */
@Command(name = "character")
public final class CharacterCommand {}
