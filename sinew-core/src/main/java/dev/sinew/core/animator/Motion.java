package dev.sinew.core.animator;

import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.clip.RootPath;
import dev.sinew.core.snapshot.ClipTable;
import dev.sinew.core.support.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@link State} with its names resolved. */
final class Motion {
    /**
     * An event at its phase. The n-th event of one name has the same bit in every clip of the state,
     * so a footstep fires once even when the leading clip changes between its two versions.
     */
    record Mark(ClipEvent event, double phase, long bit) {}

    static final int BASE = -1;

    final State state;
    final int index;

    /** {@link #BASE}, or else the layer of its clip. */
    final int layer;

    final boolean looping;
    final BlendSpace space;

    /** Null unless it blends by velocity. */
    final @Nullable VelocityFan fan;

    /** Parameter indices, or -1. */
    final int xAxis;

    final int yAxis;
    final int speedParameter;

    // One element a point.
    final int[] clips;
    final double[] seconds;
    final boolean[] reversed;
    final @Nullable RootPath[] paths;
    final Mark[][] marks;
    final long[] markBits;

    /** What each bit of a mark stands for, such as "2 step". */
    private final String[] markKeys;

    Motion(State state, int index, ClipTable table, List<String> parameters) {
        this.state = state;
        this.index = index;
        List<State.Point> points = state.points();
        checkPlaces();
        xAxis = axis(0, parameters);
        yAxis = axis(1, parameters);
        String speed = state.speedParameter();
        speedParameter = speed == null ? -1 : Names.indexOf("parameter", speed, parameters);
        space = new BlendSpace(points, state.velocity());
        clips = points.stream().mapToInt(point -> table.id(point.clip())).toArray();
        looping = table.entry(clips[0]).looping();
        layer = state.overlay() || table.layer(clips[0]) > 0 ? table.layer(clips[0]) : BASE;
        paths = new RootPath[clips.length];
        seconds = new double[clips.length];
        reversed = new boolean[clips.length];
        marks = new Mark[clips.length][];
        markBits = new long[clips.length];
        Map<String, Integer> bits = new HashMap<>();
        for (int p = 0; p < clips.length; p++) {
            ClipTable.Entry clip = table.entry(clips[p]);
            seconds[p] = (double) clip.duration() / Math.abs(points.get(p).speed());
            reversed[p] = points.get(p).speed() < 0;
            paths[p] = clip.path();
            require(clip.layer() == 0 || clips.length == 1, "blends " + clip.name() + ", which has a layer of its own");
            require(clip.looping() == looping, "mixes clips that loop with clips that do not");
            require(!state.velocity() || seconds[p] > 0, "blends by velocity, which " + clip.name() + " cannot have");
            require(looping || !reversed[p], "plays " + clip.name() + " backwards, which needs a loop");
            marks[p] = marks(clip, reversed[p], bits);
            for (Mark mark : marks[p]) {
                markBits[p] |= mark.bit();
            }
        }
        fan = state.velocity() ? new VelocityFan(space, seconds) : null;
        markKeys = new String[bits.size()];
        bits.forEach((key, bit) -> markKeys[bit] = key);
    }

    /** The bits that this state gives to some marks of another. Those that it lacks are left out. */
    long sameMarks(Motion other, long marks) {
        long same = 0;
        for (int theirs = 0; theirs < other.markKeys.length; theirs++) {
            for (int ours = 0; ours < markKeys.length; ours++) {
                if ((marks >>> theirs & 1) != 0 && markKeys[ours].equals(other.markKeys[theirs])) {
                    same |= 1L << ours;
                }
            }
        }
        return same;
    }

    private void checkPlaces() {
        int count = state.points().size();
        require(count >= 1 && count <= BlendSpace.MAX_POINTS, "needs 1 to 32 clips, not " + count);
        require(!state.overlay() || count == 1, "is an overlay, whose one slot cannot hold a blend");
        Set<List<Float>> places = new HashSet<>();
        for (State.Point point : state.points()) {
            require(
                    state.axes().size() == 2 || point.y() == 0,
                    "places " + point.clip() + " on a second axis that it does not have");
            require(
                    places.add(List.of(point.x() + 0f, point.y() + 0f)),
                    "places " + point.clip() + " where another clip already is");
        }
        require(count == 1 || !state.axes().isEmpty(), "has several clips but no parameter to blend by");
    }

    private int axis(int axis, List<String> parameters) {
        return axis < state.axes().size()
                ? Names.indexOf("parameter", state.axes().get(axis), parameters)
                : -1;
    }

    private Mark[] marks(ClipTable.Entry clip, boolean backwards, Map<String, Integer> bits) {
        List<ClipEvent> events = new ArrayList<>(clip.events());
        events.sort(Comparator.comparingDouble(event -> phase(event, clip, backwards)));
        Map<String, Integer> seen = new HashMap<>();
        Mark[] result = new Mark[events.size()];
        for (int i = 0; i < result.length; i++) {
            ClipEvent event = events.get(i);
            String key = seen.merge(event.name(), 1, Integer::sum) + " " + event.name();
            int bit = bits.computeIfAbsent(key, unused -> bits.size());
            require(bit < Long.SIZE, "has more than 64 events in a cycle");
            result[i] = new Mark(event, phase(event, clip, backwards), 1L << bit);
        }
        return result;
    }

    private static double phase(ClipEvent event, ClipTable.Entry clip, boolean backwards) {
        double phase = clip.duration() == 0 ? 0 : Math.max(0, Math.min(1, (double) event.seconds() / clip.duration()));
        return backwards ? 1 - phase : phase;
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException("state " + state.name() + " " + otherwise);
        }
    }
}
