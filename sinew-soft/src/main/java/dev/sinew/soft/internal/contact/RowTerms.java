package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.solver.Particles;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The particles that each of some {@link ContactRows} acts on. A <em>term</em> is a particle and a weight, and a row's
 * offset is the sum of its terms. Those of the second body, if there is one, come last and have negative weights.
 */
final class RowTerms {
    /** Three points of a triangle and three of another, each of four particles. */
    private static final int MOST_IN_A_ROW = 24;

    /** The least sum of squared weights that may move: below it a small push would need a great leap. */
    private static final double LEVERAGE = 0.02;

    private final ContactSurface first;
    private final @Nullable ContactSurface second;
    private final Particles firstParticles;
    private final Particles secondParticles;

    /** Where a row's terms start, where those of the second body start, and where they end. */
    private int[] spans;

    private int count;
    private int[] particles;
    private float[] weights;

    RowTerms(ContactSurface first, @Nullable ContactSurface second, int capacity) {
        this.first = first;
        this.second = second;
        firstParticles = first.particles;
        secondParticles = second == null ? firstParticles : second.particles;
        spans = new int[3 * capacity];
        particles = new int[4 * capacity + MOST_IN_A_ROW];
        weights = new float[particles.length];
    }

    void clear() {
        count = 0;
    }

    /** Gives the next row the terms of a touch. Returns false, and adds none, if its two points cannot move apart. */
    boolean add(int row, Touch touch) {
        makeRoom(row);
        int start = count;
        add(first, touch.first, 1, start);
        int middle = count;
        if (second != null) {
            add(second, touch.second, -1, second == first ? start : middle);
            if (second == first && isSameMaterial(start)) {
                count = start;
                return false;
            }
        }
        setSpan(row, start, middle);
        return true;
    }

    /** Gives the next row the terms of one from an earlier review. */
    void copy(int row, RowTerms earlier, int earlierRow) {
        makeRoom(row);
        int start = count;
        int from = earlier.spans[3 * earlierRow];
        for (int term = from; term < earlier.spans[3 * earlierRow + 2]; term++) {
            particles[count] = earlier.particles[term];
            weights[count++] = earlier.weights[term];
        }
        setSpan(row, start, start + earlier.spans[3 * earlierRow + 1] - from);
    }

    /** Adds a row's offset at the start of this substep to a sum. */
    Vec addPresent(int row, Vec sum) {
        for (int term = spans[3 * row]; term < spans[3 * row + 2]; term++) {
            Particles owner = owner(row, term);
            sum.x += (double) weights[term] * owner.position(particles[term], 0);
            sum.y += (double) weights[term] * owner.position(particles[term], 1);
            sum.z += (double) weights[term] * owner.position(particles[term], 2);
        }
        return sum;
    }

    /** Adds the offset that a row is on its way to having at the end of this substep. */
    Vec addPredicted(int row, Vec sum) {
        double x = sum.x;
        double y = sum.y;
        double z = sum.z;
        for (int term = spans[3 * row]; term < spans[3 * row + 2]; term++) {
            Particles owner = owner(row, term);
            int particle = particles[term];
            double weight = weights[term];
            x += weight * owner.predicted(particle, 0);
            y += weight * owner.predicted(particle, 1);
            z += weight * owner.predicted(particle, 2);
        }
        return sum.set(x, y, z);
    }

    /** How far one of a row's particles moves along an axis in this substep. */
    float motion(int row, int axis) {
        return firstParticles.motion(particle(row), axis);
    }

    /** One of the first body's particles in a row. */
    int particle(int row) {
        return particles[spans[3 * row]];
    }

    /** Metres that a row's offset changes for each newton. */
    float mobility(int row) {
        float mobility = 0;
        for (int term = spans[3 * row]; term < spans[3 * row + 2]; term++) {
            mobility += weights[term] * weights[term] * owner(row, term).mobility(particles[term]);
        }
        return mobility;
    }

    /** Makes a row's particles count as held, without moving them. */
    void hold(int row) {
        for (int term = spans[3 * row]; term < spans[3 * row + 2]; term++) {
            push(row, term, 0, 0, 0);
        }
    }

    /**
     * Changes a row's offset, by equal and opposite forces on its two points. Returns the share that it achieved.
     *
     * @param by the change, which is turned into the force on the first point unless the share is 0
     */
    double move(int row, Vec by) {
        int start = spans[3 * row];
        int end = spans[3 * row + 2];
        float mobility = 0;
        float leverage = 0;
        for (int term = start; term < end; term++) {
            float own = owner(row, term).mobility(particles[term]);
            mobility += weights[term] * weights[term] * own;
            leverage += own > 0 ? weights[term] * weights[term] : 0;
        }
        if (mobility == 0) {
            return 0;
        }
        double effect = leverage < LEVERAGE ? leverage / LEVERAGE : 1;
        by.scale(effect / mobility);
        for (int term = start; term < end; term++) {
            double share = weights[term] * owner(row, term).mobility(particles[term]);
            push(row, term, share * by.x, share * by.y, share * by.z);
        }
        return effect;
    }

    private void push(int row, int term, double x, double y, double z) {
        if (second == null) {
            firstParticles.pushByCollider(particles[term], x, y, z);
        } else {
            owner(row, term).push(particles[term], x, y, z);
        }
    }

    private Particles owner(int row, int term) {
        return term < spans[3 * row + 1] ? firstParticles : secondParticles;
    }

    private void add(ContactSurface surface, Touch.Spot spot, int sign, int start) {
        for (int i = 0; i < spot.size; i++) {
            for (int k = 0; k < surface.points.size(spot.points[i]) && spot.weights[i] != 0; k++) {
                int particle = surface.points.particle(spot.points[i], k);
                int term = start;
                while (term < count && particles[term] != particle) {
                    term++;
                }
                if (term == count) {
                    particles[count] = particle;
                    weights[count++] = 0;
                }
                weights[term] += (float) (sign * spot.weights[i] * surface.points.weight(spot.points[i], k));
            }
        }
    }

    /** At the tip of a cut both walls hang on the same particles, and cannot move apart or together. */
    private boolean isSameMaterial(int start) {
        double sum = 0;
        for (int term = start; term < count; term++) {
            sum += weights[term] * weights[term];
        }
        return sum < LEVERAGE;
    }

    private void setSpan(int row, int start, int middle) {
        spans[3 * row] = start;
        spans[3 * row + 1] = middle;
        spans[3 * row + 2] = count;
    }

    private void makeRoom(int row) {
        if (3 * row + 3 > spans.length) {
            spans = Arrays.copyOf(spans, 2 * spans.length);
        }
        if (count + MOST_IN_A_ROW > particles.length) {
            particles = Arrays.copyOf(particles, 2 * particles.length);
            weights = Arrays.copyOf(weights, particles.length);
        }
    }

    /** Writes the terms of so many rows, or reads them into an empty set. */
    void transfer(Archive archive, int rows) {
        count = archive.count(count);
        spans = archive.ints(spans, 3 * rows, 0, count + 1);
        particles = archive.ints(particles, count, 0, Integer.MAX_VALUE);
        weights = archive.floats(weights, count);
        for (int row = 0; row < rows; row++) {
            int start = spans[3 * row];
            int middle = spans[3 * row + 1];
            int end = spans[3 * row + 2];
            archive.require(start <= middle && middle <= end && end - start <= MOST_IN_A_ROW, "a contact is tangled");
            for (int term = start; term < end; term++) {
                archive.require(particles[term] < owner(row, term).count(), "a contact is on no particle");
            }
        }
    }
}
