package dev.sinew.rewind.history;

import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Ray;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** One thread's scratch space for a body. Client and server interpolate and trace through it. */
final class Workbench {
    /** The benches of the bodies that a thread has met. */
    static final class Shelf {
        /** Bounds what a server that keeps reloading its characters holds on to. */
        private static final int MAX_BODIES = 256;

        private final IdentityHashMap<Body, Workbench> benches = new IdentityHashMap<>();
        private @Nullable Workbench last;

        Workbench of(Body body) {
            if (last == null || last.posed.body() != body) {
                if (benches.size() > MAX_BODIES) {
                    benches.clear();
                }
                last = benches.computeIfAbsent(body, Workbench::new);
            }
            return last;
        }

        /** The bench of the body that shows between two rows, with its state set to theirs. */
        Workbench between(StateRows from, int fromRow, StateRows to, int toRow, double fraction) {
            Workbench bench = of(fraction == 1 ? to.bodies[toRow] : from.bodies[fromRow]);
            bench.state.interpolate(from.get(fromRow, bench.from), to.get(toRow, bench.to), fraction);
            return bench;
        }
    }

    final CharacterState state;
    final PosedBody posed;
    private final CharacterState from;
    private final CharacterState to;

    private Workbench(Body body) {
        state = new CharacterState(body);
        from = new CharacterState(body);
        to = new CharacterState(body);
        posed = new PosedBody(body);
    }

    /** How far along a ray it enters the state's bounds, widened by a margin. */
    double distanceToBounds(Ray ray, double margin) {
        Body body = state.body();
        return ray.distanceToBall(state.x(), state.y() + body.boundsHeight(), state.z(), body.boundsRadius() + margin);
    }

    /**
     * Poses the state and traces it. Returns the nearer of its contact and the best so far, or with
     * equal distances the lower id's, so that the order of tracing does not matter.
     */
    @Nullable
    Contact trace(int id, Ray ray, double clock, double limit, @Nullable Contact best) {
        int hitbox = posed.pose(state, clock).trace(ray);
        double distance = posed.distance();
        boolean wins = best == null
                ? hitbox >= 0 && distance <= limit
                : distance < best.distance() || (distance == best.distance() && id < best.character());
        return wins ? new Contact(id, state.life(), state.body(), hitbox, distance) : best;
    }
}
