package dev.sinew.bench.rewind;

import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Shape;
import java.nio.FloatBuffer;
import java.util.List;
import org.joml.Vector3f;

/** The usual design, as the peer: pose everyone each tick and keep a second of every capsule's two ends. */
final class CapsuleHistory {
    private final AnimSet animations;
    private final Poser poser;
    private final Pose pose;
    private final JointMask needed;
    private final int[] joints;
    private final float[] ends;
    private final float[][] ring;
    private final Vector3f point = new Vector3f();
    private int tick;

    CapsuleHistory(Body body, int characters, int tickRate) {
        animations = body.animations();
        poser = new Poser(animations.skeleton());
        pose = new Pose(animations.skeleton());
        joints = body.hitboxes().stream().mapToInt(Hitbox::joint).toArray();
        needed = JointMask.of(animations.skeleton(), joints);
        FloatBuffer local = FloatBuffer.allocate(6 * joints.length);
        for (Hitbox hitbox : body.hitboxes()) {
            Point centre = hitbox.shape().centre();
            for (Point end :
                    hitbox.shape() instanceof Shape.Capsule c ? List.of(c.from(), c.to()) : List.of(centre, centre)) {
                local.put((float) end.x()).put((float) end.y()).put((float) end.z());
            }
        }
        ends = local.array();
        ring = new float[tickRate + 1][characters * ends.length];
    }

    void record(CharacterState[] states) {
        float[] frame = ring[tick++ % ring.length];
        for (int id = 0; id < states.length; id++) {
            record(states[id], frame, id * ends.length);
        }
    }

    private void record(CharacterState state, float[] frame, int first) {
        float yaw = (float) CharacterState.toRadians(state.aimYawSteps());
        float pitch = (float) CharacterState.toRadians(state.aimPitchSteps());
        animations.apply(state.snapshot(), yaw, pitch, 0, poser).only(needed).into(pose);
        for (int at = 0; at < ends.length; at += 3) {
            pose.transformPoint(joints[at / 6], ends[at], ends[at + 1], ends[at + 2], point);
            frame[first + at] = point.x;
            frame[first + at + 1] = point.y;
            frame[first + at + 2] = point.z;
        }
    }
}
