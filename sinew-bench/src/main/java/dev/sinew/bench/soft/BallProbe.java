package dev.sinew.bench.soft;

import static dev.sinew.bench.soft.Engine.FRAME;

import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.mesh.TetMesh;
import org.joml.Vector3f;

/** As {@link ForceProbe}, but through contact: a 1 mm ball with no friction presses squarely on the middle of the face. */
final class BallProbe {
    private static final float RADIUS = 5e-4f;

    /** The ball presses for a round of frames, and waits until a round changes the mean force by less than a share. */
    private static final int FRAMES = 45;

    private static final double SETTLED = 1e-3;
    private static final int MOST_ROUNDS = 40;

    private BallProbe() {}

    /** The force on the ball over that of linear FEM on the same mesh. */
    static double forceRatio(BodyRecipe specimen) {
        SoftBody body = SinewEngine.body(specimen);
        TetMesh mesh = body.mesh();
        float base = specimen.baseHeight();
        body.setGravity(new Vector3f());
        body.pinWhere(point -> point.y() <= base);

        int face = ForceProbe.highestFace(mesh);
        Vector3f a = mesh.position(mesh.faceCorner(face, 0), new Vector3f());
        Vector3f b = mesh.position(mesh.faceCorner(face, 1), new Vector3f());
        Vector3f c = mesh.position(mesh.faceCorner(face, 2), new Vector3f());
        Vector3f middle = new Vector3f(a).add(b).add(c).div(3);
        Vector3f outward = b.sub(a).cross(c.sub(a)).normalize((float) Math.signum(mesh.signedVolume(face / 4)));
        double[] load = new double[specimen.positions().length];
        for (int i = 0; i < 9; i++) {
            load[3 * mesh.faceCorner(face, i / 3) + i % 3] = outward.get(i % 3) / 3;
        }
        float depth = ForceProbe.DEPTH * mesh.bounds().size();
        double expected = depth / new LinearFem(specimen).compliance(load, p -> mesh.coordinate(p, 1) <= base);

        Collider ball = body.add(Collider.sphere(new Vector3f(middle).fma(RADIUS, outward), RADIUS)
                .setFriction(0));
        double force = 0;
        for (int round = 0; round < MOST_ROUNDS; round++) {
            double last = force;
            force = 0;
            for (int frame = 1; frame <= FRAMES; frame++) {
                float pressed = round > 0 ? depth : depth * frame / FRAMES;
                ball.moveTo(new Vector3f(middle).fma(RADIUS - pressed, outward));
                body.step(FRAME);
                force += ball.force(new Vector3f()).dot(outward) / FRAMES;
            }
            if (Math.abs(force - last) < SETTLED * force) {
                break;
            }
        }
        return force / expected;
    }
}
