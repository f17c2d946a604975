package dev.sinew.cli.soft;

import picocli.CommandLine.Command;

/** {@code sinew soft}. */
@Command(
        name = "soft",
        description = "Mesh, texture, simulate and cut soft bodies.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {MeshCommand.class, BakeCommand.class, SimulateCommand.class})
public final class SoftCommand {}
