package dev.sinew.core.support;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Measures how the ground passes under the feet of a clip that is played on the spot. */
public final class GroundSpeed {
    private record Step(Vec velocity, double seconds) {}

    private GroundSpeed() {}

    /**
     * The horizontal velocity of whichever point is on the ground: zero where feet are planted, and backwards under a walk
     * on the spot.
     *
     * @param paths for each point of the feet, its place at each time, with Y up
     * @param clearance how far above its lowest a point still counts as on the ground
     */
    public static Vec of(float[] times, List<Vec[]> paths, double clearance) {
        double[] floors = paths.stream()
                .mapToDouble(path ->
                        Arrays.stream(path).mapToDouble(place -> place.y).min().orElse(0))
                .toArray();
        List<Step> steps = new ArrayList<>();
        for (int key = 1; key < times.length; key++) {
            double seconds = times[key] - times[key - 1];
            double lowest = clearance;
            Vec moved = null;
            for (int point = 0; point < floors.length; point++) {
                Vec[] path = paths.get(point);
                double lift = Math.max(path[key - 1].y, path[key].y) - floors[point];
                if (lift < lowest) {
                    lowest = lift;
                    moved = new Vec(path[key].x - path[key - 1].x, 0, path[key].z - path[key - 1].z);
                }
            }
            if (moved != null && seconds > 0) {
                steps.add(new Step(moved.scale(1 / seconds), seconds));
            }
        }
        return steps.isEmpty() ? new Vec() : new Vec(middle(steps, v -> v.x), 0, middle(steps, v -> v.z));
    }

    /** The mean over the middle half of the time, in order of value, which leaves out landings and low swings. */
    private static double middle(List<Step> steps, ToDoubleFunction<Vec> part) {
        steps.sort((a, b) -> Double.compare(part.applyAsDouble(a.velocity), part.applyAsDouble(b.velocity)));
        double total = 0;
        for (Step step : steps) {
            total += step.seconds;
        }
        double passed = 0;
        double sum = 0;
        for (Step step : steps) {
            double inside = Math.min(passed + step.seconds, 0.75 * total) - Math.max(passed, 0.25 * total);
            sum += Math.max(0, inside) * part.applyAsDouble(step.velocity);
            passed += step.seconds;
        }
        return sum / (0.5 * total);
    }
}
