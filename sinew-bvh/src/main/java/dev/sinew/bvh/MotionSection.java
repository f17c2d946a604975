package dev.sinew.bvh;

import dev.sinew.bvh.HierarchySection.Column;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Tokenizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3fc;

/** The frames of a BVH file. Immutable. */
final class MotionSection {
    private static final int MAX_FRAME_SECONDS = 3600;

    private final List<Joint> joints;
    private final List<Column> columns;
    private final double frameSeconds;
    private final List<float[]> frames = new ArrayList<>();

    private record Moved(int joint, Channel.Kind kind) {}

    /** Reads from after {@code MOTION} to the end. */
    MotionSection(Tokenizer text, HierarchySection hierarchy, Budget budget, ImportOptions options) {
        joints = hierarchy.skeleton().joints();
        columns = hierarchy.columns();
        text.expect("Frames");
        text.accept(':');
        long stated = text.integer();
        if (stated < 0) {
            throw text.error("the number of frames is " + stated);
        }
        text.expect("Frame");
        text.expect("Time");
        text.accept(':');
        frameSeconds = text.decimal();
        if (frameSeconds < 0 || frameSeconds > MAX_FRAME_SECONDS || (frameSeconds == 0 && stated > 1)) {
            throw text.error("the frame time is " + frameSeconds + " s, but must be above 0 and at most "
                    + MAX_FRAME_SECONDS + " s");
        }
        while (!text.atEnd()) {
            // Besides itself, each number may become a key of four numbers and a time.
            budget.spend(reason -> text.error("the motion " + reason), 6L * columns.size() + 8);
            frames.add(readFrame(text));
        }
        String mismatch = "the header promises " + stated + " frames, and " + frames.size() + " follow";
        if (frames.size() < stated - 1) {
            throw text.error(mismatch + ". The file has been cut short; if you trimmed it, correct the number");
        }
        if (frames.size() != stated) {
            options.warn(mismatch + "; those were read");
        }
    }

    /** A frame may be wrapped over several lines, but ends where a line does. */
    private float[] readFrame(Tokenizer text) {
        int start = text.offset();
        float[] frame = new float[columns.size()];
        int read = 0;
        for (; read < frame.length && !text.atEnd(); read++) {
            frame[read] = text.real();
        }
        if (read == frame.length && !text.hasWordOnLine()) {
            return frame;
        }
        int onLine = 0;
        for (text.seek(start); text.hasWordOnLine(); onLine++) {
            text.word();
        }
        throw text.errorAt(
                start,
                "a frame has " + onLine + " numbers, but the joints have " + frame.length + " channels"
                        + (onLine < frame.length && text.atEnd() ? ". The file has been cut short" : ""));
    }

    boolean isEmpty() {
        return frames.isEmpty();
    }

    float duration() {
        return time(frames.size() - 1);
    }

    ClipCurves curves(String name) {
        float[] times = new float[frames.size()];
        for (int frame = 0; frame < times.length; frame++) {
            times[frame] = time(frame);
        }
        Map<Moved, List<Column>> groups = new LinkedHashMap<>();
        for (Column column : columns) {
            groups.computeIfAbsent(new Moved(column.joint(), column.kind()), moved -> new ArrayList<>())
                    .add(column);
        }
        List<Channel> channels = new ArrayList<>();
        groups.forEach((moved, group) -> channels.add(new Channel(
                moved.joint,
                moved.kind,
                moved.kind == Channel.Kind.ROTATION
                        ? new Curve(Curve.Interpolation.SLERP, 4, times, rotations(group))
                        : new Curve(Curve.Interpolation.LINEAR, 3, times, vectors(moved, group)))));
        return new ClipCurves(name, duration(), channels, List.of());
    }

    private float time(int frame) {
        return (float) (frame * frameSeconds);
    }

    /** Each turn is about an axis as the turns listed before it have left it. */
    private float[] rotations(List<Column> group) {
        float[] values = new float[4 * frames.size()];
        for (int frame = 0; frame < frames.size(); frame++) {
            Quat rotation = new Quat();
            for (Column column : group) {
                rotation.turn(column.axis(), frames.get(frame)[column.index()]);
            }
            rotation.store(values, 4 * frame, 1);
        }
        return values;
    }

    /** A channel takes the place of the rest value on its axis. It is not added to the offset. */
    private float[] vectors(Moved moved, List<Column> group) {
        Vector3fc rest = moved.kind == Channel.Kind.SCALE
                ? joints.get(moved.joint).rest().scale()
                : joints.get(moved.joint).rest().translation();
        float[] values = new float[3 * frames.size()];
        for (int frame = 0; frame < frames.size(); frame++) {
            for (int axis = 0; axis < 3; axis++) {
                values[3 * frame + axis] = rest.get(axis);
            }
            for (Column column : group) {
                values[3 * frame + column.axis()] = frames.get(frame)[column.index()];
            }
        }
        return values;
    }
}
