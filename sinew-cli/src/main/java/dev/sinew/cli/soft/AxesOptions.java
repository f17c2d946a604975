package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.cli.common.Table;
import dev.sinew.core.BadInputException;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.support.Decimals;
import dev.sinew.formats.Models;
import dev.sinew.soft.io.SurfaceFiles;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.FineSurface;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.joml.Matrix4f;
import picocli.CommandLine.Option;

/** The options that take a file's coordinates to metres with y up. */
public final class AxesOptions {
    private static final Map<String, Float> UNITS = Map.of("m", 1f, "cm", 0.01f, "mm", 0.001f, "in", 0.0254f);

    /** Bodies outside these sizes in metres are more often in the wrong unit than not. */
    private static final float SMALLEST = 0.005f;

    private static final float LARGEST = 20;

    /** In the body's own sizes. */
    private static final float FARTHEST = 100;

    enum Axis {
        X,
        Y,
        Z
    }

    @Option(
            names = "--scale",
            paramLabel = "UNIT",
            description = "The file's unit: m, cm, mm, in, or a number of metres (default: m).")
    String scale = "m";

    @Option(names = "--up", paramLabel = "AXIS", description = "The file's upward axis: x, y or z (default: y).")
    Axis up = Axis.Y;

    /** The matrix that the options ask for. */
    public Matrix4f matrix(Output output) {
        float s = UNITS.getOrDefault(scale.toLowerCase(Locale.ROOT), Decimals.parse(scale));
        output.require(
                s >= 1e-9f && s <= 1e6f,
                "--scale must be m, cm, mm, in or a number from 1e-9 to 1e6, such as 0.001, not " + scale);
        return switch (up) {
            case X -> new Matrix4f(0, s, 0, 0, -s, 0, 0, 0, 0, 0, s, 0, 0, 0, 0, 1);
            case Y -> new Matrix4f(s, 0, 0, 0, 0, s, 0, 0, 0, 0, s, 0, 0, 0, 0, 1);
            case Z -> new Matrix4f(s, 0, 0, 0, 0, 0, -s, 0, 0, s, 0, 0, 0, 0, 0, 1);
        };
    }

    /** Reads a model or a surface file, and takes it to metres with y up. */
    FineSurface readSurface(Path file, Output output) {
        Matrix4f matrix = matrix(output);
        ImportOptions options = ImportOptions.DEFAULT.withWarnings(output::warn);
        return blaming(file, () -> {
            FineSurface source = Models.BUILT_IN.recognises(file, options)
                    ? FineSurface.atRest(Models.open(file, options))
                    : SurfaceFiles.readWithMaterials(file);
            return source.transformed(matrix);
        });
    }

    /** Does work whose refusal of an argument is the fault of a file. */
    public static <T> T blaming(Object file, Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException e) {
            throw new BadInputException(file.toString(), String.valueOf(e.getMessage()), e);
        }
    }

    /** Warns if a body in metres is larger or smaller than bodies usually are, or far from the origin. */
    public static void warnOfUnlikelyBounds(Path file, Bounds bounds, Output output) {
        float size = bounds.size();
        if (size > LARGEST || size < SMALLEST) {
            output.warn(Table.format(
                    "%s is %.4g m across. If it is not in metres, give its unit%s",
                    file, size, size > LARGEST ? ": --scale mm or --scale cm" : " with --scale"));
        }
        float distance = bounds.centre().length();
        if (distance > FARTHEST * size) {
            output.warn(Table.format(
                    "%s lies %.4g m from the origin, where floats are too coarse for its tets. Move it there.",
                    file, distance));
        }
    }
}
