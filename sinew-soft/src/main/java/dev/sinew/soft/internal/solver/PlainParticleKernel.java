package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.ARM;
import static dev.sinew.soft.internal.solver.Particles.DAMPING;
import static dev.sinew.soft.internal.solver.Particles.FORCE;
import static dev.sinew.soft.internal.solver.Particles.GROUP;
import static dev.sinew.soft.internal.solver.Particles.HELD_WEIGHT;
import static dev.sinew.soft.internal.solver.Particles.LANES;
import static dev.sinew.soft.internal.solver.Particles.LOOSE_INERTIA;
import static dev.sinew.soft.internal.solver.Particles.LOSS;
import static dev.sinew.soft.internal.solver.Particles.MASS;
import static dev.sinew.soft.internal.solver.Particles.MOBILE;
import static dev.sinew.soft.internal.solver.Particles.MOBILITY;
import static dev.sinew.soft.internal.solver.Particles.MOTION;
import static dev.sinew.soft.internal.solver.Particles.PER_LENGTH;
import static dev.sinew.soft.internal.solver.Particles.POSITION;
import static dev.sinew.soft.internal.solver.Particles.REMAINDER;
import static dev.sinew.soft.internal.solver.Particles.STIFFENING;
import static dev.sinew.soft.internal.solver.Particles.STIFFENING_SCALE;
import static dev.sinew.soft.internal.solver.Particles.STIFFENING_SUM;
import static dev.sinew.soft.internal.solver.Particles.STIFFNESS;
import static dev.sinew.soft.internal.solver.Particles.WEIGHT;
import static dev.sinew.soft.internal.solver.Particles.Y;
import static dev.sinew.soft.internal.solver.Particles.Z;

import java.util.Arrays;

/** The particles' kernel in plain arithmetic. */
final class PlainParticleKernel implements ParticleKernel {
    @Override
    public void reach(float[] rows, Share share, Setting setting) {
        float[] centre = share.frame.centre;
        float[] flow = share.frame.motion;
        float[] drifts = share.drifts;
        Arrays.fill(share.slips, 0);
        for (int entry = 0; entry < share.size; entry++) {
            int group = share.groups[entry] * GROUP;
            for (int lane = 0; lane < LANES; lane++) {
                if (share.members[entry * LANES + lane] != 0) {
                    int i = group + lane;
                    float x = reach(rows, i, centre[0], setting.uncommitted);
                    float y = reach(rows, i + Y, centre[1], setting.uncommitted);
                    float z = reach(rows, i + Z, centre[2], setting.uncommitted);
                    drifts[lane] = rows[i + MOTION] - alongX(flow, y, z);
                    drifts[lane + Y] = rows[i + MOTION + Y] - alongY(flow, z, x);
                    drifts[lane + Z] = rows[i + MOTION + Z] - alongZ(flow, x, y);
                } else {
                    drifts[lane] = 0;
                    drifts[lane + Y] = 0;
                    drifts[lane + Z] = 0;
                }
            }
            for (int lane = 0; lane < LANES; lane++) {
                int next = (lane & ~3) | ((lane + 1) & 3);
                float slip = Math.abs(drifts[lane] - drifts[next] * NEIGHBOURS_SHARE)
                        + Math.abs(drifts[lane + Y] - drifts[next + Y] * NEIGHBOURS_SHARE)
                        + Math.abs(drifts[lane + Z] - drifts[next + Z] * NEIGHBOURS_SHARE);
                float perLength = share.members[entry * LANES + lane] * rows[group + PER_LENGTH + lane];
                share.slips[lane] = larger(slip * perLength, share.slips[lane]);
            }
        }
    }

    private static float reach(float[] rows, int i, float centre, boolean commit) {
        if (commit) {
            Particles.commit(rows, i);
        }
        float arm = (rows[i + POSITION] - centre) + (rows[i + MOTION] * LOOK_AHEAD + rows[i + REMAINDER]);
        rows[i + ARM] = arm;
        return arm;
    }

    @Override
    public void publish(float[] rows, int from, int to, float[] arms) {
        for (int group = from; group < to; group++) {
            for (int lane = 0; lane < LANES; lane++) {
                int i = group * GROUP + lane;
                int quad = Quads.at(group, lane);
                arms[quad] = rows[i + ARM];
                arms[quad + 1] = rows[i + ARM + Y];
                arms[quad + 2] = rows[i + ARM + Z];
            }
        }
    }

    @Override
    public void merge(float[] forces, int from, int to) {
        for (int i = 0; i < Quads.GROUP; i++) {
            forces[to + i] += forces[from + i];
            forces[from + i] = 0;
        }
    }

    @Override
    public void receive(float[] forces, int from, int to, float[] rows) {
        for (int group = from; group < to; group++) {
            for (int lane = 0; lane < LANES; lane++) {
                int i = group * GROUP + lane;
                int quad = Quads.at(group, lane);
                rows[i + FORCE] = forces[quad];
                rows[i + FORCE + Y] = forces[quad + 1];
                rows[i + FORCE + Z] = forces[quad + 2];
                rows[i + STIFFENING_SUM] = forces[quad + 3];
            }
        }
    }

    @Override
    public void weigh(float[] rows, int from, int to, Setting setting) {
        for (int particle = from * LANES; particle < to * LANES; particle++) {
            int i = Particles.at(particle);
            float own = rows[i + MASS] * setting.perSquare;
            float least = own * setting.lightness + TINY;
            float gauged = rows[i + STIFFENING];
            float decay = rows[i + DAMPING] * setting.substep + gauged * gauged * STRAINED_DAMPING;
            float damped = decay / (decay + 1);
            // Damping lowers the stiffness that is stable.
            float stiffness = rows[i + STIFFNESS] * (damped + 1);
            float stiffening = setting.gauged ? rows[i + STIFFENING_SUM] * rows[i + STIFFENING_SCALE] : gauged;
            float before = larger(least, stiffness * gauged + stiffness);
            float inertia = larger(least, stiffness * stiffening + stiffness);
            float lesser = before < inertia ? before : inertia;
            float mobility = rows[i + MOBILE] / inertia;
            rows[i + STIFFENING] = stiffening;
            rows[i + MOBILITY] = mobility;
            // A particle whose inertia rises keeps its momentum rather than its speed, or it would gain energy.
            rows[i + LOSS] = (inertia - lesser + lesser * damped) * mobility;
            rows[i + LOOSE_INERTIA] = own;
            rows[i + WEIGHT] = own;
            rows[i + HELD_WEIGHT] = larger(inertia - own, own * LEAST_WEIGHT);
        }
    }

    private static float larger(float a, float b) {
        return a < b ? b : a;
    }

    @Override
    public void sum(float[] rows, Share share) {
        float[] sums = share.sums;
        Arrays.fill(sums, 0);
        for (int entry = 0; entry < share.size; entry++) {
            int group = share.groups[entry];
            for (int lane = 0; lane < LANES; lane++) {
                if (share.members[entry * LANES + lane] != 0) {
                    int i = group * GROUP + lane;
                    float weight = rows[i + WEIGHT];
                    float x = rows[i + ARM];
                    float y = rows[i + ARM + Y];
                    float z = rows[i + ARM + Z];
                    sums[lane] += weight;
                    add(sums, LANES + lane, weight * x, weight * y, weight * z);
                    add(sums, 4 * LANES + lane, weight * x * x, weight * y * y, weight * z * z);
                    add(sums, 7 * LANES + lane, weight * y * z, weight * z * x, weight * x * y);

                    float u = weight * rows[i + MOTION];
                    float v = weight * rows[i + MOTION + Y];
                    float w = weight * rows[i + MOTION + Z];
                    add(sums, Share.MOMENTUM * LANES + lane, u, v, w);
                    add(sums, (Share.MOMENTUM + 3) * LANES + lane, y * w - z * v, z * u - x * w, x * v - y * u);
                }
            }
        }
    }

    private static void add(float[] rows, int i, float x, float y, float z) {
        rows[i] += x;
        rows[i + Y] += y;
        rows[i + Z] += z;
    }

    @Override
    public void addLooseMomentum(float[] rows, Share share, float sign) {
        for (int lane = 0; lane < LANES; lane++) {
            float x = 0;
            float y = 0;
            float z = 0;
            for (int entry = 0; entry < share.size; entry++) {
                int i = share.groups[entry] * GROUP + lane;
                float inertia = rows[i + LOOSE_INERTIA] * share.members[entry * LANES + lane];
                x += inertia * rows[i + MOTION];
                y += inertia * rows[i + MOTION + Y];
                z += inertia * rows[i + MOTION + Z];
            }
            add(share.looseMomentum, lane, x * sign, y * sign, z * sign);
        }
    }

    @Override
    public void relieve(float[] rows, Share share, Setting setting) {
        float[] gravity = setting.gravity;
        float[] rigid = share.frame.acceleration;
        for (int entry = 0; entry < share.size; entry++) {
            int group = share.groups[entry] * GROUP;
            for (int lane = 0; lane < LANES; lane++) {
                if (share.members[entry * LANES + lane] != 0) {
                    int i = group + lane;
                    float mass = rows[i + MASS];
                    float inertia = rows[i + LOOSE_INERTIA];
                    float x = rows[i + ARM];
                    float y = rows[i + ARM + Y];
                    float z = rows[i + ARM + Z];
                    add(
                            rows,
                            i + FORCE,
                            mass * gravity[0] - inertia * alongX(rigid, y, z),
                            mass * gravity[1] - inertia * alongY(rigid, z, x),
                            mass * gravity[2] - inertia * alongZ(rigid, x, y));
                }
            }
        }
    }

    @Override
    public void accelerate(float[] rows, Share share) {
        float[] flow = share.frame.motion;
        float[] sums = share.sums;
        // Pins take the momentum that damping removes.
        float balanced = share.frame.isPinned() ? 0 : 1;
        Arrays.fill(sums, Share.MOMENTUM * LANES, sums.length, 0);
        for (int entry = 0; entry < share.size; entry++) {
            int group = share.groups[entry];
            for (int lane = 0; lane < LANES; lane++) {
                if (share.members[entry * LANES + lane] != 0) {
                    int i = group * GROUP + lane;
                    float inertia = rows[i + LOOSE_INERTIA];
                    float mobility = rows[i + MOBILITY];
                    float lost = rows[i + LOSS];
                    float x = rows[i + ARM];
                    float y = rows[i + ARM + Y];
                    float z = rows[i + ARM + Z];
                    float gainX = rows[i + FORCE] * mobility;
                    float gainY = rows[i + FORCE + Y] * mobility;
                    float gainZ = rows[i + FORCE + Z] * mobility;
                    float lossX = (rows[i + MOTION] - alongX(flow, y, z)) * lost;
                    float lossY = (rows[i + MOTION + Y] - alongY(flow, z, x)) * lost;
                    float lossZ = (rows[i + MOTION + Z] - alongZ(flow, x, y)) * lost;
                    add(rows, i + MOTION, gainX - lossX, gainY - lossY, gainZ - lossZ);
                    float u = (gainX - lossX * balanced) * inertia;
                    float v = (gainY - lossY * balanced) * inertia;
                    float w = (gainZ - lossZ * balanced) * inertia;
                    add(sums, Share.MOMENTUM * LANES + lane, u, v, w);
                    add(sums, (Share.MOMENTUM + 3) * LANES + lane, y * w - z * v, z * u - x * w, x * v - y * u);
                }
            }
        }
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
    public void carry(float[] rows, Share share, Setting setting) {
        float[] rigid = share.frame.acceleration;
        float[] fall = setting.fall;
        for (int entry = 0; entry < share.size; entry++) {
            int group = share.groups[entry] * GROUP;
            for (int lane = 0; lane < LANES; lane++) {
                int i = group + lane;
                if (share.members[entry * LANES + lane] == 0) {
                    continue;
                }
                if (rows[i + LOOSE_INERTIA] > 0) {
                    float x = rows[i + ARM];
                    float y = rows[i + ARM + Y];
                    float z = rows[i + ARM + Z];
                    add(rows, i + MOTION, alongX(rigid, y, z), alongY(rigid, z, x), alongZ(rigid, x, y));
                }
                add(rows, i + MOTION, fall[0], fall[1], fall[2]);
            }
        }
    }

    @Override
    public void spread(float[] rows, int groups, float x, float y, float z, float[] dest) {
        float most = 0;
        for (int particle = 0; particle < groups * LANES; particle++) {
            int i = Particles.at(particle);
            float u = rows[i + MOTION] - x;
            float v = rows[i + MOTION + Y] - y;
            float w = rows[i + MOTION + Z] - z;
            most = rows[i + MASS] == 0 ? most : larger(most, u * u + v * v + w * w);
        }
        dest[0] = most;
    }
}
