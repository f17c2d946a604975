package dev.sinew.soft.internal.contact;

import static dev.sinew.soft.internal.contact.Shell.NONE;
import static dev.sinew.soft.internal.contact.Shell.withRoomFor;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.Tets;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;

/**
 * A table of material points: weighted sums of up to four particles, and most often just one. A point that is asked for
 * twice has one number. The numbers of dropped points are used again.
 */
final class WeldedPoints {
    /** Weights that differ by less than this are the same. */
    private static final float WELD = 2e-4f;

    private final TetMesh mesh;
    private final Tets tets;
    private final Particles particles;

    /** Four places a point, of which {@code sizes} are used, in ascending order of particle. */
    private int[] particleOf = new int[64];

    private float[] weightOf = new float[64];
    private int[] sizes = new int[16];
    private float[] rest = new float[48];

    /** The revision of the surface that each point came with. */
    private int[] bornAt = new int[16];

    private final IntList vacant = new IntList();
    private int limit;

    /** Lists of the points with the same first particle. */
    private int[] firstOf = new int[0];

    private int[] next = new int[16];

    /** The number of points that each particle is part of. */
    private int[] uses = new int[0];

    private final IntList inUse = new IntList();
    private boolean usesChanged;
    private final Vec place = new Vec();
    private final Vec corner = new Vec();

    WeldedPoints(TetMesh mesh, Tets tets, Particles particles) {
        this.mesh = mesh;
        this.tets = tets;
        this.particles = particles;
    }

    /** Every point's number is below this. */
    int limit() {
        return limit;
    }

    boolean exists(int point) {
        return sizes[point] > 0;
    }

    /** The number of particles that make a point. */
    int size(int point) {
        return sizes[point];
    }

    int particle(int point, int k) {
        return particleOf[4 * point + k];
    }

    float weight(int point, int k) {
        return weightOf[4 * point + k];
    }

    /** The particles that are part of any point, in ascending order. */
    IntList particlesInUse() {
        if (usesChanged) {
            usesChanged = false;
            inUse.clear();
            for (int particle = 0; particle < uses.length; particle++) {
                if (uses[particle] > 0) {
                    inUse.add(particle);
                }
            }
        }
        return inUse;
    }

    boolean isNew(int point, int since) {
        return bornAt[point] > since;
    }

    void renew(int point, int revision) {
        bornAt[point] = revision;
    }

    Vec restPosition(int point, Vec dest) {
        return dest.set(rest, 3 * point);
    }

    /** Stores a point's x, y and z in its place among those of all points. */
    void locate(int point, float[] dest) {
        for (int axis = 0; axis < 3; axis++) {
            double sum = particles.position(particleOf[4 * point], axis);
            if (sizes[point] > 1) {
                sum *= weightOf[4 * point];
                for (int i = 4 * point + 1; i < 4 * point + sizes[point]; i++) {
                    sum += (double) weightOf[i] * particles.position(particleOf[i], axis);
                }
            }
            dest[3 * point + axis] = (float) sum;
        }
    }

    /** Moves a point without giving it speed. Returns false if it is pinned. */
    boolean shift(int point, Vec direction, double distance) {
        double free = 0;
        for (int i = 4 * point; i < 4 * point + sizes[point]; i++) {
            free += particles.mobility(particleOf[i]) > 0 ? weightOf[i] : 0;
        }
        if (free < 0.5) {
            return false;
        }
        for (int i = 4 * point; i < 4 * point + sizes[point]; i++) {
            if (particles.mobility(particleOf[i]) > 0) {
                particles.shift(particleOf[i], 0, direction.x * distance / free);
                particles.shift(particleOf[i], 1, direction.y * distance / free);
                particles.shift(particleOf[i], 2, direction.z * distance / free);
            }
        }
        return true;
    }

    /** The number of the point at four weights in a tet. It is drafted under a spare one, and kept unless it is known. */
    int weld(int tet, float[] weights, int at, int revision) {
        int point = spare();
        int size = 0;
        float total = 0;
        for (int k = 0; k < 4; k++) {
            total += weights[at + k] >= WELD ? weights[at + k] : 0;
        }
        place.set(0, 0, 0);
        for (int k = 0; k < 4; k++) {
            if (weights[at + k] >= WELD) {
                insert(point, size++, tets.particleAt(4 * tet + k), weights[at + k] / total);
                place.add(weights[at + k] / total, meshPosition(mesh, mesh.corner(tets.origin(tet), k), corner));
            }
        }
        int first = particleOf[4 * point];
        firstOf = withRoomFor(first, firstOf);
        for (int known = firstOf[first]; known != NONE; known = next[known]) {
            if (sizes[known] == size && agree(known, point)) {
                vacant.add(point);
                return known;
            }
        }
        sizes[point] = size;
        bornAt[point] = revision;
        place.store(rest, 3 * point);
        next[point] = firstOf[first];
        firstOf[first] = point;
        countUses(point, 1);
        return point;
    }

    void drop(int point) {
        int at = firstOf[particleOf[4 * point]];
        if (at == point) {
            firstOf[particleOf[4 * point]] = next[point];
        } else {
            while (next[at] != point) {
                at = next[at];
            }
            next[at] = next[point];
        }
        countUses(point, -1);
        sizes[point] = 0;
        vacant.add(point);
    }

    static Vec meshPosition(TetMesh mesh, int particle, Vec dest) {
        return dest.set(mesh.coordinate(particle, 0), mesh.coordinate(particle, 1), mesh.coordinate(particle, 2));
    }

    private void countUses(int point, int change) {
        usesChanged = true;
        if (uses.length < particles.count()) {
            uses = Arrays.copyOf(uses, particles.capacity());
        }
        for (int k = 0; k < sizes[point]; k++) {
            uses[particle(point, k)] += change;
        }
    }

    private void insert(int point, int size, int particle, float weight) {
        int i = 4 * point + size;
        for (; i > 4 * point && particleOf[i - 1] > particle; i--) {
            particleOf[i] = particleOf[i - 1];
            weightOf[i] = weightOf[i - 1];
        }
        particleOf[i] = particle;
        weightOf[i] = weight;
    }

    private boolean agree(int known, int point) {
        for (int k = 0; k < sizes[known]; k++) {
            if (particle(known, k) != particle(point, k) || Math.abs(weight(known, k) - weight(point, k)) > WELD) {
                return false;
            }
        }
        return true;
    }

    private int spare() {
        if (vacant.size() > 0) {
            return vacant.removeLast();
        }
        if (limit == sizes.length) {
            int capacity = 2 * limit;
            particleOf = Arrays.copyOf(particleOf, 4 * capacity);
            weightOf = Arrays.copyOf(weightOf, 4 * capacity);
            sizes = Arrays.copyOf(sizes, capacity);
            bornAt = Arrays.copyOf(bornAt, capacity);
            next = Arrays.copyOf(next, capacity);
            rest = Arrays.copyOf(rest, 3 * capacity);
        }
        return limit++;
    }

    void transfer(Archive archive) {
        limit = archive.count(limit);
        sizes = archive.ints(sizes, limit, 0, 5);
        particleOf = archive.ints(particleOf, 4 * limit, 0, particles.count());
        weightOf = archive.floats(weightOf, 4 * limit);
        rest = archive.floats(rest, 3 * limit);
        bornAt = archive.ints(bornAt, limit);
        archive.members(vacant, limit, point -> !exists(point));
        next = Arrays.copyOf(next, sizes.length);
        firstOf = withRoomFor(particles.count(), firstOf);
        archive.chains(firstOf, particles.count(), next, limit, point -> exists(point) ? particle(point, 0) : NONE);
        Arrays.fill(uses, 0);
        for (int point = 0; point < limit; point++) {
            countUses(point, 1);
        }
    }
}
