package dev.sinew.rewind.hitbox;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.LocalPose;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.snapshot.AnimSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The joints that carry a body's hitboxes, as a {@link RoughPose} reads them: in a few <i>links</i>, each a run of joints that
 * is sampled as one. Thread-safe.
 */
final class RoughRig {
    /** A longer clip would hold up the tick in which it is first sampled. */
    private static final float MOST_SECONDS = 10;

    /** Never changed once the rig is made. */
    static final class Link {
        private final List<Joint> joints = new ArrayList<>();
        private final List<Integer> indices = new ArrayList<>();

        /** The index of the link above, or -1. */
        final int parent;

        double scale = 1;

        /** How many of its joints there are from the first that any clip moves. */
        private int moving;

        /** By clip id, the share of its moving joints that the clip takes as an overlay. */
        float[] masks;

        /** If its last joint aims, the share of the aim that that and those above it make; and else NaN. */
        double aimed = Double.NaN;

        Link(int parent, float[] masks) {
            this.parent = parent;
            this.masks = masks;
        }

        /** Whether a blend of its samples is what blending its joints gives. */
        boolean blends() {
            return moving <= 1;
        }

        RoughTransform in(LocalPose pose) {
            RoughTransform whole = new RoughTransform();
            for (int i = 0; i < joints.size(); i++) {
                whole = new RoughTransform()
                        .set(pose, indices.get(i), joints.get(i).rest().scale().x())
                        .under(whole);
            }
            return whole;
        }
    }

    /** Parents first. */
    final Link[] links;

    /** By hitbox, the index of the link that ends at its joint. */
    final int[] carriers;

    /** Whether nothing moves the joints but clips and the aim's chain, and each follows its parent unmirrored. */
    final boolean plain;

    private final AnimSet animations;

    /** By id, made when first asked for. */
    private final AtomicReferenceArray<@Nullable LinkSamples> samples;

    RoughRig(Repertoire repertoire, List<Hitbox> hitboxes) {
        animations = repertoire.animations;
        List<Joint> all = animations.skeleton().joints();
        plain = animations.globalLoops().isEmpty()
                && animations.aimPoses().isEmpty()
                && Arrays.stream(repertoire.joints)
                        .mapToObj(all::get)
                        .allMatch(joint -> joint.ignored().isEmpty()
                                && joint.rest().scale().x() > 0);
        int[] uses = new int[all.size()];
        hitboxes.forEach(hitbox -> uses[hitbox.joint()]++);
        Arrays.stream(repertoire.joints)
                .map(j -> all.get(j).parent())
                .filter(j -> j >= 0)
                .forEach(j -> uses[j]++);
        List<Link> made = new ArrayList<>();
        int[] linkOf = new int[all.size()];
        for (int j : repertoire.joints) {
            Joint joint = all.get(j);
            JointPlay play = repertoire.whole(j);
            boolean moves = play.turns() || !play.least().equals(play.most(), 0);
            float[] masks = masks(j);
            int above = joint.parent() < 0 ? -1 : linkOf[joint.parent()];
            if (above >= 0 && uses[joint.parent()] == 1 && canJoin(made.get(above), j, masks)) {
                linkOf[j] = above;
            } else {
                linkOf[j] = made.size();
                made.add(new Link(above, masks));
            }
            Link link = made.get(linkOf[j]);
            link.joints.add(joint);
            link.indices.add(j);
            link.scale *= joint.rest().scale().x();
            link.moving += moves || link.moving > 0 ? 1 : 0;
            link.masks = masks;
            link.aimed = aimedAt(j);
        }
        links = made.toArray(Link[]::new);
        carriers = hitboxes.stream().mapToInt(hitbox -> linkOf[hitbox.joint()]).toArray();
        samples = new AtomicReferenceArray<>(animations.entries().size());
    }

    /** Null for a clip that is too long. */
    @Nullable
    LinkSamples samples(int id) {
        LinkSamples known = samples.get(id);
        if (known == null) {
            Clip clip = animations.entries().get(id).clip();
            known = clip.duration() > MOST_SECONDS ? null : new LinkSamples(animations.skeleton(), clip, links);
            samples.set(id, known);
        }
        return known;
    }

    private boolean canJoin(Link link, int joint, float[] masks) {
        return Double.isNaN(link.aimed)
                && (link.moving == 0 || (mostlyPlaysAlone(joint) && Arrays.equals(masks, link.masks)));
    }

    /** An attack plays alone on the joints that it takes. Those that every mask leaves to the base are mostly blended. */
    private boolean mostlyPlaysAlone(int joint) {
        List<JointMask> masks = animations.entries().stream()
                .map(AnimSet.Entry::mask)
                .filter(Objects::nonNull)
                .toList();
        return masks.isEmpty() || masks.stream().anyMatch(mask -> mask.weight(joint) == 1);
    }

    private float[] masks(int joint) {
        float[] masks = new float[animations.entries().size()];
        for (int id = 0; id < masks.length; id++) {
            JointMask mask = animations.entries().get(id).mask();
            masks[id] = mask == null ? 1 : mask.weight(joint);
        }
        return masks;
    }

    private double aimedAt(int joint) {
        double total = 0;
        double upToJoint = Double.NaN;
        for (AnimSet.AimShare share : animations.aim()) {
            total += share.share();
            upToJoint = share.joint() == joint ? total : upToJoint;
        }
        return upToJoint / total;
    }
}
