package dev.sinew.soft.body;

import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.TetMesh;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** What the body tests share. */
final class Bodies {
    static final float FRAME = 1 / 60f;
    static final SoftMaterial JELLY = new SoftMaterial(1e5, 0.4, 1000, 10);

    private Bodies() {}

    /** A cube of 0.2 m and 8 kg, with its lowest corner at the origin. */
    static SoftBody cube() {
        return new SoftBody(Shapes.block(4, 4, 4, 0.05f), JELLY);
    }

    static SoftBody weightless(TetMesh mesh) {
        SoftBody body = new SoftBody(mesh, JELLY);
        body.setGravity(new Vector3f());
        return body;
    }

    static void run(SoftBody body, double seconds) {
        for (long frame = Math.round(seconds / FRAME); frame > 0; frame--) {
            body.step(FRAME);
        }
    }

    static Vector3f at(float x, float y, float z) {
        return new Vector3f(x, y, z);
    }

    static Vector3f position(SoftBody body, int particle) {
        return body.position(particle, new Vector3f());
    }

    static Vector3d momentum(SoftBody body) {
        Vector3d sum = new Vector3d();
        for (int particle = 0; particle < body.particleCount(); particle++) {
            sum.fma(body.mass(particle), body.velocity(particle, new Vector3f()));
        }
        return sum;
    }
}
