package dev.sinew.fbx;

import dev.sinew.core.skeleton.Morph;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Vec;
import dev.sinew.fbx.SceneObject.Kind;
import dev.sinew.fbx.SceneObject.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * The morph weights of a scene. A blend channel is a slider, in percent, that passes through one shape or through
 * several in-between shapes. Each shape gets a weight of its own, which is 1 where the slider reaches it. Immutable.
 */
final class ShapeWeights {
    private static final String PERCENT = "DeformPercent";

    private final Map<SceneObject, List<Stop>> stops = new LinkedHashMap<>();
    private final List<Morph> morphs = new ArrayList<>();

    /** A shape on a slider, at one of the marks: the percentages of the slider's shapes, and 0, in order. */
    static final class Stop {
        final SceneObject shape;
        final int morph;
        private final double[] marks;
        private final int mark;

        private Stop(SceneObject shape, int morph, double[] marks, int mark) {
            this.shape = shape;
            this.morph = morph;
            this.marks = marks;
            this.mark = mark;
        }
    }

    ShapeWeights(Scene scene, Allowance allowance) {
        for (SceneObject channel : scene.all(Kind.BLEND_CHANNEL)) {
            List<Link> shapes = channel.links(Kind.SHAPE);
            if (morphs.size() + shapes.size() > Skeleton.MAX_JOINTS) {
                throw channel.field().bad("brings the morph weights past the limit of " + Skeleton.MAX_JOINTS);
            }
            // Blender keeps a weight for each vertex in this array.
            double[] stated = scene.isFromBlender()
                    ? new double[0]
                    : channel.field().child("FullWeights").array(allowance).doubles();
            double[] percents = new double[shapes.size()];
            Arrays.setAll(percents, i -> i < stated.length && Double.isFinite(stated[i]) ? stated[i] + 0.0 : 100);
            double[] marks = DoubleStream.concat(DoubleStream.of(0), Arrays.stream(percents))
                    .sorted()
                    .distinct()
                    .toArray();
            List<Stop> list = new ArrayList<>();
            for (int i = 0; i < percents.length; i++) {
                SceneObject shape = shapes.get(i).object();
                Stop stop = new Stop(shape, morphs.size(), marks, Arrays.binarySearch(marks, percents[i]));
                String name = i == percents.length - 1 ? channel.name() : channel.name() + "." + i;
                morphs.add(new Morph(name, (float)
                        weight(stop, percent(channel, PropertyValues.REST).at(0).x)));
                list.add(stop);
            }
            stops.put(channel, list);
        }
    }

    List<Morph> morphs() {
        return morphs;
    }

    List<Stop> stops(SceneObject channel) {
        return stops.getOrDefault(channel, List.of());
    }

    /** Every morph weight as a take animates it. */
    List<Signal<Double>> signals(Take take) {
        List<Signal<Double>> signals = new ArrayList<>();
        stops.forEach((channel, list) -> {
            Signal<Vec> percent = percent(channel, take);
            list.forEach(stop -> signals.add(percent.map(value -> weight(stop, value.x))));
        });
        return signals;
    }

    private static Signal<Vec> percent(SceneObject channel, PropertyValues values) {
        return values.vector(channel, PERCENT, channel.field().child(PERCENT).number(0, 0));
    }

    /** The two marks around the slider share the weight. Past the ends, the outermost two go on in a straight line. */
    private static double weight(Stop stop, double percent) {
        double[] marks = stop.marks;
        if (marks.length == 1) {
            return 0;
        }
        int found = Arrays.binarySearch(marks, percent);
        int upper = Math.max(1, Math.min(found < 0 ? -found - 1 : found, marks.length - 1));
        double share = (percent - marks[upper - 1]) / (marks[upper] - marks[upper - 1]);
        return stop.mark == upper ? share : stop.mark == upper - 1 ? 1 - share : 0;
    }
}
