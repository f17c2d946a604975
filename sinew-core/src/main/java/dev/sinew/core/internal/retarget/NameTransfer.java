package dev.sinew.core.internal.retarget;

import static dev.sinew.core.support.Spatial.about;
import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.inverse;
import static dev.sinew.core.support.Spatial.product;
import static dev.sinew.core.support.Spatial.rotation;
import static dev.sinew.core.support.Spatial.swing;
import static dev.sinew.core.support.Spatial.turn;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.internal.humanoid.Figure;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.BitSet;
import java.util.List;

/** Carries a clip between joints of the same name in model space, so that their own axes do not matter. Immutable. */
final class NameTransfer {
    private final JointMatch match;
    private final Figure from;
    private final Figure to;
    private final double growth;

    /** The turn about +Y that makes the lender face as the borrower does. */
    private final Quat facing;

    /** By joint of the lender, the turn that lays its match's bone along its own at rest. */
    private final Quat[] alignment;

    NameTransfer(JointMatch match) {
        this.match = match;
        from = match.from;
        to = match.to;
        growth = match.growth();
        facing = facing(match);
        int[] limbs = new int[from.count()];
        int[] next = new int[from.count()];
        for (int joint : match.bones()) {
            limbs[match.leader(joint)]++;
            next[match.leader(joint)] = joint;
        }
        alignment = new Quat[from.count()];
        match.matched().stream().forEach(joint -> {
            Quat above = match.leader(joint) < 0 || limbs[joint] > 1 ? new Quat() : alignment[match.leader(joint)];
            alignment[joint] = limbs[joint] != 1
                    ? above
                    : product(
                            swing(turned(above, match.twin(next[joint])), turned(facing, match.bone(next[joint]))),
                            above);
        });
    }

    /** The quarter turn that fits the bones best, if it fits them clearly better than none. */
    private static Quat facing(JointMatch match) {
        Quat best = new Quat();
        double bestFit = Double.NEGATIVE_INFINITY;
        for (int quarter = 0; quarter < 4; quarter++) {
            Quat turn = about(new Vec(0, 1, 0), 90 * quarter);
            double fit = 0;
            for (int joint : match.bones()) {
                Vec bone = turned(turn, match.bone(joint));
                Vec twin = match.twin(joint);
                fit += bone.dot(twin) + (quarter == 0 ? 0.05 * bone.length() * twin.length() : 0);
            }
            if (fit > bestFit) {
                best = turn;
                bestFit = fit;
            }
        }
        return best;
    }

    List<Channel> channels(ClipCurves curves) {
        BitSet slid = new BitSet();
        curves.channels().stream()
                .filter(channel -> channel.kind() == Channel.Kind.TRANSLATION)
                .forEach(channel -> slid.set(channel.target()));
        int[] joints = match.matched().stream().toArray();
        BitSet driven = new BitSet();
        BitSet moved = new BitSet();
        for (int joint : joints) {
            driven.set(match.of(joint));
            moved.set(match.of(joint), slid.get(joint) || match.leader(joint) != from.parent(joint));
        }
        float[] times = KeyTimes.of(curves, Math.max(from.count(), to.count()));
        LocalKeys keys = new LocalKeys(to, times, driven, moved, new Quat());
        for (int key = 0; key < times.length; key++) {
            keys.put(key, pose(joints, from.pose(curves, times[key])));
        }
        List<Channel> channels = keys.channels();
        for (Channel channel : curves.channels()) {
            if (channel.kind() == Channel.Kind.SCALE && match.of(channel.target()) >= 0) {
                channels.add(scale(channel, times));
            }
        }
        return channels;
    }

    private Puppet pose(int[] joints, Affine[] frames) {
        Puppet puppet = new Puppet(to);
        for (int joint : joints) {
            int target = match.of(joint);
            int leader = match.leader(joint);
            puppet.turns[target] =
                    product(facing, turn(from.rest(joint), frames[joint]), inverse(facing), alignment[joint]);
            Vec riding = leader < 0
                    ? from.place(joint)
                    : frames[leader].point(from.rest(leader).inverse().point(from.place(joint)));
            puppet.places[target] = (leader < 0 ? to.place(target) : puppet.carried(target, match.of(leader)))
                    .add(growth, turned(facing, between(riding, frames[joint].origin())));
        }
        return puppet;
    }

    /** Each axis of the match stretches as the joint does in that direction. */
    private Channel scale(Channel channel, float[] times) {
        int target = match.of(channel.target());
        Quat axes = product(
                inverse(product(facing, rotation(from.rest(channel.target())))),
                alignment[channel.target()],
                rotation(to.rest(target)));
        Vec before = Vec.of(from.joint(channel.target()).rest().scale());
        Vec after = Vec.of(to.joint(target).rest().scale());
        float[] values = new float[3 * times.length];
        for (int key = 0; key < times.length; key++) {
            channel.curve().sample(times[key], values, 3 * key);
            Vec now = new Vec().set(values, 3 * key);
            Vec stretch = new Vec(ratio(now.x, before.x), ratio(now.y, before.y), ratio(now.z, before.z));
            new Vec(
                            after.x * along(stretch, turned(axes, new Vec(1, 0, 0))),
                            after.y * along(stretch, turned(axes, new Vec(0, 1, 0))),
                            after.z * along(stretch, turned(axes, new Vec(0, 0, 1))))
                    .store(values, 3 * key);
        }
        return new Channel(target, Channel.Kind.SCALE, new Curve(Curve.Interpolation.LINEAR, 3, times, values));
    }

    private static double ratio(double now, double atRest) {
        return atRest == 0 ? 1 : now / atRest;
    }

    private static double along(Vec stretch, Vec axis) {
        return stretch.dot(new Vec(axis.x * axis.x, axis.y * axis.y, axis.z * axis.z));
    }
}
