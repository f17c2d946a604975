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
import static dev.sinew.soft.internal.solver.VectorQuads.EXACT;
import static dev.sinew.soft.internal.solver.VectorQuads.LEFT;
import static dev.sinew.soft.internal.solver.VectorQuads.WIDE;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;

/** The particles' kernel with one particle in each vector lane. {@link PlainParticleKernel} explains the arithmetic. */
final class VectorParticleKernel implements ParticleKernel {
    @Override
    public void reach(float[] rows, Share share, Setting setting) {
        float centreX = share.frame.centre[0];
        float centreY = share.frame.centre[1];
        float centreZ = share.frame.centre[2];
        float flowX = share.frame.motion[0];
        float flowY = share.frame.motion[1];
        float flowZ = share.frame.motion[2];
        float flowSpinX = share.frame.motion[3];
        float flowSpinY = share.frame.motion[4];
        float flowSpinZ = share.frame.motion[5];
        // No lane is a member twice over.
        float committed = setting.uncommitted ? 1 : 2;
        var slips = FloatVector.zero(WIDE);
        int[] groups = share.groups;
        float[] members = share.members;
        for (int entry = 0; entry < share.size; entry++) {
            for (int lane = 0; lane < LANES; lane += WIDE.length()) {
                int i = groups[entry] * GROUP + lane;
                var u = EXACT.cast(fromArray(WIDE, rows, i + MOTION));
                var before = EXACT.cast(fromArray(WIDE, rows, i + POSITION));
                var member = EXACT.cast(fromArray(WIDE, members, entry * LANES + lane));
                var perLength = member.mul(fromArray(WIDE, rows, i + PER_LENGTH));
                var inPiece = member.eq(1);
                var moved = member.eq(committed);

                var remainder = EXACT.cast(fromArray(WIDE, rows, i + REMAINDER));
                var due = u.add(remainder);
                var after = before.blend(before.add(due), moved);
                remainder = remainder.blend(due.sub(after.sub(before)), moved);
                EXACT.cast(after).intoArray(rows, i + POSITION);
                EXACT.cast(remainder).intoArray(rows, i + REMAINDER);
                var x = after.sub(centreX).add(u.mul(LOOK_AHEAD).add(remainder));
                EXACT.cast(EXACT.cast(fromArray(WIDE, rows, i + ARM)).blend(x, inPiece))
                        .intoArray(rows, i + ARM);

                var v = EXACT.cast(fromArray(WIDE, rows, i + MOTION + Y));
                before = EXACT.cast(fromArray(WIDE, rows, i + POSITION + Y));
                remainder = EXACT.cast(fromArray(WIDE, rows, i + REMAINDER + Y));
                due = v.add(remainder);
                after = before.blend(before.add(due), moved);
                remainder = remainder.blend(due.sub(after.sub(before)), moved);
                EXACT.cast(after).intoArray(rows, i + POSITION + Y);
                EXACT.cast(remainder).intoArray(rows, i + REMAINDER + Y);
                var y = after.sub(centreY).add(v.mul(LOOK_AHEAD).add(remainder));
                EXACT.cast(EXACT.cast(fromArray(WIDE, rows, i + ARM + Y)).blend(y, inPiece))
                        .intoArray(rows, i + ARM + Y);

                var w = EXACT.cast(fromArray(WIDE, rows, i + MOTION + Z));
                before = EXACT.cast(fromArray(WIDE, rows, i + POSITION + Z));
                remainder = EXACT.cast(fromArray(WIDE, rows, i + REMAINDER + Z));
                due = w.add(remainder);
                after = before.blend(before.add(due), moved);
                remainder = remainder.blend(due.sub(after.sub(before)), moved);
                EXACT.cast(after).intoArray(rows, i + POSITION + Z);
                EXACT.cast(remainder).intoArray(rows, i + REMAINDER + Z);
                var z = after.sub(centreZ).add(w.mul(LOOK_AHEAD).add(remainder));
                EXACT.cast(EXACT.cast(fromArray(WIDE, rows, i + ARM + Z)).blend(z, inPiece))
                        .intoArray(rows, i + ARM + Z);

                u = u.sub(z.mul(flowSpinY).sub(y.mul(flowSpinZ)).add(flowX));
                v = v.sub(x.mul(flowSpinZ).sub(z.mul(flowSpinX)).add(flowY));
                w = w.sub(y.mul(flowSpinX).sub(x.mul(flowSpinY)).add(flowZ));
                var shared = member.rearrange(LEFT).mul(NEIGHBOURS_SHARE);
                var slip = u.sub(u.rearrange(LEFT).mul(shared))
                        .abs()
                        .add(v.sub(v.rearrange(LEFT).mul(shared)).abs())
                        .add(w.sub(w.rearrange(LEFT).mul(shared)).abs())
                        .mul(perLength);
                slips = slip.blend(slips, slip.lt(slips));
            }
        }
        EXACT.cast(slips).intoArray(share.slips, 0);
    }

    @Override
    public void publish(float[] rows, int from, int to, float[] arms) {
        VectorQuads.fromArms(rows, from, to, arms);
    }

    @Override
    public void merge(float[] forces, int from, int to) {
        for (int i = 0; i < Quads.GROUP; i += WIDE.length()) {
            EXACT.cast(EXACT.cast(fromArray(WIDE, forces, to + i)).add(fromArray(WIDE, forces, from + i)))
                    .intoArray(forces, to + i);
            EXACT.cast(FloatVector.zero(WIDE)).intoArray(forces, from + i);
        }
    }

    @Override
    public void receive(float[] forces, int from, int to, float[] rows) {
        VectorQuads.toForces(forces, from, to, rows);
    }

    @Override
    public void weigh(float[] rows, int from, int to, Setting setting) {
        var fresh =
                EXACT.cast(FloatVector.broadcast(WIDE, setting.gauged ? 1 : 0)).eq(1);
        for (int group = from; group < to; group++) {
            for (int lane = 0; lane < LANES; lane += WIDE.length()) {
                int i = group * GROUP + lane;
                var own = EXACT.cast(fromArray(WIDE, rows, i + MASS)).mul(setting.perSquare);
                var least = own.mul(setting.lightness).add(TINY);
                var gauged = EXACT.cast(fromArray(WIDE, rows, i + STIFFENING));
                var decay = EXACT.cast(fromArray(WIDE, rows, i + DAMPING))
                        .mul(setting.substep)
                        .add(gauged.mul(gauged).mul(STRAINED_DAMPING));
                var damped = decay.div(decay.add(1));
                var stiffness = damped.add(1).mul(fromArray(WIDE, rows, i + STIFFNESS));
                var summed = EXACT.cast(fromArray(WIDE, rows, i + STIFFENING_SUM));
                var stiffening = gauged.blend(summed.mul(fromArray(WIDE, rows, i + STIFFENING_SCALE)), fresh);
                var before = stiffness.mul(gauged).add(stiffness);
                before = least.blend(before, least.lt(before));
                var inertia = stiffness.mul(stiffening).add(stiffness);
                inertia = least.blend(inertia, least.lt(inertia));
                var lesser = inertia.blend(before, before.lt(inertia));
                var mobility = EXACT.cast(fromArray(WIDE, rows, i + MOBILE)).div(inertia);
                var extra = inertia.sub(own);
                var slight = own.mul(LEAST_WEIGHT);
                EXACT.cast(stiffening).intoArray(rows, i + STIFFENING);
                EXACT.cast(mobility).intoArray(rows, i + MOBILITY);
                EXACT.cast(inertia.sub(lesser).add(lesser.mul(damped)).mul(mobility))
                        .intoArray(rows, i + LOSS);
                EXACT.cast(own).intoArray(rows, i + LOOSE_INERTIA);
                EXACT.cast(own).intoArray(rows, i + WEIGHT);
                EXACT.cast(extra.blend(slight, extra.lt(slight))).intoArray(rows, i + HELD_WEIGHT);
            }
        }
    }

    @Override
    public void sum(float[] rows, Share share) {
        var zero = EXACT.cast(FloatVector.zero(WIDE));
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            FloatVector total = zero;
            FloatVector sx = zero;
            FloatVector sy = zero;
            FloatVector sz = zero;
            FloatVector xx = zero;
            FloatVector yy = zero;
            FloatVector zz = zero;
            FloatVector yz = zero;
            FloatVector zx = zero;
            FloatVector xy = zero;
            FloatVector momentumX = zero;
            FloatVector momentumY = zero;
            FloatVector momentumZ = zero;
            FloatVector momentumTurnX = zero;
            FloatVector momentumTurnY = zero;
            FloatVector momentumTurnZ = zero;
            for (int entry = 0; entry < share.size; entry++) {
                int i = share.groups[entry] * GROUP + lane;
                var weight = EXACT.cast(fromArray(WIDE, rows, i + WEIGHT))
                        .mul(fromArray(WIDE, share.members, entry * LANES + lane));
                var x = EXACT.cast(fromArray(WIDE, rows, i + ARM));
                var y = EXACT.cast(fromArray(WIDE, rows, i + ARM + Y));
                var z = EXACT.cast(fromArray(WIDE, rows, i + ARM + Z));
                var wx = weight.mul(x);
                var wy = weight.mul(y);
                var wz = weight.mul(z);
                total = weight.add(total);
                sx = wx.add(sx);
                sy = wy.add(sy);
                sz = wz.add(sz);
                xx = wx.mul(x).add(xx);
                yy = wy.mul(y).add(yy);
                zz = wz.mul(z).add(zz);
                yz = wy.mul(z).add(yz);
                zx = wz.mul(x).add(zx);
                xy = wx.mul(y).add(xy);

                var u = weight.mul(fromArray(WIDE, rows, i + MOTION));
                var v = weight.mul(fromArray(WIDE, rows, i + MOTION + Y));
                var w = weight.mul(fromArray(WIDE, rows, i + MOTION + Z));
                momentumX = u.add(momentumX);
                momentumY = v.add(momentumY);
                momentumZ = w.add(momentumZ);
                momentumTurnX = y.mul(w).sub(z.mul(v)).add(momentumTurnX);
                momentumTurnY = z.mul(u).sub(x.mul(w)).add(momentumTurnY);
                momentumTurnZ = x.mul(v).sub(y.mul(u)).add(momentumTurnZ);
            }
            EXACT.cast(total).intoArray(share.sums, Share.MOMENTS * LANES + lane);
            EXACT.cast(sx).intoArray(share.sums, (Share.MOMENTS + 1) * LANES + lane);
            EXACT.cast(sy).intoArray(share.sums, (Share.MOMENTS + 2) * LANES + lane);
            EXACT.cast(sz).intoArray(share.sums, (Share.MOMENTS + 3) * LANES + lane);
            EXACT.cast(xx).intoArray(share.sums, (Share.MOMENTS + 4) * LANES + lane);
            EXACT.cast(yy).intoArray(share.sums, (Share.MOMENTS + 5) * LANES + lane);
            EXACT.cast(zz).intoArray(share.sums, (Share.MOMENTS + 6) * LANES + lane);
            EXACT.cast(yz).intoArray(share.sums, (Share.MOMENTS + 7) * LANES + lane);
            EXACT.cast(zx).intoArray(share.sums, (Share.MOMENTS + 8) * LANES + lane);
            EXACT.cast(xy).intoArray(share.sums, (Share.MOMENTS + 9) * LANES + lane);
            EXACT.cast(momentumX).intoArray(share.sums, Share.MOMENTUM * LANES + lane);
            EXACT.cast(momentumY).intoArray(share.sums, (Share.MOMENTUM + 1) * LANES + lane);
            EXACT.cast(momentumZ).intoArray(share.sums, (Share.MOMENTUM + 2) * LANES + lane);
            EXACT.cast(momentumTurnX).intoArray(share.sums, (Share.MOMENTUM + 3) * LANES + lane);
            EXACT.cast(momentumTurnY).intoArray(share.sums, (Share.MOMENTUM + 4) * LANES + lane);
            EXACT.cast(momentumTurnZ).intoArray(share.sums, (Share.MOMENTUM + 5) * LANES + lane);
        }
    }

    @Override
    public void addLooseMomentum(float[] rows, Share share, float sign) {
        float[] momentum = share.looseMomentum;
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            var x = FloatVector.zero(WIDE);
            var y = x;
            var z = x;
            for (int entry = 0; entry < share.size; entry++) {
                int i = share.groups[entry] * GROUP + lane;
                var inertia = EXACT.cast(fromArray(WIDE, rows, i + LOOSE_INERTIA))
                        .mul(fromArray(WIDE, share.members, entry * LANES + lane));
                x = inertia.mul(fromArray(WIDE, rows, i + MOTION)).add(x);
                y = inertia.mul(fromArray(WIDE, rows, i + MOTION + Y)).add(y);
                z = inertia.mul(fromArray(WIDE, rows, i + MOTION + Z)).add(z);
            }
            EXACT.cast(EXACT.cast(x).mul(sign).add(fromArray(WIDE, momentum, lane)))
                    .intoArray(momentum, lane);
            EXACT.cast(EXACT.cast(y).mul(sign).add(fromArray(WIDE, momentum, lane + Y)))
                    .intoArray(momentum, lane + Y);
            EXACT.cast(EXACT.cast(z).mul(sign).add(fromArray(WIDE, momentum, lane + Z)))
                    .intoArray(momentum, lane + Z);
        }
    }

    @Override
    public void relieve(float[] rows, Share share, Setting setting) {
        float gravityX = setting.gravity[0];
        float gravityY = setting.gravity[1];
        float gravityZ = setting.gravity[2];
        float rigidX = share.frame.acceleration[0];
        float rigidY = share.frame.acceleration[1];
        float rigidZ = share.frame.acceleration[2];
        float rigidSpinX = share.frame.acceleration[3];
        float rigidSpinY = share.frame.acceleration[4];
        float rigidSpinZ = share.frame.acceleration[5];
        for (int entry = 0; entry < share.size; entry++) {
            for (int lane = 0; lane < LANES; lane += WIDE.length()) {
                int i = share.groups[entry] * GROUP + lane;
                var member = EXACT.cast(fromArray(WIDE, share.members, entry * LANES + lane));
                var mass = member.mul(fromArray(WIDE, rows, i + MASS));
                var inertia = member.mul(fromArray(WIDE, rows, i + LOOSE_INERTIA));
                var x = EXACT.cast(fromArray(WIDE, rows, i + ARM));
                var y = EXACT.cast(fromArray(WIDE, rows, i + ARM + Y));
                var z = EXACT.cast(fromArray(WIDE, rows, i + ARM + Z));
                var carriedX =
                        z.mul(rigidSpinY).sub(y.mul(rigidSpinZ)).add(rigidX).mul(inertia);
                var carriedY =
                        x.mul(rigidSpinZ).sub(z.mul(rigidSpinX)).add(rigidY).mul(inertia);
                var carriedZ =
                        y.mul(rigidSpinX).sub(x.mul(rigidSpinY)).add(rigidZ).mul(inertia);
                EXACT.cast(mass.mul(gravityX).sub(carriedX).add(fromArray(WIDE, rows, i + FORCE)))
                        .intoArray(rows, i + FORCE);
                EXACT.cast(mass.mul(gravityY).sub(carriedY).add(fromArray(WIDE, rows, i + FORCE + Y)))
                        .intoArray(rows, i + FORCE + Y);
                EXACT.cast(mass.mul(gravityZ).sub(carriedZ).add(fromArray(WIDE, rows, i + FORCE + Z)))
                        .intoArray(rows, i + FORCE + Z);
            }
        }
    }

    @Override
    public void accelerate(float[] rows, Share share) {
        float flowX = share.frame.motion[0];
        float flowY = share.frame.motion[1];
        float flowZ = share.frame.motion[2];
        float flowSpinX = share.frame.motion[3];
        float flowSpinY = share.frame.motion[4];
        float flowSpinZ = share.frame.motion[5];
        float balanced = share.frame.isPinned() ? 0 : 1;
        var zero = FloatVector.zero(WIDE);
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            FloatVector momentumX = zero;
            FloatVector momentumY = zero;
            FloatVector momentumZ = zero;
            FloatVector momentumTurnX = zero;
            FloatVector momentumTurnY = zero;
            FloatVector momentumTurnZ = zero;
            for (int entry = 0; entry < share.size; entry++) {
                int i = share.groups[entry] * GROUP + lane;
                var member = EXACT.cast(fromArray(WIDE, share.members, entry * LANES + lane));
                var inertia = EXACT.cast(fromArray(WIDE, rows, i + LOOSE_INERTIA));
                var mobility = member.mul(fromArray(WIDE, rows, i + MOBILITY));
                var lost = member.mul(fromArray(WIDE, rows, i + LOSS));
                var x = EXACT.cast(fromArray(WIDE, rows, i + ARM));
                var y = EXACT.cast(fromArray(WIDE, rows, i + ARM + Y));
                var z = EXACT.cast(fromArray(WIDE, rows, i + ARM + Z));

                var gain = mobility.mul(fromArray(WIDE, rows, i + FORCE));
                var before = EXACT.cast(fromArray(WIDE, rows, i + MOTION));
                var loss = before.sub(z.mul(flowSpinY).sub(y.mul(flowSpinZ)).add(flowX))
                        .mul(lost);
                EXACT.cast(before.add(gain.sub(loss))).intoArray(rows, i + MOTION);
                var u = gain.sub(loss.mul(balanced)).mul(inertia);

                gain = mobility.mul(fromArray(WIDE, rows, i + FORCE + Y));
                before = EXACT.cast(fromArray(WIDE, rows, i + MOTION + Y));
                loss = before.sub(x.mul(flowSpinZ).sub(z.mul(flowSpinX)).add(flowY))
                        .mul(lost);
                EXACT.cast(before.add(gain.sub(loss))).intoArray(rows, i + MOTION + Y);
                var v = gain.sub(loss.mul(balanced)).mul(inertia);

                gain = mobility.mul(fromArray(WIDE, rows, i + FORCE + Z));
                before = EXACT.cast(fromArray(WIDE, rows, i + MOTION + Z));
                loss = before.sub(y.mul(flowSpinX).sub(x.mul(flowSpinY)).add(flowZ))
                        .mul(lost);
                EXACT.cast(before.add(gain.sub(loss))).intoArray(rows, i + MOTION + Z);
                var w = gain.sub(loss.mul(balanced)).mul(inertia);

                momentumX = u.add(momentumX);
                momentumY = v.add(momentumY);
                momentumZ = w.add(momentumZ);
                momentumTurnX = y.mul(w).sub(z.mul(v)).add(momentumTurnX);
                momentumTurnY = z.mul(u).sub(x.mul(w)).add(momentumTurnY);
                momentumTurnZ = x.mul(v).sub(y.mul(u)).add(momentumTurnZ);
            }
            EXACT.cast(momentumX).intoArray(share.sums, Share.MOMENTUM * LANES + lane);
            EXACT.cast(momentumY).intoArray(share.sums, (Share.MOMENTUM + 1) * LANES + lane);
            EXACT.cast(momentumZ).intoArray(share.sums, (Share.MOMENTUM + 2) * LANES + lane);
            EXACT.cast(momentumTurnX).intoArray(share.sums, (Share.MOMENTUM + 3) * LANES + lane);
            EXACT.cast(momentumTurnY).intoArray(share.sums, (Share.MOMENTUM + 4) * LANES + lane);
            EXACT.cast(momentumTurnZ).intoArray(share.sums, (Share.MOMENTUM + 5) * LANES + lane);
        }
    }

    @Override
    public void carry(float[] rows, Share share, Setting setting) {
        float fallX = setting.fall[0];
        float fallY = setting.fall[1];
        float fallZ = setting.fall[2];
        float rigidX = share.frame.acceleration[0];
        float rigidY = share.frame.acceleration[1];
        float rigidZ = share.frame.acceleration[2];
        float rigidSpinX = share.frame.acceleration[3];
        float rigidSpinY = share.frame.acceleration[4];
        float rigidSpinZ = share.frame.acceleration[5];
        var zero = EXACT.cast(FloatVector.zero(WIDE));
        for (int entry = 0; entry < share.size; entry++) {
            for (int lane = 0; lane < LANES; lane += WIDE.length()) {
                int i = share.groups[entry] * GROUP + lane;
                var members = EXACT.cast(fromArray(WIDE, share.members, entry * LANES + lane));
                var member = members.eq(1);
                var carried = zero.lt(members.mul(fromArray(WIDE, rows, i + LOOSE_INERTIA)));
                var x = EXACT.cast(fromArray(WIDE, rows, i + ARM));
                var y = EXACT.cast(fromArray(WIDE, rows, i + ARM + Y));
                var z = EXACT.cast(fromArray(WIDE, rows, i + ARM + Z));
                var u = EXACT.cast(fromArray(WIDE, rows, i + MOTION));
                var v = EXACT.cast(fromArray(WIDE, rows, i + MOTION + Y));
                var w = EXACT.cast(fromArray(WIDE, rows, i + MOTION + Z));
                u = u.blend(u.add(z.mul(rigidSpinY).sub(y.mul(rigidSpinZ)).add(rigidX)), carried);
                v = v.blend(v.add(x.mul(rigidSpinZ).sub(z.mul(rigidSpinX)).add(rigidY)), carried);
                w = w.blend(w.add(y.mul(rigidSpinX).sub(x.mul(rigidSpinY)).add(rigidZ)), carried);
                EXACT.cast(u.blend(u.add(fallX), member)).intoArray(rows, i + MOTION);
                EXACT.cast(v.blend(v.add(fallY), member)).intoArray(rows, i + MOTION + Y);
                EXACT.cast(w.blend(w.add(fallZ), member)).intoArray(rows, i + MOTION + Z);
            }
        }
    }

    @Override
    public void spread(float[] rows, int groups, float x, float y, float z, float[] dest) {
        var zero = EXACT.cast(FloatVector.zero(WIDE));
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            FloatVector most = zero;
            for (int i = lane; i < groups * GROUP; i += GROUP) {
                var u = EXACT.cast(fromArray(WIDE, rows, i + MOTION)).sub(x);
                var v = EXACT.cast(fromArray(WIDE, rows, i + MOTION + Y)).sub(y);
                var w = EXACT.cast(fromArray(WIDE, rows, i + MOTION + Z)).sub(z);
                var squared = u.mul(u)
                        .add(v.mul(v))
                        .add(w.mul(w))
                        .blend(zero, EXACT.cast(fromArray(WIDE, rows, i + MASS)).eq(0));
                most = squared.blend(most, squared.lt(most));
            }
            EXACT.cast(most).intoArray(dest, lane);
        }
    }
}
