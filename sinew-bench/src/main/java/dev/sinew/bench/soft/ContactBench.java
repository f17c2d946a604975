package dev.sinew.bench.soft;

import static dev.sinew.bench.soft.Engine.FRAME;

import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.Pick;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.body.SoftWorld;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import dev.sinew.soft.meshing.SampleBody;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sinew bench contact}. It times nothing: {@link SoftBench} does. */
@Command(name = "contact", description = "Strike, stack and press a liver, and measure the overlaps and forces.")
public final class ContactBench implements Runnable {
    private static final SoftMaterial LIVER = SoftMaterial.DEFAULT.withYoungsModulus(5e3);

    /** Metres a second. A tool strikes from three frames above the surface and stops dead two frames into it. */
    private static final float SPEED = 0.5f;

    /** Metres in the tissue at which a tool counts as having gone through the surface. */
    private static final float THROUGH = 5e-4f;

    enum Tool {
        BALL("1 mm ball", 0),
        ROD("1 mm rod", 0),
        BOX("0.1 mm blade", 0.01f),
        SHEET("mesh of no thickness", 0.01f);

        final String title;

        /** Of the edge that leads. */
        final float halfWidth;

        Tool(String title, float halfWidth) {
            this.title = title;
            this.halfWidth = halfWidth;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** From the leading point up to the collider's centre. */
        float rise() {
            return this == ROD || this == BOX ? 0.02f : 0;
        }

        Collider at(Vector3f tip, Quaternionf turn) {
            float[] sheet = {-halfWidth, 0, 0, halfWidth, 0, 0, halfWidth, 0.04f, 0, -halfWidth, 0.04f, 0};
            return switch (this) {
                case BALL -> Collider.sphere(tip, 5e-4f);
                case ROD -> Collider.capsule(tip, above(tip, 2 * rise()), 5e-4f);
                case BOX -> Collider.box(above(tip, rise()), new Vector3f(halfWidth, rise(), 5e-5f), turn);
                case SHEET ->
                    Collider.mesh(new TriangleSurface(sheet, new int[] {0, 1, 2, 0, 2, 3}, new float[0]), tip, turn);
            };
        }
    }

    @Parameters(paramLabel = "LIVER", arity = "0..1", description = "A tet mesh in metres (default: a generated one).")
    @Nullable
    Path liver;

    @Option(names = "--tries", paramLabel = "N", description = "Strikes with each tool (default: ${DEFAULT-VALUE}).")
    int tries = 100;

    @Option(names = "--only", split = ",", paramLabel = "TOOL", description = "Some of: ${COMPLETION-CANDIDATES}.")
    Set<Tool> tools = EnumSet.allOf(Tool.class);

    @Option(names = "--try", paramLabel = "MESH", description = "A further mesh to press a ball into.")
    List<String> pressed = new ArrayList<>();

    @Override
    public void run() {
        TetMesh mesh = liver == null ? SampleBody.liver(10_000).mesh() : TetMeshFiles.readWithoutUvs(liver);
        for (Tool tool : tools) {
            SplittableRandom random = new SplittableRandom(1);
            int through = 0;
            double deepest = 0;
            for (int trial = 0; trial < tries; trial++) {
                double depth = strike(mesh, tool, random);
                through += depth > THROUGH ? 1 : 0;
                deepest = Math.max(deepest, depth);
            }
            System.out.printf(
                    Locale.ROOT,
                    "%-22s went through in %d of %d strikes; at most %.2f mm in%n",
                    tool.title,
                    through,
                    tries,
                    1000 * deepest);
        }
        stack(mesh);
        press("liver", Specimens.liver(mesh));
        pressed.forEach(name -> press(name, Specimens.of(Specimens.open(name))));
    }

    private static void press(String name, BodyRecipe specimen) {
        System.out.printf(
                Locale.ROOT,
                "%s: force on a ball over linear FEM's, at ratios of 0.3, 0.45 and 0.499: %.4f, %.4f, %.4f%n",
                name,
                BallProbe.forceRatio(specimen.withPoisson(0.3)),
                BallProbe.forceRatio(specimen.withPoisson(0.45)),
                BallProbe.forceRatio(specimen.withPoisson(0.499)));
    }

    /** Returns the deepest that the tool's leading point or edge was in the tissue after any frame. */
    private static double strike(TetMesh mesh, Tool tool, SplittableRandom random) {
        SoftBody body = new SoftBody(mesh, LIVER);
        Bounds bounds = mesh.bounds();
        float height = bounds.max().y() - bounds.min().y();
        body.setGravity(new Vector3f());
        body.pinWhere(p -> p.y() < bounds.min().y() + 0.15f * height);
        Optional<Pick> aim = Optional.empty();
        while (aim.isEmpty() || aim.get().point().y() < bounds.centre().y()) {
            Vector3f eye = new Vector3f(
                    (float) random.nextDouble(bounds.min().x(), bounds.max().x()),
                    bounds.max().y() + 1,
                    (float) random.nextDouble(bounds.min().z(), bounds.max().z()));
            aim = body.pick(eye, new Vector3f(0, -1, 0));
        }
        Vector3f tip = above(new Vector3f(aim.get().point()), 3 * SPEED * FRAME);
        Quaternionf turn = new Quaternionf().rotateY((float) random.nextDouble(Math.PI));
        Collider collider = body.add(tool.at(tip, turn));
        double deepest = 0;
        for (int frame = 0; frame < 9; frame++) {
            collider.moveTo(above(tip.sub(0, frame < 5 ? SPEED * FRAME : 0, 0), tool.rise()));
            body.step(FRAME);
            Depths depths = new Depths(body.surface());
            for (int mm = -Math.round(1000 * tool.halfWidth); mm <= 1000 * tool.halfWidth + 0.5; mm++) {
                Vector3f point = turn.transform(new Vector3f(mm / 1000f, 0, 0)).add(tip);
                deepest = Math.max(deepest, depths.of(point));
            }
        }
        return deepest;
    }

    /** Drops one liver on another, between walls that keep it from rolling off. */
    private static void stack(TetMesh mesh) {
        Bounds bounds = mesh.bounds();
        SoftWorld world = new SoftWorld();
        SoftBody lower = world.add(new SoftBody(mesh, LIVER));
        Matrix4f lift = new Matrix4f()
                .translation(0, 1.01f * (bounds.max().y() - bounds.min().y()), 0);
        SoftBody upper = world.add(new SoftBody(mesh.transformed(lift), LIVER));
        world.add(Collider.ground(bounds.min().y()));
        for (int axis = 0; axis < 3; axis += 2) {
            world.add(Collider.plane(bounds.min(), new Vector3f().setComponent(axis, 1)));
            world.add(Collider.plane(bounds.max(), new Vector3f().setComponent(axis, -1)));
        }
        double worst = 0;
        double overlap = 0;
        for (int frame = 1; frame <= 180; frame++) {
            world.step(FRAME);
            if (frame % 6 == 0) {
                overlap = Math.max(
                        new Depths(lower.surface()).deepestEdgeOf(upper.surface()),
                        new Depths(upper.surface()).deepestEdgeOf(lower.surface()));
                worst = Math.max(worst, overlap);
            }
        }
        System.out.printf(
                Locale.ROOT,
                "two stacked overlap by %.2f mm after 3 s, and by at most %.2f mm at any tenth of a second%n",
                1000 * overlap,
                1000 * worst);
    }

    private static Vector3f above(Vector3f point, float height) {
        return new Vector3f(point).add(0, height, 0);
    }
}
