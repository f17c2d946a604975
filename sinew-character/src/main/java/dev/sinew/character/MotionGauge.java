package dev.sinew.character;

import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.degrees;
import static dev.sinew.core.support.Spatial.distance;
import static dev.sinew.core.support.Spatial.mix;
import static dev.sinew.core.support.Spatial.turn;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.RootMotion;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Humanoid;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.ExactPose;
import dev.sinew.core.support.GroundSpeed;
import dev.sinew.core.support.Vec;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;

/** Measures a model's clips, each once. */
final class MotionGauge {
    private static final int FRAMES_A_SECOND = 60;
    private static final int FEWEST_FRAMES = 48;
    private static final int MOST_FRAMES = 300;

    /** Bounds the memory for a skeleton of thousands of joints. */
    private static final int MOST_JOINT_FRAMES = 1 << 18;

    private static final int MOST_CYCLES = 16;

    /** Anything slower than this share of the body's size a second is on the spot. */
    private static final double LEAST_SPEED = 0.08;

    private final Model model;
    private final Optional<Humanoid> humanoid;
    private final Affine[] rest;
    private final double size;

    /** By joint, its share of the body. */
    private final Map<Integer, Double> masses = new TreeMap<>();

    private final List<Integer> feet;
    private final Map<Integer, Optional<ClipMotion>> measured = new HashMap<>();

    MotionGauge(Model model, BodySurface surface) {
        this.model = model;
        humanoid = model.humanoid();
        rest = ExactPose.atRest(model.skeleton());
        size = surface.longestSide();
        List<Integer> body = !surface.samples().isEmpty()
                ? surface.samples().stream().map(BodySurface.Sample::joint).toList()
                : humanoid.map(map -> List.copyOf(map.joints().values()))
                        .orElseGet(() -> IntStream.range(0, rest.length).boxed().toList());
        body.forEach(joint -> masses.merge(joint, 1.0 / body.size(), Double::sum));
        var heights = masses.keySet().stream()
                .mapToDouble(joint -> rest[joint].origin().y)
                .summaryStatistics();
        double low = heights.getMin() + 0.12 * (heights.getMax() - heights.getMin());
        feet = humanoid.map(map -> Stream.of(
                                HumanBone.LEFT_FOOT, HumanBone.RIGHT_FOOT, HumanBone.LEFT_TOES, HumanBone.RIGHT_TOES)
                        .map(map::joint)
                        .filter(joint -> joint >= 0))
                .orElseGet(() -> masses.keySet().stream().filter(joint -> rest[joint].origin().y <= low))
                .toList();
    }

    /** A clip's motion; empty if it cannot be read. */
    Optional<ClipMotion> of(int clip) {
        return measured.computeIfAbsent(clip, index -> {
            try {
                return Optional.of(measure(model.curves(index)));
            } catch (BadInputException missing) {
                return Optional.empty();
            }
        });
    }

    private ClipMotion measure(ClipCurves curves) {
        float duration = curves.duration();
        int steps = (int) Math.max(FEWEST_FRAMES, Math.min(MOST_FRAMES, duration * FRAMES_A_SECOND));
        steps = Math.min(steps, MOST_JOINT_FRAMES / Math.max(1, rest.length));
        float[] times = new float[steps + 1];
        Affine[][] frames = new Affine[steps + 1][];
        for (int frame = 0; frame <= steps; frame++) {
            times[frame] = duration * frame / steps;
            frames[frame] = ExactPose.at(model.skeleton(), curves, times[frame]);
        }
        Vec travel = Vec.of(RootMotion.of(model.skeleton(), curves).travel(0, duration, false, new Vector3f()));
        boolean travels = duration > 0 && travel.length() > LEAST_SPEED * size * duration;
        Vec velocity = travels ? travel.scale(1 / duration) : footVelocity(times, frames);
        int trunk = humanoid.map(map -> map.joint(HumanBone.HIPS))
                .or(() -> masses.entrySet().stream()
                        .max(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey))
                .orElse(-1);
        double[] stride = humanoid.isPresent() && velocity.length() > 0 ? stride(frames, velocity) : new double[2];
        return new ClipMotion(
                duration,
                velocity,
                travels,
                trunk < 0 ? 0 : degrees(turn(frames[0][trunk], frames[steps][trunk])),
                Arrays.stream(frames).allMatch(this::stands),
                difference(frames[0], frames[steps]),
                Arrays.stream(frames)
                        .mapToDouble(frame -> difference(frames[0], frame))
                        .max()
                        .orElse(0),
                (int) stride[0],
                stride[1]);
    }

    private Vec footVelocity(float[] times, Affine[][] frames) {
        // The feet of a beast that flies only dangle.
        boolean surelyOnFoot = humanoid.filter(map -> map.evidence() != Humanoid.Evidence.SHAPE)
                .isPresent();
        List<Vec[]> paths = feet.stream()
                .map(foot ->
                        Arrays.stream(frames).map(frame -> frame[foot].origin()).toArray(Vec[]::new))
                .filter(path -> Arrays.stream(path).anyMatch(place -> distance(place, path[0]) > 0.02 * size))
                .filter(path -> surelyOnFoot || Arrays.stream(path).anyMatch(place -> place.y < 0.15 * size))
                .toList();
        Vec velocity = GroundSpeed.of(times, paths, 0.012 * size).scale(-1);
        return velocity.length() > LEAST_SPEED * size ? velocity : new Vec();
    }

    /** The strongest harmonic of the left foot's lead over the right: how often it comes round, and its first peak. */
    private double[] stride(Affine[][] frames, Vec velocity) {
        int steps = frames.length - 1;
        double[] best = {0, 0};
        double strongest = 0;
        for (int cycles = 1; cycles <= MOST_CYCLES; cycles++) {
            double cosine = 0;
            double sine = 0;
            for (int frame = 0; frame < steps; frame++) {
                double lead = between(frames[frame][feet.get(1)].origin(), frames[frame][feet.get(0)].origin())
                        .dot(velocity);
                cosine += lead * StrictMath.cos(2 * Math.PI * cycles * frame / steps);
                sine += lead * StrictMath.sin(2 * Math.PI * cycles * frame / steps);
            }
            if (cosine * cosine + sine * sine > strongest) {
                strongest = cosine * cosine + sine * sine;
                best = new double[] {cycles, (StrictMath.atan2(sine, cosine) / (2 * Math.PI) + 1) % 1};
            }
        }
        return best;
    }

    /** A humanoid stands, crouches or kneels while its hips are well above its feet and not far behind them. */
    private boolean stands(Affine[] frame) {
        return humanoid.map(map -> {
                    Vec knee = frame[map.joint(HumanBone.LEFT_LOWER_LEG)].origin();
                    Vec hip = frame[map.joint(HumanBone.LEFT_UPPER_LEG)].origin();
                    Vec left = frame[feet.get(0)].origin();
                    Vec right = frame[feet.get(1)].origin();
                    double leg = distance(hip, knee) + distance(knee, left);
                    double rise = hip.y - Math.min(left.y, right.y);
                    Vec support = between(hip, mix(left, right, 0.5));
                    return rise > 0.2 * leg
                            && (rise > 0.7 * leg || new Vec(support.x, 0, support.z).length() < 0.55 * leg);
                })
                .orElseGet(() -> centre(rest).y <= 0 || centre(frame).y > 0.55 * centre(rest).y);
    }

    /** How far the body's joints lie from one pose to another, on average, apart from its travel over the ground. */
    private double difference(Affine[] a, Affine[] b) {
        Vec travel = between(centre(a), centre(b));
        travel.y = 0;
        double sum = 0;
        for (Map.Entry<Integer, Double> mass : masses.entrySet()) {
            sum += mass.getValue() * distance(a[mass.getKey()].origin().add(1, travel), b[mass.getKey()].origin());
        }
        return sum / size;
    }

    private Vec centre(Affine[] frame) {
        Vec centre = new Vec();
        masses.forEach((joint, mass) -> centre.add(mass, frame[joint].origin()));
        return centre;
    }
}
