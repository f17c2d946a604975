package dev.sinew.viewer.internal.soft;

import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.Grab;
import dev.sinew.soft.body.Measures;
import dev.sinew.soft.body.Pick;
import dev.sinew.soft.body.RenderSurface;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.viewer.internal.wire.Images;
import dev.sinew.viewer.internal.wire.Packet;
import dev.sinew.viewer.internal.wire.Request;
import dev.sinew.viewer.internal.wire.Scene;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.function.Consumer;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** One page's soft body, on the ground. */
public final class SoftScene implements Scene {
    private static final float STEP = 1f / 60;

    /** On a machine that cannot keep up, the body slows down and the page stays responsive. */
    private static final int MOST_STEPS = 4;

    /** The substeps in a step, times the tets, that are allowed. */
    private static final int WORK = 400_000;

    private static final int FEWEST_SUBSTEPS = 10;
    private static final int MOST_SUBSTEPS = 200;

    /** As shares of the body's size: the patch that a grab holds, and the height that it starts from. */
    private static final float GRIP = 0.08f;

    private static final float DROP = 0.03f;

    /** The rate, in 1/s, at which level motion dies away. Without it a round piece would roll out of sight. */
    private static final float DRAG = 4;

    private final Specimen specimen;
    private final Bounds bounds;
    private final float ground;
    private SoftMaterial material;
    private SoftBody body;
    private @Nullable Grab grab;
    private float grabDistance;
    private @Nullable Integer sentRevision;
    private double stepsDue;

    public SoftScene(Specimen specimen) {
        this.specimen = specimen;
        bounds = specimen.mesh().bounds();
        ground = bounds.min().y() - DROP * bounds.size();
        material = specimen.material();
        body = build(specimen, material, ground);
    }

    @Override
    public void introduce(Consumer<Packet> page) {
        Packet packet = new Packet("body");
        Images images = new Images(packet, page);
        Vector3fc min = bounds.min();
        Vector3fc max = bounds.max();
        page.accept(packet.put("name", specimen.name())
                .put("tets", specimen.mesh().tetCount())
                .put("box", new float[] {min.x(), ground, min.z(), max.x(), max.y(), max.z()})
                .put("outside", images.add(specimen.outside()))
                .put("inside", images.add(specimen.inside())));
        page.accept(stiffness());
    }

    @Override
    public Packet frame(double seconds, Consumer<Packet> page) {
        for (stepsDue = Math.min(stepsDue + seconds / STEP, MOST_STEPS); stepsDue >= 1; stepsDue--) {
            body.step(STEP);
            slow();
        }
        RenderSurface surface = body.surface();
        if (sentRevision == null || sentRevision != surface.revision()) {
            sentRevision = surface.revision();
            Packet packet = new Packet("surface");
            page.accept(packet.put("uvs", packet.floats(FloatBuffer.wrap(surface.uvs(), 0, 2 * surface.vertexCount())))
                    .put("triangles", packet.ints(IntBuffer.wrap(surface.triangles(), 0, 3 * surface.triangleCount())))
                    .put("outsideTriangles", surface.outsideTriangleCount())
                    .put("pieces", body.pieceCount()));
        }
        Measures measures = body.measure();
        Packet frame = new Packet("frame");
        return frame.put("positions", frame.floats(FloatBuffer.wrap(surface.positions(), 0, 3 * surface.vertexCount())))
                .put("normals", frame.floats(FloatBuffer.wrap(surface.normals(), 0, 3 * surface.vertexCount())))
                .put("mass", measures.mass())
                .put("volumeRatio", measures.volumeRatio())
                .put("strain", measures.largestStrain())
                .put("held", grab != null && grab.isHolding());
    }

    @Override
    public void handle(Request request, Consumer<Packet> page) {
        switch (request.type()) {
            case "grab" -> take(request.vector("eye"), request.vector("direction"));
            case "drag" -> drag(request.vector("eye"), request.vector("direction"));
            case "release" -> release();
            case "cut" -> {
                if (Knife.stroke(
                                body,
                                request.vector("eye"),
                                request.vector("from"),
                                request.vector("to"),
                                bounds.size())
                        == 0) {
                    page.accept(Packet.notice("That stroke cut nothing. Draw it across the body."));
                }
            }
            case "stiffness" -> {
                material = material.withYoungsModulus(request.number("pascals", 1, 1e12));
                body.setMaterial(material);
                page.accept(stiffness());
            }
            case "reset" -> {
                release();
                body = build(specimen, material, ground);
                sentRevision = null;
            }
            default -> throw request.unknown();
        }
    }

    private static SoftBody build(Specimen specimen, SoftMaterial material, float ground) {
        SoftBody body = new SoftBody(specimen.mesh(), material);
        int affordable = WORK / specimen.mesh().tetCount();
        body.limitSubsteps(FEWEST_SUBSTEPS, Math.max(FEWEST_SUBSTEPS, Math.min(affordable, MOST_SUBSTEPS)));
        body.add(Collider.ground(ground));
        return body;
    }

    private void slow() {
        Vector3f velocity = new Vector3f();
        for (int particle = 0; particle < body.particleCount(); particle++) {
            body.setVelocity(particle, body.velocity(particle, velocity).mul(1 - DRAG * STEP, 1, 1 - DRAG * STEP));
        }
    }

    private Packet stiffness() {
        return new Packet("stiffness")
                .put("pascals", material.youngsModulus())
                .put("substeps", body.substeps(STEP))
                .put("warning", body.softnessWarning(STEP).orElse(""));
    }

    private void take(Vector3fc eye, Vector3fc direction) {
        release();
        Pick hit = body.pick(eye, direction).orElse(null);
        if (hit != null) {
            grab = body.grab(hit, GRIP * bounds.size());
            grabDistance = hit.distance();
        }
    }

    private void drag(Vector3fc eye, Vector3f direction) {
        if (grab != null && grab.isHolding()) {
            Vector3f hand = direction.normalize(grabDistance).add(eye);
            hand.y = Math.max(hand.y, ground + GRIP * bounds.size());
            grab.moveTo(hand);
        }
    }

    private void release() {
        if (grab != null) {
            grab.release();
            grab = null;
        }
    }
}
