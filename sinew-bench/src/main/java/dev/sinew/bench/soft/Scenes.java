package dev.sinew.bench.soft;

import static dev.sinew.bench.soft.Engine.FRAME;

import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftWorld;
import org.joml.Vector3f;

/** What is timed, made ready. Bodies have their default settings, and rest on the ground unless they are mounted. */
final class Scenes {
    /** Tets times frames before timing starts, in which a body settles and the JIT compiles the kernels. */
    private static final int SETTLING = 4_000_000;

    /** The release's step does the same work in any state, so it runs only for long enough to be compiled. */
    private static final long RELEASE_NANOS = 2_000_000_000;

    private Scenes() {}

    /** Returns what advances a body by a frame. */
    static Runnable frame(BodyRecipe specimen) {
        return settled(new SinewEngine().stepper(specimen, FRAME), specimen);
    }

    /** The same in steps of a millisecond: 50 for every three frames. */
    static Runnable frameAtOneKilohertz(BodyRecipe specimen) {
        Runnable step = new SinewEngine().stepper(specimen, 0.001f);
        int[] frames = {0};
        return settled(
                () -> {
                    for (int left = frames[0]++ % 3 == 0 ? 16 : 17; left > 0; left--) {
                        step.run();
                    }
                },
                specimen);
    }

    /** The same in the release. */
    static Runnable released(Engine release, BodyRecipe specimen) {
        Runnable frame = release.stepper(specimen, FRAME);
        for (long start = System.nanoTime(); System.nanoTime() - start < RELEASE_NANOS; ) {
            frame.run();
        }
        return frame;
    }

    static Runnable settled(Runnable frame, BodyRecipe specimen) {
        for (int left = SETTLING / specimen.tetCount(); left > 0; left--) {
            frame.run();
        }
        return frame;
    }

    /** A frame of a body that does not collide with itself. */
    static Runnable withoutSelfCollision(BodyRecipe specimen) {
        SoftBody body = SinewEngine.supported(specimen);
        body.setSelfCollision(false);
        return settled(() -> body.step(FRAME), specimen);
    }

    /** A frame of two such bodies, far apart in one world. */
    static Runnable sideBySide(BodyRecipe specimen) {
        SoftWorld world = pair(specimen, 0, 3);
        world.bodies().forEach(body -> body.setSelfCollision(false));
        return settled(() -> world.step(FRAME), specimen);
    }

    /** A frame of one body on another. Walls close round them keep the stack from toppling. */
    static Runnable stacked(BodyRecipe specimen) {
        SoftWorld world = pair(specimen, 1, 1.01f);
        for (int side = 0; side < 4; side++) {
            int across = side & 2;
            Vector3f point = new Vector3f().setComponent(across, specimen.level(across, side % 2));
            world.add(Collider.plane(point, new Vector3f().setComponent(across, 1 - 2 * (side % 2))));
        }
        Runnable frame = settled(() -> world.step(FRAME), specimen);
        if (height(world, 1) - height(world, 0) < specimen.level(1, 0.1f) - specimen.level(1, 0)) {
            throw new IllegalStateException("The upper body has slid off the lower");
        }
        return frame;
    }

    /** The second body is so many times its size along an axis from the first. */
    private static SoftWorld pair(BodyRecipe specimen, int axis, float sizes) {
        SoftWorld world = new SoftWorld();
        world.add(SinewEngine.supported(specimen));
        SoftBody second = world.add(SinewEngine.body(specimen));
        Vector3f shift = new Vector3f().setComponent(axis, specimen.level(axis, sizes) - specimen.level(axis, 0));
        for (int particle = 0; particle < second.particleCount(); particle++) {
            second.setPosition(
                    particle, second.position(particle, new Vector3f()).add(shift));
        }
        return world;
    }

    private static float height(SoftWorld world, int body) {
        return world.bodies().get(body).measure().centreOfMass().y();
    }
}
