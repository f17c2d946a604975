package dev.sinew.bench.soft;

import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.RenderSurface;
import dev.sinew.soft.body.SoftBody;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The measured cutting, all at default settings. */
@SuppressWarnings("NullAway.Init")
public class CutWork {
    /** Strokes made before timing starts, since JMH's own warm-up is mostly spent building bodies. */
    private static final int REHEARSALS = 4;

    /** A name for {@link Patient#open}. */
    @State(Scope.Benchmark)
    public static class Subject {
        @Param("liver")
        public String body;

        @Param("1")
        public int times;

        Patient patient;

        @Setup
        public void open() {
            Patient small = Patient.open(body, 1);
            for (int i = 0; i < REHEARSALS; i++) {
                SoftBody rehearsed = small.settled();
                for (Cut move : small.procedure(rehearsed)) {
                    frame(rehearsed, move);
                }
            }
            patient = times == 1 ? small : Patient.open(body, times);
        }
    }

    /** A body at rest after some incisions, or none. */
    @State(Scope.Benchmark)
    public static class Scored {
        @Param("0")
        public int cuts;

        SoftBody body;

        @Setup
        public void build(Subject subject) {
            body = subject.patient.settled();
            subject.patient.score(body, cuts);
        }
    }

    /** A stroke under way. When it ends, another begins in a whole body. */
    @State(Scope.Benchmark)
    public static class Operating {
        SoftBody body;
        Cut[] moves = {};
        int frame;

        @Setup(Level.Invocation)
        public void next(Subject subject) {
            if (frame == moves.length) {
                body = subject.patient.settled();
                moves = subject.patient.procedure(body);
                frame = 0;
            }
        }
    }

    /** An incision under way, with the step between its moves left untimed. */
    @State(Scope.Benchmark)
    public static class Incising {
        SoftBody body;
        Cut[] moves = {};
        int frame;

        @Setup(Level.Invocation)
        public void next(Subject subject) {
            if (frame == moves.length) {
                body = subject.patient.settled();
                moves = subject.patient.incision(body);
                frame = 0;
            }
            body.step(Patient.FRAME);
        }
    }

    @Benchmark
    public void step(Scored scored) {
        scored.body.step(Patient.FRAME);
    }

    @Benchmark
    public RenderSurface frame(Operating operating) {
        return frame(operating.body, operating.moves[operating.frame++]);
    }

    @Benchmark
    public int cut(Incising incising) {
        return incising.body.cut(incising.moves[incising.frame++]);
    }

    private static RenderSurface frame(SoftBody body, Cut move) {
        body.cut(move);
        body.step(Patient.FRAME);
        return body.surface();
    }
}
