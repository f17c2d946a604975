package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import java.util.Arrays;

/**
 * Remembers where the particles of two bodies are, or of one, to tell later how far their surfaces have moved against
 * each other. Flight together does not count, and nor does the path of a wobble.
 */
final class ShapeMemory {
    private final ContactSurface[] surfaces;

    /** Whether the frame turns with three particles of the first body, so that spin together does not count either. */
    private final boolean turns;

    private final RigidFrame frame = new RigidFrame();
    private final Vec point = new Vec();

    /** The corners of a box round the displacements. */
    private final Vec low = new Vec();

    private final Vec high = new Vec();
    private final float[][] shapes;
    private final int[] counts;
    private final int[] carriers = new int[3];

    ShapeMemory(ContactSurface surface, ContactSurface other, boolean turns) {
        surfaces = other == surface ? new ContactSurface[] {surface} : new ContactSurface[] {surface, other};
        this.turns = turns;
        shapes = new float[surfaces.length][0];
        counts = new int[surfaces.length];
    }

    void remember() {
        if (turns) {
            chooseCarriers();
            followFrame();
        }
        for (int body = 0; body < surfaces.length; body++) {
            counts[body] = 0;
            rememberNewParticles(body);
        }
    }

    /** The most by which any two points of the surfaces can have neared each other since. */
    double change() {
        if (turns && !followFrame()) {
            return Double.POSITIVE_INFINITY;
        }
        emptyBox();
        for (int body = 0; body < surfaces.length; body++) {
            rememberNewParticles(body);
            Particles particles = surfaces[body].particles;
            IntList used = surfaces[body].points.particlesInUse();
            float[] shape = shapes[body];
            for (int i = 0; i < used.size(); i++) {
                int particle = used.get(i);
                locate(particles, particle);
                hold(
                        point.x - shape[3 * particle],
                        point.y - shape[3 * particle + 1],
                        point.z - shape[3 * particle + 2]);
            }
        }
        return point.set(high).sub(low).length();
    }

    /**
     * The same for one body's triangles that are in no closed wound. It is slower but tighter, for the corners that a cut
     * leaves in the air move much farther than the material does.
     */
    double changeOfOpenTriangles() {
        if (turns && !followFrame()) {
            return Double.POSITIVE_INFINITY;
        }
        emptyBox();
        rememberNewParticles(0);
        ContactSurface surface = surfaces[0];
        WeldedPoints points = surface.points;
        float[] shape = shapes[0];
        for (int vertex = 0; vertex < points.limit(); vertex++) {
            if (points.exists(vertex) && isOpen(surface, vertex)) {
                double x = 0;
                double y = 0;
                double z = 0;
                for (int k = 0; k < points.size(vertex); k++) {
                    int particle = points.particle(vertex, k);
                    locate(surface.particles, particle);
                    x += points.weight(vertex, k) * (point.x - shape[3 * particle]);
                    y += points.weight(vertex, k) * (point.y - shape[3 * particle + 1]);
                    z += points.weight(vertex, k) * (point.z - shape[3 * particle + 2]);
                }
                hold(x, y, z);
            }
        }
        return point.set(high).sub(low).length();
    }

    private static boolean isOpen(ContactSurface surface, int vertex) {
        int corner = surface.firstInFan(vertex);
        while (corner != Shell.NONE && surface.walls.isClosed(corner / 3)) {
            corner = surface.nextInFan(corner);
        }
        return corner != Shell.NONE;
    }

    private void emptyBox() {
        low.set(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        high.set(low).scale(-1);
    }

    private void hold(double x, double y, double z) {
        if (x < low.x || y < low.y || z < low.z || x > high.x || y > high.y || z > high.z) {
            low.set(Math.min(low.x, x), Math.min(low.y, y), Math.min(low.z, z));
            high.set(Math.max(high.x, x), Math.max(high.y, y), Math.max(high.z, z));
        }
    }

    /** A cut's new particles start from where they are, for until then they moved as their originals did. */
    private void rememberNewParticles(int body) {
        Particles particles = surfaces[body].particles;
        if (shapes[body].length < 3 * particles.count()) {
            shapes[body] = Arrays.copyOf(shapes[body], 3 * particles.capacity());
        }
        for (int particle = counts[body]; particle < particles.count(); particle++) {
            locate(particles, particle).store(shapes[body], 3 * particle);
        }
        counts[body] = particles.count();
    }

    private Vec locate(Particles particles, int particle) {
        particles.position(particle, point);
        return turns ? frame.toLocal(point) : point;
    }

    /** Takes three particles that are far apart. */
    private void chooseCarriers() {
        Particles particles = surfaces[0].particles;
        frame.xAxis.set(0, 0, 0);
        particles.position(0, frame.centre);
        carriers[0] = farthestFromAxis();
        particles.position(carriers[0], frame.centre);
        carriers[1] = farthestFromAxis();
        particles.position(carriers[1], frame.xAxis).sub(frame.centre).normalise();
        carriers[2] = farthestFromAxis();
    }

    private int farthestFromAxis() {
        IntList used = surfaces[0].points.particlesInUse();
        int farthest = 0;
        double most = 0;
        for (int i = 0; i < used.size(); i++) {
            surfaces[0].particles.position(used.get(i), point).sub(frame.centre);
            double along = point.dot(frame.xAxis);
            double squared = point.dot(point) - along * along;
            if (squared > most) {
                most = squared;
                farthest = used.get(i);
            }
        }
        return farthest;
    }

    /** Returns false if the three particles are in a line. */
    private boolean followFrame() {
        Particles particles = surfaces[0].particles;
        particles.position(carriers[0], frame.centre);
        particles.position(carriers[1], frame.xAxis).sub(frame.centre).normalise();
        frame.zAxis
                .set(frame.xAxis)
                .cross(particles.position(carriers[2], point).sub(frame.centre));
        frame.yAxis.set(frame.zAxis.normalise()).cross(frame.xAxis);
        return frame.yAxis.dot(frame.yAxis) > 0.5;
    }

    void transfer(Archive archive) {
        archive.ints(carriers, 3, 0, surfaces[0].particles.count());
        for (int body = 0; body < surfaces.length; body++) {
            counts[body] = archive.integer(counts[body], 0, surfaces[body].particles.count() + 1);
            shapes[body] = archive.floats(shapes[body], 3 * counts[body]);
        }
    }
}
