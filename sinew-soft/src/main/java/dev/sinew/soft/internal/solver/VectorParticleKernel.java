package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.ARM;
import static dev.sinew.soft.internal.solver.Particles.DAMPING;
import static dev.sinew.soft.internal.solver.Particles.FORCE_SUM;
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
import static dev.sinew.soft.internal.solver.Particles.PUSHED;
import static dev.sinew.soft.internal.solver.Particles.REMAINDER;
import static dev.sinew.soft.internal.solver.Particles.STIFFENING;
import static dev.sinew.soft.internal.solver.Particles.STIFFENING_SCALE;
import static dev.sinew.soft.internal.solver.Particles.STIFFNESS;
import static dev.sinew.soft.internal.solver.Particles.Y;
import static dev.sinew.soft.internal.solver.Particles.Z;
import static dev.sinew.soft.internal.solver.VectorQuads.EXACT;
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
        for (int lane = 0; lane < LANES; lane += WIDE.length()) {
            var slips = FloatVector.zero(WIDE);
            for (int entry = 0; entry < share.size; entry++) {
                int i = share.groups[entry] * GROUP + lane;
                var members = EXACT.cast(fromArray(WIDE, share.members, entry * LANES + lane));
                var member = members.eq(1);
                var moved = members.eq(committed);

                var u = EXACT.cast(fromArray(WIDE, rows, i + MOTION));
                var before = EXACT.cast(fromArray(WIDE, rows, i + POSITION));
                var remainder = EXACT.cast(fromArray(WIDE, rows, i + REMAINDER));
                var due = u.add(remainder);
                var after = before.blend(before.add(due), moved);
                remainder = remainder.blend(due.sub(after.sub(before)), moved);
                EXACT.cast(after).intoArray(rows, i + POSITION);
                EXACT.cast(remainder).intoArray(rows, i + REMAINDER);
                var x = after.sub(centreX).add(u.mul(LOOK_AHEAD).add(remainder));
                EXACT.cast(EXACT.cast(fromArray(WIDE, rows, i + ARM)).blend(x, member))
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
                EXACT.cast(EXACT.cast(fromArray(WIDE, rows, i + ARM + Y)).blend(y, member))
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
                EXACT.cast(EXACT.cast(fromArray(WIDE, rows, i + ARM + Z)).blend(z, member))
                        .intoArray(rows, i + ARM + Z);

                var slip = u.sub(z.mul(flowSpinY).sub(y.mul(flowSpinZ)).add(flowX))
                        .abs()
                        .add(v.sub(x.mul(flowSpinZ).sub(z.mul(flowSpinX)).add(flowY))
                                .abs())
                        .add(w.sub(y.mul(flowSpinX).sub(x.mul(flowSpinY)).add(flowZ))
                                .abs())
                        .mul(members.mul(fromArray(WIDE, rows, i + PER_LENGTH)));
                slips = slip.blend(slips, slip.lt(slips));
            }
            EXACT.cast(slips).intoArray(share.slips, lane);
        }
    }

    @Override
    public void publish(float[] rows, int from, int to, float[] arms) {
        VectorQuads.transpose(rows, from * GROUP + ARM, GROUP, arms, from * Quads.GROUP, to - from);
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
    public void receive(float[] forces, int from, int to, Setting setting) {
        int first = from * Quads.GROUP;
        if (setting.gauged) {
            VectorQuads.transpose(forces, first, Quads.GROUP, forces, first, to - from);
        } else {
            VectorQuads.toCoordinates(forces, first, to - from);
        }
    }

    @Override
    public void weigh(float[] rows, int from, int to, float[] forces, Setting setting) {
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
                var summed = EXACT.cast(fromArray(WIDE, forces, group * Quads.GROUP + 3 * LANES + lane));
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
                EXACT.cast(extra.blend(slight, extra.lt(slight))).intoArray(rows, i + HELD_WEIGHT);
            }
        }
    }

    @Override
    public void sum(float[] rows, Share share, float[] forces, Setting setting) {
        float gravityX = setting.gravity[0];
        float gravityY = setting.gravity[1];
        float gravityZ = setting.gravity[2];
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
            FloatVector netX = zero;
            FloatVector netY = zero;
            FloatVector netZ = zero;
            FloatVector netTurnX = zero;
            FloatVector netTurnY = zero;
            FloatVector netTurnZ = zero;
            FloatVector momentumX = zero;
            FloatVector momentumY = zero;
            FloatVector momentumZ = zero;
            FloatVector momentumTurnX = zero;
            FloatVector momentumTurnY = zero;
            FloatVector momentumTurnZ = zero;
            for (int entry = 0; entry < share.size; entry++) {
                int i = share.groups[entry] * GROUP + lane;
                int f = share.groups[entry] * Quads.GROUP + lane;
                var member = EXACT.cast(fromArray(WIDE, share.members, entry * LANES + lane));
                var loose = EXACT.cast(fromArray(WIDE, rows, i + PUSHED)).lt(fromArray(WIDE, rows, i + MOBILE));
                var mass = EXACT.cast(fromArray(WIDE, rows, i + MASS));
                var own = mass.mul(setting.perSquare);
                EXACT.cast(zero.blend(own, loose)).intoArray(rows, i + LOOSE_INERTIA);
                var x = EXACT.cast(fromArray(WIDE, rows, i + ARM));
                var y = EXACT.cast(fromArray(WIDE, rows, i + ARM + Y));
                var z = EXACT.cast(fromArray(WIDE, rows, i + ARM + Z));

                var weight = EXACT.cast(fromArray(WIDE, rows, i + HELD_WEIGHT))
                        .blend(own, loose)
                        .mul(member);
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

                var u = zero.sub(fromArray(WIDE, forces, f))
                        .blend(mass.mul(gravityX), loose)
                        .mul(member);
                var v = zero.sub(fromArray(WIDE, forces, f + Y))
                        .blend(mass.mul(gravityY), loose)
                        .mul(member);
                var w = zero.sub(fromArray(WIDE, forces, f + Z))
                        .blend(mass.mul(gravityZ), loose)
                        .mul(member);
                netX = u.add(netX);
                netY = v.add(netY);
                netZ = w.add(netZ);
                netTurnX = y.mul(w).sub(z.mul(v)).add(netTurnX);
                netTurnY = z.mul(u).sub(x.mul(w)).add(netTurnY);
                netTurnZ = x.mul(v).sub(y.mul(u)).add(netTurnZ);

                u = weight.mul(fromArray(WIDE, rows, i + MOTION));
                v = weight.mul(fromArray(WIDE, rows, i + MOTION + Y));
                w = weight.mul(fromArray(WIDE, rows, i + MOTION + Z));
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
            EXACT.cast(netX).intoArray(share.sums, Share.NET_FORCE * LANES + lane);
            EXACT.cast(netY).intoArray(share.sums, (Share.NET_FORCE + 1) * LANES + lane);
            EXACT.cast(netZ).intoArray(share.sums, (Share.NET_FORCE + 2) * LANES + lane);
            EXACT.cast(netTurnX).intoArray(share.sums, (Share.NET_FORCE + 3) * LANES + lane);
            EXACT.cast(netTurnY).intoArray(share.sums, (Share.NET_FORCE + 4) * LANES + lane);
            EXACT.cast(netTurnZ).intoArray(share.sums, (Share.NET_FORCE + 5) * LANES + lane);
            EXACT.cast(momentumX).intoArray(share.sums, Share.MOMENTUM * LANES + lane);
            EXACT.cast(momentumY).intoArray(share.sums, (Share.MOMENTUM + 1) * LANES + lane);
            EXACT.cast(momentumZ).intoArray(share.sums, (Share.MOMENTUM + 2) * LANES + lane);
            EXACT.cast(momentumTurnX).intoArray(share.sums, (Share.MOMENTUM + 3) * LANES + lane);
            EXACT.cast(momentumTurnY).intoArray(share.sums, (Share.MOMENTUM + 4) * LANES + lane);
            EXACT.cast(momentumTurnZ).intoArray(share.sums, (Share.MOMENTUM + 5) * LANES + lane);
        }
    }

    @Override
    public void tally(float[] rows, Share share, float[] forces, Setting setting) {
        for (int entry = 0; entry < share.size; entry++) {
            for (int lane = 0; lane < LANES; lane += WIDE.length()) {
                int i = share.groups[entry] * GROUP + lane;
                int f = share.groups[entry] * Quads.GROUP + lane;
                var member = EXACT.cast(fromArray(WIDE, share.members, entry * LANES + lane));
                var mass = EXACT.cast(fromArray(WIDE, rows, i + MASS));
                EXACT.cast(mass.mul(setting.gravity[0])
                                .add(fromArray(WIDE, forces, f))
                                .mul(member)
                                .add(fromArray(WIDE, rows, i + FORCE_SUM)))
                        .intoArray(rows, i + FORCE_SUM);
                EXACT.cast(mass.mul(setting.gravity[1])
                                .add(fromArray(WIDE, forces, f + Y))
                                .mul(member)
                                .add(fromArray(WIDE, rows, i + FORCE_SUM + Y)))
                        .intoArray(rows, i + FORCE_SUM + Y);
                EXACT.cast(mass.mul(setting.gravity[2])
                                .add(fromArray(WIDE, forces, f + Z))
                                .mul(member)
                                .add(fromArray(WIDE, rows, i + FORCE_SUM + Z)))
                        .intoArray(rows, i + FORCE_SUM + Z);
            }
        }
    }

    @Override
    public void accelerate(float[] rows, Share share, float[] forces, Setting setting) {
        float gravityX = setting.gravity[0];
        float gravityY = setting.gravity[1];
        float gravityZ = setting.gravity[2];
        float flowX = share.frame.motion[0];
        float flowY = share.frame.motion[1];
        float flowZ = share.frame.motion[2];
        float flowSpinX = share.frame.motion[3];
        float flowSpinY = share.frame.motion[4];
        float flowSpinZ = share.frame.motion[5];
        float rigidX = share.frame.acceleration[0];
        float rigidY = share.frame.acceleration[1];
        float rigidZ = share.frame.acceleration[2];
        float rigidSpinX = share.frame.acceleration[3];
        float rigidSpinY = share.frame.acceleration[4];
        float rigidSpinZ = share.frame.acceleration[5];
        float balanced = share.frame.pinned ? 0 : 1;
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
                int f = share.groups[entry] * Quads.GROUP + lane;
                var member = EXACT.cast(fromArray(WIDE, share.members, entry * LANES + lane));
                var mass = EXACT.cast(fromArray(WIDE, rows, i + MASS));
                var inertia = EXACT.cast(fromArray(WIDE, rows, i + LOOSE_INERTIA));
                var inPiece = member.eq(1);
                var mobility = member.mul(fromArray(WIDE, rows, i + MOBILITY));
                var lost = member.mul(fromArray(WIDE, rows, i + LOSS));
                var x = EXACT.cast(fromArray(WIDE, rows, i + ARM));
                var y = EXACT.cast(fromArray(WIDE, rows, i + ARM + Y));
                var z = EXACT.cast(fromArray(WIDE, rows, i + ARM + Z));

                var carried = z.mul(rigidSpinY).sub(y.mul(rigidSpinZ)).add(rigidX);
                var gain = mass.mul(gravityX)
                        .add(fromArray(WIDE, forces, f))
                        .sub(inertia.mul(carried))
                        .mul(mobility);
                var before = EXACT.cast(fromArray(WIDE, rows, i + MOTION));
                var loss = before.sub(z.mul(flowSpinY).sub(y.mul(flowSpinZ)).add(flowX))
                        .mul(lost);
                EXACT.cast(before.blend(before.add(gain.sub(loss)), inPiece)).intoArray(rows, i + MOTION);
                var u = gain.sub(loss.mul(balanced)).mul(inertia);

                carried = x.mul(rigidSpinZ).sub(z.mul(rigidSpinX)).add(rigidY);
                gain = mass.mul(gravityY)
                        .add(fromArray(WIDE, forces, f + Y))
                        .sub(inertia.mul(carried))
                        .mul(mobility);
                before = EXACT.cast(fromArray(WIDE, rows, i + MOTION + Y));
                loss = before.sub(x.mul(flowSpinZ).sub(z.mul(flowSpinX)).add(flowY))
                        .mul(lost);
                EXACT.cast(before.blend(before.add(gain.sub(loss)), inPiece)).intoArray(rows, i + MOTION + Y);
                var v = gain.sub(loss.mul(balanced)).mul(inertia);

                carried = y.mul(rigidSpinX).sub(x.mul(rigidSpinY)).add(rigidZ);
                gain = mass.mul(gravityZ)
                        .add(fromArray(WIDE, forces, f + Z))
                        .sub(inertia.mul(carried))
                        .mul(mobility);
                before = EXACT.cast(fromArray(WIDE, rows, i + MOTION + Z));
                loss = before.sub(y.mul(flowSpinX).sub(x.mul(flowSpinY)).add(flowZ))
                        .mul(lost);
                EXACT.cast(before.blend(before.add(gain.sub(loss)), inPiece)).intoArray(rows, i + MOTION + Z);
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
                EXACT.cast(zero).intoArray(rows, i + PUSHED);
            }
        }
    }
}
