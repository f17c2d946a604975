package dev.sinew.viewer.internal.soft;

import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.mesh.Bounds;
import org.joml.Vector3f;

/** How a body lies on the table, and the tools that suit it. */
public enum Setup {
    /** Free to roll. */
    LOOSE(0.08f, 0.08f, Float.MAX_VALUE, 0, ""),

    /** Stretched across its width, as living skin is, so that an incision gapes. */
    PAD(
            0.025f,
            0.22f,
            3,
            0.017f,
            "Draw the scalpel along the pad. Pull a lip aside with the forceps to see the fat and the muscle. Then"
                    + " drag the needle across the wound for each stitch."),

    /** Held by its bulk. */
    LIVER(
            0.05f,
            0.1f,
            10,
            0,
            "Draw the scalpel right across the thin lobe, from behind it to in front. Then lift the lobe away with the"
                    + " forceps.");

    private static final float DROP = 0.03f;
    private static final float STRETCH = 1.1f;

    /** As shares of the body's size: the patch that forceps hold, and how near the table they go. */
    final float grip;

    final float clearance;

    /** Newtons. */
    final float strongestPull;

    /** The scalpel's first depth in metres, or 0 for right through. */
    final float depth;

    final String guide;

    Setup(float grip, float clearance, float strongestPull, float depth, String guide) {
        this.grip = grip;
        this.clearance = clearance;
        this.strongestPull = strongestPull;
        this.depth = depth;
        this.guide = guide;
    }

    /** The height of the table. */
    float ground(Bounds bounds) {
        return bounds.min().y() - (this == LOOSE ? DROP * bounds.size() : 0);
    }

    void mount(SoftBody body) {
        Bounds bounds = body.mesh().bounds();
        if (this == PAD) {
            Vector3f place = new Vector3f();
            for (int particle = 0; particle < body.particleCount(); particle++) {
                body.setPosition(particle, body.position(particle, place).mul(1, 1, STRETCH));
            }
            body.pinWhere(p -> p.y() == 0 || Math.abs(p.z()) > bounds.max().z());
            return;
        }
        body.add(Collider.ground(ground(bounds)));
        if (this == LIVER) {
            body.pinWhere(p -> p.x() < -0.02f && p.y() < 0.02f);
        }
    }
}
