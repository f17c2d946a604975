package dev.sinew.viewer.internal.soft;

import dev.sinew.core.mesh.Texture;
import dev.sinew.soft.body.SavedSession;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.body.SoftWorld;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.meshing.SampleBody;
import dev.sinew.soft.meshing.SampleBody.Layer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * One body or more to show, in metres with y up. A face without an image gets a plain colour.
 *
 * @param worlds gives a new world of them each time
 * @param bounds where they start
 * @param ground the height of the table
 * @param outside the image for the first body, and for any with the same UVs
 * @param insides the images for cuts, by region
 */
public record Specimen(
        Supplier<SoftWorld> worlds,
        Bounds bounds,
        float ground,
        @Nullable Texture outside,
        Map<Integer, Texture> insides,
        Setup setup) {
    /** The attachment that names the setup, in a session that a page saved. */
    private static final String SETUP = "sinew.viewer.setup";

    /** A mesh on the table. */
    public static Specimen of(
            TetMesh mesh,
            SoftMaterial material,
            @Nullable Texture outside,
            @Nullable Texture inside,
            List<Layer> layers,
            Setup setup) {
        Map<Integer, Texture> insides = new HashMap<>();
        if (inside != null) {
            Arrays.stream(mesh.regions()).forEach(region -> insides.put(region, inside));
        }
        layers.forEach(layer -> insides.put(layer.region(), layer.inside()));
        Supplier<SoftWorld> worlds = () -> {
            SoftWorld world = new SoftWorld();
            SoftBody body = world.add(new SoftBody(mesh, material));
            layers.forEach(layer -> body.setMaterial(layer.region(), layer.material()));
            setup.mount(body);
            return world;
        };
        return new Specimen(worlds, mesh.bounds(), setup.ground(mesh.bounds()), outside, insides, setup);
    }

    public static Specimen of(SampleBody sample, Setup setup) {
        return of(sample.mesh(), sample.material(), sample.outside(), sample.inside(), sample.layers(), setup);
    }

    /** A session as it is now. The table is drawn at its bodies' lowest point. */
    public static Specimen of(String name, SavedSession session) {
        if (session.world().bodies().isEmpty()) {
            throw new IllegalArgumentException("The session has no body");
        }
        List<SoftBody> bodies = session.world().bodies();
        Map<Integer, Texture> insides = new HashMap<>();
        for (int region : regions(bodies).distinct().toArray()) {
            session.image("inside_" + region)
                    .or(() -> session.image("inside"))
                    .ifPresent(image -> insides.put(region, image));
        }
        String saved = new String(session.attachment(SETUP).orElse(new byte[0]), StandardCharsets.UTF_8);
        Setup setup = Arrays.stream(Setup.values())
                .filter(known -> known.name().equals(saved))
                .findFirst()
                .orElse(Setup.LOOSE);
        Vector3f min = new Vector3f(Float.POSITIVE_INFINITY);
        Vector3f max = new Vector3f(Float.NEGATIVE_INFINITY);
        for (SoftBody body : bodies) {
            Bounds own = (setup != Setup.LOOSE || body.remainingTets() == 0 ? body.mesh() : body.toMesh()).bounds();
            min.min(own.min());
            max.max(own.max());
        }
        byte[] file = bytes(session);
        return new Specimen(
                () -> SavedSession.read(name, file).world(),
                new Bounds(min, max),
                min.y,
                session.image("outside").orElse(null),
                insides,
                setup);
    }

    /** The regions of each body in turn. */
    static IntStream regions(List<SoftBody> bodies) {
        return bodies.stream().flatMapToInt(body -> IntStream.of(body.mesh().regions()));
    }

    /** The samples by name, in order. Each is made when it is asked for. */
    public static Map<String, Supplier<Specimen>> samples() {
        Map<String, Supplier<Specimen>> samples = new LinkedHashMap<>();
        samples.put("Skin pad", () -> of(SampleBody.pad(), Setup.PAD));
        samples.put("Liver", () -> of(SampleBody.liver(8000), Setup.LIVER));
        samples.put("Jelly watermelon", () -> of(SampleBody.melon(6000), Setup.LOOSE));
        return samples;
    }

    /** The file of a session with one of this specimen's worlds. */
    byte[] save(SoftWorld world) {
        SavedSession session = SavedSession.of(world).attach(SETUP, setup.name().getBytes(StandardCharsets.UTF_8));
        if (outside != null) {
            session.attachImage("outside", outside);
        }
        insides.forEach((region, image) -> session.attachImage("inside_" + region, image));
        return bytes(session);
    }

    private static byte[] bytes(SavedSession session) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            session.write(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }
}
