package dev.sinew.jme;

import dev.sinew.core.animator.Animator;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.snapshot.Snapshots;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Steps an animator at its own tick rate, whatever the frame rate, and gives the state between its last two ticks. */
final class Playback {
    /** A longer frame, such as after a breakpoint, counts as this many seconds. */
    private static final double LONGEST_FRAME = 10;

    private final Animator animator;
    private final Animator.@Nullable Listener listener;
    private final IntPredicate loops;
    private final PackedSnapshot previous = new PackedSnapshot();

    /** How far the frame lies before the animator's last tick, in ticks: from 0 up to 1. */
    private double behind;

    Playback(Animator animator, Animator.@Nullable Listener listener, IntPredicate loops) {
        this.animator = animator;
        this.listener = listener;
        this.loops = loops;
        previous.set(animator.snapshot());
    }

    void advance(float seconds, PackedSnapshot dest) {
        behind -= seconds > 0 ? Math.min(seconds, LONGEST_FRAME) * animator.tickRate() : 0;
        for (; behind < 0; behind++) {
            previous.set(animator.snapshot());
            animator.step(listener);
        }
        Snapshots.interpolate(previous, animator.snapshot(), 1 - behind, loops, dest);
    }
}
