package dev.sinew.core.animator;

import dev.sinew.core.clip.RootPath;
import dev.sinew.core.snapshot.PackedSnapshot;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One playing of a state: its phase, its weight in the layer, and which of its clips sound. */
final class Playhead {
    static final int VOICES = 3;
    static final int SAVED_SIZE = 2 + 8 + 4 + 8 + 1 + 1;

    /** Bounds the work of a step at any playback speed. */
    private static final double MAX_CYCLES_A_TICK = 64;

    /** The margin ends a clip of a whole number of ticks on its last tick, despite rounding. */
    private static final double END = 1 - 1e-9;

    Motion motion;
    double phase;
    float weight;
    boolean finished;

    /** The events that have fired or been passed in this cycle, as {@link Motion.Mark} bits. */
    private long fired;

    /** Those that the state before had yet to fire. They are settled in the step that takes over, so are not saved. */
    private long inherited;

    /** The heaviest point at the last step, whose events are the ones that fire. */
    private int leader;

    // Derived from the parameters, as fields so that a crowd's playheads take few cache lines.
    private byte point0;
    private byte point1;
    private byte point2;
    private float share0;
    private float share1;
    private float share2;
    private float mixedX = Float.NaN;
    private float mixedY;

    /** The share of a cycle that passes in a second at speed 1; infinite for a pose. */
    private double cyclesASecond;

    /** The phases between which the last step went. The second is not wrapped. They are not saved. */
    private double stepStart;

    private double stepEnd;

    /** Set whenever the shares change, for the layer to clear. */
    boolean remixed;

    /** A byte for each voice: its point plus 1, or 0 if it has no share. */
    private int sounding;

    // For a playhead of the base, as its Seating last set them: what was sounding, a byte for each voice's seat, and
    // bits for the slots that play forwards and backwards.
    int seatedFor;
    int seats;
    byte forwards;
    byte backwards;

    Playhead(Motion motion) {
        this.motion = motion;
    }

    void start(Motion motion, double phase) {
        this.motion = motion;
        this.phase = motion.looping && phase >= 1 ? 0 : phase;
        weight = 0;
        finished = false;
        fired = 0;
        leader = -1;
        mixedX = Float.NaN;
    }

    /** Starts a state where a playhead, which may be this one, had got to. The two fire each event once between them. */
    void startInStep(Motion motion, double phase, Playhead before) {
        long done = before.firedAs(motion);
        long due = before.dueAs(motion);
        start(motion, phase);
        if (phase > 0 && this.phase == phase) {
            fired = done;
            inherited = due;
        }
    }

    /** Takes the lead back at its own phase. If either has wrapped without the other, their events are of different cycles. */
    void resumeInStep(Playhead before) {
        if (Math.abs(phase - before.phase) < 0.5) {
            fired = before.firedAs(motion);
            inherited = before.dueAs(motion);
        }
    }

    private long firedAs(Motion next) {
        return next.sameMarks(motion, fired);
    }

    private long dueAs(Motion next) {
        return leader < 0 ? 0 : next.sameMarks(motion, motion.markBits[leader] & ~fired);
    }

    void mix(int a, float shareA, int b, float shareB, int c, float shareC) {
        point0 = (byte) a;
        point1 = (byte) b;
        point2 = (byte) c;
        share0 = shareA;
        share1 = shareB;
        share2 = shareC;
    }

    /**
     * Mixes by the cycles a second that each point would need to give its part of a velocity. The clips share one phase, so
     * each moves its share of a stride a cycle, and a long stride needs less.
     */
    void pace(int a, double cyclesA, int b, double cyclesB, int c, double cyclesC) {
        cyclesASecond = cyclesA + cyclesB + cyclesC;
        double toShare = 1 / cyclesASecond;
        mix(a, (float) (cyclesA * toShare), b, (float) (cyclesB * toShare), c, (float) (cyclesC * toShare));
    }

    int point(int voice) {
        return voice == 0 ? point0 : voice == 1 ? point1 : point2;
    }

    float share(int voice) {
        return voice == 0 ? share0 : voice == 1 ? share1 : share2;
    }

    float timeRatio(int point) {
        return (float) (motion.reversed[point] ? 1 - phase : phase);
    }

    /** A number that changes when a voice starts or stops sounding, or takes another point. */
    int sounding() {
        return weight > 0 ? sounding : 0;
    }

    boolean keepsSeats() {
        return sounding() == seatedFor;
    }

    /** Moves the slots that it was seated in to its phase. */
    void showTime(PackedSnapshot dest) {
        dest.setTimeRatios(forwards, (float) phase);
        if (backwards != 0) {
            dest.setTimeRatios(backwards, (float) (1 - phase));
        }
    }

    void blend(float[] parameters) {
        float x = motion.xAxis < 0 ? 0 : parameters[motion.xAxis];
        float y = motion.yAxis < 0 ? 0 : parameters[motion.yAxis];
        if (x != mixedX || y != mixedY) {
            mixedX = x;
            mixedY = y;
            double[] seconds = motion.seconds;
            if (motion.fan == null) {
                motion.space.weigh(x, y, this);
                cyclesASecond = 1 / (share0 * seconds[point0] + share1 * seconds[point1] + share2 * seconds[point2]);
            } else if (!motion.fan.weigh(x, y, this)) {
                double speed = motion.space.weighVelocity(x, y, this);
                pace(
                        point0,
                        share0 / seconds[point0],
                        point1,
                        share1 / seconds[point1],
                        point2,
                        share2 / seconds[point2]);
                cyclesASecond *= speed;
            }
            sounding = heard(point0, share0) | heard(point1, share1) << 8 | heard(point2, share2) << 16;
            remixed = true;
        }
    }

    private static int heard(int point, float share) {
        return share > 0 ? point + 1 : 0;
    }

    void advance(float[] parameters, double tickSeconds, Animator.@Nullable Listener listener) {
        blend(parameters);
        stepStart = phase;
        stepEnd = phase;
        int previous = leader;
        long owed = inherited;
        inherited = 0;
        leader = heaviest();
        if (finished && !motion.looping) {
            return;
        }
        if (cyclesASecond == Double.POSITIVE_INFINITY) {
            fire(0, Double.POSITIVE_INFINITY, 0, listener);
            finished = true;
            return;
        }
        owed |= previous < 0 || previous == leader ? 0 : motion.markBits[previous];
        double end = phase + cyclesATick(parameters, tickSeconds);
        stepEnd = motion.looping ? end : Math.min(1, end);
        while (end >= END) {
            fire(phase, Double.POSITIVE_INFINITY, owed, listener);
            finished = true;
            if (!motion.looping) {
                phase = 1;
                return;
            }
            fired = 0;
            phase = 0;
            end = Math.max(0, end - 1);
        }
        fire(phase, end, owed, listener);
        phase = end;
    }

    /** The first point of those with the most share. Shares are in the order of their bits, which compare without a branch. */
    private int heaviest() {
        long first = (long) Float.floatToRawIntBits(share0) << 16 | 2 << 8 | point0;
        long second = (long) Float.floatToRawIntBits(share1) << 16 | 1 << 8 | point1;
        long third = (long) Float.floatToRawIntBits(share2) << 16 | point2;
        return (byte) Math.max(first, Math.max(second, third));
    }

    /** How far a step moves the phase, once it has been blended. */
    double cyclesATick(float[] parameters, double tickSeconds) {
        if (holdsStill()) {
            return 0;
        }
        double speed = motion.state.speed();
        if (motion.speedParameter >= 0) {
            speed *= Math.max(0, parameters[motion.speedParameter]);
        }
        double cycles = tickSeconds * speed * cyclesASecond;
        return cycles < MAX_CYCLES_A_TICK ? cycles : MAX_CYCLES_A_TICK;
    }

    /** After a step, the phase below which further steps with the same parameters change nothing else. */
    double quietUntil() {
        if (holdsStill()) {
            // If it has only just stopped, the next step still changes how far it travels.
            return stepStart == stepEnd ? Double.POSITIVE_INFINITY : phase;
        }
        for (Motion.Mark mark : motion.marks[leader]) {
            if ((fired & mark.bit()) == 0) {
                return Math.min(END, mark.phase());
            }
        }
        return END;
    }

    /** Takes such steps up to a phase that they reach. */
    void coastTo(double reached, double step) {
        while (phase < reached) {
            stepStart = phase;
            phase += step;
            stepEnd = phase;
        }
    }

    private boolean holdsStill() {
        return (finished && !motion.looping) || cyclesASecond == Double.POSITIVE_INFINITY;
    }

    /** Adds how far its clips travelled in the last step, each by its weight. */
    void addTravel(RootStep total, RootStep scratch) {
        for (int voice = 0; weight > 0 && voice < VOICES; voice++) {
            RootPath path = motion.paths[point(voice)];
            if (path != null && share(voice) > 0) {
                boolean reversed = motion.reversed[point(voice)];
                scratch.clear().follow(path, reversed ? 1 - stepStart : stepStart, reversed ? 1 - stepEnd : stepEnd);
                total.add(scratch, (double) weight * share(voice));
            }
        }
    }

    /** Moves on, leaving the events that it passes for the state that will take over. */
    void advanceUnheard(float[] parameters, double tickSeconds) {
        long heard = fired;
        advance(parameters, tickSeconds, null);
        fired = heard;
    }

    /** For one that has wrapped unheard: nothing has fired in its new cycle. */
    void forgetEvents() {
        fired = 0;
    }

    /** Fires the leader's events in [from, to), and earlier ones that the last leader still owed. */
    private void fire(double from, double to, long owed, Animator.@Nullable Listener listener) {
        for (Motion.Mark mark : motion.marks[leader]) {
            if (mark.phase() >= to) {
                return;
            }
            boolean due = (fired & mark.bit()) == 0 && (mark.phase() >= from || (owed & mark.bit()) != 0);
            fired |= mark.bit();
            if (due && listener != null) {
                listener.onEvent(motion.clips[leader], mark.event());
            }
        }
    }

    void save(ByteBuffer dest) {
        dest.putChar((char) motion.index).putDouble(phase).putFloat(weight).putLong(fired);
        dest.put((byte) leader).put((byte) (finished ? 1 : 0));
    }

    void restore(ByteBuffer source, Motion[] motions) {
        start(motions[Animator.checkSaved(source.getChar(), 0, motions.length - 1)], 0);
        phase = source.getDouble();
        weight = source.getFloat();
        Animator.checkSaved(phase >= 0 && phase <= 1 && weight >= 0 && weight <= 1);
        fired = source.getLong();
        leader = Animator.checkSaved(source.get(), -1, motion.clips.length - 1);
        finished = source.get() != 0;
    }
}
