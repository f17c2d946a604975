package dev.sinew.soft.body;

import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.Texture;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/** The immutable parts of a saved session. Each method writes one, or is given null and reads one. */
final class StoredShapes {
    private static final Material BLANK = Material.matt("", 0, 0, 0);
    private static final Texture NO_IMAGE =
            new Texture("", "", Texture.Wrap.REPEAT, Texture.Wrap.REPEAT, () -> new byte[0]);

    private StoredShapes() {}

    static TetMesh mesh(Archive archive, @Nullable TetMesh mesh) {
        if (mesh == null) {
            TetMesh read = TetMesh.of(floats(archive), ints(archive)).withRegions(ints(archive));
            float[] uvs = floats(archive);
            return uvs.length == 0 ? read : read.withUvs(uvs);
        }
        float[] uvs = mesh.tetCornerUVs().orElse(new float[0]);
        floats(archive, 3 * mesh.particleCount(), i -> mesh.coordinate(i / 3, i % 3));
        ints(archive, 4 * mesh.tetCount(), i -> mesh.corner(i / 4, i % 4));
        ints(archive, mesh.tetCount(), mesh::region);
        floats(archive, uvs.length, i -> uvs[i]);
        return mesh;
    }

    static FineSurface skin(Archive archive, @Nullable FineSurface skin) {
        List<Material> materials = new ArrayList<>(skin == null ? List.of() : skin.materials());
        List<Texture> images = new ArrayList<>(materials.stream()
                .flatMap(material -> new TreeMap<>(material.textures()).values().stream())
                .distinct()
                .toList());
        archive.objects(images, image -> texture(archive, image == null ? NO_IMAGE : image));
        archive.objects(materials, material -> material(archive, material == null ? BLANK : material, images));
        if (skin == null) {
            float[] positions = floats(archive);
            int[] corners = IntStream.range(0, positions.length / 3).toArray();
            TriangleSurface triangles = new TriangleSurface(positions, corners, floats(archive));
            return new FineSurface(triangles, floats(archive), floats(archive), materials, ints(archive));
        }
        TriangleSurface triangles = skin.triangles();
        int count = triangles.triangleCount();
        floats(archive, 9 * count, i -> triangles.coordinate(i / 9, i / 3 % 3, i % 3));
        floats(archive, triangles.hasUvs() ? 6 * count : 0, i -> triangles.uv(i / 6, i / 2 % 3, i % 2));
        floats(archive, 9 * count, i -> skin.normal(i / 9, i / 3 % 3, i % 3));
        floats(archive, skin.hasColors() ? 12 * count : 0, i -> skin.color(i / 12, i / 4 % 3, i % 4));
        ints(archive, count, skin::material);
        return skin;
    }

    private static Material material(Archive archive, Material given, List<Texture> images) {
        Map<Material.Slot, Texture> textures = new EnumMap<>(Material.Slot.class);
        for (Material.Slot slot : Material.Slot.values()) {
            int image = archive.integer(images.indexOf(given.textures().get(slot)), -1, images.size());
            if (image >= 0) {
                textures.put(slot, images.get(image));
            }
        }
        return new Material(
                archive.text(given.name()),
                new Vector4f(
                        archive.number(given.color().x()),
                        archive.number(given.color().y()),
                        archive.number(given.color().z()),
                        archive.number(given.color().w())),
                new Vector3f(
                        archive.number(given.emission().x()),
                        archive.number(given.emission().y()),
                        archive.number(given.emission().z())),
                archive.number(given.metallic()),
                archive.number(given.roughness()),
                textures,
                archive.choice(given.blend()),
                archive.number(given.alphaCutoff()),
                archive.flag(given.doubleSided()),
                archive.flag(given.unlit()));
    }

    /** An image that cannot be read does not stop a session being saved, and is still missing when that is loaded. */
    private static Texture texture(Archive archive, Texture given) {
        byte[] found;
        try {
            found = given.bytes();
        } catch (BadInputException missing) {
            found = new byte[0];
        }
        byte[] bytes = archive.blob(found);
        String name = archive.text(given.name());
        return new Texture(
                name,
                archive.text(given.mimeType()),
                archive.choice(given.wrapU()),
                archive.choice(given.wrapV()),
                () -> {
                    if (bytes.length == 0) {
                        throw new BadInputException(name, "could not be read when the session was saved");
                    }
                    return bytes.clone();
                });
    }

    private static float[] floats(Archive archive) {
        return archive.floats(new float[0], archive.count(0));
    }

    private static int[] ints(Archive archive) {
        return archive.ints(new int[0], archive.count(0));
    }

    private static void floats(Archive archive, int count, IntToDoubleFunction value) {
        ints(archive, count, i -> Float.floatToRawIntBits((float) value.applyAsDouble(i)));
    }

    private static void ints(Archive archive, int count, IntUnaryOperator value) {
        archive.count(count);
        for (int i = 0; i < count; i++) {
            archive.integer(value.applyAsInt(i));
        }
    }
}
