package dev.sinew.viewer.internal.soft;

import dev.sinew.core.mesh.Texture;
import dev.sinew.soft.body.Measures;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.viewer.internal.wire.Images;
import dev.sinew.viewer.internal.wire.Look;
import dev.sinew.viewer.internal.wire.Packet;
import dev.sinew.viewer.internal.wire.Request;
import dev.sinew.viewer.internal.wire.Scene;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.joml.Vector3fc;

/** One page's soft body: one of a list of specimens, and the operation on it. */
public final class SoftScene implements Scene {
    /** On a machine that cannot keep up, the body slows down and the page stays responsive. */
    private static final int MOST_STEPS = 4;

    private final List<Map.Entry<String, Supplier<Specimen>>> specimens;
    private int chosen;
    private Specimen specimen;
    private double pascals;
    private Operation operation;
    private List<Integer> sentRevisions = List.of();
    private double stepsDue;

    /** Starts on the first of the specimens. */
    public SoftScene(Map<String, Supplier<Specimen>> byName) {
        specimens = List.copyOf(byName.entrySet());
        specimen = specimens.get(0).getValue().get();
        operation = new Operation(specimen);
        pascals = operation.firstStiffness();
    }

    @Override
    public void introduce(Consumer<Packet> page) {
        Packet packet = new Packet("body");
        Images images = new Images(packet, page);
        List<SoftBody> bodies = operation.bodies;
        Setup setup = specimen.setup();
        Bounds bounds = specimen.bounds();
        Vector3fc min = bounds.min();
        Vector3fc max = bounds.max();
        // The flat mapping that such a mesh gets suits a cut, but would scatter the pieces of a skin's image.
        Texture outside = specimen.outside();
        boolean unmapped = outside != null && uvs(bodies.get(0)).length == 0;
        page.accept(packet.put(
                        "names", specimens.stream().map(Map.Entry::getKey).toList())
                .put("chosen", chosen)
                .put("tets", operation.tetCount())
                .put("box", new float[] {min.x(), specimen.ground(), min.z(), max.x(), max.y(), max.z()})
                .put("setup", setup)
                .put("depth", setup.depth)
                .put("guide", setup.guide)
                .put(
                        "skin",
                        bodies.stream()
                                .flatMap(body -> body.surface().skinMaterials().stream())
                                .map(material -> Look.of(material, images))
                                .toList())
                .put("unmapped", unmapped)
                .put(
                        "outsides",
                        bodies.stream()
                                .filter(body -> !JoinedSurface.hasSkin(body.surface()))
                                .mapToInt(body -> images.add(
                                        !unmapped && Arrays.equals(uvs(body), uvs(bodies.get(0))) ? outside : null))
                                .toArray())
                .put(
                        "insides",
                        Specimen.regions(bodies)
                                .map(region -> images.add(specimen.insides().get(region)))
                                .toArray()));
        page.accept(stiffness());
    }

    private static float[] uvs(SoftBody body) {
        return body.mesh().tetCornerUVs().orElse(new float[0]);
    }

    @Override
    public Packet frame(double seconds, Consumer<Packet> page) {
        for (stepsDue = Math.min(stepsDue + seconds / Operation.STEP, MOST_STEPS); stepsDue >= 1; stepsDue--) {
            operation.step();
        }
        JoinedSurface surface = new JoinedSurface(operation.bodies);
        if (!sentRevisions.equals(surface.revisions())) {
            sentRevisions = surface.revisions();
            int pieces =
                    operation.bodies.stream().mapToInt(SoftBody::pieceCount).sum();
            page.accept(surface.putTriangles(new Packet("surface")).put("pieces", pieces));
        }
        List<Measures> measures =
                operation.bodies.stream().map(SoftBody::measure).toList();
        double volume = measures.stream().mapToDouble(Measures::volume).sum();
        double restVolume = measures.stream().mapToDouble(Measures::restVolume).sum();
        return surface.putVertices(new Packet("frame"))
                .put("mass", measures.stream().mapToDouble(Measures::mass).sum())
                .put("volumeRatio", restVolume > 0 ? volume / restVolume : 1)
                .put(
                        "strain",
                        measures.stream()
                                .mapToDouble(Measures::largestStrain)
                                .max()
                                .orElseThrow())
                .put("stitches", operation.stitches.shown())
                .put("held", operation.isHolding())
                .put("forceps", operation.forceps());
    }

    @Override
    public void handle(Request request, Consumer<Packet> page) {
        switch (request.type()) {
            case "grab" -> operation.grab(request.vector("eye"), request.vector("direction"));
            case "drag" -> operation.drag(request.vector("eye"), request.vector("direction"));
            case "blade" -> operation.moveBlade(request.vector("heel"), request.vector("tip"));
            case "pierce" -> operation.stitches.pierce(request.vector("eye"), request.vector("direction"));
            case "tie" -> operation.stitches.tie(request.vector("eye"), request.vector("direction"));
            case "lift" -> operation.lift(request.flag("lock"));
            case "letGo" -> operation.releaseAll();
            case "stiffness" -> {
                pascals = request.number("pascals", 1, 1e9);
                operation.setStiffness(pascals);
                page.accept(stiffness());
            }
            case "specimen" -> {
                chosen = request.integer("index", 0, specimens.size() - 1);
                specimen = specimens.get(chosen).getValue().get();
                reset();
                pascals = operation.firstStiffness();
                introduce(page);
            }
            case "reset" -> {
                reset();
                operation.setStiffness(pascals);
            }
            case "save" -> {
                Packet packet = new Packet("export");
                page.accept(packet.put("name", specimens.get(chosen).getKey() + ".session")
                        .put("bytes", packet.bytes(specimen.save(operation.world))));
            }
            default -> throw request.unknown();
        }
    }

    private void reset() {
        operation = new Operation(specimen);
        sentRevisions = List.of();
    }

    private Packet stiffness() {
        return new Packet("stiffness")
                .put("pascals", pascals)
                .put("substeps", operation.world.substeps(Operation.STEP))
                .put(
                        "warning",
                        operation.bodies.stream()
                                .flatMap(body -> body.softnessWarning(Operation.STEP).stream())
                                .findFirst()
                                .orElse(""));
    }
}
