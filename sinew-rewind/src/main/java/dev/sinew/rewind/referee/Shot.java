package dev.sinew.rewind.referee;

import dev.sinew.core.snapshot.AnimSnapshot;
import dev.sinew.rewind.history.RemoteView;
import dev.sinew.rewind.history.TickPair;
import dev.sinew.rewind.hitbox.Ray;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shot as a server puts it to its referee. The shooter, and the ray's length and radius, are the
 * server's to fill in. All the rest may come straight from the client.
 *
 * @param shooter the id of the character that fired
 * @param sequence counts that shooter's shots upwards from 0
 * @param life the shooter's life when it fired
 * @param viewTick the time at which the shooter drew the others, as a fractional tick
 * @param ray where the shot goes
 * @param pairs from {@link RemoteView#look}; empty for a client that cannot name ticks
 * @param claim the animation that the shooter saw on its target, if it says
 */
public record Shot(
        int shooter,
        int sequence,
        int life,
        double viewTick,
        Ray ray,
        List<TickPair> pairs,
        @Nullable Claim claim) {

    /**
     * What a shooter says that it saw.
     *
     * @param target the character aimed at
     * @param snapshot its animation on the shooter's screen
     */
    public record Claim(int target, AnimSnapshot snapshot) {}

    /** Copies the pairs. */
    public Shot {
        pairs = List.copyOf(pairs);
    }

    /** A shot with no tick pairs and no claim. */
    public Shot(int shooter, int sequence, int life, double viewTick, Ray ray) {
        this(shooter, sequence, life, viewTick, ray, List.of(), null);
    }

    /** This shot with a claim. */
    public Shot claiming(int target, AnimSnapshot snapshot) {
        return new Shot(shooter, sequence, life, viewTick, ray, pairs, new Claim(target, snapshot));
    }
}
