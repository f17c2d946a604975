package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.ARM;
import static dev.sinew.soft.internal.solver.Particles.DAMPING;
import static dev.sinew.soft.internal.solver.Particles.FIT_WEIGHT;
import static dev.sinew.soft.internal.solver.Particles.FORCE;
import static dev.sinew.soft.internal.solver.Particles.FORCE_SUM;
import static dev.sinew.soft.internal.solver.Particles.GROUP;
import static dev.sinew.soft.internal.solver.Particles.LANES;
import static dev.sinew.soft.internal.solver.Particles.LOOSE_INERTIA;
import static dev.sinew.soft.internal.solver.Particles.LOSS;
import static dev.sinew.soft.internal.solver.Particles.MASS;
import static dev.sinew.soft.internal.solver.Particles.MOBILE;
import static dev.sinew.soft.internal.solver.Particles.MOBILITY;
import static dev.sinew.soft.internal.solver.Particles.MOMENTUM;
import static dev.sinew.soft.internal.solver.Particles.MOTION;
import static dev.sinew.soft.internal.solver.Particles.NET_FORCE;
import static dev.sinew.soft.internal.solver.Particles.PER_LENGTH;
import static dev.sinew.soft.internal.solver.Particles.POSITION;
import static dev.sinew.soft.internal.solver.Particles.PUSHED;
import static dev.sinew.soft.internal.solver.Particles.REMAINDER;
import static dev.sinew.soft.internal.solver.Particles.STIFFENING;
import static dev.sinew.soft.internal.solver.Particles.STIFFENING_SCALE;
import static dev.sinew.soft.internal.solver.Particles.STIFFNESS;
import static dev.sinew.soft.internal.solver.Particles.Y;
import static dev.sinew.soft.internal.solver.Particles.Z;

import java.util.Arrays;

/** The particles' kernel in plain arithmetic. */
final class PlainParticleKernel implements ParticleKernel {
    @Override
    public void commit(float[] rows, int from, int to) {
        for (int group = from; group < to; group++) {
            for (int i = group * GROUP; i < group * GROUP + 3 * LANES; i++) {
                float due = rows[i + MOTION] + rows[i + REMAINDER];
                float before = rows[i + POSITION];
                float after = before + due;
                rows[i + POSITION] = after;
                rows[i + REMAINDER] = due - (after - before);
            }
        }
    }

    @Override
    public void reach(float[] rows, Share share) {
        float[] centre = share.frame.centre;
        float[] flow = share.frame.motion;
        Arrays.fill(share.slips, 0);
        for (int entry = 0; entry < share.size * LANES; entry++) {
            if (share.members[entry] != 0) {
                int lane = entry & (LANES - 1);
                int i = share.groups[entry >> 4] + lane;
                float x = reach(rows, i, centre[0]);
                float y = reach(rows, i + Y, centre[1]);
                float z = reach(rows, i + Z, centre[2]);
                float slip = Math.abs(rows[i + MOTION] - alongX(flow, y, z))
                        + Math.abs(rows[i + MOTION + Y] - alongY(flow, z, x))
                        + Math.abs(rows[i + MOTION + Z] - alongZ(flow, x, y));
                share.slips[lane] = larger(share.slips[lane], slip * rows[i + PER_LENGTH]);
            }
        }
    }

    private static float reach(float[] rows, int i, float centre) {
        rows[i + ARM] = (rows[i + POSITION] - centre) + (rows[i + MOTION] * LOOK_AHEAD + rows[i + REMAINDER]);
        return rows[i + ARM];
    }

    @Override
    public void publish(float[] rows, int from, int to, float[] arms) {
        for (int particle = from * LANES; particle < to * LANES; particle++) {
            int i = Particles.at(particle);
            int quad = Quads.armAt(particle);
            arms[quad] = rows[i + ARM];
            arms[quad + 1] = rows[i + ARM + Y];
            arms[quad + 2] = rows[i + ARM + Z];
        }
    }

    @Override
    public void weigh(float[] rows, int from, int to, float[] forces, Setting setting) {
        for (int particle = from * LANES; particle < to * LANES; particle++) {
            int i = Particles.at(particle);
            int quad = Quads.armAt(particle);
            float mass = rows[i + MASS];
            float own = mass * setting.perSquare;
            float least = own * setting.lightness + TINY;
            float gauged = rows[i + STIFFENING];
            float decay = rows[i + DAMPING] * setting.substep + gauged * gauged * STRAINED_DAMPING;
            float damped = decay / (decay + 1);
            // Damping lowers the stiffness that is stable.
            float stiffness = rows[i + STIFFNESS] * (damped + 1);
            float stiffening = forces[quad + 3] * rows[i + STIFFENING_SCALE] + gauged * setting.stale;
            float before = larger(least, stiffness * gauged + stiffness);
            float inertia = larger(least, stiffness * stiffening + stiffness);
            float lesser = before < inertia ? before : inertia;
            float mobility = rows[i + MOBILE] / inertia;
            boolean loose = rows[i + MOBILE] > rows[i + PUSHED];
            float weight = loose ? own : larger(inertia - own, own * LEAST_WEIGHT);
            rows[i + STIFFENING] = stiffening;
            rows[i + MOBILITY] = mobility;
            // A particle whose inertia rises keeps its momentum rather than its speed, or it would gain energy.
            rows[i + LOSS] = (inertia - lesser + lesser * damped) * mobility;
            rows[i + PUSHED] = 0;
            rows[i + LOOSE_INERTIA] = loose ? own : 0;
            rows[i + FIT_WEIGHT] = weight;
            takeForce(rows, i, forces[quad], mass * setting.gravity[0], loose, weight);
            takeForce(rows, i + Y, forces[quad + 1], mass * setting.gravity[1], loose, weight);
            takeForce(rows, i + Z, forces[quad + 2], mass * setting.gravity[2], loose, weight);
            forces[quad] = 0;
            forces[quad + 1] = 0;
            forces[quad + 2] = 0;
            forces[quad + 3] = 0;
        }
    }

    private static float larger(float a, float b) {
        return a < b ? b : a;
    }

    /** The tets' forces on the loose particles sum to minus those on the held ones, and summing so leaves no rounding. */
    private static void takeForce(float[] rows, int i, float elastic, float gravity, boolean loose, float weight) {
        rows[i + FORCE] = elastic + gravity;
        rows[i + FORCE_SUM] += elastic + gravity;
        rows[i + NET_FORCE] = loose ? gravity : -elastic;
        rows[i + MOMENTUM] = rows[i + MOTION] * weight;
    }

    @Override
    public void sumMoments(float[] rows, Share share) {
        for (int lane = 0; lane < LANES; lane++) {
            float total = 0;
            float sx = 0;
            float sy = 0;
            float sz = 0;
            float xx = 0;
            float yy = 0;
            float zz = 0;
            float yz = 0;
            float zx = 0;
            float xy = 0;
            for (int entry = 0; entry < share.size; entry++) {
                int i = share.groups[entry] + lane;
                float weight = rows[i + FIT_WEIGHT] * share.members[entry * LANES + lane];
                float x = rows[i + ARM];
                float y = rows[i + ARM + Y];
                float z = rows[i + ARM + Z];
                total += weight;
                sx += weight * x;
                sy += weight * y;
                sz += weight * z;
                xx += weight * x * x;
                yy += weight * y * y;
                zz += weight * z * z;
                yz += weight * y * z;
                zx += weight * z * x;
                xy += weight * x * y;
            }
            share.sums[lane] = total;
            store(share.sums, LANES + lane, sx, sy, sz);
            store(share.sums, 4 * LANES + lane, xx, yy, zz);
            store(share.sums, 7 * LANES + lane, yz, zx, xy);
        }
    }

    @Override
    public void sumVectors(float[] rows, Share share, int row, int firstSum) {
        for (int lane = 0; lane < LANES; lane++) {
            float sx = 0;
            float sy = 0;
            float sz = 0;
            float mx = 0;
            float my = 0;
            float mz = 0;
            for (int entry = 0; entry < share.size; entry++) {
                int i = share.groups[entry] + lane;
                float member = share.members[entry * LANES + lane];
                float u = rows[i + row] * member;
                float v = rows[i + row + Y] * member;
                float w = rows[i + row + Z] * member;
                float x = rows[i + ARM];
                float y = rows[i + ARM + Y];
                float z = rows[i + ARM + Z];
                sx += u;
                sy += v;
                sz += w;
                mx += y * w - z * v;
                my += z * u - x * w;
                mz += x * v - y * u;
            }
            store(share.sums, firstSum * LANES + lane, sx, sy, sz);
            store(share.sums, (firstSum + 3) * LANES + lane, mx, my, mz);
        }
    }

    private static void store(float[] rows, int i, float x, float y, float z) {
        rows[i] = x;
        rows[i + Y] = y;
        rows[i + Z] = z;
    }

    @Override
    public void accelerate(float[] rows, Share share) {
        float[] flow = share.frame.motion;
        float[] rigid = share.frame.acceleration;
        // Pins take the momentum that damping removes.
        float balanced = share.frame.pinned ? 0 : 1;
        for (int entry = 0; entry < share.size * LANES; entry++) {
            if (share.members[entry] != 0) {
                int i = share.groups[entry >> 4] + (entry & (LANES - 1));
                float x = rows[i + ARM];
                float y = rows[i + ARM + Y];
                float z = rows[i + ARM + Z];
                accelerate(rows, i, i, alongX(rigid, y, z), alongX(flow, y, z), balanced);
                accelerate(rows, i, i + Y, alongY(rigid, z, x), alongY(flow, z, x), balanced);
                accelerate(rows, i, i + Z, alongZ(rigid, x, y), alongZ(flow, x, y), balanced);
            }
        }
    }

    private static void accelerate(float[] rows, int i, int onAxis, float rigid, float flow, float balanced) {
        float inertia = rows[i + LOOSE_INERTIA];
        float gain = (rows[onAxis + FORCE] - inertia * rigid) * rows[i + MOBILITY];
        float loss = (rows[onAxis + MOTION] - flow) * rows[i + LOSS];
        rows[onAxis + MOTION] += gain - loss;
        rows[onAxis + MOMENTUM] = (gain - loss * balanced) * inertia;
    }

    /** A rigid motion at an arm. */
    private static float alongX(float[] rigid, float y, float z) {
        return z * rigid[4] - y * rigid[5] + rigid[0];
    }

    private static float alongY(float[] rigid, float z, float x) {
        return x * rigid[5] - z * rigid[3] + rigid[1];
    }

    private static float alongZ(float[] rigid, float x, float y) {
        return y * rigid[3] - x * rigid[4] + rigid[2];
    }

    @Override
    public void carry(float[] rows, Share share) {
        float[] rigid = share.frame.acceleration;
        for (int entry = 0; entry < share.size * LANES; entry++) {
            int i = share.groups[entry >> 4] + (entry & (LANES - 1));
            if (share.members[entry] * rows[i + LOOSE_INERTIA] != 0) {
                float x = rows[i + ARM];
                float y = rows[i + ARM + Y];
                float z = rows[i + ARM + Z];
                rows[i + MOTION] += alongX(rigid, y, z);
                rows[i + MOTION + Y] += alongY(rigid, z, x);
                rows[i + MOTION + Z] += alongZ(rigid, x, y);
            }
        }
    }
}
