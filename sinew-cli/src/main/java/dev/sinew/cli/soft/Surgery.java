package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.cli.common.Table;
import dev.sinew.core.support.Decimals;
import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.mesh.Bounds;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import picocli.CommandLine.Option;

/** The options that pin, cut, drill and tear a body. */
final class Surgery {
    /** The share of its height that "top" and "bottom" pin. */
    private static final float END = 0.05f;

    private static final Pattern SIDE = Pattern.compile("([xyz])([<>])=?(.+)");

    /** Something done to the body at a time in seconds. It says how many faces or tets it took. */
    record Operation(String given, float time, ToIntFunction<SoftBody> action) {}

    @Option(
            names = "--pin",
            paramLabel = "WHERE",
            description = "Fix the top, the bottom, or a side such as 'x<0.1'. Repeat it for several.")
    List<String> pins = new ArrayList<>();

    @Option(
            names = "--cut",
            paramLabel = "SHAPE[@TIME]",
            description = {
                "Cut, at the start or at a time in seconds. Repeat it for several. Points are X,Y,Z:",
                "  x, y or z (a plane through the middle)",
                "  plane:POINT:NORMAL",
                "  disc:CENTRE:NORMAL:RADIUS",
                "  blade:HEEL:TIP:HEEL_AFTER:TIP_AFTER",
                "  drill:FROM:TO:RADIUS"
            })
    List<String> cuts = new ArrayList<>();

    @Option(
            names = "--region-tear",
            paramLabel = "TAG=STRAIN",
            description = "Another limit to tear at for one region. Repeat it for several.")
    Map<Integer, Float> regionTears = new LinkedHashMap<>();

    @Option(
            names = "--tear",
            paramLabel = "STRAIN",
            description = "Tear where an edge lengthens by this share, such as 0.5.")
    float tear = Float.POSITIVE_INFINITY;

    /** Pins the body, and returns the cuts to come in order of time. */
    Deque<Operation> prepare(SoftBody body, float seconds, Output output) {
        output.require(tear > 0, "--tear must be above 0");
        if (Float.isFinite(tear)) {
            body.setTearStrain(tear);
        }
        regionTears.forEach((region, limit) -> {
            try {
                body.setTearStrain(region, limit);
            } catch (IllegalArgumentException e) {
                output.require(false, "--region-tear " + region + ": " + e.getMessage());
            }
        });
        Bounds bounds = body.mesh().bounds();
        for (String pin : pins) {
            output.require(
                    body.pinWhere(side(pin, bounds, output)) > 0,
                    Table.format(
                            "--pin %s holds nothing: the body reaches from %.4g, %.4g, %.4g to %.4g, %.4g, %.4g",
                            pin,
                            bounds.min().x(),
                            bounds.min().y(),
                            bounds.min().z(),
                            bounds.max().x(),
                            bounds.max().y(),
                            bounds.max().z()));
        }
        List<Operation> operations = new ArrayList<>();
        for (String cut : cuts) {
            try {
                operations.add(operation(cut, seconds));
            } catch (IllegalArgumentException e) {
                output.require(false, "--cut " + cut + ": " + e.getMessage());
            }
        }
        operations.sort(Comparator.comparingDouble(Operation::time));
        return new ArrayDeque<>(operations);
    }

    private static Predicate<Vector3fc> side(String pin, Bounds bounds, Output output) {
        float margin = END * (bounds.max().y() - bounds.min().y());
        String text = pin.toLowerCase(Locale.ROOT).replace(" ", "");
        Matcher side = SIDE.matcher(
                switch (text) {
                    case "top" -> "y>" + (bounds.max().y() - margin);
                    case "bottom" -> "y<" + (bounds.min().y() + margin);
                    default -> text;
                });
        float limit = side.matches() ? Decimals.parse(side.group(3)) : Float.NaN;
        output.require(!Float.isNaN(limit), "--pin takes top, bottom or a side such as 'x<0.1', not " + pin);
        int axis = side.group(1).charAt(0) - 'x';
        return side.group(2).equals("<") ? point -> point.get(axis) <= limit : point -> point.get(axis) >= limit;
    }

    private static Operation operation(String given, float seconds) {
        String[] timed = given.toLowerCase(Locale.ROOT).replace(" ", "").split("@", 2);
        float time = timed.length == 2 ? number(timed[1]) : 0;
        if (time < 0 || time > seconds) {
            throw new IllegalArgumentException("the time must be from 0 to the " + seconds + " of --seconds");
        }
        String[] parts = timed[0].split(":", -1);
        return new Operation(
                given,
                time,
                switch (parts[0] + parts.length) {
                    case "x1", "y1", "z1" -> {
                        Vector3f normal = new Vector3f().setComponent(parts[0].charAt(0) - 'x', 1);
                        yield body -> body.cut(Cut.plane(body.measure().centreOfMass(), normal));
                    }
                    case "plane3" -> along(Cut.plane(point(parts[1]), point(parts[2])));
                    case "disc4" -> along(Cut.disc(point(parts[1]), point(parts[2]), number(parts[3])));
                    case "blade5" ->
                        along(Cut.blade(point(parts[1]), point(parts[2]), point(parts[3]), point(parts[4])));
                    case "drill4" -> {
                        Vector3f from = point(parts[1]);
                        Vector3f to = point(parts[2]);
                        float radius = Math.abs(number(parts[3]));
                        yield body -> body.drill(from, to, radius);
                    }
                    default -> throw new IllegalArgumentException("expected a shape such as x or plane:0,0,0:1,0,0");
                });
    }

    private static ToIntFunction<SoftBody> along(Cut cut) {
        return body -> body.cut(cut);
    }

    private static Vector3f point(String text) {
        String[] numbers = text.split(",", -1);
        if (numbers.length != 3) {
            throw new IllegalArgumentException(Decimals.quote(text) + " is not three numbers, X,Y,Z");
        }
        return new Vector3f(number(numbers[0]), number(numbers[1]), number(numbers[2]));
    }

    private static float number(String word) {
        float value = Decimals.parse(word);
        if (Float.isNaN(value)) {
            throw new IllegalArgumentException(Decimals.fault(word));
        }
        return value;
    }
}
