package dev.sinew.core.internal.retarget;

import static dev.sinew.core.support.Spatial.degrees;
import static dev.sinew.core.support.Spatial.inverse;
import static dev.sinew.core.support.Spatial.product;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipBinding;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.internal.JointNames;
import dev.sinew.core.internal.humanoid.BodySide;
import dev.sinew.core.internal.humanoid.Figure;
import dev.sinew.core.internal.humanoid.Physique;
import dev.sinew.core.model.ClipOrigin.Method;
import dev.sinew.core.skeleton.Morph;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The way that clips get from one skeleton to another. Immutable, and it gives the same bits on every machine.
 *
 * @param unmatchedJoints the lender's joints whose movement is left out
 * @param carry gives a clip of the lender's for the borrower
 */
public record Retargeter(Method method, List<String> unmatchedJoints, UnaryOperator<ClipCurves> carry) {
    /** The share of the smaller skeleton that must match by name. A humanoid and a beast share many names by chance. */
    private static final double ENOUGH = 0.6;

    private static final double ENOUGH_WITH_ONE_HUMANOID = 0.8;
    private static final int MOST_NAMES_SHOWN = 12;

    /** One end of a loan: a model's name, its skeleton, and its humanoid if it has one. */
    public record Party(
            String name, Figure figure, @Nullable Physique physique) {}

    /**
     * Chooses the most exact way that suits two skeletons.
     *
     * @throws BadInputException if there is none, naming the joints
     */
    public static Retargeter between(Party lender, Party borrower) {
        JointMatch match = new JointMatch(lender.figure, borrower.figure);
        Physique from = lender.physique;
        Physique to = borrower.physique;
        if (from != null && to != null) {
            return match.isSameRig() && agree(from, to, match) ? sameRig(match) : humanoid(from, to, match);
        }
        List<String> unmatched = IntStream.range(0, lender.figure.count())
                .filter(joint -> match.of(joint) < 0 && lender.figure.isFlesh(joint))
                .mapToObj(joint -> lender.figure.joint(joint).name())
                .toList();
        if (match.coverage() < (from == null && to == null ? ENOUGH : ENOUGH_WITH_ONE_HUMANOID)) {
            throw new BadInputException(lender.name, refusal(lender, borrower, match, unmatched));
        }
        return match.isSameRig()
                ? sameRig(match)
                : new Retargeter(Method.JOINT_NAMES, unmatched, withMorphs(match, new NameTransfer(match)::channels));
    }

    /** Whether two humanoids face alike, and each bone that both have is the same joint. */
    private static boolean agree(Physique from, Physique to, JointMatch match) {
        return degrees(product(from.orientation(), inverse(to.orientation()))) < 1
                && from.humanoid().joints().entrySet().stream()
                        .filter(bone -> to.bones().has(bone.getKey()))
                        .allMatch(
                                bone -> match.of(bone.getValue()) == to.bones().get(bone.getKey()));
    }

    private static Retargeter sameRig(JointMatch match) {
        ClipBinding binding = new ClipBinding(match.from.skeleton(), match.to.skeleton());
        return new Retargeter(Method.SAME_RIG, binding.unmatchedJoints(), binding::bind);
    }

    private static Retargeter humanoid(Physique from, Physique to, JointMatch match) {
        BodyCopy copy = new BodyCopy(from, to, new JointLinks(from, to, match));
        List<String> unmatched = Stream.of(BodySide.values())
                .flatMap(side -> side.arm().stream().limit(2))
                .filter(bone -> from.bones().has(bone) && !to.bones().has(bone))
                .map(bone -> from.figure().joint(from.bones().get(bone)).name())
                .toList();
        return new Retargeter(
                Method.HUMANOID, unmatched, withMorphs(match, curves -> HumanoidTransfer.channels(copy, curves)));
    }

    private static UnaryOperator<ClipCurves> withMorphs(JointMatch match, Function<ClipCurves, List<Channel>> joints) {
        int[] morphs = JointNames.match(morphNames(match.from), morphNames(match.to));
        return curves -> {
            List<Channel> channels = new ArrayList<>();
            try {
                channels.addAll(joints.apply(curves));
            } catch (IllegalArgumentException e) {
                throw new BadInputException("clip " + curves.name(), "cannot be retargeted: " + e.getMessage(), e);
            }
            for (Channel channel : curves.channels()) {
                if (channel.kind() == Channel.Kind.MORPH && morphs[channel.target()] >= 0) {
                    channels.add(new Channel(morphs[channel.target()], channel.kind(), channel.curve()));
                }
            }
            return new ClipCurves(curves.name(), curves.duration(), channels, curves.events());
        };
    }

    private static List<String> morphNames(Figure figure) {
        return figure.skeleton().morphs().stream().map(Morph::name).toList();
    }

    private static String refusal(Party lender, Party borrower, JointMatch match, List<String> unmatched) {
        int shown = Math.min(unmatched.size(), MOST_NAMES_SHOWN);
        StringBuilder text = new StringBuilder(match.matched().isEmpty() ? "none of its joints" : "too little of it")
                .append(" matches ")
                .append(borrower.name)
                .append(" by name and place. Unmatched: ")
                .append(String.join(", ", unmatched.subList(0, shown)))
                .append(shown < unmatched.size() ? " and " + (unmatched.size() - shown) + " more" : "");
        Stream.of(lender, borrower)
                .filter(party -> party.physique == null)
                .forEach(
                        party -> text.append(". " + party.name + " is not a humanoid: " + Physique.lack(party.figure)));
        return text + ". A character file's \"humanoid\" can name the joints";
    }
}
