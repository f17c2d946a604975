package dev.sinew.rewind.hitbox;

import static dev.sinew.core.snapshot.AnimSnapshot.OVERLAY;
import static dev.sinew.core.snapshot.AnimSnapshot.SLOTS;
import static dev.sinew.rewind.hitbox.Solids.AXES;
import static dev.sinew.rewind.hitbox.Solids.RADIUS;
import static dev.sinew.rewind.hitbox.Solids.STRIDE;

import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import java.util.Arrays;

/**
 * A quick estimate of where the shapes of a body with few of them are, such as a weapon's blades. It follows only their own
 * joints, from samples of the clips, and keeps count of how wrong it may be. Use it to rule a touch out, never to find one.
 * Reuse one for each body and thread. It gives the same bits everywhere.
 */
public final class RoughPose {
    /** An estimate that may be out by more than this share of a bone's length is given up. */
    private static final double MOST_TURN_ERROR = 0.1;

    private static final int NO_OVERLAY = -1;

    private final Body body;
    private final RoughRig rig;

    // By link: where it ends in model space, and the turn that the aim has given it.
    private final RoughTransform[] frames;
    private final Quat[] aims;

    private final RoughTransform term = new RoughTransform();
    private final RoughTransform world = new RoughTransform();
    private final Vec vector = new Vec();

    // Of the snapshot in hand: the base's clips, and in the last place any overlay.
    private final LinkSamples[] clips = new LinkSamples[SLOTS];
    private final float[] times = new float[SLOTS];
    private final float[] weights = new float[SLOTS];
    private int baseCount;
    private int overlay;

    /** Creates a workspace for a body. */
    public RoughPose(Body body) {
        this.body = body;
        rig = body.rough();
        frames = new RoughTransform[rig.links.length];
        aims = new Quat[rig.links.length];
        Arrays.setAll(frames, unused -> new RoughTransform());
        for (int i = 0; i < aims.length; i++) {
            RoughRig.Link link = rig.links[i];
            aims[i] = link.parent < 0 || link.aimed >= 0 ? new Quat() : aims[link.parent];
        }
    }

    /**
     * Estimates a state of this body.
     *
     * @return false if it cannot, as for a tilted body, a limb that blends clips, an additive clip, aim poses or global loops
     */
    public boolean pose(CharacterState state) {
        if (state.body() != body) {
            throw new IllegalArgumentException("the state belongs to another body");
        }
        if (!rig.plain || state.isTilted() || !take(state.snapshot())) {
            return false;
        }
        for (int i = 0; i < frames.length; i++) {
            RoughRig.Link link = rig.links[i];
            RoughTransform frame = frames[i];
            if (!blend(i, frame)) {
                return false;
            }
            frame.scale = link.scale;
            if (link.parent >= 0) {
                frame.under(frames[link.parent]);
            }
            if (link.aimed >= 0) {
                aim(state, link, aims[i], frame);
            }
            if (!(frame.turnError <= MOST_TURN_ERROR)) {
                return false;
            }
        }
        world.rotation.yaw(CharacterState.toRadians(state.facingSteps()) + body.facing());
        world.translation.set(state.x(), state.y(), state.z());
        world.scale = body.scale() * state.scale();
        return true;
    }

    /**
     * Moves a reusable shape to about where a hitbox is in the world, and returns it.
     *
     * @param swell how many times its possible error it is made thicker by. At 1 it holds the true shape
     */
    public PlacedShape place(int hitbox, double swell, PlacedShape dest) {
        RoughTransform frame = frames[rig.carriers[hitbox]];
        Quat turn = term.rotation.set(world.rotation).mul(frame.rotation);
        double scale = world.scale * frame.scale;
        boolean box = body.hitboxes().get(hitbox).shape() instanceof Shape.Box;
        double[] solids = body.solids;
        double[] row = dest.row;
        int first = hitbox * STRIDE;
        double reach = solids[first + RADIUS];
        for (int at = 0; at <= (box ? AXES + 6 : AXES); at += 3) {
            vector.set(solids[first + at], solids[first + at + 1], solids[first + at + 2]);
            reach += Math.abs(vector.x) + Math.abs(vector.y) + Math.abs(vector.z);
            turn.rotate(vector);
            Solids.set(row, at, vector.x, vector.y, vector.z, scale);
        }
        world.rotation.rotate(vector.set(frame.translation)).scale(world.scale).add(1, world.translation);
        Solids.set(row, 0, row[0] + vector.x, row[1] + vector.y, row[2] + vector.z, 1);
        row[RADIUS] = solids[first + RADIUS] * scale;
        dest.finish(box, true);
        dest.swell(swell * (frame.shiftError * world.scale + frame.turnError * reach * scale));
        return dest;
    }

    /** Returns false unless the snapshot is a whole base, under at most one overlay that replaces it. */
    private boolean take(PackedSnapshot snapshot) {
        baseCount = 0;
        overlay = NO_OVERLAY;
        float baseWeight = 0;
        for (int slot = 0; slot < SLOTS; slot++) {
            if (!snapshot.isActive(slot)) {
                continue;
            }
            int id = snapshot.clip(slot);
            AnimSet.Entry entry = body.animations().entries().get(id);
            LinkSamples clip = rig.samples(id);
            boolean base = slot != OVERLAY && entry.layer() == 0;
            if (clip == null || (!base && (overlay != NO_OVERLAY || entry.additive()))) {
                return false;
            }
            int at = base ? baseCount++ : OVERLAY;
            clips[at] = clip;
            times[at] = snapshot.timeRatio(slot);
            weights[at] = snapshot.weight(slot);
            baseWeight += base ? weights[at] : 0;
            overlay = base ? overlay : id;
        }
        for (int i = 0; i < baseCount; i++) {
            weights[i] /= baseWeight;
        }
        // Weights come in steps of 1/255.
        return baseWeight > 0.999;
    }

    /** Mixes a link relative to its parent, as a poser would. Returns false if its samples cannot be mixed. */
    private boolean blend(int link, RoughTransform dest) {
        double covered = overlay == NO_OVERLAY ? 0 : weights[OVERLAY] * rig.links[link].masks[overlay];
        int first = covered == 1 ? OVERLAY : 0;
        clips[first].read(link, times[first], dest);
        if (covered == 1 || (covered == 0 && baseCount == 1)) {
            return true;
        }
        double soFar = weights[0];
        dest.weigh(soFar);
        for (int i = 1; i < baseCount; i++) {
            dest.add(clips[i].read(link, times[i], term), weights[i], soFar);
            soFar += weights[i];
        }
        dest.normalise();
        if (covered > 0) {
            dest.weigh(1 - covered);
            dest.add(clips[OVERLAY].read(link, times[OVERLAY], term), covered, 1 - covered);
            dest.normalise();
        }
        return rig.links[link].blends();
    }

    /** Gives a link its own turn in place of that of those above. */
    private void aim(CharacterState state, RoughRig.Link link, Quat aim, RoughTransform frame) {
        aim.yawPitch(
                CharacterState.toRadians(state.aimYawSteps()) * link.aimed,
                CharacterState.toRadians(state.aimPitchSteps()) * link.aimed);
        frame.rotation.premul(
                link.parent < 0
                        ? aim
                        : term.rotation.set(aims[link.parent]).invert().premul(aim));
    }
}
