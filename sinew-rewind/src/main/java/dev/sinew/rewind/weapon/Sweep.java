package dev.sinew.rewind.weapon;

import static dev.sinew.rewind.weapon.Blades.INSTANTS;

import dev.sinew.rewind.history.Contact;
import dev.sinew.rewind.history.RewoundScene;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Column;
import dev.sinew.rewind.hitbox.PlacedShape;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.PosedBody;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a swing's blades first touch each character in one step. The step has 64 instants, at which both are in
 * their true poses. Few are posed: a stretch is passed over if the gaps at its two ends add up to more than the shapes
 * travel in it, and is otherwise halved.
 */
final class Sweep {
    /** No stretch is passed over whole that lasts longer than this, since a blade could go out and come back in it. */
    private static final double LONGEST_SECONDS = 1.0 / 60;

    /** How much longer than the straight line a point's path may be: a share, and metres for each instant. */
    private static final double BEND = 1.25;

    private static final double WOBBLE = 0.0005;

    /** How far such a path can stray from the line, as a share of the line's length. */
    private static final double BULGE = Math.sqrt(BEND * BEND - 1) / 2;

    /** An error in an estimate of a blade shortens its gap once, and may shorten its path too. */
    private static final double SWELL = 1 + BEND;

    /** In a stretch of fewer instants, that swelling would cost more halvings than the estimate saves. */
    private static final int LEAST_ROUGH = 32;

    /** A character's hitboxes at one instant. */
    private static final class Target {
        PlacedShape[] shapes = NO_SHAPES;

        @Nullable
        Body body;

        int life;
        int instant;
    }

    /** A character at the two ends of the last stretch that it was posed for. */
    private static final class Ends {
        Target start = new Target();
        Target end = new Target();

        /** When that stretch ended, in instants since the swing began. */
        long at = -1;

        /** Makes the end the start of the next stretch, which spares posing it again. */
        void goOn(int instant) {
            Target spare = start;
            start = end;
            end = spare;
            start.instant = instant;
        }
    }

    private record Touch(Strike strike, int instant) {}

    private static final PlacedShape[] NO_SHAPES = {};

    /** In a set of hitboxes, a bit stands for each whose index it is modulo 64. */
    private static final long EVERY = -1;

    private final Attack swing;
    private final CharacterState from;
    private final CharacterState to;
    private final double height;
    private final Blades blades;

    // Through the step: the blades, and the character in hand.
    private final Column reach = new Column();
    private final Column column = new Column();

    private final Map<Integer, Ends> stretches = new HashMap<>();

    /** One for each depth of halving. */
    private final List<Target> middles = new ArrayList<>();

    private long steps;

    /** The states are the swing's own, on the body of its blades. The height is its wielder's, in metres. */
    Sweep(Attack swing, CharacterState from, CharacterState to, double height) {
        this.swing = swing;
        this.from = from;
        this.to = to;
        this.height = height;
        blades = new Blades(swing, from, to, SWELL);
    }

    /** Call it after each step. */
    void endStep() {
        steps++;
        blades.endStep();
    }

    /** The strikes between two shares of the step, in order of time. */
    List<Strike> through(RewoundScene scene, double opens, double closes) {
        int last = (int) Math.floor(closes * INSTANTS);
        int first = Math.min(last, (int) Math.ceil(opens * INSTANTS));
        int stride = (int) Math.max(1, Math.min(INSTANTS, INSTANTS * LONGEST_SECONDS * scene.tickRate()));
        reach.clear().include(from).include(to);
        List<Touch> found = new ArrayList<>(0);
        for (int character : scene.near(reach.axis(), swing.tick())) {
            Touch touch = character != swing.attacker()
                            && !swing.hasStruck(character)
                            && scene.column(character, swing.tick(), column).meets(reach)
                    ? firstTouch(scene, character, first, last, stride)
                    : null;
            if (touch != null) {
                found.add(touch);
            }
        }
        if (found.size() <= 1) {
            return found.isEmpty() ? List.of() : List.of(found.get(0).strike);
        }
        found.sort(Comparator.comparingInt(Touch::instant));
        return found.stream().map(Touch::strike).toList();
    }

    private @Nullable Touch firstTouch(RewoundScene scene, int character, int first, int last, int stride) {
        int from = first;
        do {
            int to = Math.min(last, from + stride);
            if (mayReach(scene, from, to)) {
                Ends ends = stretches.computeIfAbsent(character, unused -> new Ends());
                Touch touch = null;
                if (ends.at == steps * INSTANTS + from) {
                    ends.goOn(from);
                } else {
                    Target start = place(scene, character, from, EVERY, ends.start);
                    touch = touches(scene, character, start, mayTouch(scene, start, start, EVERY, true));
                }
                place(scene, character, to, EVERY, ends.end);
                ends.at = steps * INSTANTS + to;
                touch = touch == null ? search(scene, character, ends.start, ends.end, EVERY, 0) : touch;
                if (touch != null) {
                    return touch;
                }
            }
            from = to;
        } while (from < last);
        return null;
    }

    /** Whether the blades may enter the column of the character in hand in a stretch. It spares posing that character. */
    private boolean mayReach(RewoundScene scene, int first, int last) {
        PlacedShape[] before = blades.roughly(scene, first);
        PlacedShape[] after = blades.roughly(scene, last);
        for (int blade = 0; blade < before.length; blade++) {
            double stray = BULGE * before[blade].travelTo(after[blade]) + WOBBLE * (last - first);
            if (before[blade].leastGapTo(column, after[blade]) <= stray) {
                return true;
            }
        }
        return false;
    }

    /** The first instant after the start, up to the end, at which a blade touches one of a set of hitboxes. */
    private @Nullable Touch search(
            RewoundScene scene, int character, Target start, Target end, long hitboxes, int depth) {
        if (end.instant - start.instant <= 1) {
            return touches(scene, character, end, hitboxes);
        }
        long near = mayTouch(scene, start, end, hitboxes, end.instant - start.instant >= LEAST_ROUGH);
        if (near == 0) {
            return null;
        }
        Target middle = place(scene, character, (start.instant + end.instant) / 2, near, middle(depth));
        Touch earlier = search(scene, character, start, middle, near, depth + 1);
        return earlier != null ? earlier : search(scene, character, middle, end, near, depth + 1);
    }

    /** Those of a set of hitboxes that a blade may touch in a stretch. */
    private long mayTouch(RewoundScene scene, Target start, Target end, long hitboxes, boolean roughly) {
        Body body = start.body;
        if (body == null || body != end.body) {
            return body == end.body ? 0 : hitboxes;
        }
        long near = 0;
        PlacedShape[] before = roughly ? blades.roughly(scene, start.instant) : blades.exactly(scene, start.instant);
        PlacedShape[] after = roughly ? blades.roughly(scene, end.instant) : blades.exactly(scene, end.instant);
        for (int blade = 0; blade < before.length; blade++) {
            double swung = before[blade].travelTo(after[blade]);
            for (int hitbox = 0; hitbox < body.hitboxes().size(); hitbox++) {
                if ((hitboxes >>> hitbox & 1) == 0) {
                    continue;
                }
                PlacedShape first = start.shapes[hitbox];
                PlacedShape last = end.shapes[hitbox];
                double travel = BEND * (swung + first.travelTo(last)) + WOBBLE * (end.instant - start.instant);
                if (before[blade].leastGapTo(first) + after[blade].leastGapTo(last) <= travel
                        && swing.filter.hitboxes().test(body.hitboxes().get(hitbox))
                        && first.gapTo(before[blade]) + last.gapTo(after[blade]) <= travel) {
                    near |= 1L << hitbox;
                }
            }
        }
        return near;
    }

    /** Of hitboxes that are touched at one instant, one that blocks wins, and then the earliest in the body. */
    private @Nullable Touch touches(RewoundScene scene, int character, Target target, long hitboxes) {
        Body body = target.body;
        Strike strike = null;
        for (int hitbox = 0; body != null && hitbox < body.hitboxes().size(); hitbox++) {
            if ((hitboxes >>> hitbox & 1) == 0) {
                continue;
            }
            PlacedShape shape = target.shapes[hitbox];
            for (PlacedShape blade : blades.exactly(scene, target.instant)) {
                if (blade.leastGapTo(shape) > 0
                        || shape.gapTo(blade) > 0
                        || !swing.filter.hitboxes().test(body.hitboxes().get(hitbox))
                        || (strike != null
                                && !swing.weapon().isBlockedBy(body.hitboxes().get(hitbox)))) {
                    continue;
                }
                Point point = shape.nearestPoint();
                double tick = timeAt(scene, target.instant);
                Point chest = new Point(to.x(), to.y() + 0.7 * height * to.scale(), to.z());
                if (scene.walls().isClear(chest, point, tick)) {
                    double distance = point.distance(to.position());
                    strike = new Strike(new Contact(character, target.life, body, hitbox, distance), point, tick);
                }
            }
        }
        return strike == null ? null : new Touch(strike, target.instant);
    }

    private Target place(RewoundScene scene, int character, int instant, long hitboxes, Target dest) {
        double tick = timeAt(scene, instant);
        CharacterState state = scene.state(character, tick);
        dest.instant = instant;
        dest.body = null;
        if (state != null && swing.canStrike(character, state)) {
            dest.body = state.body();
            dest.life = state.life();
            dest.shapes = place(scene.pose(state, tick), hitboxes, dest.shapes);
        }
        return dest;
    }

    /** Places a set of hitboxes. The other elements are stale or null. */
    private static PlacedShape[] place(PosedBody posed, long hitboxes, PlacedShape[] reused) {
        int count = posed.body().hitboxes().size();
        PlacedShape[] shapes = reused.length < count ? new PlacedShape[count] : reused;
        for (int hitbox = 0; hitbox < count; hitbox++) {
            if ((hitboxes >>> hitbox & 1) != 0) {
                shapes[hitbox] = posed.place(hitbox, shapes[hitbox] == null ? new PlacedShape() : shapes[hitbox]);
            }
        }
        return shapes;
    }

    private Target middle(int depth) {
        if (depth == middles.size()) {
            middles.add(new Target());
        }
        return middles.get(depth);
    }

    private double timeAt(RewoundScene scene, int instant) {
        return swing.timeAt(scene, (double) instant / INSTANTS);
    }
}
