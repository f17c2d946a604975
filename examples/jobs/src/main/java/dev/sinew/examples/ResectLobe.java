package dev.sinew.examples;

import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.Grab;
import dev.sinew.soft.body.Pick;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.meshing.SampleBody;
import java.util.Locale;
import org.joml.Vector3f;

/** Takes a liver's left lobe in forceps, cuts it off with a scalpel, and lifts it away. */
public final class ResectLobe {
    private static final float FRAME = 1 / 60f;

    private ResectLobe() {}

    public static void main(String[] args) {
        SoftBody liver = SampleBody.liver(10_000).body();
        liver.add(Collider.ground(liver.mesh().bounds().min().y()));
        liver.pinWhere(point -> point.x() < -0.03f && point.y() < 0.015f);
        run(liver, 40, () -> {});

        // Traction on the lobe opens the wound behind the blade.
        Pick hold = liver.pick(new Vector3f(0.075f, 1, -0.01f), new Vector3f(0, -1, 0))
                .orElseThrow();
        Grab forceps = liver.grab(hold, 0.02f);
        Vector3f hand = new Vector3f(hold.point());
        run(liver, 20, () -> forceps.moveTo(hand.add(0.0002f, 0.0004f, 0)));

        // One call a frame, from where the blade was to where it is.
        Vector3f heel = new Vector3f(0.035f, 0.12f, -0.1f);
        Vector3f tip = new Vector3f(0.035f, -0.005f, -0.1f);
        Vector3f advance = new Vector3f(0, 0, 0.0015f);
        run(liver, 130, () -> {
            Vector3f lastHeel = new Vector3f(heel);
            Vector3f lastTip = new Vector3f(tip);
            liver.cut(Cut.blade(lastHeel, lastTip, heel.add(advance), tip.add(advance)));
        });

        run(liver, 60, () -> forceps.moveTo(hand.add(0.0005f, 0.0015f, 0)));
        run(liver, 60, () -> {});
        report(liver, liver.piece(liver.corner(hold.tet(), 0)), forceps);
    }

    private static void run(SoftBody body, int frames, Runnable tools) {
        for (int frame = 0; frame < frames; frame++) {
            tools.run();
            body.step(FRAME);
        }
    }

    private static void report(SoftBody liver, int lobe, Grab forceps) {
        float mass = 0;
        for (int particle = 0; particle < liver.particleCount(); particle++) {
            mass += liver.piece(particle) == lobe ? liver.mass(particle) : 0;
        }
        System.out.printf(
                Locale.ROOT,
                "%d pieces. The lobe weighs %.1f N, and the forceps carry %.1f N%n",
                liver.pieceCount(),
                9.81f * mass,
                -forceps.force(new Vector3f()).y);
    }
}
