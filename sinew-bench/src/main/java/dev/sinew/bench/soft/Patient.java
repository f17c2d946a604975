package dev.sinew.bench.soft;

import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.meshing.SampleBody;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/**
 * A body to cut, and the cuts to make in it. The blade is upright, and moves along z.
 *
 * @param depth how far below the body's top an incision reaches
 * @param length that of an incision
 */
record Patient(BodyRecipe specimen, Bounds bounds, float depth, float length) {
    static final float FRAME = 1 / 60f;

    /** The frames that a stroke takes. */
    static final int FRAMES = 120;

    private static final int LIVER_TETS = 10_000;
    private static final int SETTLING_FRAMES = 40;

    /**
     * Opens "pad", "liver", or a tet mesh's file, which is taken for a liver.
     *
     * @param times how many times the volume and the tets to give a generated body. Its tets and incisions keep their size
     */
    static Patient open(String name, int times) {
        if (name.equals("pad")) {
            double wider = Math.sqrt(times);
            BodyRecipe pad = Specimens.pad((int) Math.round(16 * wider), (int) Math.round(12 * wider));
            return new Patient(pad, TetMesh.of(pad.positions(), pad.corners()).bounds(), 0.012f, 0.05f);
        }
        TetMesh mesh = name.equals("liver")
                ? SampleBody.liver(times * LIVER_TETS).mesh().transformed(new Matrix4f().scale((float)
                                Math.cbrt(times)))
                : TetMeshFiles.readWithoutUvs(Path.of(name));
        return new Patient(Specimens.liver(mesh), mesh.bounds(), 0.03f, 0.06f);
    }

    /** A whole body, lying as in the soft benchmark, after its first sag. */
    SoftBody settled() {
        SoftBody body = SinewEngine.supported(specimen);
        for (int frame = 0; frame < SETTLING_FRAMES; frame++) {
            body.step(FRAME);
        }
        body.surface();
        return body;
    }

    /** The pad is incised, and a liver is cut right through, two thirds of the way along. */
    Cut[] procedure(SoftBody body) {
        if (specimen.mounted()) {
            return incision(body);
        }
        float x = specimen.level(0, 0.667f);
        return stroke(
                new Vector3f(x, bounds.min().y() - 0.01f, bounds.min().z()),
                0,
                bounds.max().z() - bounds.min().z(),
                FRAMES);
    }

    /** An incision over the centre of mass, and a little off any plane of the mesh. */
    Cut[] incision(SoftBody body) {
        Vector3f middle = new Vector3f(body.measure().centreOfMass()).add(0.0013f, 0, 0);
        return stroke(under(body, middle, depth).sub(0, 0, length / 2), 0, length, FRAMES);
    }

    /** Makes short incisions at random, which cross each other, and lets the body settle. */
    void score(SoftBody body, int cuts) {
        SplittableRandom random = new SplittableRandom(1);
        Vector3f middle = new Vector3f(body.measure().centreOfMass());
        for (int i = 0; i < cuts; i++) {
            Vector3f at = new Vector3f(random.nextFloat() - 0.5f, 0, random.nextFloat() - 0.5f)
                    .mul(length)
                    .add(middle);
            double angle = random.nextDouble(2 * Math.PI);
            float reach = 0.4f * length;
            for (Cut move : stroke(
                    under(body, at, depth / 2), reach * (float) Math.cos(angle), reach * (float) Math.sin(angle), 1)) {
                body.cut(move);
            }
        }
        for (int frame = 0; frame < SETTLING_FRAMES; frame++) {
            body.step(FRAME);
        }
    }

    private Vector3f under(SoftBody body, Vector3f place, float below) {
        return body.pick(new Vector3f(place).add(0, bounds.size(), 0), new Vector3f(0, -1, 0))
                .map(top -> new Vector3f(top.point()).sub(0, below, 0))
                .orElse(place);
    }

    private Cut[] stroke(Vector3f tip, float x, float z, int frames) {
        Cut[] moves = new Cut[frames];
        Vector3f up = new Vector3f(0, bounds.size(), 0);
        Vector3f from = tip;
        for (int frame = 0; frame < frames; frame++) {
            Vector3f to = new Vector3f(from).add(x / frames, 0, z / frames);
            moves[frame] = Cut.blade(new Vector3f(from).add(up), from, new Vector3f(to).add(up), to);
            from = to;
        }
        return moves;
    }
}
