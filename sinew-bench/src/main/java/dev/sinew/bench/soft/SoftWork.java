package dev.sinew.bench.soft;

import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.RenderSurface;
import dev.sinew.soft.body.SoftBody;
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

/** The work that JMH measures. */
@SuppressWarnings("NullAway.Init")
public class SoftWork {
    /** Tets times cuts before timing starts. */
    private static final int WARM_UP = 250_000;

    /** Seconds: short enough to be one substep. */
    private static final float SUBSTEP = 1e-4f;

    /** A mesh in the default material: a file, or the number of tets in a watermelon. */
    @State(Scope.Benchmark)
    public static class Input {
        @Param("20000")
        public String mesh;

        BodyRecipe specimen;

        @Setup
        public void read() {
            specimen = Specimens.of(Specimens.open(mesh));
        }
    }

    /** A body that has settled on the ground. */
    @State(Scope.Benchmark)
    public static class Settled {
        Runnable frame;

        @Setup
        public void build(Input input) {
            frame = Scenes.frame(input.specimen);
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
            Scenes.frame(input.specimen);
            for (int i = 0; i < WARM_UP / input.specimen.tetCount(); i++) {
                build(input);
                new SoftWork().cut(this);
            }
        }

        @Setup(Level.Invocation)
        public void build(Input input) {
            body = SinewEngine.supported(input.specimen);
            body.step(SUBSTEP);
            body.surface();
            plane = Cut.plane(body.mesh().bounds().centre(), new Vector3f(1, 0.1f, 0.05f));
        }
    }

    /** A surface to bake from, and a sidecar's text. */
    @State(Scope.Benchmark)
    public static class Textured {
        @Param("")
        public String surface;

        TetMesh tets;
        TriangleSurface triangles;
        String sidecar;

        @Setup
        public void read(Input input) {
            tets = Specimens.open(input.mesh);
            triangles = SurfaceFiles.read(Path.of(surface));
            TetMesh baked = UvBaker.bake(tets, triangles).mesh();
            sidecar = TetUvSidecar.write(baked.tetCornerUVs().orElseThrow(), baked.tetCount(), baked.particleCount());
        }
    }

    @Benchmark
    public void step(Settled state) {
        state.frame.run();
    }

    /** A cut, one substep so that no work is put off, and the new surface. */
    @Benchmark
    public RenderSurface cut(Uncut state) {
        state.body.cut(state.plane);
        state.body.step(SUBSTEP);
        return state.body.surface();
    }

    @Benchmark
    public UvBaker.Baked bake(Textured state) {
        return UvBaker.bake(state.tets, state.triangles);
    }

    @Benchmark
    public TetUvSidecar.Result readSidecar(Textured state) {
        return TetUvSidecar.tryReadRaw(state.sidecar);
    }
}
