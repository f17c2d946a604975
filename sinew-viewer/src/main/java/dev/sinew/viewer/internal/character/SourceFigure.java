package dev.sinew.viewer.internal.character;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.ClipOrigin;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Humanoid;
import dev.sinew.viewer.internal.figure.MeshPackets;
import dev.sinew.viewer.internal.wire.Packet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** A borrowed clip as its lender plays it, sized, turned and placed to stand beside the borrower. */
final class SourceFigure {
    /** From the borrower's middle to the lender's, as a share of the borrower's height. */
    private static final float GAP = 0.75f;

    private final ClipOrigin origin;
    private final Model lender;
    private final Clip clip;
    private final Poser poser;
    private final Pose pose;
    private final Matrix4f placement;
    private final Vector3f aside;

    /** Joints, or -1 unless both models are humanoids. */
    private final int hips;

    private final int borrowerHips;

    /** Reads and bakes the lender's clip. {@code borrowed} is the same clip on the borrower, who fills {@code box}. */
    SourceFigure(ClipOrigin origin, Model borrower, Clip borrowed, RestBox box) {
        this.origin = origin;
        lender = origin.lender();
        clip = lender.baker().bake(lender.curves(origin.clip()));
        poser = new Poser(lender.skeleton());
        pose = new Pose(lender.skeleton());
        Vector3f size = box.max().sub(box.min(), new Vector3f());
        Humanoid from = lender.humanoid().orElse(null);
        Humanoid to = borrower.humanoid().orElse(null);
        if (from == null || to == null) {
            aside = new Vector3f(-Math.max(1.2f * size.x, GAP * size.y), 0, 0);
            placement = new Matrix4f().scale(commonScale(borrower));
            hips = borrowerHips = -1;
            return;
        }
        hips = from.joint(HumanBone.HIPS);
        borrowerHips = to.joint(HumanBone.HIPS);
        aside = new Vector3f(-GAP * size.y, 0, 0).rotateY((float) Math.toRadians(-to.facing()));
        Pose start = new Pose(borrower.skeleton());
        new Poser(borrower.skeleton()).layer(borrowed, 0, 1).into(start);
        poser.layer(clip, 0, 1).into(pose);
        RestBox own = RestBox.of(lender.skeleton(), lender.parts());
        placement = new Matrix4f()
                .translate(0, lowestFoot(start, to), 0)
                .rotateY((float) Math.toRadians(from.facing() - to.facing()))
                .scale(usable(size.y / (own.max().y() - own.min().y())))
                .translate(0, -lowestFoot(pose, from), 0);
    }

    /** The packet {@code lender}: its mesh. */
    Packet mesh(Consumer<Packet> page) {
        List<MeshPart> parts = lender.parts().stream().filter(MeshPart::visible).toList();
        return MeshPackets.pack(new Packet("lender"), lender.skeleton(), parts, page);
    }

    /** The packet {@code source}: where the clip came from and how, and where the lender stands. */
    Packet describe() {
        return new Packet("source")
                .put("model", lender.name())
                .put("clip", lender.clips().get(origin.clip()).name())
                .put("method", origin.method())
                .put("unmatched", origin.unmatchedJoints())
                .put("aside", new float[] {aside.x, aside.y, aside.z});
    }

    /** The lender's pose at a share of the clip, flattened, in the borrower's space. */
    float[] pose(float ratio, Pose borrower) {
        poser.layer(clip, ratio * clip.duration(), 1).into(pose);
        Vector3f shift = new Vector3f(aside);
        if (hips >= 0) {
            // Legs of another length cover other ground, so the lender is kept abreast.
            Vector3f own = placement.transformPosition(pose.position(hips, new Vector3f()));
            shift.add(borrower.position(borrowerHips, new Vector3f()).sub(own).mul(1, 0, 1));
        }
        Matrix4f placed = new Matrix4f().translate(shift).mul(placement);
        float[] numbers = MeshPackets.flatten(pose);
        Matrix4f joint = new Matrix4f();
        for (int at = 0; at < 16 * lender.skeleton().jointCount(); at += 16) {
            joint.set(numbers, at).mulLocal(placed).get(numbers, at);
        }
        return numbers;
    }

    /** Compares the skeletons, since a lender need have no mesh. */
    private float commonScale(Model borrower) {
        RestBox own = RestBox.of(lender.skeleton(), List.of());
        RestBox other = RestBox.of(borrower.skeleton(), List.of());
        return usable(other.max().distance(other.min()) / own.max().distance(own.min()));
    }

    private static float usable(float scale) {
        return scale > 0 && Float.isFinite(scale) ? scale : 1;
    }

    private static float lowestFoot(Pose pose, Humanoid humanoid) {
        return (float) Stream.of(HumanBone.LEFT_FOOT, HumanBone.RIGHT_FOOT, HumanBone.LEFT_TOES, HumanBone.RIGHT_TOES)
                .mapToInt(humanoid::joint)
                .filter(joint -> joint >= 0)
                .mapToDouble(joint -> pose.position(joint, new Vector3f()).y)
                .min()
                .orElseThrow();
    }
}
