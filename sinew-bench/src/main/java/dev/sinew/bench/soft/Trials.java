package dev.sinew.bench.soft;

import static dev.sinew.bench.soft.Engine.FRAME;
import static dev.sinew.bench.soft.Specimens.steps;

import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.Grab;
import dev.sinew.soft.body.Pick;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftMaterial;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** Experiments whose right answers are known, each run at default settings. */
final class Trials {
    private static final double GRAVITY = 9.81;

    private Trials() {}

    /** The force that squeezes a cube between smooth walls by 0.2%, over what its constrained modulus gives. */
    static double confinedCompression(double youngs, double poisson) {
        float side = 0.1f;
        float squeeze = 0.002f;
        float[] planes = steps(4, side / 4);
        SoftBody body = SinewEngine.body(
                Specimens.block(planes, planes, planes).withYoungs(youngs).withPoisson(poisson));
        body.setGravity(new Vector3f());
        for (int axis = 0; axis < 3; axis++) {
            body.add(Collider.plane(new Vector3f(), new Vector3f().setComponent(axis, 1))
                    .setFriction(0));
        }
        body.add(Collider.plane(new Vector3f(side), new Vector3f(-1, 0, 0)).setFriction(0));
        body.add(Collider.plane(new Vector3f(side), new Vector3f(0, 0, -1)).setFriction(0));
        Collider lid = body.add(
                Collider.plane(new Vector3f(side), new Vector3f(0, -1, 0)).setFriction(0));
        for (int frame = 1; frame <= 60; frame++) {
            lid.moveTo(new Vector3f(side, side * (1 - squeeze * Math.min(1, frame / 20f)), side));
            body.step(FRAME);
        }
        double modulus = youngs * (1 - poisson) / ((1 + poisson) * (1 - 2 * poisson));
        return lid.force(new Vector3f()).y / (modulus * squeeze * side * side);
    }

    /** The stretch of a hanging 1 m bar whose top ten layers are 2 mm thick, over {@code ρgL²/2E}. */
    static double layeredBar() {
        float[] heights = new float[31];
        for (int i = 0; i < heights.length; i++) {
            heights[i] = i <= 20 ? 0.049f * i : 1 - 0.002f * (30 - i);
        }
        BodyRecipe bar =
                Specimens.block(steps(2, 0.05f), heights, steps(2, 0.05f)).withPoisson(0);
        SoftBody body = SinewEngine.body(bar);
        body.pinWhere(point -> point.y() == 1);
        run(body, 2);
        double stretch = IntStream.range(0, body.particleCount())
                .filter(particle -> body.mesh().coordinate(particle, 1) == 0)
                .mapToDouble(particle -> -body.position(particle, new Vector3f()).y)
                .average()
                .orElseThrow();
        return stretch / (SoftMaterial.DEFAULT.density() * GRAVITY / (2 * bar.youngs()[0]));
    }

    /** The mean newtons in the last 0.1 s, as a 10 mm ball is pressed 8 mm into a weightless body in half a second. */
    static double press(BodyRecipe specimen, int stepsPerSecond) {
        SoftBody body = mounted(specimen);
        Vector3f start = new Vector3f(top(specimen, body).point()).add(0, 0.01f, 0);
        Collider ball = body.add(Collider.sphere(start, 0.01f));
        int steps = stepsPerSecond / 2;
        double sum = 0;
        for (int step = 1; step <= steps; step++) {
            ball.moveTo(new Vector3f(start).sub(0, 0.008f * step / steps, 0));
            body.step(1f / stepsPerSecond);
            sum += step > steps - steps / 5 ? ball.force(new Vector3f()).y : 0;
        }
        return sum / (steps / 5.0);
    }

    /** The highest speed in m/s of a body that a still hand has lifted by 10 mm, with frames that vary by 10%. */
    static double shakeInStillHand(BodyRecipe specimen) {
        SoftBody body = SinewEngine.body(specimen);
        SinewEngine.pinBase(specimen, body);
        Pick pick = top(specimen, body);
        Grab grab = body.grab(pick, 0.02f);
        SplittableRandom random = new SplittableRandom(1);
        double fastest = 0;
        for (int frame = 1; frame <= 180; frame++) {
            grab.moveTo(new Vector3f(pick.point()).add(0, 0.01f * Math.min(1, frame / 20f), 0));
            body.step(FRAME * (float) random.nextDouble(0.9, 1.1));
            for (int particle = 0; frame > 150 && particle < body.particleCount(); particle++) {
                fastest = Math.max(
                        fastest, body.velocity(particle, new Vector3f()).length());
            }
        }
        return fastest;
    }

    /** The degrees by which the tip of a weightless 0.4 m limb lags, as its pinned end turns at 3 rad/s. */
    static double lagOfSwungLimb() {
        SoftBody body = SinewEngine.body(Specimens.block(steps(10, 0.04f), steps(2, 0.04f), steps(2, 0.04f))
                .withYoungs(1e5));
        body.setGravity(new Vector3f());
        Vector3f axis = new Vector3f(0, 0.04f, 0.04f);
        float angle = 0;
        for (int frame = 1; frame <= 180; frame++) {
            angle += 3 * FRAME * Math.min(1, frame / 30f);
            for (int particle = 0; particle < body.particleCount(); particle++) {
                Vector3f rest = body.mesh().position(particle, new Vector3f());
                if (rest.x < 0.05f) {
                    body.pinTo(particle, rest.sub(axis).rotateY(angle).add(axis));
                }
            }
            body.step(FRAME);
        }
        int tip = 10 + 11 * (1 + 3);
        Vector3f arm = body.position(tip, new Vector3f()).sub(axis).rotateY(-angle);
        return Math.toDegrees(Math.abs(Math.atan2(arm.z, arm.x)));
    }

    /**
     * Holds a body by one end and lets it sag for a second. Returns the greatest distance of its centre of mass from
     * that of a run with so many times the substeps, over the greatest sag.
     */
    static double sagError(BodyRecipe specimen, int finer) {
        SoftBody body = SinewEngine.body(specimen);
        SoftBody fine = SinewEngine.body(specimen);
        fine.limitSubsteps(finer * body.substeps(FRAME), Integer.MAX_VALUE);
        float end = specimen.level(0, 0.15f);
        body.pinWhere(point -> point.x() <= end);
        fine.pinWhere(point -> point.x() <= end);
        Vector3f start = new Vector3f(fine.measure().centreOfMass());
        double error = 0;
        double sag = 0;
        for (int frame = 0; frame < 60; frame++) {
            body.step(FRAME);
            fine.step(FRAME);
            Vector3f wanted = new Vector3f(fine.measure().centreOfMass());
            error = Math.max(error, wanted.distance(body.measure().centreOfMass()));
            sag = Math.max(sag, wanted.distance(start));
        }
        return error / sag;
    }

    /** A beam of 0.48 x 0.12 x 0.12 m. */
    static BodyRecipe cantilever() {
        return Specimens.block(steps(12, 0.04f), steps(3, 0.04f), steps(3, 0.04f));
    }

    /** The most tets that are inside out after any frame, in two seconds from a drop by a twentieth of the height. */
    static int invertedByDrop(BodyRecipe specimen) {
        SoftBody body = SinewEngine.body(specimen);
        body.add(Collider.ground(specimen.level(1, -0.05f)));
        int most = 0;
        for (int frame = 0; frame < 120; frame++) {
            body.step(FRAME);
            most = Math.max(most, body.measure().invertedTets());
        }
        return most;
    }

    /** The metres by which a body that has sagged on the ground leaves it, once its stiffness is raised 100-fold. */
    static double jumpOnFirming(BodyRecipe specimen) {
        SoftBody body = SinewEngine.supported(specimen);
        run(body, 1.5);
        body.setMaterial(body.material(0).withYoungsModulus(100 * specimen.youngs()[0]));
        double highest = 0;
        for (int frame = 0; frame < 75; frame++) {
            body.step(FRAME);
            highest = Math.max(highest, body.measure().lowestPoint() - specimen.level(1, 0));
        }
        return highest;
    }

    private static SoftBody mounted(BodyRecipe specimen) {
        SoftBody body = SinewEngine.body(specimen);
        body.setGravity(new Vector3f());
        SinewEngine.pinBase(specimen, body);
        return body;
    }

    /** The top of a body, near its middle. */
    private static Pick top(BodyRecipe specimen, SoftBody body) {
        Vector3f above = new Vector3f(specimen.level(0, 0.47f), specimen.level(1, 2), specimen.level(2, 0.52f));
        return body.pick(above, new Vector3f(0, -1, 0)).orElseThrow();
    }

    private static void run(SoftBody body, double seconds) {
        for (long frame = Math.round(seconds / FRAME); frame > 0; frame--) {
            body.step(FRAME);
        }
    }
}
