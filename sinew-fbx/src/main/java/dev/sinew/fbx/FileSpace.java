package dev.sinew.fbx;

import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;

/**
 * Takes a file's units and axes to metres, Y up and front +Z. Every length is scaled, so no joint gains a scale, and a
 * left-handed file is mirrored in X throughout. Only the root joints are turned, so the others keep their own axes.
 */
final class FileSpace {
    private final double metres;

    /** -1 for a left-handed file. */
    private final double mirror;

    private final Quat upright;

    FileSpace(SceneObject settings) {
        double centimetres = settings.number("UnitScaleFactor", 1);
        metres = (centimetres > 0 ? centimetres : 1) / 100;
        Vec right = axis(settings, "CoordAxis", 0);
        Vec up = axis(settings, "UpAxis", 1);
        Vec front = axis(settings, "FrontAxis", 2);
        mirror = right.cross(up).dot(front);
        if (mirror == 0) {
            throw settings.field().bad("does not give three different axes for right, up and front");
        }
        up.x *= mirror;
        front.x *= mirror;
        Quat raise = new Quat().arc(up, new Vec(0, 1, 0));
        upright = new Quat().arc(raise.rotate(front), new Vec(0, 0, 1)).mul(raise);
    }

    private static Vec axis(SceneObject settings, String name, int usual) {
        long axis = settings.integer(name, usual);
        int sign = settings.integer(name + "Sign", 1) > 0 ? 1 : -1;
        return new Vec(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0);
    }

    /** A node's translation as its joint's, in a new vector. */
    Vec translation(Vec v, boolean root) {
        Vec scaled = new Vec(mirror * v.x, v.y, v.z).scale(metres);
        return root ? upright.rotate(scaled) : scaled;
    }

    /** A node's rotation as its joint's, in a new quaternion. */
    Quat rotation(Quat q, boolean root) {
        Quat mirrored = new Quat().set(q.x, mirror * q.y, mirror * q.z, q.w);
        return root ? new Quat().set(upright).mul(mirrored) : mirrored;
    }

    /** Takes a point in a node's space to its joint's. */
    Affine points() {
        return Affine.scaling(mirror * metres, metres, metres, new Vec());
    }

    /** A map from one node's space to another's, as the map between their joints' spaces. */
    Affine betweenJoints(Affine map) {
        return points().after(map).after(points().inverse());
    }

    /** A map from a node's space to the file's world, as the map from its joint's space to the model's. */
    Affine toModel(Affine map) {
        return affine(new Vec(), upright, new Vec(1, 1, 1)).after(betweenJoints(map));
    }

    /** A scale, then a rotation, then a translation. */
    static Affine affine(Vec translation, Quat rotation, Vec scale) {
        return new Affine(
                rotation.rotate(new Vec(scale.x, 0, 0)),
                rotation.rotate(new Vec(0, scale.y, 0)),
                rotation.rotate(new Vec(0, 0, scale.z)),
                translation);
    }
}
