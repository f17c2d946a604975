package dev.sinew.match.sim;

import dev.sinew.arena.match.MatchClient;
import dev.sinew.arena.match.MatchServer;
import dev.sinew.rewind.history.History;
import dev.sinew.rewind.hitbox.CharacterState;
import java.util.Arrays;
import java.util.BitSet;

/** Compares what clients draw with who the server knows to be in their range, so it also finds those never heard of. */
final class UndrawnPlayers {
    /** How long a player may take to appear on a screen after coming into range, on top of the round trip. */
    private static final double GRACE_SECONDS = 0.75;

    private final History history;
    private final double viewDistance;
    private final CharacterState state;

    // By player, at the latest tick; NaN for an empty seat.
    private final double[] x;
    private final double[] z;

    /** By watcher and then by player: for how many ticks the two have been in range. */
    private final int[][] ticksInRange;

    private final BitSet undrawn = new BitSet();
    private long looks;
    private long misses;

    UndrawnPlayers(MatchServer server) {
        history = server.history();
        viewDistance = server.settings().viewDistance();
        state = new CharacterState(server.character().body());
        x = new double[history.capacity()];
        z = new double[history.capacity()];
        ticksInRange = new int[history.capacity()][history.capacity()];
    }

    /** Takes in the server's latest tick. */
    void update() {
        for (int player = 0; player < x.length; player++) {
            boolean seated = history.read(player, history.latestTick(), state);
            x[player] = seated ? state.x() : Double.NaN;
            z[player] = state.z();
        }
    }

    /** Starts afresh for an id that has passed to a new player. */
    void forget(int player) {
        Arrays.fill(ticksInRange[player], 0);
        for (int[] ofWatcher : ticksInRange) {
            ofWatcher[player] = 0;
        }
    }

    /** Looks at a client's screen, once a tick. The round trip is in seconds. */
    void inspect(MatchClient client, double roundTrip) {
        int watcher = client.player();
        double viewTick = client.viewTick();
        double grace = (GRACE_SECONDS + roundTrip) * history.tickRate();
        int[] inRange = ticksInRange[watcher];
        for (int player = 0; player < x.length; player++) {
            double dx = x[player] - x[watcher];
            double dz = z[player] - z[watcher];
            inRange[player] = Math.sqrt(dx * dx + dz * dz) <= viewDistance ? inRange[player] + 1 : 0;
            if (player != watcher && inRange[player] > grace) {
                looks++;
                if (Double.isNaN(viewTick) || !client.view().shows(player, viewTick)) {
                    misses++;
                    undrawn.set(player);
                }
            }
        }
    }

    /** How many players have been missing from some screen. */
    int count() {
        return undrawn.cardinality();
    }

    /** The share of the players in range that were drawn, over all screens and ticks. */
    double drawnShare() {
        return 1 - (double) misses / Math.max(1, looks);
    }
}
