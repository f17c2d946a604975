package dev.sinew.core.testing;

import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Humanoid;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;

/** A humanoid's baked clip at 60 frames a second, measured in leg lengths and as if it faced +Z. */
public final class Posed {
    private static final List<HumanBone> LINES = List.of(
            HumanBone.HIPS, HumanBone.HEAD,
            HumanBone.LEFT_UPPER_ARM, HumanBone.LEFT_LOWER_ARM,
            HumanBone.LEFT_LOWER_ARM, HumanBone.LEFT_HAND,
            HumanBone.RIGHT_UPPER_ARM, HumanBone.RIGHT_LOWER_ARM,
            HumanBone.RIGHT_LOWER_ARM, HumanBone.RIGHT_HAND,
            HumanBone.LEFT_UPPER_LEG, HumanBone.LEFT_LOWER_LEG,
            HumanBone.LEFT_LOWER_LEG, HumanBone.LEFT_FOOT,
            HumanBone.RIGHT_UPPER_LEG, HumanBone.RIGHT_LOWER_LEG,
            HumanBone.RIGHT_LOWER_LEG, HumanBone.RIGHT_FOOT);

    private final Humanoid humanoid;
    private final List<Pose> frames = new ArrayList<>();
    private final float leg;

    public Posed(Model model, int clip) {
        humanoid = model.humanoid().orElseThrow();
        Poser poser = new Poser(model.skeleton());
        for (int frame = 0; frame <= 60 * model.clips().get(clip).duration(); frame++) {
            frames.add(new Pose(model.skeleton()));
            poser.layer(model.clip(clip), frame / 60f, 1).into(frames.get(frame));
        }
        Vector3f knee = position(0, HumanBone.LEFT_LOWER_LEG);
        leg = knee.distance(position(0, HumanBone.LEFT_UPPER_LEG)) + knee.distance(position(0, HumanBone.LEFT_FOOT));
    }

    /** The last clip of a model. */
    public Posed(Model model) {
        this(model, model.clips().size() - 1);
    }

    public int frameCount() {
        return frames.size();
    }

    public Pose pose(int frame) {
        return frames.get(frame);
    }

    public Vector3f at(int frame, HumanBone bone) {
        return position(frame, bone).div(leg).rotateY((float) Math.toRadians(humanoid.facing()));
    }

    private Vector3f position(int frame, HumanBone bone) {
        return frames.get(frame).position(humanoid.joint(bone), new Vector3f());
    }

    /** The most degrees, over the clip, between the line from one bone to another and that line of the source's. */
    public double angle(Posed source, HumanBone from, HumanBone to) {
        double worst = 0;
        for (int f = 0; f < frames.size(); f++) {
            worst = Math.max(
                    worst, at(f, to).sub(at(f, from)).angle(source.at(f, to).sub(source.at(f, from))));
        }
        return Math.toDegrees(worst);
    }

    /** The worst such angle of the trunk and the limbs. */
    public double limbAngle(Posed source) {
        double worst = 0;
        for (int line = 0; line < LINES.size(); line += 2) {
            worst = Math.max(worst, angle(source, LINES.get(line), LINES.get(line + 1)));
        }
        return worst;
    }

    /** The farthest that an ankle or toe moves along the floor while the source's stays within 0.2% of a leg. */
    public double slide(Posed source) {
        double worst = -1;
        for (HumanBone bone :
                List.of(HumanBone.LEFT_FOOT, HumanBone.RIGHT_FOOT, HumanBone.LEFT_TOES, HumanBone.RIGHT_TOES)) {
            for (int start = 0; start < frames.size(); start++) {
                Vector3f planted = source.at(start, bone);
                for (int f = start + 1; f < frames.size() && source.at(f, bone).distance(planted) < 0.002; f++) {
                    Vector3f moved = at(f, bone).sub(at(start, bone));
                    worst = Math.max(worst, Math.hypot(moved.x, moved.z));
                }
            }
        }
        if (worst < 0) {
            throw new AssertionError("the source never plants a foot");
        }
        return worst;
    }
}
