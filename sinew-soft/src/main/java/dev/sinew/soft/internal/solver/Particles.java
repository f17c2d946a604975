package dev.sinew.soft.internal.solver;

import java.util.Arrays;

/**
 * The moving state: four floats a particle in each array, so that one 128-bit load fetches one.
 *
 * <p>During a substep a particle is at {@code position + motion}. Corrections go to the motion,
 * which is small and so keeps loads that would be rounded away in the position. Between steps it is
 * at {@code position}, and the motion over the substep's length is its velocity.
 */
public final class Particles {
    /** x, y, z in metres, then the mobility: the substep's length squared over the mass. */
    float[] position;

    /** x, y, z moved during the substep in metres, then zero. */
    float[] motion;

    /** What rounding has kept out of the position so far. */
    private float[] remainder;

    /** What gravity adds to the motion each substep; zero where the mobility is. */
    private float[] fall;

    private int count;

    /** Particles at the origin, at rest and immovable. */
    public Particles(int count) {
        this.count = count;
        position = new float[4 * (count + count / 4 + 16)];
        motion = new float[position.length];
        remainder = new float[position.length];
        fall = new float[position.length];
    }

    /** The number of particles in use. */
    public int count() {
        return count;
    }

    /** The number of particles that there is room for. */
    public int capacity() {
        return position.length / 4;
    }

    /** Appends a particle with the position and velocity of another, and returns its index. */
    public int duplicate(int particle) {
        if (count == capacity()) {
            int length = 4 * (count + count / 2);
            position = Arrays.copyOf(position, length);
            motion = Arrays.copyOf(motion, length);
            remainder = Arrays.copyOf(remainder, length);
            fall = Arrays.copyOf(fall, length);
        }
        System.arraycopy(position, 4 * particle, position, 4 * count, 4);
        System.arraycopy(motion, 4 * particle, motion, 4 * count, 4);
        System.arraycopy(remainder, 4 * particle, remainder, 4 * count, 4);
        return count++;
    }

    /** One coordinate, between steps or at the start of a substep. */
    public float position(int particle, int axis) {
        return position[4 * particle + axis];
    }

    /** One coordinate within a substep, free of the position's rounding. */
    public double predicted(int particle, int axis) {
        int i = 4 * particle + axis;
        return (double) position[i] + remainder[i] + motion[i];
    }

    /** Puts a particle somewhere without changing its velocity. */
    public void place(int particle, int axis, double coordinate) {
        int i = 4 * particle + axis;
        position[i] = (float) coordinate;
        remainder[i] = (float) (coordinate - position[i]);
    }

    /** Moves a particle without changing its velocity. */
    public void shift(int particle, int axis, double distance) {
        int i = 4 * particle + axis;
        place(particle, axis, (double) position[i] + remainder[i] + distance);
    }

    /** The distance covered along an axis in one substep. */
    public float motion(int particle, int axis) {
        return motion[4 * particle + axis];
    }

    /** Sets the distance covered along an axis in one substep. */
    public void setMotion(int particle, int axis, double distance) {
        motion[4 * particle + axis] = (float) distance;
    }

    /** Adds a correction to this substep's motion. */
    public void push(int particle, double x, double y, double z) {
        motion[4 * particle] += (float) x;
        motion[4 * particle + 1] += (float) y;
        motion[4 * particle + 2] += (float) z;
    }

    /** Metres moved in a substep for each newton; zero if forces do not move the particle. */
    public float mobility(int particle) {
        return position[4 * particle + 3];
    }

    /** Sets how a particle answers to forces, and what gravity adds to its motion each substep. */
    public void setMobility(int particle, float mobility, float x, float y, float z) {
        int i = 4 * particle;
        position[i + 3] = mobility;
        fall[i] = mobility == 0 ? 0 : x;
        fall[i + 1] = mobility == 0 ? 0 : y;
        fall[i + 2] = mobility == 0 ? 0 : z;
    }

    void predict(int from, int to) {
        float[] motion = this.motion;
        float[] fall = this.fall;
        for (int i = 4 * from; i < 4 * to; i++) {
            motion[i] += fall[i];
        }
    }

    void commit(int from, int to) {
        float[] position = this.position;
        float[] motion = this.motion;
        float[] remainder = this.remainder;
        for (int i = 4 * from; i < 4 * to; i++) {
            float due = motion[i] + remainder[i];
            float before = position[i];
            float after = before + due;
            position[i] = after;
            remainder[i] = due - (after - before);
        }
    }
}
