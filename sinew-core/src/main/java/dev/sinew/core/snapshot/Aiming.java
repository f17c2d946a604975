package dev.sinew.core.snapshot;

import dev.sinew.core.pose.AimChain;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.snapshot.AimPoses.Direction;
import dev.sinew.core.support.Quat;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shares the aim angles out: the aim poses take what they can, and the chain turns by the rest. */
final class Aiming {
    /** One set of aim poses, with its names resolved. */
    private static final class Stance {
        final AimPoses poses;
        final AimPoses.Extreme[] extremes;
        final JointMask mask;

        /** By clip id, whether the poses go with it. */
        final boolean[] goesWith;

        /** By clip id, whether as an overlay it replaces any of the joints that the poses affect. */
        final boolean[] covers;

        Stance(AimPoses poses, Skeleton skeleton, List<AnimSet.Entry> entries, ClipTable table) {
            this.poses = poses;
            extremes = poses.extremes().toArray(AimPoses.Extreme[]::new);
            mask = poses.mask() == null ? JointMask.all(skeleton) : poses.mask();
            goesWith = new boolean[entries.size()];
            poses.clips().forEach(clip -> goesWith[table.id(clip)] = true);
            covers = new boolean[entries.size()];
            for (int id = 0; id < covers.length; id++) {
                JointMask own = entries.get(id).mask();
                covers[id] = !entries.get(id).additive()
                        && IntStream.range(0, skeleton.jointCount())
                                .anyMatch(joint -> mask.contains(joint) && (own == null || own.contains(joint)));
            }
        }
    }

    private final ClipTable table;
    private final Stance[] stances;
    private final @Nullable AimChain chain;

    Aiming(
            Skeleton skeleton,
            List<AnimSet.Entry> entries,
            ClipTable table,
            List<AnimSet.AimShare> joints,
            List<AimPoses> poses) {
        this.table = table;
        stances = poses.stream()
                .map(set -> new Stance(set, skeleton, entries, table))
                .toArray(Stance[]::new);
        if (stances.length > 1) {
            requireApart();
        }
        float[] shares = new float[joints.size()];
        for (int i = 0; i < shares.length; i++) {
            shares[i] = joints.get(i).share();
        }
        int[] indices = joints.stream().mapToInt(AnimSet.AimShare::joint).toArray();
        chain = joints.isEmpty() ? null : new AimChain(skeleton, indices, shares);
    }

    private void requireApart() {
        if (Arrays.stream(stances).anyMatch(stance -> stance.poses.clips().isEmpty())) {
            throw new IllegalArgumentException(
                    "of several sets of aim poses, each must name the clips that it goes with");
        }
        for (int id = 0; id < table.size(); id++) {
            int clip = id;
            if (Arrays.stream(stances).filter(stance -> stance.goesWith[clip]).count() > 1) {
                throw new IllegalArgumentException(
                        "two sets of aim poses go with " + table.entry(id).name());
            }
        }
    }

    Poser apply(PackedSnapshot snapshot, float yaw, float pitch, Poser poser) {
        float yawLeft = yaw;
        float pitchLeft = pitch;
        for (Stance stance : stances) {
            float shown = shown(stance, snapshot);
            for (AimPoses.Extreme extreme : stance.extremes) {
                Direction direction = extreme.direction();
                boolean vertical = direction == Direction.UP || direction == Direction.DOWN;
                int sign = direction == Direction.UP || direction == Direction.LEFT ? 1 : -1;
                float taken = shown * Math.min(sign * (float) Quat.shortWay(vertical ? pitch : yaw), extreme.angle());
                if (taken > 0) {
                    poser.difference(extreme.pose(), stance.poses.level(), taken / extreme.angle(), stance.mask);
                    pitchLeft -= vertical ? sign * taken : 0;
                    yawLeft -= vertical ? 0 : sign * taken;
                }
            }
        }
        return chain == null ? poser : poser.aim(chain, yawLeft, pitchLeft);
    }

    /** The share of the pose that a stance's clips make up, from 0 to 1. */
    private float shown(Stance stance, PackedSnapshot snapshot) {
        if (stance.poses.clips().isEmpty()) {
            return 1;
        }
        float shown = 0;
        float total = 0;
        for (int slot = 0; slot < AnimSnapshot.OVERLAY; slot++) {
            if (table.isBase(snapshot, slot)) {
                total += snapshot.weight(slot);
                shown += stance.goesWith[snapshot.clip(slot)] ? snapshot.weight(slot) : 0;
            }
        }
        shown /= Math.max(1, total);
        for (int slot = table.nextOverlay(snapshot, -1); slot >= 0; slot = table.nextOverlay(snapshot, slot)) {
            int clip = snapshot.clip(slot);
            if (stance.goesWith[clip] || stance.covers[clip]) {
                shown += ((stance.goesWith[clip] ? 1 : 0) - shown) * snapshot.weight(slot);
            }
        }
        return shown;
    }
}
