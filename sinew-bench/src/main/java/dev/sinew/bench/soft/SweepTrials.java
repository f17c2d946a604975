package dev.sinew.bench.soft;

import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.Measures;
import dev.sinew.soft.body.RenderSurface;
import dev.sinew.soft.body.SoftBody;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import org.joml.Vector3f;

/** How well a blade cuts a liver: whether it gets through, and how near its walls are to its path. */
final class SweepTrials {
    private static final int FRAMES = 40;

    private SweepTrials() {}

    /**
     * Sweeps a long blade right through a liver that is tumbling and wobbling, from a random side. Returns whether there
     * are two pieces with all the mass.
     */
    static boolean cutsInTwo(Patient patient, SplittableRandom random) {
        SoftBody body = SinewEngine.body(patient.specimen());
        body.setGravity(new Vector3f());
        Measures start = body.measure();
        Vector3f spin = direction(random);
        Vector3f place = new Vector3f();
        for (int particle = 0; particle < body.particleCount(); particle++) {
            body.position(particle, place).sub(start.centreOfMass());
            float wobble = 0.1f * (float) Math.sin(40 * place.x);
            body.setVelocity(particle, place.cross(spin).add(0, wobble, 0));
        }
        float reach = 0.6f * patient.bounds().size();
        Vector3f half = direction(random).mul(reach);
        Vector3f step = direction(random).cross(half).normalize(2 * reach / FRAMES);
        Vector3f from = new Vector3f(start.centreOfMass()).fma(-FRAMES / 2f, step);
        for (int frame = 0; frame < FRAMES; frame++) {
            Vector3f to = new Vector3f(from).add(step);
            body.step(Patient.FRAME);
            body.cut(move(from, to, half));
            from = to;
        }
        return body.pieceCount() == 2 && Math.abs(body.measure().mass() / start.mass() - 1) < 1e-5;
    }

    /**
     * Draws an upright blade through a liver at rest, along a path of x and z round its centre of mass. Returns the
     * furthest that a corner of a wall, or the middle of a side, is from that path.
     */
    static double stray(Patient patient, int frames, DoubleFunction<Vector3f> path) {
        SoftBody body = SinewEngine.body(patient.specimen());
        Vector3f centre = new Vector3f(body.measure().centreOfMass());
        Vector3f[] places = new Vector3f[frames + 1];
        for (int frame = 0; frame <= frames; frame++) {
            places[frame] = path.apply((double) frame / frames).add(centre);
            if (frame > 0) {
                body.cut(move(
                        places[frame - 1],
                        places[frame],
                        new Vector3f(0, patient.bounds().size(), 0)));
            }
        }
        RenderSurface surface = body.surface();
        double worst = 0;
        for (int i = 3 * surface.outsideTriangleCount(); i < 3 * surface.triangleCount(); i++) {
            Vector3f corner = corner(surface, i, centre.y);
            Vector3f middle =
                    corner(surface, i % 3 == 2 ? i - 2 : i + 1, centre.y).lerp(corner, 0.5f);
            worst = Math.max(worst, Math.max(distance(corner, places), distance(middle, places)));
        }
        return worst;
    }

    private static Cut move(Vector3f from, Vector3f to, Vector3f half) {
        return Cut.blade(
                from.add(half, new Vector3f()),
                from.sub(half, new Vector3f()),
                to.add(half, new Vector3f()),
                to.sub(half, new Vector3f()));
    }

    private static Vector3f corner(RenderSurface surface, int index, float y) {
        int at = 3 * surface.triangles()[index];
        return new Vector3f(surface.positions()[at], y, surface.positions()[at + 2]);
    }

    private static double distance(Vector3f point, Vector3f[] path) {
        Vector3f leg = new Vector3f();
        Vector3f offset = new Vector3f();
        double least = Double.POSITIVE_INFINITY;
        for (int i = 1; i < path.length; i++) {
            float along = point.sub(path[i - 1], offset).dot(path[i].sub(path[i - 1], leg)) / leg.lengthSquared();
            least = Math.min(
                    least, offset.fma(-Math.max(0, Math.min(1, along)), leg).length());
        }
        return least;
    }

    private static Vector3f direction(SplittableRandom random) {
        return new Vector3f((float) random.nextGaussian(), (float) random.nextGaussian(), (float) random.nextGaussian())
                .normalize();
    }
}
