package dev.sinew.fbx;

import dev.sinew.core.skeleton.Morph;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Vec;
import dev.sinew.fbx.SceneObject.Kind;
import dev.sinew.fbx.SceneObject.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * The morph weights of a scene. A slider, in percent, passes through one blend shape or through several in-between
 * shapes. Each shape gets a weight of its own, which is 1 where the slider reaches it. Immutable.
 */
final class ShapeWeights {
    private static final String PERCENT = "DeformPercent";

    private final List<Stop> stops = new ArrayList<>();
    private final Map<SceneObject, List<Stop>> stopsByOwner = new HashMap<>();
    private final List<Morph> morphs = new ArrayList<>();

    /** A property of a blend channel or, in FBX 7.1, of the mesh itself. */
    private record Slider(SceneObject owner, String property) {
        Signal<Vec> percent(PropertyValues values) {
            return values.vector(owner, property, owner.field().child(PERCENT).number(0, 0));
        }
    }

    /** A shape on a slider, at one of the marks: the percentages of the slider's shapes, and 0, in order. */
    static final class Stop {
        final FbxField shape;
        final int morph;
        private final Slider slider;
        private final double[] marks;
        private final int mark;

        private Stop(FbxField shape, int morph, Slider slider, double[] marks, double percent) {
            this.shape = shape;
            this.morph = morph;
            this.slider = slider;
            this.marks = marks;
            mark = Arrays.binarySearch(marks, percent);
        }

        /** The two marks around the slider share the weight. Past the ends, the outermost two go on in a line. */
        private double weight(Vec percent) {
            if (marks.length == 1) {
                return 0;
            }
            int found = Arrays.binarySearch(marks, percent.x);
            int upper = Math.max(1, Math.min(found < 0 ? -found - 1 : found, marks.length - 1));
            double share = (percent.x - marks[upper - 1]) / (marks[upper] - marks[upper - 1]);
            return mark == upper ? share : mark == upper - 1 ? 1 - share : 0;
        }
    }

    ShapeWeights(FbxScene scene, WorkAllowance allowance) {
        for (SceneObject mesh : scene.all(Kind.MESH)) {
            for (FbxField shape : mesh.field().children("Shape")) {
                add(shape.text(0), shape, new Slider(mesh, shape.text(0)), new double[] {0, 100}, 100);
            }
        }
        for (SceneObject channel : scene.all(Kind.BLEND_CHANNEL)) {
            List<Link> shapes = channel.links(Kind.SHAPE);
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
            for (int i = 0; i < percents.length; i++) {
                String name = i == percents.length - 1 ? channel.name() : channel.name() + "." + i;
                add(name, shapes.get(i).object().field(), new Slider(channel, PERCENT), marks, percents[i]);
            }
        }
    }

    private void add(String name, FbxField shape, Slider slider, double[] marks, double percent) {
        if (morphs.size() == Skeleton.MAX_JOINTS) {
            throw shape.bad("is past the limit of " + Skeleton.MAX_JOINTS + " morph weights");
        }
        Stop stop = new Stop(shape, morphs.size(), slider, marks, percent);
        stops.add(stop);
        stopsByOwner.computeIfAbsent(slider.owner, owner -> new ArrayList<>()).add(stop);
        float rest = (float) stop.weight(slider.percent(PropertyValues.REST).at(0));
        if (!Float.isFinite(rest)) {
            throw shape.bad("has a weight that is not finite");
        }
        morphs.add(new Morph(name, rest));
    }

    List<Morph> morphs() {
        return morphs;
    }

    /** The shapes on the sliders of a blend channel or a mesh. */
    List<Stop> stops(SceneObject owner) {
        return stopsByOwner.getOrDefault(owner, List.of());
    }

    /** Every morph weight as a take animates it. */
    List<Signal<Double>> signals(Take take) {
        Map<Slider, Signal<Vec>> percents = new HashMap<>();
        return stops.stream()
                .map(stop -> percents.computeIfAbsent(stop.slider, slider -> slider.percent(take))
                        .map(stop::weight))
                .toList();
    }
}
