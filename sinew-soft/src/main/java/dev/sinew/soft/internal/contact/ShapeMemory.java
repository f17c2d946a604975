package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;

/** Remembers a surface's shape, in a frame that three of its points carry, so that flight and spin do not count. */
final class ShapeMemory {
    private final ContactSurface surface;
    private final RigidFrame frame = new RigidFrame();
    private final Vec point = new Vec();
    private final Vec before = new Vec();
    private final Vec low = new Vec();
    private final Vec high = new Vec();
    private float[] shape = new float[0];
    private int origin;
    private int alongX;
    private int alongY;

    ShapeMemory(ContactSurface surface) {
        this.surface = surface;
    }

    void remember() {
        if (shape.length < 3 * surface.pointLimit()) {
            shape = new float[4 * surface.pointLimit()];
        }
        frame.xAxis.set(0, 0, 0);
        surface.position(0, frame.centre);
        origin = farthestFromAxis();
        surface.position(origin, frame.centre);
        alongX = farthestFromAxis();
        surface.position(alongX, frame.xAxis).sub(frame.centre).normalise();
        alongY = farthestFromAxis();
        followFrame();
        for (int i = 0; i < surface.pointLimit(); i++) {
            frame.toLocal(surface.position(i, point)).store(shape, 3 * i);
        }
    }

    /** The most by which any two points can have neared each other since. */
    double change() {
        if (!followFrame()) {
            return Double.POSITIVE_INFINITY;
        }
        low.set(0, 0, 0);
        high.set(0, 0, 0);
        for (int i = 0; i < surface.pointLimit(); i++) {
            if (surface.size(i) > 0) {
                frame.toLocal(surface.position(i, point)).sub(before.set(shape, 3 * i));
                low.set(Math.min(low.x, point.x), Math.min(low.y, point.y), Math.min(low.z, point.z));
                high.set(Math.max(high.x, point.x), Math.max(high.y, point.y), Math.max(high.z, point.z));
            }
        }
        return high.sub(low).length();
    }

    private int farthestFromAxis() {
        int farthest = 0;
        double most = 0;
        for (int i = 0; i < surface.pointLimit(); i++) {
            surface.position(i, point).sub(frame.centre);
            double along = point.dot(frame.xAxis);
            double squared = point.dot(point) - along * along;
            if (squared > most && surface.size(i) > 0) {
                most = squared;
                farthest = i;
            }
        }
        return farthest;
    }

    /** Returns false if the three points are in a line. */
    private boolean followFrame() {
        surface.position(origin, frame.centre);
        surface.position(alongX, frame.xAxis).sub(frame.centre).normalise();
        frame.zAxis.set(frame.xAxis).cross(surface.position(alongY, point).sub(frame.centre));
        frame.yAxis.set(frame.zAxis.normalise()).cross(frame.xAxis);
        return frame.yAxis.dot(frame.yAxis) > 0.5;
    }
}
