package dev.sinew.bench.soft;

import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.Grab;
import dev.sinew.soft.body.Pick;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.mesh.TetMesh;
import org.joml.Vector3f;

/** Sinew at its default settings. This class is also loaded against release 0.1.0, so it may use only what that had. */
public final class SinewEngine implements Engine {
    private static final int PRESSING_FRAMES = 30;
    private static final int SETTLING_FRAMES = 90;
    private static final int MEASURED_FRAMES = 30;

    static SoftBody body(BodyRecipe specimen) {
        TetMesh mesh = TetMesh.of(specimen.positions(), specimen.corners()).withRegions(specimen.regions());
        SoftMaterial material = SoftMaterial.DEFAULT.withPoissonRatio(specimen.poisson());
        SoftBody body = new SoftBody(mesh, material);
        for (int region : mesh.regions()) {
            body.setMaterial(region, material.withYoungsModulus(specimen.youngs()[region]));
        }
        return body;
    }

    /** A body that rests on the ground or is pinned by its base. */
    static SoftBody supported(BodyRecipe specimen) {
        SoftBody body = body(specimen);
        if (specimen.mounted()) {
            pinBase(specimen, body);
        } else {
            body.add(Collider.ground(specimen.level(1, 0)));
        }
        return body;
    }

    static void pinBase(BodyRecipe specimen, SoftBody body) {
        float height = specimen.baseHeight();
        body.pinWhere(point -> point.y() <= height);
    }

    @Override
    public Runnable stepper(BodyRecipe specimen, float seconds) {
        SoftBody body = supported(specimen);
        return () -> body.step(seconds);
    }

    @Override
    public int substeps(BodyRecipe specimen) {
        return body(specimen).substeps(FRAME);
    }

    @Override
    public double probeForce(BodyRecipe specimen, int tet, int faceSlot, float metres) {
        SoftBody body = body(specimen);
        body.setGravity(new Vector3f());
        pinBase(specimen, body);
        Vector3f start = body.position(body.mesh().faceCorner(4 * tet + faceSlot, 0), new Vector3f());
        Grab grab = body.grab(new Pick(tet, faceSlot, start, 0), 0);
        double sum = 0;
        for (int frame = 1; frame <= PRESSING_FRAMES + SETTLING_FRAMES + MEASURED_FRAMES; frame++) {
            grab.moveTo(new Vector3f(start).sub(0, metres * Math.min(1, (float) frame / PRESSING_FRAMES), 0));
            body.step(FRAME);
            sum += frame > PRESSING_FRAMES + SETTLING_FRAMES ? grab.force(new Vector3f()).y : 0;
        }
        return sum / MEASURED_FRAMES;
    }
}
