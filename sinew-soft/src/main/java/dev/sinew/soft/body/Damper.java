package dev.sinew.soft.body;

import dev.sinew.soft.internal.solver.Particles;
import java.util.Arrays;
import org.joml.Matrix3d;
import org.joml.Vector3d;

/**
 * Damps each piece towards its own rigid motion, which keeps its momentum and spin. A piece with
 * pinned particles has no free rigid motion, and is damped towards their mean velocity.
 */
final class Damper {
    // Sums for each piece, weighted by mass times the share of speed lost.
    private static final int WEIGHT = 0;
    private static final int POSITION = 1;
    private static final int MOTION = 4;
    private static final int SPIN = 7;
    private static final int SQUARES = 10;
    private static final int PRODUCTS = 13;
    private static final int PINS = 16;
    private static final int PIN_MOTION = 17;
    private static final int SUMS = 20;

    /** Radians a second. Slower spin is damped too, or the torque of rounding errors would build it up. */
    private static final double STILL = 1e-3;

    private final Tissue tissue;
    private final Particles particles;
    private final Matrix3d inertia = new Matrix3d();
    private final Vector3d centre = new Vector3d();
    private final Vector3d drift = new Vector3d();
    private final Vector3d spin = new Vector3d();
    private final Vector3d cross = new Vector3d();
    private double[] sums = new double[16 * SUMS];

    Damper(Tissue tissue) {
        this.tissue = tissue;
        particles = tissue.particles;
    }

    void apply(float seconds) {
        int length = SUMS * tissue.pieces.count();
        if (sums.length < length) {
            sums = new double[2 * length];
        }
        Arrays.fill(sums, 0, length, 0);
        for (int particle = 0; particle < particles.count(); particle++) {
            int piece = tissue.pieces.of(particle);
            if (piece >= 0) {
                gather(particle, SUMS * piece, seconds);
            }
        }
        for (int at = 0; at < length; at += SUMS) {
            fit(at);
        }
        for (int particle = 0; particle < particles.count(); particle++) {
            if (particles.mobility(particle) != 0) {
                damp(particle, SUMS * tissue.pieces.of(particle), seconds);
            }
        }
    }

    private float loss(int particle, float seconds) {
        float decay = tissue.damping(particle) * seconds;
        return decay / (1 + decay);
    }

    private void gather(int particle, int at, float seconds) {
        double u = particles.motion(particle, 0);
        double v = particles.motion(particle, 1);
        double w = particles.motion(particle, 2);
        if (particles.mobility(particle) == 0) {
            sums[at + PINS]++;
            add(at + PIN_MOTION, u, v, w);
            return;
        }
        double weight = (double) tissue.mass(particle) * loss(particle, seconds);
        double x = particles.position(particle, 0);
        double y = particles.position(particle, 1);
        double z = particles.position(particle, 2);
        double mx = weight * x;
        double my = weight * y;
        double mz = weight * z;
        sums[at + WEIGHT] += weight;
        add(at + POSITION, mx, my, mz);
        add(at + MOTION, weight * u, weight * v, weight * w);
        add(at + SPIN, my * w - mz * v, mz * u - mx * w, mx * v - my * u);
        add(at + SQUARES, mx * x, my * y, mz * z);
        add(at + PRODUCTS, my * z, mz * x, mx * y);
    }

    /** Replaces a piece's sums by its rigid motion: at the origin, and its spin. */
    private void fit(int at) {
        double weight = sums[at + WEIGHT];
        drift.zero();
        spin.zero();
        if (sums[at + PINS] > 0) {
            read(at + PIN_MOTION, drift).div(sums[at + PINS]);
        } else if (weight > 0) {
            read(at + POSITION, centre).div(weight);
            read(at + MOTION, drift).div(weight);
            read(at + SPIN, spin).div(weight).sub(centre.cross(drift, cross));
            double xx = sums[at + SQUARES] / weight - centre.x * centre.x;
            double yy = sums[at + SQUARES + 1] / weight - centre.y * centre.y;
            double zz = sums[at + SQUARES + 2] / weight - centre.z * centre.z;
            double yz = sums[at + PRODUCTS] / weight - centre.y * centre.z;
            double zx = sums[at + PRODUCTS + 1] / weight - centre.z * centre.x;
            double xy = sums[at + PRODUCTS + 2] / weight - centre.x * centre.y;
            inertia.set(yy + zz, -xy, -zx, -xy, xx + zz, -yz, -zx, -yz, xx + yy);
            double size = xx + yy + zz;
            if (size > 0 && inertia.determinant() > 1e-12 * size * size * size) {
                inertia.invert().transform(spin);
            } else {
                spin.zero();
            }
            if (spin.length() < STILL * tissue.substep()) {
                spin.zero();
            }
            drift.sub(spin.cross(centre, cross));
        }
        write(at + MOTION, drift);
        write(at + SPIN, spin);
    }

    private void damp(int particle, int at, float seconds) {
        double loss = loss(particle, seconds);
        double x = particles.position(particle, 0);
        double y = particles.position(particle, 1);
        double z = particles.position(particle, 2);
        double u = sums[at + MOTION] + sums[at + SPIN + 1] * z - sums[at + SPIN + 2] * y;
        double v = sums[at + MOTION + 1] + sums[at + SPIN + 2] * x - sums[at + SPIN] * z;
        double w = sums[at + MOTION + 2] + sums[at + SPIN] * y - sums[at + SPIN + 1] * x;
        particles.push(
                particle,
                loss * (u - particles.motion(particle, 0)),
                loss * (v - particles.motion(particle, 1)),
                loss * (w - particles.motion(particle, 2)));
    }

    private void add(int at, double x, double y, double z) {
        sums[at] += x;
        sums[at + 1] += y;
        sums[at + 2] += z;
    }

    private Vector3d read(int at, Vector3d dest) {
        return dest.set(sums[at], sums[at + 1], sums[at + 2]);
    }

    private void write(int at, Vector3d value) {
        sums[at] = value.x;
        sums[at + 1] = value.y;
        sums[at + 2] = value.z;
    }
}
