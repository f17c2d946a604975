package dev.sinew.core.internal.retarget;

import static dev.sinew.core.skeleton.HumanBone.HEAD;
import static dev.sinew.core.skeleton.HumanBone.HIPS;
import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.distance;
import static dev.sinew.core.support.Spatial.ramp;

import dev.sinew.core.internal.humanoid.BodySide;
import dev.sinew.core.internal.humanoid.BoneMap;
import dev.sinew.core.internal.humanoid.Figure;
import dev.sinew.core.internal.humanoid.JointLabel;
import dev.sinew.core.internal.humanoid.Physique;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides, for two humanoids, which joints of the lender turn which joints of the borrower. Immutable once made. */
final class JointLinks {
    /** Names that importers make up from an index, and that mean nothing from one model to the next. */
    private static final Pattern NUMBERED = Pattern.compile("(?i)(bone|node|joint)?[ _.]?\\d*");

    /**
     * A joint of the borrower, which turns as a mix of two of the lender's.
     *
     * @param carrier the joint that it rides on in a body, or -1 for the hips
     * @param first -1 if it just turns with its carrier
     * @param share how much of {@code second} there is in the mix
     */
    record Link(int joint, int carrier, int first, int second, double share) {
        Link(int joint, int carrier, int source) {
            this(joint, carrier, source, source, 0);
        }
    }

    /** A joint along a forearm that takes a share of the hand's twist, so that the wrist does not pinch. */
    record Twist(int joint, int forearm, int hand, double share) {}

    /** Carriers first. */
    final List<Link> all = new ArrayList<>();

    final List<Twist> twists = new ArrayList<>();

    /** The borrower's joints from above the hips to the chest. */
    final List<Integer> spine;

    final BitSet driven = new BitSet();

    /** The hips, and joints whose carrier is not above them in the skeleton, such as feet that hang from the root. */
    final BitSet moved = new BitSet();

    /** The lender's joints that have an effect. */
    private final BitSet used = new BitSet();

    private final Physique from;
    private final Physique to;

    JointLinks(Physique from, Physique to, JointMatch match) {
        this.from = from;
        this.to = to;
        spine = spine(to);
        int hips = to.bones().get(HIPS);
        add(new Link(hips, -1, pelvis()));
        chain(hips, spine, pelvis(), spine(from));
        chain(to.bones().chest(), neck(to), from.bones().chest(), neck(from));
        for (HumanBone bone : HumanBone.values()) {
            if (to.bones().has(bone)) {
                add(new Link(
                        to.bones().get(bone),
                        to.bones().carrier(bone),
                        from.bones().get(bone)));
            }
        }
        for (BodySide side : BodySide.values()) {
            addTwists(side);
        }
        addNamesakes(match);
        addStrays();
        int[] leaders = LocalKeys.leaders(to.figure(), driven);
        all.forEach(link -> moved.set(link.joint, link.carrier < 0 || link.carrier != leaders[link.joint]));
    }

    private void add(Link link) {
        if (!driven.get(link.joint)) {
            all.add(link);
            driven.set(link.joint);
            Stream.of(link.first, link.second).filter(joint -> joint >= 0).forEach(used::set);
        }
    }

    /** The lender's joint that turns its pelvis: M2 and Character Creator have one below the hips. */
    private int pelvis() {
        BoneMap bones = from.bones();
        int thighs = from.figure().fork(bones.get(HumanBone.LEFT_UPPER_LEG), bones.get(HumanBone.RIGHT_UPPER_LEG));
        boolean apart =
                from.figure().holds(bones.get(HIPS), thighs) && !from.figure().holds(thighs, bones.chest());
        return apart ? thighs : bones.get(HIPS);
    }

    private static List<Integer> spine(Physique body) {
        return through(body, body.bones().get(HIPS), HumanBone.SPINE, HumanBone.CHEST, HumanBone.UPPER_CHEST);
    }

    private static List<Integer> neck(Physique body) {
        return through(body, body.bones().chest(), HumanBone.NECK, HEAD);
    }

    /** Those of these bones that a body has, with any joints between them. */
    private static List<Integer> through(Physique body, int start, HumanBone... bones) {
        List<Integer> chain = new ArrayList<>();
        int last = start;
        for (HumanBone bone : bones) {
            int joint = body.bones().get(bone);
            if (joint >= 0) {
                chain.addAll(body.figure().holds(last, joint) ? body.figure().path(last, joint) : List.of(joint));
                last = joint;
            }
        }
        return chain;
    }

    /**
     * Spreads the bend of one chain over another with more or fewer joints. The last joints turn alike, and each of the
     * others as the lender does at the same share of the way.
     */
    private void chain(int base, List<Integer> joints, int sourceBase, List<Integer> sources) {
        List<Integer> stops = new ArrayList<>(List.of(sourceBase));
        stops.addAll(sources);
        stops.forEach(used::set);
        for (int step = 0; step < joints.size(); step++) {
            double at = (step + 1.0) * sources.size() / joints.size();
            int below = Math.max(0, Math.min((int) at, sources.size() - 1));
            add(new Link(
                    joints.get(step),
                    step == 0 ? base : joints.get(step - 1),
                    stops.get(below),
                    stops.get(Math.min(below + 1, sources.size())),
                    at - below));
        }
    }

    private void addTwists(BodySide side) {
        Figure figure = to.figure();
        int forearm = to.bones().get(side, HumanBone.LEFT_LOWER_ARM);
        int hand = to.bones().get(side, HumanBone.LEFT_HAND);
        if (forearm < 0 || hand < 0) {
            return;
        }
        Vec bone = between(figure.place(forearm), figure.place(hand));
        for (int joint = forearm + 1; joint < figure.count(); joint++) {
            if (figure.holds(forearm, joint) && !figure.holds(hand, joint) && !driven.get(joint)) {
                String words = JointLabel.of(figure.joint(joint).name()).words();
                if (words.contains("twist") || words.contains("roll") || figure.holds(joint, hand)) {
                    double along =
                            between(figure.place(forearm), figure.place(joint)).dot(bone);
                    add(new Link(joint, forearm, -1));
                    twists.add(new Twist(joint, forearm, hand, along > 0 ? ramp(along, 0, bone.dot(bone)) : 0));
                }
            }
        }
    }

    /** Tails, capes and the like that both have under one name, on joints that turn alike. */
    private void addNamesakes(JointMatch match) {
        BitSet carriers = new BitSet();
        for (int joint = to.figure().count() - 1; joint >= 0; joint--) {
            if (driven.get(joint) || to.figure().children(joint).stream().anyMatch(carriers::get)) {
                carriers.set(joint);
            }
        }
        match.matched().stream().forEach(source -> {
            int joint = match.of(source);
            int parent = to.figure().parent(joint);
            int above = from.figure().parent(source);
            if (!carriers.get(joint)
                    && !used.get(source)
                    && above >= 0
                    && used.get(above)
                    && parent >= 0
                    && driven.get(parent)
                    && match.of(above) == parent
                    && !NUMBERED.matcher(from.figure().joint(source).name()).matches()) {
                add(new Link(joint, parent, source));
            }
        });
    }

    /** Skinned joints that hang from a control rig and not from the body. Each rides on the nearest bone. */
    private void addStrays() {
        Figure figure = to.figure();
        List<Link> body =
                all.stream().filter(link -> to.bones().uses(link.joint)).toList();
        BitSet skinned = new BitSet();
        figure.skins().stream().filter(skin -> skin.slotCount() > 1).forEach(skin -> {
            for (int slot = 0; slot < skin.slotCount(); slot++) {
                skinned.set(skin.joint(slot), figure.weight(skin.joint(slot)) > 0);
            }
        });
        BitSet carried = new BitSet();
        for (int joint = 0; joint < figure.count(); joint++) {
            int parent = figure.parent(joint);
            carried.set(joint, driven.get(joint) || (parent >= 0 && carried.get(parent)));
            if (skinned.get(joint) && !carried.get(joint) && !figure.holds(joint, body.get(0).joint)) {
                Vec place = figure.place(joint);
                Link nearest = body.stream()
                        .min(Comparator.comparingDouble(link -> distance(place, figure.place(link.joint))))
                        .orElseThrow();
                add(new Link(joint, nearest.joint, -1));
                carried.set(joint);
            }
        }
    }
}
