package dev.sinew.core.internal.retarget;

import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.inverse;
import static dev.sinew.core.support.Spatial.product;
import static dev.sinew.core.support.Spatial.rotation;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.internal.humanoid.Figure;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.joml.Quaternionfc;

/** Turns poses of a {@link Puppet} into channels, which are relative to each joint's parent. */
final class LocalKeys {
    /** @param leader its nearest driven ancestor, or -1 */
    @SuppressWarnings("ArrayRecordComponent") // They are buffers, and it is never compared.
    private record Keyed(int joint, int leader, Quat parentAtRest, float[] rotations, float[] translations) {}

    private final Figure figure;
    private final float[] times;
    private final Quat orientation;
    private final List<Keyed> keyed = new ArrayList<>();

    /**
     * @param driven the joints that the puppet poses; the others keep their rest transform
     * @param moved those of them that do not just ride on their nearest driven ancestor
     * @param orientation the turn from model space to the puppet's
     */
    LocalKeys(Figure figure, float[] times, BitSet driven, BitSet moved, Quat orientation) {
        this.figure = figure;
        this.times = times;
        this.orientation = orientation;
        int[] leaders = leaders(figure, driven);
        driven.stream()
                .forEach(joint -> keyed.add(new Keyed(
                        joint,
                        leaders[joint],
                        rotation(figure.rest(figure.parent(joint))),
                        new float[4 * times.length],
                        new float[moved.get(joint) ? 3 * times.length : 0])));
    }

    /** By joint, its nearest ancestor among some, or -1. */
    static int[] leaders(Figure figure, BitSet among) {
        int[] leaders = new int[figure.count()];
        for (int joint = 0; joint < leaders.length; joint++) {
            int parent = figure.parent(joint);
            leaders[joint] = parent < 0 || among.get(parent) ? parent : leaders[parent];
        }
        return leaders;
    }

    void put(int key, Puppet puppet) {
        for (Keyed own : keyed) {
            Joint joint = figure.joint(own.joint);
            Quat undone = inverse(own.leader < 0 ? orientation : puppet.turns[own.leader]);
            boolean free = joint.ignored().contains(Joint.Ignore.ROTATION);
            Quat parent = free ? new Quat() : own.parentAtRest;
            Quaternionfc rest = joint.rest().rotation();
            product(
                            inverse(parent),
                            free ? inverse(orientation) : undone,
                            puppet.turns[own.joint],
                            parent,
                            new Quat().set(rest.x(), rest.y(), rest.z(), rest.w()))
                    .normalise()
                    .store(own.rotations, 4 * key, 1);
            if (own.translations.length > 0) {
                Vec from = own.leader < 0 ? new Vec() : puppet.places[own.leader];
                Vec atRest =
                        turned(undone, between(from, puppet.places[own.joint])).add(1, figure.place(own.leader));
                Affine toParent = figure.rest(joint.parent()).inverse();
                toParent.point(atRest).store(own.translations, 3 * key);
            }
        }
    }

    List<Channel> channels() {
        List<Channel> channels = new ArrayList<>();
        for (Keyed own : keyed) {
            channels.add(new Channel(
                    own.joint, Channel.Kind.ROTATION, new Curve(Curve.Interpolation.NLERP, 4, times, own.rotations)));
            if (own.translations.length > 0) {
                channels.add(new Channel(
                        own.joint,
                        Channel.Kind.TRANSLATION,
                        new Curve(Curve.Interpolation.LINEAR, 3, times, own.translations)));
            }
        }
        return channels;
    }
}
