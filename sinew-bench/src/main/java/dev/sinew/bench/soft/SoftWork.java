package dev.sinew.bench.soft;

import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.RenderSurface;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.body.SolverThreads;
import dev.sinew.soft.io.SurfaceFiles;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import dev.sinew.soft.uv.TetUvSidecar;
import dev.sinew.soft.uv.UvBaker;
import java.nio.file.Path;
import org.joml.Vector3f;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The measured work. A step is 1/60 s in ten substeps, with the body resting on the ground. */
@SuppressWarnings("NullAway.Init")
public class SoftWork {
    static final int SUBSTEPS = 10;
    static final float STEP = 1 / 60f;

    /** Tets times steps before timing starts, in which a body settles and the JIT compiles the kernel. */
    private static final int SETTLING = 3_000_000;

    static SoftBody resting(TetMesh mesh) {
        SoftBody body = new SoftBody(mesh, SoftMaterial.DEFAULT);
        body.limitSubsteps(SUBSTEPS, SUBSTEPS);
        body.add(Collider.ground(mesh.bounds().min().y()));
        return body;
    }

    /** A mesh's file, or the number of tets in a watermelon. */
    @State(Scope.Benchmark)
    public static class Input {
        @Param("20000")
        public String mesh;

        TetMesh tets;

        @Setup
        public void read() {
            tets = SoftBench.open(mesh);
        }
    }

    /** A body in Sinew. */
    @State(Scope.Benchmark)
    public static class InSinew {
        @Param("1")
        public int threads;

        SoftBody body;
        SolverThreads team;

        @Setup
        public void build(Input input) {
            body = resting(input.tets);
            team = new SolverThreads(threads);
            for (int i = 0; i < SETTLING / input.tets.tetCount(); i++) {
                body.step(STEP, team);
            }
        }

        @TearDown
        public void stop() {
            team.close();
        }
    }

    /** A body in Jolt. */
    @State(Scope.Benchmark)
    public static class InJolt {
        JoltBody body;

        @Setup
        public void build(Input input) {
            body = new JoltBody(resting(input.tets));
            for (int i = 0; i < SETTLING / input.tets.tetCount(); i++) {
                body.step();
            }
        }
    }

    /** A whole body for each cut. */
    @State(Scope.Benchmark)
    public static class Uncut {
        SoftBody body;
        Cut plane;

        /** JMH's own warm-up is mostly spent building bodies. */
        @Setup
        public void warmUp(Input input) {
            body = resting(input.tets);
            for (int i = 0; i < SETTLING / input.tets.tetCount(); i++) {
                body.step(STEP);
            }
            for (int i = 0; i < SETTLING / 4 / input.tets.tetCount(); i++) {
                build(input);
                new SoftWork().cut(this);
            }
        }

        @Setup(Level.Invocation)
        public void build(Input input) {
            body = resting(input.tets);
            body.limitSubsteps(1, 1);
            body.step(STEP / SUBSTEPS);
            body.surface();
            plane = Cut.plane(input.tets.bounds().centre(), new Vector3f(1, 0.1f, 0.05f));
        }
    }

    /** A surface to bake from, and a sidecar's text. */
    @State(Scope.Benchmark)
    public static class Textured {
        @Param("")
        public String surface;

        TriangleSurface triangles;
        String sidecar;

        @Setup
        public void read(Input input) {
            triangles = SurfaceFiles.read(Path.of(surface));
            TetMesh baked = UvBaker.bake(input.tets, triangles).mesh();
            sidecar = TetUvSidecar.write(baked.tetCornerUVs().orElseThrow(), baked.tetCount(), baked.particleCount());
        }
    }

    @Benchmark
    public void sinew(InSinew state) {
        state.body.step(STEP, state.team);
    }

    @Benchmark
    public void jolt(InJolt state) {
        state.body.step();
    }

    /** A cut, one substep so that no work is put off, and the new surface. */
    @Benchmark
    public RenderSurface cut(Uncut state) {
        state.body.cut(state.plane);
        state.body.step(STEP / SUBSTEPS);
        return state.body.surface();
    }

    @Benchmark
    public UvBaker.Baked bake(Input input, Textured state) {
        return UvBaker.bake(input.tets, state.triangles);
    }

    @Benchmark
    public TetUvSidecar.Result readSidecar(Textured state) {
        return TetUvSidecar.tryReadRaw(state.sidecar);
    }
}
