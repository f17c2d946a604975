package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;

/**
 * Remembers where the points of two surfaces, or of one, are in a frame that three points of the first carry. So
 * flight and spin together do not count as a change, and nor does the path of a wobble.
 */
final class ShapeMemory {
    private final ContactSurface surface;
    private final ContactSurface other;
    private final RigidFrame frame = new RigidFrame();
    private final Vec point = new Vec();
    private final Vec before = new Vec();
    private final Vec low = new Vec();
    private final Vec high = new Vec();
    private float[] shape = new float[0];
    private int revision;
    private int origin;
    private int alongX;
    private int alongY;

    ShapeMemory(ContactSurface surface, ContactSurface other) {
        this.surface = surface;
        this.other = other;
    }

    void remember() {
        if (shape.length < 3 * pointCount()) {
            shape = new float[4 * pointCount()];
        }
        revision = surface.revision() + other.revision();
        frame.xAxis.set(0, 0, 0);
        surface.position(0, frame.centre);
        origin = farthestFromAxis();
        surface.position(origin, frame.centre);
        alongX = farthestFromAxis();
        surface.position(alongX, frame.xAxis).sub(frame.centre).normalise();
        alongY = farthestFromAxis();
        followFrame();
        for (int i = 0; i < pointCount(); i++) {
            if (locate(i)) {
                point.store(shape, 3 * i);
            }
        }
    }

    /** The most by which any two points can have neared each other since. */
    double change() {
        if (revision != surface.revision() + other.revision() || !followFrame()) {
            return Double.POSITIVE_INFINITY;
        }
        low.set(0, 0, 0);
        high.set(0, 0, 0);
        for (int i = 0; i < pointCount(); i++) {
            if (locate(i)) {
                point.sub(before.set(shape, 3 * i));
                low.set(Math.min(low.x, point.x), Math.min(low.y, point.y), Math.min(low.z, point.z));
                high.set(Math.max(high.x, point.x), Math.max(high.y, point.y), Math.max(high.z, point.z));
            }
        }
        return high.sub(low).length();
    }

    private int pointCount() {
        return surface.pointLimit() + (other == surface ? 0 : other.pointLimit());
    }

    /** Leaves in {@code point} where one of the points is in the frame. Returns false if its number is not in use. */
    private boolean locate(int index) {
        ContactSurface owner = index < surface.pointLimit() ? surface : other;
        int own = index < surface.pointLimit() ? index : index - surface.pointLimit();
        frame.toLocal(owner.position(own, point));
        return owner.size(own) > 0;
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

    void transfer(Archive archive) {
        revision = archive.integer(revision);
        origin = archive.integer(origin, 0, Math.max(1, surface.pointLimit()));
        alongX = archive.integer(alongX, 0, Math.max(1, surface.pointLimit()));
        alongY = archive.integer(alongY, 0, Math.max(1, surface.pointLimit()));
        if (revision == surface.revision() + other.revision()) {
            shape = archive.floats(shape, 3 * pointCount());
        }
    }
}
