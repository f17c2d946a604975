package dev.sinew.rewind.history;

import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Column;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.RoughPose;
import dev.sinew.rewind.hitbox.StateRows;
import java.util.Comparator;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Interpolates, poses and traces characters of one body, on one thread. Client and server both go through it. */
final class BodyTracer {
    /** The tracers of the bodies that a thread has met. */
    static final class Cache {
        /** Bounds what a server that keeps reloading its characters holds on to. */
        private static final int MAX_BODIES = 256;

        private final IdentityHashMap<Body, BodyTracer> tracers = new IdentityHashMap<>();

        // The last two that were looked up, since a swing goes back and forth between its blades and its target.
        private @Nullable BodyTracer last;
        private @Nullable BodyTracer beforeLast;

        BodyTracer of(Body body) {
            if (last != null && last.posed.body() == body) {
                return last;
            }
            if (beforeLast != null && beforeLast.posed.body() == body) {
                return beforeLast;
            }
            if (tracers.size() > MAX_BODIES) {
                tracers.clear();
            }
            beforeLast = last;
            last = tracers.computeIfAbsent(body, BodyTracer::new);
            return last;
        }

        /** The state of a row, which the next call for its body overwrites. */
        CharacterState read(StateRows rows, int row) {
            return rows.get(row, of(rows.body(row)).from);
        }

        /** The tracer of the body that shows between two rows, with its state set to theirs. */
        BodyTracer between(StateRows from, int fromRow, StateRows to, int toRow, double fraction) {
            BodyTracer tracer = of(fraction == 1 ? to.body(toRow) : from.body(fromRow));
            tracer.state.interpolate(from.get(fromRow, tracer.from), to.get(toRow, tracer.to), fraction);
            return tracer;
        }
    }

    static final Comparator<Contact> NEAREST_FIRST =
            Comparator.comparingDouble(Contact::distance).thenComparingInt(Contact::character);

    final CharacterState state;
    final PosedBody posed;
    private final CharacterState from;
    private final CharacterState to;
    private final Column column = new Column();
    private @Nullable RoughPose rough;

    private BodyTracer(Body body) {
        state = new CharacterState(body);
        from = new CharacterState(body);
        to = new CharacterState(body);
        posed = new PosedBody(body);
    }

    RoughPose rough() {
        if (rough == null) {
            rough = new RoughPose(posed.body());
        }
        return rough;
    }

    /** Whether a ray may touch a hitbox of the state within a limit. It takes no posing. */
    boolean mayMeet(Ray ray, double limit) {
        return state.distanceToBounds(ray, 0) <= limit
                && column.clear().include(state).isOnLineOf(ray);
    }

    /** How far the centre of the state's bounds is from a ray's line. */
    double distanceFromLine(Ray ray) {
        Point centre = new Point(state.x(), state.y() + state.boundsHeight(), state.z());
        Point origin = ray.origin();
        Point direction = ray.direction();
        double along = (centre.x() - origin.x()) * direction.x()
                + (centre.y() - origin.y()) * direction.y()
                + (centre.z() - origin.z()) * direction.z();
        return ray.at(along).distance(centre);
    }

    /**
     * Poses the state and traces it. Returns the nearer of its contact and the best so far, or with
     * equal distances the lower id's, so that the order of tracing does not matter.
     */
    @Nullable
    Contact trace(int id, Ray ray, Filter filter, double clock, double limit, @Nullable Contact best) {
        int hitbox = posed.pose(state, clock).trace(ray, filter.hitboxes());
        double distance = posed.distance();
        boolean wins = best == null
                ? hitbox >= 0 && distance <= limit
                : distance < best.distance() || (distance == best.distance() && id < best.character());
        return wins ? new Contact(id, state.life(), state.body(), hitbox, distance) : best;
    }
}
