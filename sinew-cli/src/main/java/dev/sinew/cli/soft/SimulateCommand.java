package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.cli.common.OutputOptions;
import dev.sinew.cli.common.Progress;
import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.support.OutputFiles;
import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.Measures;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.body.SolverThreads;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.meshing.SampleBody;
import java.nio.file.Path;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sinew soft simulate}. */
@Command(
        name = "simulate",
        sortOptions = false,
        description = "Drop a soft body on the ground, perhaps pinned and cut, and measure it.")
final class SimulateCommand implements Runnable {
    private static final int RATE = 60;
    private static final float STEP = 1f / RATE;
    private static final int SAMPLE_TETS = 6000;

    @Parameters(paramLabel = "TETMESH", arity = "0..1", description = "A tet mesh (default: a jelly watermelon).")
    @Nullable
    Path file;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description = "How long, in steps of 1/60 s (default: ${DEFAULT-VALUE}).")
    float seconds = 2;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the last surface as .obj or .glb, or the tets as a series of .vtk for ParaView.")
    @Nullable
    Path out;

    @Option(
            names = "--every",
            paramLabel = "N",
            description = "The steps between the files of a series (default: ${DEFAULT-VALUE}).")
    int every = 2;

    @Mixin
    MaterialOptions materials = new MaterialOptions();

    @Mixin
    Surgery surgery = new Surgery();

    @Option(
            names = "--drop",
            paramLabel = "M",
            description = "How far below the body the ground is (default: ${DEFAULT-VALUE}).")
    float drop = 0.1f;

    @Option(names = "--friction", paramLabel = "MU", description = "The ground's friction (default: ${DEFAULT-VALUE}).")
    float friction = 0.5f;

    @Option(names = "--uv", paramLabel = "FILE", description = "A sidecar other than the one beside the mesh.")
    @Nullable
    Path sidecar;

    @Option(
            names = "--outside-texture",
            paramLabel = "IMAGE",
            description = "A PNG or JPEG for the outside (default: NAME.skin.png beside the mesh).")
    @Nullable
    Path skin;

    @Mixin
    InsideOptions walls = new InsideOptions();

    @Mixin
    AxesOptions frame = new AxesOptions();

    @Option(
            names = "--max-substeps",
            paramLabel = "N",
            description = "The most substeps in a step (default: ${DEFAULT-VALUE}).")
    int maxSubsteps = 500;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Threads, which never change the result (default: ${DEFAULT-VALUE}).")
    int threads = 1;

    @Mixin
    OutputOptions outputs = new OutputOptions();

    @Mixin
    Output output = new Output();

    @Override
    public void run() {
        output.require(seconds >= 0 && seconds <= 86_400, "--seconds must be from 0 to 86400");
        output.require(drop >= 0 && Float.isFinite(drop), "--drop must be 0 or more");
        output.require(friction >= 0 && Float.isFinite(friction), "--friction must be 0 or more");
        output.require(every >= 1 && maxSubsteps >= 1, "--every and --max-substeps must be 1 or more");
        output.require(threads >= 1 && threads <= 256, "--threads must be from 1 to 256");
        if (file == null) {
            output.refuse("needs a TETMESH", "--uv", "--scale", "--up");
        }
        Optional<Texture> outside = Optional.ofNullable(skin).map(Skins::open);
        Optional<Texture> inside = Optional.empty();
        outside.ifPresent(Texture::bytes);
        SoftBody body;
        if (file == null) {
            SampleBody melon = SampleBody.melon(SAMPLE_TETS);
            body = materials.build("the watermelon", melon.mesh(), melon.material(), output);
            outside = outside.or(() -> Optional.of(melon.outside()));
            inside = Optional.of(melon.inside());
        } else {
            body = materials.build(file.toString(), load(file), SoftMaterial.DEFAULT, output);
            outside = outside.isPresent() ? outside : Skins.beside(file);
        }
        Map<Integer, Material> insides = walls.materials(body.mesh().regions(), inside, output);
        try (OutputFiles files = outputs.open()) {
            Findings report =
                    simulate(body, out == null ? null : new SimulationFiles(out, outside, insides, output, files));
            files.commit();
            report.print(output);
        }
    }

    private TetMesh load(Path path) {
        Matrix4f matrix = frame.matrix(output);
        TetMesh read = sidecar == null ? TetMeshFiles.read(path) : TetMeshFiles.read(path, sidecar);
        if (read.volume() == 0) {
            throw new BadInputException(path.toString(), "has no volume: all of its tets are flat");
        }
        TetMesh mesh = AxesOptions.blaming(path, () -> read.transformed(matrix));
        AxesOptions.warnOfUnlikelyBounds(path, mesh.bounds(), output);
        return mesh;
    }

    private Findings simulate(SoftBody body, @Nullable SimulationFiles recording) {
        Deque<Surgery.Operation> operations = surgery.prepare(body, seconds, output);
        body.limitSubsteps(Math.min(10, maxSubsteps), maxSubsteps);
        body.softnessWarning(STEP).ifPresent(warning -> output.warn(warning + " See --max-substeps."));
        Measures start = body.measure();
        float ground = start.lowestPoint() - drop;
        body.add(Collider.ground(ground).setFriction(friction));
        int steps = Math.round(seconds * RATE);
        float peakStrain = 0;
        try (SolverThreads team = new SolverThreads(threads);
                Progress progress = new Progress("simulating", steps)) {
            for (int step = 0; step <= steps; step++) {
                if (step > 0) {
                    body.step(STEP, team);
                    peakStrain = Math.max(peakStrain, body.measure().largestStrain());
                    progress.step();
                }
                while (!operations.isEmpty() && Math.round(operations.getFirst().time() * RATE) <= step) {
                    Surgery.Operation operation = operations.removeFirst();
                    if (operation.action().applyAsInt(body) == 0) {
                        output.warn("--cut " + operation.given() + " missed the body.");
                    }
                }
                if (recording != null && (step % every == 0 || step == steps)) {
                    recording.frame(body, (double) step / RATE);
                }
            }
        }
        Measures end = body.measure();
        boolean left = body.remainingTets() > 0;
        Findings report = new Findings()
                .add("tets", "tets", body.remainingTets())
                .add("pieces", "pieces", body.pieceCount())
                .add("mass", "mass (kg)", end.mass())
                .add("substeps", "substeps in a step", body.substeps(STEP))
                .add("volumeRatio", "volume over rest volume", end.volumeRatio())
                .add("invertedTets", "inverted tets", end.invertedTets())
                .add("lowestPoint", "lowest point above ground (m)", left ? end.lowestPoint() - ground : 0)
                .add(
                        "centreOfMassFall",
                        "fall of the centre of mass (m)",
                        left ? start.centreOfMass().y() - end.centreOfMass().y() : 0)
                .add("peakStrain", "peak strain", peakStrain);
        if (recording != null) {
            report.add("output", "output", recording.finish(body).toString());
        }
        return report;
    }
}
