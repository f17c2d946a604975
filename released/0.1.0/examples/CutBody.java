package dev.sinew.examples;

import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.RenderSurface;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.meshing.SampleBody;
import org.joml.Vector3f;

/** Drops a generated melon, cuts it in two, and reports the surface that a renderer would draw. */
public final class CutBody {
    private CutBody() {}

    public static void main(String[] args) {
        SampleBody melon = SampleBody.melon(2000);
        SoftBody body = new SoftBody(melon.mesh(), melon.material());
        body.add(Collider.ground(melon.mesh().bounds().min().y() - 0.05f));

        for (int frame = 0; frame < 60; frame++) {
            if (frame == 30) {
                body.cut(Cut.plane(body.measure().centreOfMass(), new Vector3f(1, 0, 0)));
            }
            body.step(1 / 60f);
        }

        RenderSurface surface = body.surface();
        System.out.println(body.pieceCount() + " pieces, with " + surface.outsideTriangleCount()
                + " triangles of rind and " + (surface.triangleCount() - surface.outsideTriangleCount()) + " of flesh");
    }
}
