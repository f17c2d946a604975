package dev.sinew.core.internal.humanoid;

import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.cross;
import static dev.sinew.core.support.Spatial.distance;
import static dev.sinew.core.support.Spatial.plus;

import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds limbs whose names say nothing. In a figure that stands at rest they are chains that mirror each other: the legs
 * reach lowest, and the arms are the longest pair that leaves the trunk above them.
 */
final class ShapeSearch {
    /** Pairing joints takes the square of their number. */
    private static final int MOST_JOINTS = 1024;

    /** How far a joint may lie from its twin's mirror image, as a share of the figure's height. */
    private static final double ASYMMETRY = 0.03;

    /** A limb of more than this many leg lengths is a wing. */
    private static final double LONGEST_ARM = 2.6;

    /** Two chains that mirror each other, from where they part to their tips. The first lies along {@code lateral}. */
    private record Pair(List<Integer> first, List<Integer> second) {
        int tip() {
            return first.get(first.size() - 1);
        }
    }

    private final Figure figure;
    private final NameSearch names;
    private final Vec lateral;
    private final List<Pair> pairs = new ArrayList<>();
    private final boolean[] paired;

    private ShapeSearch(Figure figure, NameSearch names, Vec lateral, int[] flesh) {
        this.figure = figure;
        this.names = names;
        this.lateral = lateral;
        paired = new boolean[figure.count()];
        var heights = IntStream.of(flesh).mapToDouble(this::height).summaryStatistics();
        double allowed = ASYMMETRY * (heights.getMax() - heights.getMin());
        for (int joint : flesh) {
            Pair best = null;
            double nearest = allowed;
            for (int twin : flesh) {
                Vec apart = between(figure.place(twin), figure.place(joint));
                double width = apart.dot(lateral);
                if (width > allowed && plus(apart, -width, lateral).length() < nearest) {
                    Pair pair = new Pair(figure.path(twin, joint), figure.path(joint, twin));
                    double error = mismatch(pair);
                    if (error < nearest) {
                        best = pair;
                        nearest = error;
                    }
                }
            }
            if (best != null) {
                pairs.add(best);
                paired[joint] = true;
            }
        }
    }

    /** The legs and arms of a figure that has both, or else an empty map. Limbs that are already named guide the search. */
    static BoneMap limbs(Figure figure, NameSearch names, BoneMap named) {
        int[] flesh = IntStream.range(0, figure.count()).filter(figure::isFlesh).toArray();
        if (flesh.length > MOST_JOINTS) {
            return new BoneMap();
        }
        return new ShapeSearch(figure, names, new Vec(1, 0, 0), flesh)
                .limbs(named)
                .or(() -> new ShapeSearch(figure, names, new Vec(0, 0, 1), flesh).limbs(named))
                .orElseGet(BoneMap::new);
    }

    /** The farthest that a joint of one chain lies from the mirror image of the other's. */
    private double mismatch(Pair pair) {
        if (pair.first.size() != pair.second.size() || figure.parent(pair.first.get(0)) < 0) {
            return Double.POSITIVE_INFINITY;
        }
        double middle = figure.place(figure.parent(pair.first.get(0))).dot(lateral);
        double worst = 0;
        for (int i = 0; i < pair.first.size(); i++) {
            Vec place = figure.place(pair.first.get(i));
            Vec image = plus(place, 2 * (middle - place.dot(lateral)), lateral);
            worst = Math.max(worst, distance(image, figure.place(pair.second.get(i))));
        }
        return worst;
    }

    private Optional<BoneMap> limbs(BoneMap named) {
        var tips = pairs.stream().mapToDouble(pair -> height(pair.tip())).summaryStatistics();
        double floor = tips.getMin();
        double size = tips.getMax() - floor;
        List<Pair> chains = pairs.stream()
                .filter(pair -> pair.first.size() >= 3 && passes(pair, named.get(HumanBone.LEFT_UPPER_LEG)))
                .filter(pair -> height(pair.tip()) < floor + 0.25 * size)
                .toList();
        // An ape's knuckles may reach lower than its ankles, but its arms start far higher.
        double pelvis = chains.stream()
                .mapToDouble(pair -> height(pair.first.get(0)))
                .filter(start -> start > floor + 0.25 * size)
                .min()
                .orElse(floor + size);
        Optional<Pair> lowest = chains.stream()
                .filter(pair -> height(pair.first.get(0)) < pelvis + 0.2 * size)
                .min(Comparator.comparingDouble(pair -> height(pair.tip())));
        if (lowest.isEmpty()) {
            return Optional.empty();
        }
        Pair legs = lowest.get();
        int[] leg = legBones(legs.first);
        int thigh = legs.first.get(leg[0]);
        if (pairs.stream().anyMatch(pair -> areOtherLegs(pair, legs, height(thigh) - height(legs.tip())))) {
            return Optional.empty();
        }
        return pairs.stream()
                .filter(pair -> pair.first.size() >= 2
                        && !pair.first.contains(thigh)
                        && height(pair.first.get(0)) > height(thigh) + 0.25 * (height(thigh) - height(legs.tip()))
                        && passes(pair, named.get(HumanBone.LEFT_UPPER_ARM)))
                .max(Comparator.comparingDouble(this::likenessToArms))
                .filter(arms -> length(arms.first, 0, arms.first.size() - 1)
                        < LONGEST_ARM * length(legs.first, 0, legs.first.size() - 1))
                .map(arms -> {
                    int[] arm = armBones(arms, width(legs, leg[0]));
                    boolean firstIsLeft = firstIsLeft(legs, leg, arms);
                    BoneMap bones = new BoneMap();
                    for (BodySide side : BodySide.values()) {
                        boolean first = firstIsLeft == (side == BodySide.LEFT);
                        fill(bones, side.leg(), first ? legs.first : legs.second, leg);
                        fill(bones, side.arm(), first ? arms.first : arms.second, arm);
                    }
                    return bones;
                });
    }

    /** Whether a pair stands on the same floor as the legs, and hangs from the trunk well before or behind them. */
    private boolean areOtherLegs(Pair pair, Pair legs, double legLength) {
        Vec apart = between(figure.place(pair.first.get(0)), figure.place(legs.first.get(0)));
        return pair.first.size() >= 3
                && height(pair.tip()) - height(legs.tip()) < 0.15 * legLength
                && Math.abs(cross(apart, lateral).y) > Math.max(0.4 * legLength, Math.abs(apart.y));
    }

    private static boolean passes(Pair pair, int joint) {
        return joint < 0 || pair.first.contains(joint) || pair.second.contains(joint);
    }

    private static void fill(BoneMap bones, List<HumanBone> limb, List<Integer> chain, int[] steps) {
        for (int i = 0; i < steps.length; i++) {
            bones.offer(limb.get(i), steps[i] < chain.size() ? chain.get(steps[i]) : -1);
        }
    }

    /** Where in a chain the hip, knee, ankle and toes are. The pelvis and the foot are short or lie flat. */
    private int[] legBones(List<Integer> chain) {
        int hip = 0;
        int ankle = chain.size() - 1;
        double drop = height(chain.get(hip)) - height(chain.get(ankle));
        while (ankle - hip > 2 && !descends(chain.get(ankle - 1), chain.get(ankle), 0.16 * drop)) {
            ankle--;
        }
        while (ankle - hip > 2 && !descends(chain.get(hip), chain.get(hip + 1), 0.16 * drop)) {
            hip++;
        }
        int toes = ankle + 1;
        while (toes < chain.size() && length(chain, ankle, toes) == 0) {
            toes++;
        }
        return new int[] {hip, halfway(chain, hip, ankle), ankle, toes};
    }

    private boolean descends(int from, int to, double least) {
        double drop = height(from) - height(to);
        return drop > least && drop > 0.77 * distance(figure.place(from), figure.place(to));
    }

    /** Length, less what lies before or behind the trunk as wings and capes do, and more if it ends in fingers. */
    private double likenessToArms(Pair pair) {
        Vec reach = between(figure.place(figure.parent(pair.first.get(0))), figure.place(pair.tip()));
        double length = length(pair.first, 0, pair.first.size() - 1);
        return (lastFork(pair.first) >= 2 ? 1.5 : 1) * length - Math.abs(cross(reach, lateral).y);
    }

    /** Where in a chain the upper arm, lower arm and hand are. */
    private int[] armBones(Pair pair, double hipWidth) {
        List<Integer> chain = pair.first;
        int last = chain.size() - 1;
        int shoulder = 0;
        while (last - shoulder > 2 && width(pair, shoulder) < 0.9 * hipWidth) {
            shoulder++;
        }
        double length = length(chain, shoulder, last);
        int wrist = lastFork(chain);
        if (wrist < shoulder + 2 || length(chain, wrist, last) > 0.4 * length) {
            wrist = last;
            while (wrist - shoulder > 2 && length(chain, wrist - 1, wrist) < 0.17 * length) {
                wrist--;
            }
        }
        // Of three bones, a first that is clearly the shortest is a collar bone on narrow hips.
        if (wrist - shoulder == 3 && length(chain, shoulder, shoulder + 1) < 0.27 * length(chain, shoulder, wrist)) {
            shoulder++;
        }
        return wrist - shoulder < 2
                ? new int[] {shoulder, wrist}
                : new int[] {shoulder, halfway(chain, shoulder, wrist), wrist};
    }

    /** Where a chain last forks into several that have twins, or -1. */
    private int lastFork(List<Integer> chain) {
        int step = chain.size() - 2;
        while (step >= 0
                && figure.children(chain.get(step)).stream()
                                .filter(child -> paired[child])
                                .count()
                        < 2) {
            step--;
        }
        return step;
    }

    /** By a side in any name, or else by the way that the toes point. With no sign, a model faces +Z or -X. */
    private boolean firstIsLeft(Pair legs, int[] leg, Pair arms) {
        for (Pair pair : List.of(legs, arms)) {
            for (int step = 0; step < pair.first.size(); step++) {
                BodySide side = names.label(pair.first.get(step)).side();
                if (side != null && names.label(pair.second.get(step)).side() != side) {
                    return side == BodySide.LEFT;
                }
            }
        }
        Vec ankle = figure.place(legs.first.get(leg[2]));
        double forward = cross(between(ankle, figure.place(legs.tip())), lateral).y;
        return forward > -0.01 * distance(figure.place(legs.first.get(leg[0])), ankle);
    }

    private int halfway(List<Integer> chain, int from, int to) {
        return IntStream.range(from + 1, to)
                .boxed()
                .min(Comparator.comparingDouble(step -> Math.abs(length(chain, from, step) - length(chain, step, to))))
                .orElseThrow();
    }

    private double length(List<Integer> chain, int from, int to) {
        double length = 0;
        for (int step = from; step < to; step++) {
            length += distance(figure.place(chain.get(step)), figure.place(chain.get(step + 1)));
        }
        return length;
    }

    private double width(Pair pair, int step) {
        return distance(figure.place(pair.first.get(step)), figure.place(pair.second.get(step)));
    }

    private double height(int joint) {
        return figure.place(joint).y;
    }
}
