package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.Texture;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what the walls of cuts look like. */
final class InsideOptions {
    /** For regions with no image, in turn: muscle, fat, dermis, bone and vein. */
    private static final float[][] COLOURS = {
        {0.6f, 0.06f, 0.07f}, {0.9f, 0.7f, 0.2f}, {0.85f, 0.45f, 0.4f}, {0.9f, 0.87f, 0.75f}, {0.2f, 0.15f, 0.45f}
    };

    @Option(
            names = "--inside-texture",
            paramLabel = "IMAGE",
            description = "A PNG or JPEG for the walls of cuts (default: a colour for each region).")
    @Nullable
    Path everywhere;

    @Option(
            names = "--region-texture",
            paramLabel = "TAG=IMAGE",
            description = "Another for the walls in one region. Repeat it for several.")
    Map<Integer, Path> byRegion = new LinkedHashMap<>();

    /**
     * The material of each region.
     *
     * @param usual the image for a material's name that serves if no option gives one
     */
    Map<Integer, Material> materials(int[] regions, Function<String, Optional<Texture>> usual, Output output) {
        Optional<Material> shared = Optional.ofNullable(everywhere)
                .map(InsideOptions::read)
                .or(() -> usual.apply("inside"))
                .map(texture -> SimulationFiles.textured("inside", texture));
        Map<Integer, Material> materials = new TreeMap<>();
        for (int i = 0; i < regions.length; i++) {
            float[] colour = COLOURS[i % COLOURS.length];
            String name = i == 0 ? "inside" : "inside_" + regions[i];
            String own = "inside_" + regions[i];
            materials.put(
                    regions[i],
                    usual.apply(own)
                            .map(texture -> SimulationFiles.textured(own, texture))
                            .or(() -> shared)
                            .orElse(Material.matt(name, colour[0], colour[1], colour[2])));
        }
        byRegion.forEach((region, image) -> {
            output.require(
                    materials.containsKey(region),
                    "--region-texture: the mesh has no region " + region + ", only " + Arrays.toString(regions));
            materials.put(region, SimulationFiles.textured("inside_" + region, read(image)));
        });
        return materials;
    }

    /** Reads it now, so that a bad image is refused before the simulation and not after. */
    private static Texture read(Path image) {
        Texture texture = Skins.open(image);
        texture.bytes();
        return texture;
    }
}
