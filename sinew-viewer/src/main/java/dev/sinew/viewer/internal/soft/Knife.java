package dev.sinew.viewer.internal.soft;

import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.SoftBody;
import java.util.Arrays;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Cuts a body along a straight stroke on the screen. */
final class Knife {
    /** The speed that severed pieces get, as a share of that of a fall through the body's size. */
    private static final float WEDGE = 0.1f;

    private static final float GRAVITY = 9.81f;

    private Knife() {}

    /** Cuts all that lies between two rays from the eye, and returns the faces parted. */
    static int stroke(SoftBody body, Vector3fc eye, Vector3fc from, Vector3fc to, float size) {
        Vector3f normal = from.cross(to, new Vector3f()).normalize();
        if (!normal.isFinite()) {
            return 0;
        }
        // The blade's tips are joined by a chord, which must pass behind the body however wide the stroke is.
        float depth = 100 * (eye.distance(body.measure().centreOfMass()) + size);
        int[] pieceBefore = new int[body.mesh().tetCount()];
        Arrays.setAll(pieceBefore, tet -> body.hasTet(tet) ? body.piece(body.corner(tet, 0)) : -1);
        int faces = body.cut(Cut.blade(eye, tip(eye, from, depth), eye, tip(eye, to, depth)));
        wedgeApart(body, pieceBefore, eye, normal.mul(WEDGE * (float) Math.sqrt(GRAVITY * size)));
        return faces;
    }

    private static Vector3f tip(Vector3fc eye, Vector3fc direction, float depth) {
        return direction.normalize(depth, new Vector3f()).add(eye);
    }

    /** Pushes newly severed pieces away from the blade, as its thickness would. Otherwise they would hide the cut. */
    private static void wedgeApart(SoftBody body, int[] pieceBefore, Vector3fc eye, Vector3fc push) {
        int[] parent = new int[body.pieceCount()];
        for (int tet = 0; tet < pieceBefore.length; tet++) {
            if (body.hasTet(tet)) {
                parent[body.piece(body.corner(tet, 0))] = pieceBefore[tet];
            }
        }
        int[] children = new int[parent.length];
        Arrays.stream(parent).forEach(piece -> children[piece]++);
        float[] side = new float[parent.length];
        Vector3f vector = new Vector3f();
        for (int particle = 0; particle < body.particleCount(); particle++) {
            if (body.piece(particle) >= 0) {
                side[body.piece(particle)] +=
                        body.position(particle, vector).sub(eye).dot(push);
            }
        }
        for (int particle = 0; particle < body.particleCount(); particle++) {
            int piece = body.piece(particle);
            if (piece >= 0 && children[parent[piece]] > 1) {
                body.setVelocity(particle, body.velocity(particle, vector).fma(Math.signum(side[piece]), push));
            }
        }
    }
}
