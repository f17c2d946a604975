package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.core.support.Decimals;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.mesh.TetMesh;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what a body is made of. */
final class MaterialOptions {
    @Option(names = "--youngs", paramLabel = "PA", description = "Young's modulus (default: 1e6).")
    @Nullable
    Double youngs;

    @Option(
            names = "--poisson",
            paramLabel = "RATIO",
            description = "Poisson's ratio, from 0 to under 0.5 (default: 0.45).")
    @Nullable
    Double poisson;

    @Option(names = "--density", paramLabel = "KG/M3", description = "Density (default: 1000).")
    @Nullable
    Double density;

    @Option(names = "--damping", paramLabel = "RATE", description = "How fast wobbling dies, per second (default: 10).")
    @Nullable
    Double damping;

    @Option(
            names = "--region",
            paramLabel = "TAG:SETTINGS",
            description = "Another material for one region, such as 2:youngs=5e4,density=900. Repeat it for several.")
    List<String> regions = new ArrayList<>();

    SoftBody build(String name, TetMesh mesh, SoftMaterial usual, Output output) {
        SoftMaterial material = AxesOptions.blaming(
                name,
                () -> new SoftMaterial(
                        Objects.requireNonNullElse(youngs, usual.youngsModulus()),
                        Objects.requireNonNullElse(poisson, usual.poissonRatio()),
                        Objects.requireNonNullElse(density, usual.density()),
                        Objects.requireNonNullElse(damping, usual.damping())));
        SoftBody body = new SoftBody(mesh, material);
        for (String region : regions) {
            Matcher parts = Pattern.compile("(-?\\d{1,9}):(.+)").matcher(region.replace(" ", ""));
            output.require(
                    parts.matches(),
                    "--region takes a tag and settings, such as 2:youngs=5e4,density=900, not " + region);
            int tag = Integer.parseInt(parts.group(1));
            for (String setting : parts.group(2).split(",", -1)) {
                body.setMaterial(
                        tag, AxesOptions.blaming(name + ", region " + tag, () -> changed(body.material(tag), setting)));
            }
        }
        return body;
    }

    private static SoftMaterial changed(SoftMaterial material, String setting) {
        String[] pair = setting.split("=", 2);
        double value = pair.length == 2 ? Decimals.parse(pair[1]) : Double.NaN;
        return switch (pair[0].toLowerCase(Locale.ROOT)) {
            case "youngs" -> material.withYoungsModulus(value);
            case "poisson" -> material.withPoissonRatio(value);
            case "density" -> material.withDensity(value);
            case "damping" -> material.withDamping(value);
            default ->
                throw new IllegalArgumentException(
                        Decimals.quote(setting) + " does not set youngs, poisson, density or damping");
        };
    }
}
