package dev.sinew.core.animator;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A state of an {@link AnimGraph}: one clip, or a blend space whose clips share one phase. It loops
 * if its clips do; otherwise it is a one-shot, which holds its last frame until it is left.
 *
 * @param name unique in the graph
 * @param axes the parameters that span the blend space: none, one or two
 * @param points the clips, and where each plays alone
 * @param speed the playback speed; 1 is as authored
 * @param speedParameter a parameter that multiplies the speed, if any; below 0 it counts as 0
 * @param overlay whether the state plays a single clip over the base pose. One whose clip has a layer does anyway
 * @param velocity whether the axes are a velocity, and each point is that of its clip. The blend then moves at just the
 *     velocity asked for, though its clips differ in length, and plays faster or slower where that lies beyond them
 */
public record State(
        String name,
        List<String> axes,
        List<Point> points,
        float speed,
        @Nullable String speedParameter,
        boolean overlay,
        boolean velocity) {

    /**
     * A clip in a blend space.
     *
     * @param clip a name in the graph's clip table
     * @param x its place on the first axis
     * @param y its place on the second axis, or 0
     * @param speed its own playback speed; a looping clip plays backwards below 0
     */
    public record Point(String clip, float x, float y, float speed) {
        /** Refuses numbers that are not finite, and a speed of 0. */
        public Point {
            if (!Float.isFinite(x) || !Float.isFinite(y) || !Float.isFinite(speed) || speed == 0) {
                throw new IllegalArgumentException(
                        "clip " + clip + " needs a finite place and a finite speed other than 0");
            }
        }
    }

    /** Refuses more than two axes, and a speed that is negative or not finite. */
    public State {
        if (axes.size() > 2) {
            throw new IllegalArgumentException("state " + name + " blends over more than 2 parameters");
        }
        if (!(speed >= 0 && Float.isFinite(speed))) {
            throw new IllegalArgumentException("state " + name + " cannot play at speed " + speed);
        }
        axes = List.copyOf(axes);
        points = List.copyOf(points);
    }

    /** A state whose axes are not a velocity. */
    public State(
            String name,
            List<String> axes,
            List<Point> points,
            float speed,
            @Nullable String speedParameter,
            boolean overlay) {
        this(name, axes, points, speed, speedParameter, overlay, false);
    }

    /** A state that plays one clip. */
    public static State clip(String name, String clip) {
        return blend(name).at(0, 0, clip);
    }

    /** A blend space over one or two parameters. Add its clips with {@link #at}. */
    public static State blend(String name, String... axes) {
        return new State(name, List.of(axes), List.of(), 1, null, false);
    }

    /** This state with one more clip, on the first axis. */
    public State at(float x, String clip) {
        return at(x, 0, clip);
    }

    /** This state with one more clip. */
    public State at(float x, float y, String clip) {
        return with(new Point(clip, x, y, 1));
    }

    /** This state with one more clip, which may have a speed of its own. */
    public State with(Point point) {
        List<Point> more = new ArrayList<>(points);
        more.add(point);
        return new State(name, axes, more, speed, speedParameter, overlay, velocity);
    }

    /** This state at another playback speed. */
    public State withSpeed(float speed) {
        return new State(name, axes, points, speed, speedParameter, overlay, velocity);
    }

    /** This state with its speed multiplied by a parameter. */
    public State withSpeedParameter(String parameter) {
        return new State(name, axes, points, speed, parameter, overlay, velocity);
    }

    /** This state over the base pose, in the layer of its clip. */
    public State asOverlay() {
        return new State(name, axes, points, speed, speedParameter, true, velocity);
    }

    /** This state with its axes as a {@link #velocity}. */
    public State byVelocity() {
        return new State(name, axes, points, speed, speedParameter, overlay, true);
    }
}
