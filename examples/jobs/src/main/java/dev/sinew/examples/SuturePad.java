package dev.sinew.examples;

import dev.sinew.soft.body.Anchor;
import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.Grab;
import dev.sinew.soft.body.Link;
import dev.sinew.soft.body.Pick;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.meshing.SampleBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.joml.Vector3f;

/** Incises a pad of skin, fat and muscle, retracts the wound's lips, and closes it with five stitches. */
public final class SuturePad {
    private static final float MM = 0.001f;
    private static final float FRAME = 1 / 60f;

    /** The incision runs along x, at this z. */
    private static final float LINE = 1 * MM;

    private final SoftBody pad = SampleBody.pad().body();

    /** Points of the skin, in pairs either side of the line, that tell how wide the wound is. */
    private final List<Anchor[]> lips = new ArrayList<>();

    private SuturePad() {}

    public static void main(String[] args) {
        SuturePad operation = new SuturePad();
        operation.mount();
        operation.incise();
        operation.retract();
        operation.suture();
    }

    /** Living skin is under tension, so the pad is stretched by a tenth, and held by its base and its long sides. */
    private void mount() {
        Vector3f place = new Vector3f();
        for (int particle = 0; particle < pad.particleCount(); particle++) {
            pad.setPosition(particle, pad.position(particle, place).mul(1, 1, 1.1f));
        }
        pad.pinWhere(point -> point.y() == 0 || Math.abs(point.z()) > 32 * MM);
        // About half of what the thin, stiff skin asks for, to keep up on any JDK. At rest it changes nothing.
        pad.limitSubsteps(1, 60);
        run(20);
        for (float x = -20 * MM; x < 21 * MM; x += 4 * MM) {
            lips.add(new Anchor[] {pad.anchor(skinAt(x, -0.05f * MM)), pad.anchor(skinAt(x, 0.05f * MM))});
        }
    }

    /** One call a frame sweeps the scalpel's edge from where it was to where it is. Its tip is in the muscle. */
    private void incise() {
        Vector3f heel = new Vector3f(-25 * MM, 30 * MM, LINE);
        Vector3f tip = new Vector3f(-25 * MM, 5 * MM, LINE);
        for (int frame = 0; frame < 50; frame++) {
            Vector3f nextHeel = heel.add(MM, 0, 0, new Vector3f());
            Vector3f nextTip = tip.add(MM, 0, 0, new Vector3f());
            pad.cut(Cut.blade(heel, tip, nextHeel, nextTip));
            heel = nextHeel;
            tip = nextTip;
            pad.step(FRAME);
        }
        run(20);
        report("Incised: the wound gapes by %.1f mm", gap() / MM);
    }

    private void retract() {
        Pick near = skinAt(0, 5 * MM);
        Pick far = skinAt(0, -5 * MM);
        Grab nearForceps = pad.grab(near, 3 * MM);
        Grab farForceps = pad.grab(far, 3 * MM);
        for (int frame = 1; frame <= 30; frame++) {
            float pull = 4 * MM * Math.min(1, frame / 20f);
            nearForceps.moveTo(near.point().add(0, 0, pull, new Vector3f()));
            farForceps.moveTo(far.point().sub(0, 0, pull, new Vector3f()));
            pad.step(FRAME);
        }
        float newtons = nearForceps.force(new Vector3f()).length();
        report("Retracted: %.1f mm wide, with %.2f N on the forceps", gap() / MM, newtons);
        nearForceps.release();
        farForceps.release();
        run(20);
    }

    /** Each thread is drawn up, a little a frame, to the length at which the lips just meet. */
    private void suture() {
        List<Link> stitches = new ArrayList<>();
        for (float x = -16 * MM; x < 17 * MM; x += 8 * MM) {
            stitches.add(pad.link(pad.anchor(skinAt(x, -6 * MM)), pad.anchor(skinAt(x, 6 * MM))));
        }
        for (int frame = 0; frame < 50; frame++) {
            for (Link stitch : stitches) {
                stitch.setLength(Math.max(stitch.restLength(), stitch.length() - 0.2f * MM));
            }
            pad.step(FRAME);
        }
        double tightest = stitches.stream().mapToDouble(Link::tension).max().orElseThrow();
        report("Sutured: %.2f mm wide, with %.2f N in the tightest stitch", gap() / MM, tightest);
    }

    /** The skin that is seen from above at a place along the line and to one side of it. */
    private Pick skinAt(float along, float aside) {
        return pad.pick(new Vector3f(along, 50 * MM, LINE + aside), new Vector3f(0, -1, 0))
                .orElseThrow();
    }

    /** The wound's greatest width, in metres. */
    private double gap() {
        return lips.stream()
                .mapToDouble(pair -> pair[0].position(new Vector3f()).distance(pair[1].position(new Vector3f())))
                .max()
                .orElseThrow();
    }

    private void run(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            pad.step(FRAME);
        }
    }

    private static void report(String format, Object... figures) {
        System.out.println(String.format(Locale.ROOT, format, figures));
    }
}
