package dev.sinew.arena.match;

import dev.sinew.rewind.history.Rewinder;
import dev.sinew.rewind.history.TickPair;
import dev.sinew.rewind.history.View;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.PlacedShape;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.Shape;
import dev.sinew.rewind.referee.Shot;
import dev.sinew.rewind.referee.Verdict;
import dev.sinew.rewind.weapon.Attack;
import dev.sinew.rewind.weapon.Flight;
import dev.sinew.rewind.weapon.Melee;
import dev.sinew.rewind.weapon.Projectile;
import dev.sinew.rewind.weapon.Strike;
import dev.sinew.rewind.weapon.Swing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A swing or a bolt that the server has admitted and is following, with what a log needs to show it. */
final class LiveAttack {
    /** A swing leaves at least this many marks a second. */
    private static final double MARKS_A_SECOND = 60;

    private final MatchServer server;
    private final Rewinder rewinder;
    private final Shot shot;
    private final double latency;
    private final long admitted;
    private final Attack attack;
    private final int target;
    private final List<Verdict> verdicts = new ArrayList<>();
    private final List<Course.Mark> trail = new ArrayList<>();
    private Course.@Nullable Moment moment;
    private double nearest = Double.POSITIVE_INFINITY;

    LiveAttack(MatchServer server, Rewinder rewinder, Shot shot, double latency, Attack attack) {
        this.server = server;
        this.rewinder = rewinder;
        this.shot = shot;
        this.latency = latency;
        this.attack = attack;
        admitted = server.history().latestTick();
        target = shot.claim() == null ? View.NOBODY : shot.claim().target();
    }

    int sequence() {
        return shot.sequence();
    }

    boolean isOver() {
        return attack.isOver();
    }

    /** Takes the step of one of the attacker's commands. */
    List<Verdict> follow(Pilot.Step step, double latency) {
        Command command = step.arrived().command();
        if (!(attack instanceof Swing swing)) {
            return fly(command.viewTick(), command.pairs(), latency);
        }
        double since = swing.tick();
        List<Verdict> found =
                server.referee().advance(swing.moveTo(step.after()), command.viewTick(), command.pairs(), latency);
        if (swing.wasOpen()) {
            markBlades(step, since);
        }
        return note(found, command.pairs());
    }

    /** Takes a step for an attacker who is silent or gone: its bolt flies on, and its swing ends. */
    List<Verdict> goOnAlone() {
        if (attack instanceof Flight) {
            return fly(Double.NaN, List.of(), latency);
        }
        attack.interrupt();
        return List.of();
    }

    JudgedShot result() {
        List<Verdict> all = verdicts.isEmpty() ? List.of(new Verdict.Miss(null)) : List.copyOf(verdicts);
        return new JudgedShot(admitted, shot, latency, all.get(0), new Course(all, List.copyOf(trail), moment));
    }

    private List<Verdict> fly(double viewTick, List<TickPair> pairs, double latency) {
        Flight flight = (Flight) attack;
        Point from = flight.position();
        List<Verdict> found = server.referee().advance(flight, viewTick, pairs, latency);
        double radius = ((Projectile) flight.weapon().kind()).radius();
        if (!from.equals(flight.position())) {
            mark(new Course.Mark(flight.tick(), from, flight.position(), radius), pairs);
        }
        return note(found, pairs);
    }

    private void markBlades(Pilot.Step step, double since) {
        int tickRate = server.settings().tickRate();
        int marks = (int) Math.ceil(MARKS_A_SECOND / tickRate);
        CharacterState between = new CharacterState(step.after().body());
        View view = View.at(attack.tick());
        for (int i = trail.isEmpty() ? 0 : 1; i <= marks; i++) {
            double time = i == marks ? attack.tick() : since + (attack.tick() - since) * i / marks;
            between.interpolate(step.before(), step.after(), (double) i / marks)
                    .setBody(((Melee) attack.weapon().kind()).blades());
            PosedBody blades = rewinder.scene(view).pose(between, time);
            for (int blade = 0; blade < blades.body().hitboxes().size(); blade++) {
                Shape shape = blades.shape(blade);
                mark(
                        shape instanceof Shape.Capsule edge
                                ? new Course.Mark(time, edge.from(), edge.to(), edge.radius())
                                : new Course.Mark(time, shape.centre(), shape.centre(), shape.reach()),
                        step.arrived().command().pairs());
            }
        }
    }

    private void mark(Course.Mark mark, List<TickPair> pairs) {
        trail.add(mark);
        View view = View.of(mark.viewTick(), shot.shooter(), pairs);
        CharacterState aimedAt = verdicts.isEmpty() ? rewound(target, view) : null;
        if (aimedAt != null) {
            Ray spine = aimedAt.spine();
            double gap = new PlacedShape(new Shape.Capsule(mark.from(), mark.to(), 0))
                    .gapTo(new PlacedShape(new Shape.Capsule(spine.origin(), spine.at(spine.length()), 0)));
            if (gap < nearest) {
                nearest = gap;
                remember(view, target);
            }
        }
    }

    private List<Verdict> note(List<Verdict> found, List<TickPair> pairs) {
        if (verdicts.isEmpty() && !found.isEmpty() && !attack.strikes().isEmpty()) {
            Strike first = attack.strikes().get(0);
            remember(
                    View.of(first.tick(), shot.shooter(), pairs),
                    first.contact().character());
        }
        verdicts.addAll(found);
        return found;
    }

    private void remember(View view, int struck) {
        long now = server.history().latestTick();
        Map<Integer, CharacterState> rewound = new TreeMap<>();
        Map<Integer, CharacterState> present = new TreeMap<>();
        for (int player : new int[] {shot.shooter(), target, struck}) {
            rewound.computeIfAbsent(player, id -> rewound(id, view));
            present.computeIfAbsent(player, id -> server.history().state(id, now));
        }
        moment = new Course.Moment(now, view.tick(), rewound, present);
    }

    private @Nullable CharacterState rewound(int player, View view) {
        return player != shot.shooter() && server.history().holds(view.tick()) ? rewinder.state(player, view) : null;
    }
}
