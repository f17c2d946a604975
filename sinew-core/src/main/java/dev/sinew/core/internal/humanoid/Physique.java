package dev.sinew.core.internal.humanoid;

import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.skeleton.Humanoid;
import dev.sinew.core.skeleton.Humanoid.Evidence;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Require;
import dev.sinew.core.support.Vec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A humanoid with the measures that retargeting needs. "Upright space" is its model space, turned so that it stands along
 * +Y and faces +Z. Immutable: callers must not change the vectors and turns that it gives.
 */
public final class Physique {
    private final Figure figure;
    private final BoneMap bones;
    private final Humanoid humanoid;
    private final Quat orientation;
    private final Quat[] straightening;
    private final double legLength;
    private final Vec stand;
    private final boolean floorKnown;
    private final boolean grounded;

    /**
     * @param placed the pose that shows how it stands in model space
     * @param modelled the pose nearest to a T-pose, in any space
     */
    private Physique(Figure figure, BoneMap bones, Evidence evidence, BodyPose placed, BodyPose modelled) {
        this.figure = figure;
        this.bones = bones;
        humanoid = new Humanoid(bones.toMap(), evidence, placed.facing());
        orientation = placed.orientation();
        straightening = Straightening.of(figure, bones, modelled);
        legLength = placed.legLength();
        BodyPose standing = !placed.isNeutral() && modelled.isNeutral() && modelled.isGrounded() ? modelled : placed;
        grounded = standing.isGrounded();
        floorKnown = grounded && standing.isNeutral();
        stand = placed.isNeutral() ? turned(orientation, placed.middle(HumanBone.LEFT_UPPER_LEG)) : new Vec();
        stand.y = standing.ankleHeight() * legLength;
    }

    /**
     * Looks for a humanoid.
     *
     * @param opening gives the first pose of a clip, for files whose rest pose is no pose of a body
     */
    public static Optional<Physique> find(Figure figure, Supplier<Optional<Affine[]>> opening) {
        BoneSearch search = new BoneSearch(figure);
        BoneMap bones = search.bones();
        if (!missing(bones).isEmpty()
                || (search.evidence() == Evidence.SHAPE && new BodyPose(bones, figure.restPose()).up().y <= 0)) {
            return Optional.empty();
        }
        boolean mirrored = new BodyPose(bones, figure.restPose()).isMirrored();
        return of(figure, mirrored ? bones.mirrored() : bones, search.evidence(), opening);
    }

    /** Why {@link #find} finds none. */
    public static String lack(Figure figure) {
        String missing = missing(new BoneSearch(figure).bones());
        return missing.isEmpty() ? "it does not stand upright on two legs" : "no joint was found for " + missing;
    }

    /**
     * Measures a humanoid whose joints are given.
     *
     * @throws IllegalArgumentException if a required bone is missing, a joint is used twice, or the legs have no length
     */
    public static Physique declared(
            Figure figure, Map<HumanBone, Integer> joints, Supplier<Optional<Affine[]>> opening) {
        BoneMap bones = new BoneMap();
        for (HumanBone bone : HumanBone.values()) {
            Integer joint = joints.get(bone);
            if (joint != null && bones.uses(Require.index("joint", joint, figure.count()))) {
                throw new IllegalArgumentException(
                        "joint " + figure.joint(joint).name() + " cannot be " + bone.key() + " and another bone too");
            }
            bones.offer(bone, joint == null ? -1 : joint);
        }
        if (!missing(bones).isEmpty()) {
            throw new IllegalArgumentException("a humanoid needs a joint for " + missing(bones));
        }
        BodyPose rest = new BodyPose(bones, figure.restPose());
        if (!(rest.legLength() > 0)) {
            throw new IllegalArgumentException("a humanoid's legs must have a length");
        }
        return of(figure, bones, Evidence.DECLARED, opening)
                .orElseGet(() -> new Physique(figure, bones, Evidence.DECLARED, rest, rest));
    }

    private static Optional<Physique> of(
            Figure figure, BoneMap bones, Evidence evidence, Supplier<Optional<Affine[]>> opening) {
        BodyPose rest = new BodyPose(bones, figure.restPose());
        BodyPose placed = rest.isErect() && rest.up().y > 0
                ? rest
                : opening.get()
                        .map(frames -> new BodyPose(bones, frames))
                        .filter(pose -> evidence != Evidence.SHAPE && pose.isErect() && pose.up().y > 0)
                        .orElse(rest);
        List<BodyPose> erect = Stream.concat(
                        BindPose.of(figure, bones).map(frames -> new BodyPose(bones, frames)).stream(),
                        Stream.of(rest, placed))
                .filter(BodyPose::isErect)
                .toList();
        return erect.stream()
                .filter(BodyPose::isNeutral)
                .findFirst()
                .or(() -> erect.stream().findFirst())
                .filter(modelled -> placed.legLength() > 0)
                .map(modelled -> new Physique(figure, bones, evidence, placed, modelled));
    }

    private static String missing(BoneMap bones) {
        return BoneMap.REQUIRED.stream()
                .filter(bone -> !bones.has(bone))
                .map(HumanBone::key)
                .collect(Collectors.joining(", "));
    }

    public Figure figure() {
        return figure;
    }

    public BoneMap bones() {
        return bones;
    }

    public Humanoid humanoid() {
        return humanoid;
    }

    /** The turn from model space to upright space. */
    public Quat orientation() {
        return orientation;
    }

    /** The turn that takes a joint from rest, in model space, to the T-pose in upright space. */
    public Quat straightening(int joint) {
        return straightening[joint];
    }

    /** From hip to knee to ankle. */
    public double legLength() {
        return legLength;
    }

    /** How far the ankle is above the toes' joint when the foot is flat. The side must have toes. */
    public double instep(BodySide side) {
        int foot = bones.get(side, HumanBone.LEFT_FOOT);
        Vec toes = figure.place(bones.get(side, HumanBone.LEFT_TOES));
        return turned(straightening[foot], between(toes, figure.place(foot))).y;
    }

    /** In upright space, the point under the pelvis at the height of the ankles when it stands. */
    public Vec stand() {
        return stand;
    }

    /** Whether the height of {@link #stand} was read from a pose with both feet flat on the floor. */
    public boolean isFloorKnown() {
        return floorKnown;
    }

    /** Whether its floor is the plane through the origin. */
    public boolean isGrounded() {
        return grounded;
    }
}
