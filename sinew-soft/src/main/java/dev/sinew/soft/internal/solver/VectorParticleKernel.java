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
import static jdk.incubator.vector.FloatVector.fromArray;

import dev.sinew.core.support.VectorWidth;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The particles' kernel with one particle in each vector lane. {@link PlainParticleKernel} explains the arithmetic. */
final class VectorParticleKernel implements ParticleKernel {
    private static final VectorSpecies<Float> WIDE = VectorWidth.FLOATS;

    @Override
    public void commit(float[] rows, int from, int to) {
        for (int group = from; group < to; group++) {
            for (int lane = 0; lane < 3 * LANES; lane += WIDE.length()) {
                int i = group * GROUP + lane;
                var due = fromArray(WIDE, rows, i + MOTION).add(fromArray(WIDE, rows, i + REMAINDER));
                var before = fromArray(WIDE, rows, i + POSITION);
                var after = before.add(due);
                after.intoArray(rows, i + POSITION);
                due.sub(after.sub(before)).intoArray(rows, i + REMAINDER);
            }
        }
    }

    @Override
    public void reach(float[] rows, Share share) {
        float[] centre = share.frame.centre;
        float[] flow = share.frame.motion;
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            var slips = FloatVector.zero(WIDE);
            for (int entry = 0; entry < share.size; entry++) {
                int i = share.groups[entry] + lane;
                var member =
                        fromArray(WIDE, share.members, entry * LANES + lane).eq(1);
                var u = fromArray(WIDE, rows, i + MOTION);
                var x = fromArray(WIDE, rows, i + POSITION)
                        .sub(centre[0])
                        .add(u.mul(LOOK_AHEAD).add(fromArray(WIDE, rows, i + REMAINDER)));
                fromArray(WIDE, rows, i + ARM).blend(x, member).intoArray(rows, i + ARM);
                var v = fromArray(WIDE, rows, i + MOTION + Y);
                var y = fromArray(WIDE, rows, i + POSITION + Y)
                        .sub(centre[1])
                        .add(v.mul(LOOK_AHEAD).add(fromArray(WIDE, rows, i + REMAINDER + Y)));
                fromArray(WIDE, rows, i + ARM + Y).blend(y, member).intoArray(rows, i + ARM + Y);
                var w = fromArray(WIDE, rows, i + MOTION + Z);
                var z = fromArray(WIDE, rows, i + POSITION + Z)
                        .sub(centre[2])
                        .add(w.mul(LOOK_AHEAD).add(fromArray(WIDE, rows, i + REMAINDER + Z)));
                fromArray(WIDE, rows, i + ARM + Z).blend(z, member).intoArray(rows, i + ARM + Z);
                var slip = u.sub(z.mul(flow[4]).sub(y.mul(flow[5])).add(flow[0]))
                        .abs()
                        .add(v.sub(x.mul(flow[5]).sub(z.mul(flow[3])).add(flow[1]))
                                .abs())
                        .add(w.sub(y.mul(flow[3]).sub(x.mul(flow[4])).add(flow[2]))
                                .abs())
                        .mul(fromArray(WIDE, rows, i + PER_LENGTH));
                slips = slips.blend(slip, slips.lt(slip).and(member));
            }
            slips.intoArray(share.slips, lane);
        }
    }

    @Override
    public void publish(float[] rows, int from, int to, float[] arms) {
        VectorQuads.transpose(rows, from * GROUP + ARM, GROUP, arms, from * Quads.GROUP, Quads.GROUP, to - from);
    }

    @Override
    public void weigh(float[] rows, int from, int to, float[] forces, Setting setting) {
        int first = from * Quads.GROUP;
        VectorQuads.transpose(forces, first, Quads.GROUP, forces, first, Quads.GROUP, to - from);
        var zero = FloatVector.zero(WIDE);
        for (int group = from; group < to; group++) {
            for (int lane = 0; lane < LANES; lane += WIDE.length()) {
                int i = group * GROUP + lane;
                int f = group * Quads.GROUP + lane;
                var mass = fromArray(WIDE, rows, i + MASS);
                var own = mass.mul(setting.perSquare);
                var least = own.mul(setting.lightness).add(TINY);
                var gauged = fromArray(WIDE, rows, i + STIFFENING);
                var decay = fromArray(WIDE, rows, i + DAMPING)
                        .mul(setting.substep)
                        .add(gauged.mul(gauged).mul(STRAINED_DAMPING));
                var damped = decay.div(decay.add(1));
                var stiffness = fromArray(WIDE, rows, i + STIFFNESS).mul(damped.add(1));
                var stiffening = fromArray(WIDE, forces, f + 3 * LANES)
                        .mul(fromArray(WIDE, rows, i + STIFFENING_SCALE))
                        .add(gauged.mul(setting.stale));
                var before = stiffness.mul(gauged).add(stiffness);
                before = least.blend(before, least.lt(before));
                var inertia = stiffness.mul(stiffening).add(stiffness);
                inertia = least.blend(inertia, least.lt(inertia));
                var lesser = inertia.blend(before, before.lt(inertia));
                var mobile = fromArray(WIDE, rows, i + MOBILE);
                var mobility = mobile.div(inertia);
                var loose = fromArray(WIDE, rows, i + PUSHED).lt(mobile);
                var extra = inertia.sub(own);
                var slight = own.mul(LEAST_WEIGHT);
                var weight = extra.blend(slight, extra.lt(slight)).blend(own, loose);
                stiffening.intoArray(rows, i + STIFFENING);
                mobility.intoArray(rows, i + MOBILITY);
                inertia.sub(lesser).add(lesser.mul(damped)).mul(mobility).intoArray(rows, i + LOSS);
                zero.intoArray(rows, i + PUSHED);
                zero.blend(own, loose).intoArray(rows, i + LOOSE_INERTIA);
                weight.intoArray(rows, i + FIT_WEIGHT);
                zero.intoArray(forces, f + 3 * LANES);
                for (int axis = 0; axis < 3; axis++) {
                    int j = i + axis * LANES;
                    var elastic = fromArray(WIDE, forces, f + axis * LANES);
                    var gravity = mass.mul(setting.gravity[axis]);
                    var force = elastic.add(gravity);
                    force.intoArray(rows, j + FORCE);
                    fromArray(WIDE, rows, j + FORCE_SUM).add(force).intoArray(rows, j + FORCE_SUM);
                    elastic.neg().blend(gravity, loose).intoArray(rows, j + NET_FORCE);
                    fromArray(WIDE, rows, j + MOTION).mul(weight).intoArray(rows, j + MOMENTUM);
                    zero.intoArray(forces, f + axis * LANES);
                }
            }
        }
    }

    @Override
    public void sumMoments(float[] rows, Share share) {
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            var total = FloatVector.zero(WIDE);
            var sx = total;
            var sy = total;
            var sz = total;
            var xx = total;
            var yy = total;
            var zz = total;
            var yz = total;
            var zx = total;
            var xy = total;
            for (int entry = 0; entry < share.size; entry++) {
                int i = share.groups[entry] + lane;
                var weight =
                        fromArray(WIDE, rows, i + FIT_WEIGHT).mul(fromArray(WIDE, share.members, entry * LANES + lane));
                var x = fromArray(WIDE, rows, i + ARM);
                var y = fromArray(WIDE, rows, i + ARM + Y);
                var z = fromArray(WIDE, rows, i + ARM + Z);
                var wx = weight.mul(x);
                var wy = weight.mul(y);
                var wz = weight.mul(z);
                total = total.add(weight);
                sx = sx.add(wx);
                sy = sy.add(wy);
                sz = sz.add(wz);
                xx = xx.add(wx.mul(x));
                yy = yy.add(wy.mul(y));
                zz = zz.add(wz.mul(z));
                yz = yz.add(wy.mul(z));
                zx = zx.add(wz.mul(x));
                xy = xy.add(wx.mul(y));
            }
            total.intoArray(share.sums, lane);
            sx.intoArray(share.sums, LANES + lane);
            sy.intoArray(share.sums, 2 * LANES + lane);
            sz.intoArray(share.sums, 3 * LANES + lane);
            xx.intoArray(share.sums, 4 * LANES + lane);
            yy.intoArray(share.sums, 5 * LANES + lane);
            zz.intoArray(share.sums, 6 * LANES + lane);
            yz.intoArray(share.sums, 7 * LANES + lane);
            zx.intoArray(share.sums, 8 * LANES + lane);
            xy.intoArray(share.sums, 9 * LANES + lane);
        }
    }

    @Override
    public void sumVectors(float[] rows, Share share, int row, int firstSum) {
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            var sx = FloatVector.zero(WIDE);
            var sy = sx;
            var sz = sx;
            var mx = sx;
            var my = sx;
            var mz = sx;
            for (int entry = 0; entry < share.size; entry++) {
                int i = share.groups[entry] + lane;
                var member = fromArray(WIDE, share.members, entry * LANES + lane);
                var u = fromArray(WIDE, rows, i + row).mul(member);
                var v = fromArray(WIDE, rows, i + row + Y).mul(member);
                var w = fromArray(WIDE, rows, i + row + Z).mul(member);
                var x = fromArray(WIDE, rows, i + ARM);
                var y = fromArray(WIDE, rows, i + ARM + Y);
                var z = fromArray(WIDE, rows, i + ARM + Z);
                sx = sx.add(u);
                sy = sy.add(v);
                sz = sz.add(w);
                mx = mx.add(y.mul(w).sub(z.mul(v)));
                my = my.add(z.mul(u).sub(x.mul(w)));
                mz = mz.add(x.mul(v).sub(y.mul(u)));
            }
            int at = firstSum * LANES + lane;
            sx.intoArray(share.sums, at);
            sy.intoArray(share.sums, at + LANES);
            sz.intoArray(share.sums, at + 2 * LANES);
            mx.intoArray(share.sums, at + 3 * LANES);
            my.intoArray(share.sums, at + 4 * LANES);
            mz.intoArray(share.sums, at + 5 * LANES);
        }
    }

    @Override
    public void accelerate(float[] rows, Share share) {
        float[] motion = share.frame.motion;
        float[] acceleration = share.frame.acceleration;
        float balanced = share.frame.pinned ? 0 : 1;
        for (int entry = 0; entry < share.size; entry++) {
            for (int lane = 0; lane < LANES; lane += WIDE.length()) {
                int i = share.groups[entry] + lane;
                var member =
                        fromArray(WIDE, share.members, entry * LANES + lane).eq(1);
                var inertia = fromArray(WIDE, rows, i + LOOSE_INERTIA);
                var mobility = fromArray(WIDE, rows, i + MOBILITY);
                var lost = fromArray(WIDE, rows, i + LOSS);
                for (int axis = 0; axis < 3; axis++) {
                    int next = axis == 2 ? 0 : axis + 1;
                    int last = axis == 0 ? 2 : axis - 1;
                    int j = i + axis * LANES;
                    var s = fromArray(WIDE, rows, i + ARM + next * LANES);
                    var t = fromArray(WIDE, rows, i + ARM + last * LANES);
                    var rigid = t.mul(acceleration[3 + next])
                            .sub(s.mul(acceleration[3 + last]))
                            .add(acceleration[axis]);
                    var flow =
                            t.mul(motion[3 + next]).sub(s.mul(motion[3 + last])).add(motion[axis]);
                    var gain = fromArray(WIDE, rows, j + FORCE)
                            .sub(inertia.mul(rigid))
                            .mul(mobility);
                    var before = fromArray(WIDE, rows, j + MOTION);
                    var loss = before.sub(flow).mul(lost);
                    before.blend(before.add(gain.sub(loss)), member).intoArray(rows, j + MOTION);
                    fromArray(WIDE, rows, j + MOMENTUM)
                            .blend(gain.sub(loss.mul(balanced)).mul(inertia), member)
                            .intoArray(rows, j + MOMENTUM);
                }
            }
        }
    }

    @Override
    public void carry(float[] rows, Share share) {
        float[] rigid = share.frame.acceleration;
        for (int entry = 0; entry < share.size; entry++) {
            for (int lane = 0; lane < LANES; lane += WIDE.length()) {
                int i = share.groups[entry] + lane;
                var carried = fromArray(WIDE, share.members, entry * LANES + lane)
                        .mul(fromArray(WIDE, rows, i + LOOSE_INERTIA))
                        .compare(VectorOperators.GT, 0);
                var x = fromArray(WIDE, rows, i + ARM);
                var y = fromArray(WIDE, rows, i + ARM + Y);
                var z = fromArray(WIDE, rows, i + ARM + Z);
                var u = fromArray(WIDE, rows, i + MOTION);
                var v = fromArray(WIDE, rows, i + MOTION + Y);
                var w = fromArray(WIDE, rows, i + MOTION + Z);
                u.blend(u.add(z.mul(rigid[4]).sub(y.mul(rigid[5])).add(rigid[0])), carried)
                        .intoArray(rows, i + MOTION);
                v.blend(v.add(x.mul(rigid[5]).sub(z.mul(rigid[3])).add(rigid[1])), carried)
                        .intoArray(rows, i + MOTION + Y);
                w.blend(w.add(y.mul(rigid[3]).sub(x.mul(rigid[4])).add(rigid[2])), carried)
                        .intoArray(rows, i + MOTION + Z);
            }
        }
    }
}
