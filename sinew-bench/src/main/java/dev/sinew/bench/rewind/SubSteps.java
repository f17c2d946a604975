package dev.sinew.bench.rewind;

import dev.sinew.core.snapshot.AnimSnapshot;
import dev.sinew.rewind.history.Rewinder;
import dev.sinew.rewind.history.View;
import dev.sinew.rewind.history.Walls;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.Shape;
import dev.sinew.rewind.weapon.Melee;
import dev.sinew.rewind.weapon.Swing;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Checks a brawl's swings by tracing each blade as a swept sphere at 64 instants a tick, which shares no code with them. */
final class SubSteps {
    private static final int INSTANTS = 64;

    /** A blade clearly misses whom it would still miss were it this many metres thicker. */
    private static final double CLEARLY = 0.01;

    private record Touched(BitSet any, BitSet onTicks, BitSet nearly) {}

    private final Brawl brawl;
    private final Melee melee;
    private final Rewinder rewinder;
    private final PosedBody blade;
    private final Map<Swing, Touched> touched = new HashMap<>();

    /** Characters that the sub-steps struck; of those, the ones that the swing did; and that one trace a tick would. */
    long expected;

    long found;
    long foundOnTicks;
    long clearlyMissed;

    SubSteps(Brawl brawl) {
        this.brawl = brawl;
        melee = (Melee) brawl.sword.kind();
        rewinder = new Rewinder(brawl.battle.history, Walls.NONE);
        blade = new PosedBody(melee.blades());
    }

    void playTick() {
        brawl.admit();
        brawl.move();
        brawl.battle.record();
        for (Swing swing : brawl.swings) {
            if (swing != null) {
                trace(
                        swing,
                        touched.computeIfAbsent(
                                swing, unused -> new Touched(new BitSet(), new BitSet(), new BitSet())));
            }
        }
        brawl.judge();
        touched.forEach(this::count);
        touched.keySet().removeIf(Swing::isOver);
    }

    private void trace(Swing swing, Touched dest) {
        long now = brawl.battle.history.latestTick();
        CharacterState from = Objects.requireNonNull(brawl.battle.history.state(swing.attacker(), now - 1));
        CharacterState between = new CharacterState(from.body());
        for (int instant = 1; instant <= INSTANTS; instant++) {
            double share = (double) instant / INSTANTS;
            between.interpolate(from, brawl.battle.states[swing.attacker()], share);
            // The first half of a swing's first tick may still show the end of the one before.
            if (!isOpen(between)
                    || (from.snapshot().timeRatio(AnimSnapshot.OVERLAY)
                            > brawl.battle.states[swing.attacker()].snapshot().timeRatio(AnimSnapshot.OVERLAY))) {
                continue;
            }
            Shape.Capsule edge = (Shape.Capsule)
                    blade.pose(between.setBody(melee.blades()), 0).shape(0);
            Ray ray = Ray.through(edge.from(), edge.to(), edge.from().distance(edge.to()));
            View view = View.of(brawl.viewTick() - 1 + share, swing.attacker(), List.of());
            note(ray.withRadius(edge.radius()), view, dest.any);
            note(ray.withRadius(edge.radius() + CLEARLY), view, dest.nearly);
            if (instant == INSTANTS) {
                note(ray.withRadius(edge.radius()), view, dest.onTicks);
            }
        }
    }

    private boolean isOpen(CharacterState state) {
        Melee.Window window = melee.windows().get(0);
        double seconds = state.snapshot().timeRatio(AnimSnapshot.OVERLAY)
                * state.body().animations().table().entry(window.clip()).duration();
        return state.snapshot().clip(AnimSnapshot.OVERLAY) == window.clip()
                && seconds >= window.from()
                && seconds <= window.to();
    }

    private void note(Ray ray, View view, BitSet characters) {
        rewinder.traceAll(ray, view).contacts().forEach(contact -> characters.set(contact.character()));
    }

    private void count(Swing swing, Touched by) {
        if (swing.isOver()) {
            expected += by.any.cardinality();
            foundOnTicks += by.onTicks.cardinality();
            for (var strike : swing.strikes()) {
                found += by.any.get(strike.contact().character()) ? 1 : 0;
                clearlyMissed += by.nearly.get(strike.contact().character()) ? 0 : 1;
            }
        }
    }
}
