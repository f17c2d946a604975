package dev.sinew.core.animator;

import dev.sinew.core.pose.Poser;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.ClipTable;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.snapshot.Snapshots;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one character shows from frame to frame, in any engine: an animator that is stepped at its own tick rate whatever
 * the frame rate, or a snapshot that is held. For one thread. A frame makes no garbage.
 *
 * <pre>{@code
 * playback.advance(frameSeconds);
 * playback.apply(poser).into(pose);
 * }</pre>
 */
public final class Playback {
    /** A longer frame, such as after a breakpoint, counts as this many seconds. */
    private static final double LONGEST_FRAME = 10;

    private final AnimSet clips;
    private final RootStep travel = new RootStep();
    private final PackedSnapshot shown = new PackedSnapshot();
    private final PackedSnapshot previous = new PackedSnapshot();
    private @Nullable Animator animator;
    private Animator.@Nullable Listener listener;

    /** How far the frame lies before the animator's last tick, in ticks: from 0 up to 1. */
    private double behind;

    private float yaw;
    private float pitch;

    /** The seconds that global loops show in this frame, and in the next. */
    private double clock;

    private double nextClock;

    /** Shows the rest pose until it is given an animator or a snapshot. */
    public Playback(AnimSet clips) {
        this.clips = clips;
    }

    /** Another that holds the pose which this one shows, with no animator. */
    public Playback copy() {
        Playback copy = new Playback(clips);
        copy.show(shown);
        copy.aim(yaw, pitch);
        copy.clock = clock;
        copy.nextClock = nextClock;
        return copy;
    }

    /**
     * Steps an animator from now on. Set its parameters and triggers, but do not step it yourself.
     *
     * @param listener hears the clips' events during {@link #advance}
     * @throws IllegalArgumentException if its graph was built on other clips than these
     */
    public void play(Animator animator, Animator.@Nullable Listener listener) {
        List<String> theirs = names(animator.graph().clips());
        if (!theirs.equals(names(clips.table()))) {
            throw new IllegalArgumentException("the animator plays the clips " + theirs + ", but this character has "
                    + names(clips.table()) + ". Build its graph on the table of the character's AnimSet.");
        }
        show(animator.snapshot());
        this.animator = animator;
        this.listener = listener;
        previous.set(shown);
        behind = 0;
    }

    private static List<String> names(ClipTable table) {
        return IntStream.range(0, table.size())
                .mapToObj(id -> table.entry(id).name())
                .toList();
    }

    /**
     * Copies a snapshot, such as one from the network, and holds it. Any animator is let go.
     *
     * @throws IllegalArgumentException if it names a clip beyond these
     */
    public void show(PackedSnapshot snapshot) {
        if (!clips.table().knows(snapshot)) {
            throw new IllegalArgumentException("snapshot " + snapshot + " names a clip beyond the "
                    + clips.table().size() + " of this character");
        }
        shown.set(snapshot);
        animator = null;
        listener = null;
    }

    /** Copies the snapshot that is drawn, which is what a shot should name as seen, and returns {@code dest}. */
    public PackedSnapshot snapshot(PackedSnapshot dest) {
        return dest.set(shown);
    }

    /**
     * Sets the angles for the clips' aim chain, if they have one.
     *
     * @param yaw radians about +Y, from +Z toward +X
     * @param pitch radians upward
     */
    public void aim(float yaw, float pitch) {
        if (!Float.isFinite(yaw) || !Float.isFinite(pitch)) {
            throw new IllegalArgumentException("cannot aim at yaw " + yaw + " and pitch " + pitch);
        }
        this.yaw = yaw;
        this.pitch = pitch;
    }

    /** Sets the seconds that global loops show after the next {@link #advance}. Left alone, it counts the frames' times from 0. */
    public void setClock(double seconds) {
        if (!Double.isFinite(seconds)) {
            throw new IllegalArgumentException("the clock cannot be " + seconds);
        }
        nextClock = seconds;
    }

    /** Moves on by one frame, and takes the state between the animator's last two ticks. */
    public void advance(float seconds) {
        clock = nextClock;
        nextClock += seconds;
        travel.clear();
        Animator playing = animator;
        if (playing == null) {
            return;
        }
        double shownOfTick = 1 - behind;
        behind -= seconds > 0 ? Math.min(seconds, LONGEST_FRAME) * playing.tickRate() : 0;
        while (behind < 0) {
            behind++;
            travel.follow(playing.rootMotion(), shownOfTick, 1);
            shownOfTick = 0;
            previous.set(playing.snapshot());
            playing.step(listener);
            if (animator != playing) {
                // The listener has given this playback something else to show.
                return;
            }
        }
        travel.follow(playing.rootMotion(), shownOfTick, 1 - behind);
        Snapshots.interpolate(previous, playing.snapshot(), 1 - behind, clips.table(), shown);
    }

    /** How far the last frame carried the character. The frames add up to just what the animator's ticks do. */
    public RootStep rootMotion() {
        return travel;
    }

    /** Gives a poser this frame's clips, aim and global loops. Finish with {@code into}. */
    public Poser apply(Poser poser) {
        return clips.apply(shown, yaw, pitch, clock, poser);
    }
}
