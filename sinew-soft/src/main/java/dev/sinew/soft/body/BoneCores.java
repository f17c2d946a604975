package dev.sinew.soft.body;

import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.geometry.SurfaceTree;
import dev.sinew.soft.mesh.TetMesh;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the particles that a skeleton carries. Pins of two joints that lay side by side would crush the tets between
 * them when the joint bent, so each bone's core grows from its middle, and stops short of any other's.
 */
final class BoneCores {
    /** In edges of a tet: a part that reaches less far than this from its joint cannot bend. */
    private static final double SMALL = 3;

    /** The room that a core keeps round it: this share of its bone's length, for long bones swing far, within bounds. */
    private static final double ROOM = 0.4;

    private static final double LEAST_ROOM = 1.5;
    private static final double MOST_ROOM = 2.5;

    /** Bones bend the flesh between them if one is at most so many joints above the other. */
    private static final int GENERATIONS = 3;

    /**
     * A particle near a bone.
     *
     * @param depth how far it is along the bone from the nearer end
     * @param room the free flesh that it wants on its side, between it and another joint's pin
     */
    record Claim(int particle, Vec place, int joint, double distance, double depth, double room) {}

    private record Bone(int joint, Vec start, Vec end, double room) {
        Claim claim(int particle, Vec place) {
            Vec axis = end.minus(start);
            double length = axis.length();
            double along = place.minus(start).dot(axis.normalise());
            double distance = start.plus(axis.times(Math.max(0, Math.min(length, along))))
                    .sub(place)
                    .length();
            return new Claim(particle, place, joint, distance, Math.min(along, length - along), room);
        }
    }

    private final SoftBody body;
    private final Skeleton skeleton;
    private final Vec[] joints;
    private final List<Vec> places;
    private final SurfaceTree outside;
    private final double cell;

    /** The joints are where they now lie in the body's frame. */
    BoneCores(SoftBody body, Skeleton skeleton, Vec[] joints) {
        this.body = body;
        this.skeleton = skeleton;
        this.joints = joints;
        places = IntStream.range(0, body.particleCount())
                .mapToObj(particle -> Vec.of(body.position(particle, new Vector3f())))
                .toList();
        outside = new SurfaceTree(body.toMesh().boundary());
        cell = cellOf(body.mesh());
    }

    /** The side of a cube of twelve of a mesh's tets, which in the mesher's lattice is their longest edge. */
    static double cellOf(TetMesh mesh) {
        return StrictMath.cbrt(12 * mesh.volume() / mesh.tetCount());
    }

    List<Claim> claim(double radius) {
        List<Bone> bones = bones(radius);
        List<Claim> wanted = new ArrayList<>();
        for (int particle = 0; particle < places.size(); particle++) {
            Claim nearest = nearest(bones, particle);
            if (nearest != null && nearest.distance <= radius && body.mass(particle) > 0) {
                wanted.add(nearest);
            }
        }
        wanted.sort(Comparator.comparingDouble(claim -> -claim.depth));
        List<Claim> granted = new ArrayList<>();
        for (Claim claim : wanted) {
            if (granted.stream().noneMatch(other -> crowd(claim, other))) {
                granted.add(claim);
            }
        }
        return granted;
    }

    /** Bones that only lie side by side, as two thighs do, need no more than a tet between their pins. */
    private boolean crowd(Claim a, Claim b) {
        double distance = distance(a.place, b.place);
        return a.joint != b.joint
                && distance < a.room + b.room
                && (distance < LEAST_ROOM * cell || bears(a.joint, b.joint) || bears(b.joint, a.joint));
    }

    private boolean bears(int joint, int below) {
        return IntStream.iterate(parent(below), above -> above >= 0, this::parent)
                .limit(GENERATIONS)
                .anyMatch(above -> above == joint);
    }

    private @Nullable Claim nearest(List<Bone> bones, int particle) {
        return bones.stream()
                .map(bone -> bone.claim(particle, places.get(particle)))
                .min(Comparator.comparingDouble(Claim::distance))
                .orElse(null);
    }

    private List<Bone> bones(double radius) {
        double[] reach = new double[joints.length];
        for (int joint = 0; joint < joints.length; joint++) {
            for (int above = parent(joint); above >= 0; above = parent(above)) {
                reach[above] = Math.max(reach[above], distance(joints[above], joints[joint]));
            }
        }
        List<Bone> bones = new ArrayList<>();
        for (int child = 0; child < joints.length; child++) {
            int joint = parent(child) < 0 ? child : parent(child);
            Vec start = joints[joint];
            Vec along = joints[child].minus(start).normalise().scale(radius).add(1, start);
            if (isInFlesh(start) || isInFlesh(along)) {
                while (reach[joint] < SMALL * cell && parent(joint) >= 0) {
                    joint = parent(joint);
                }
                double room = Math.min(MOST_ROOM * cell, ROOM * distance(start, joints[child]));
                bones.add(new Bone(joint, start, joints[child], Math.max(LEAST_ROOM * cell, room)));
            }
        }
        return bones;
    }

    private boolean isInFlesh(Vec point) {
        return outside.crossings(new Vector3d(point.x, point.y, point.z)) != 0;
    }

    private int parent(int joint) {
        return skeleton.joints().get(joint).parent();
    }

    private static double distance(Vec from, Vec to) {
        return from.minus(to).length();
    }
}
