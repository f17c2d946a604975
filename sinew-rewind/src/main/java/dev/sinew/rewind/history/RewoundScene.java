package dev.sinew.rewind.history;

import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Column;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.RoughPose;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The characters as one client saw them move, over one step of a swing or a flight. The client gets its scene from
 * {@link RemoteView#scene}, and the server the same from {@link Rewinder#scene}. Use a scene once, on its maker's thread.
 */
public abstract class RewoundScene {
    private final double tick;
    private final int tickRate;
    private final Walls walls;
    private final BodyTracer.Cache tracers;

    RewoundScene(double tick, int tickRate, Walls walls, BodyTracer.Cache tracers) {
        this.tick = tick;
        this.tickRate = tickRate;
        this.walls = walls;
        this.tracers = tracers;
    }

    /** The view time at the end of the step. */
    public double tick() {
        return tick;
    }

    /** Ticks a second. */
    public int tickRate() {
        return tickRate;
    }

    /** The level's geometry. */
    public Walls walls() {
        return walls;
    }

    /** Every character whose bounds may touch a swept sphere between an earlier view time and this one, by rising id. */
    public abstract int[] near(Ray reach, double since);

    /** What the server needs to move the characters that were {@link #near} as the client did, the nearest first. */
    public abstract List<TickPair> pairs();

    /** A character that is {@link #near}, at a time in the step; null if it is absent. The next call overwrites it. */
    public abstract @Nullable CharacterState state(int character, double tick);

    /** Sets a column to hold a character that is {@link #near} from an earlier view time to this one, and returns it. */
    public abstract Column column(int character, double since, Column dest);

    /** Poses a state at a view time. The next call for the same body overwrites the result. */
    public PosedBody pose(CharacterState state, double tick) {
        return tracers.of(state.body()).posed.pose(state, tick / tickRate);
    }

    /** Estimates a state's pose, or returns null if it cannot. The next call for the same body overwrites the result. */
    public @Nullable RoughPose estimate(CharacterState state) {
        RoughPose rough = tracers.of(state.body()).rough();
        return rough.pose(state) ? rough : null;
    }
}
