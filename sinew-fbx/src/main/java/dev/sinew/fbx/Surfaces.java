package dev.sinew.fbx;

import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.support.Affine;
import dev.sinew.core.support.Vec;
import dev.sinew.fbx.SceneObject.Kind;
import dev.sinew.fbx.SceneObject.Link;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/** Reads materials: Lambert and Phong, and the basics of the physical ones that Maya and 3ds Max add. */
final class Surfaces {
    static final Surface PLAIN = new Surface(Material.matt("default", 0.8f, 0.8f, 0.8f), "", Affine.IDENTITY);

    /** By the last part of the name of the property that a texture is connected to, in lower case. */
    private static final Map<Material.Slot, List<String>> SLOTS = Map.of(
            Material.Slot.COLOR,
            List.of(
                    "diffusecolor",
                    "diffuse",
                    "basecolor",
                    "base_color",
                    "base_color_map",
                    "basecolormap",
                    "tex_color_map"),
            Material.Slot.NORMAL,
            List.of("normalmap", "normalcamera", "norm_map", "tex_normal_map"),
            Material.Slot.EMISSION,
            List.of("emissivecolor", "emissioncolor", "emit_color_map", "emissionmap", "tex_emissive_map"),
            Material.Slot.OCCLUSION,
            List.of("ao_map", "ambientocclusionmap", "tex_ao_map"));

    private static final List<String> TRANSPARENCY = List.of("transparentcolor", "transparencyfactor");
    private static final List<String> BASE_COLORS = List.of(
            "Maya|baseColor",
            "Maya|base_color",
            "3dsMax|Parameters|base_color",
            "3dsMax|main|basecolor",
            "3dsMax|main|baseColor");
    private static final List<String> METALNESSES =
            List.of("Maya|metalness", "Maya|metallic", "3dsMax|Parameters|metalness", "3dsMax|main|metalness");
    private static final List<String> ROUGHNESSES =
            List.of("Maya|specularRoughness", "Maya|roughness", "3dsMax|Parameters|roughness", "3dsMax|main|roughness");

    /** How far layered textures and shader nodes are followed to an image. */
    private static final int MAX_NESTING = 8;

    private final TextureImages images;
    private final Map<SceneObject, Surface> read = new HashMap<>();

    /** A material, with the UV set that its colour texture uses and that texture's map from UVs to the image. */
    record Surface(Material material, String uvSet, Affine uvMap) {
        /** Maps UVs in place, to where (0, 0) is the image's top left corner rather than its bottom left. */
        float[] place(float[] uvs) {
            Vec v = new Vec();
            for (int at = 0; at < uvs.length; at += 2) {
                uvMap.point(v.set(uvs[at], uvs[at + 1], 0));
                uvs[at] = (float) v.x;
                uvs[at + 1] = (float) (1 - v.y);
            }
            return uvs;
        }
    }

    Surfaces(TextureImages images) {
        this.images = images;
    }

    Surface of(SceneObject material) {
        return read.computeIfAbsent(material, this::read);
    }

    private Surface read(SceneObject source) {
        Map<String, SceneObject> connected = new HashMap<>();
        for (Link link : source.links(Kind.TEXTURE)) {
            String property = link.property().substring(link.property().lastIndexOf('|') + 1);
            connected.putIfAbsent(property.toLowerCase(Locale.ROOT), link.object());
        }
        Map<Material.Slot, Texture> textures = new EnumMap<>(Material.Slot.class);
        SceneObject placing = null;
        for (Material.Slot slot : Material.Slot.values()) {
            SceneObject texture = first(connected, SLOTS.getOrDefault(slot, List.of()));
            Texture image = texture == null ? null : images.of(texture);
            if (image != null) {
                textures.put(slot, image);
                placing = placing == null ? texture : placing;
            }
        }
        Material material = material(source, textures, first(connected, TRANSPARENCY) != null);
        return placing == null
                ? new Surface(material, "", Affine.IDENTITY)
                : new Surface(material, placing.text("UVSet"), uvMap(placing));
    }

    /** The texture on the first of some properties that has one. Of a layered texture, that is its first layer. */
    private static @Nullable SceneObject first(Map<String, SceneObject> connected, List<String> properties) {
        SceneObject texture = properties.stream()
                .filter(connected::containsKey)
                .findFirst()
                .map(connected::get)
                .orElse(null);
        for (int depth = 0; texture != null && texture.first(Kind.TEXTURE) != null && depth < MAX_NESTING; depth++) {
            texture = texture.first(Kind.TEXTURE);
        }
        return texture;
    }

    /** A texture takes the place of its colour, and is not tinted by it. */
    private static Material material(SceneObject source, Map<Material.Slot, Texture> textures, boolean seeThrough) {
        boolean painted = textures.containsKey(Material.Slot.COLOR);
        String base = stated(source, BASE_COLORS);
        Vec color = base.isEmpty()
                ? source.vector("DiffuseColor", 0.8).scale(source.number("DiffuseFactor", 1))
                : source.vector(base, 1);
        Vec emission = source.vector("EmissiveColor", 0).scale(source.number("EmissiveFactor", 1));
        // Characters share one such texture between hair and body, and a blended body would show through itself.
        boolean cutOut = painted && seeThrough;
        float alpha = cutOut ? 1 : unit(opacity(source));
        double shininess = source.number("ShininessExponent", source.number("Shininess", 4));
        return new Material(
                source.name(),
                new Vector4f(painted ? new Vector3f(1) : unit(color), alpha),
                textures.containsKey(Material.Slot.EMISSION) ? new Vector3f(1) : unit(emission),
                unit(source.number(stated(source, METALNESSES), 0)),
                unit(source.number(stated(source, ROUGHNESSES), 1 - Math.sqrt(shininess) / 10)),
                textures,
                cutOut ? Material.Blend.MASK : alpha < 1 ? Material.Blend.ALPHA : Material.Blend.OPAQUE,
                0.5f,
                false,
                false);
    }

    /** Exporters disagree on whether the factor or the colour holds transparency, and leave the other at 1. */
    private static double opacity(SceneObject source) {
        Vec tint = source.vector("TransparentColor", 0);
        return source.number("Opacity", 1 - source.number("TransparencyFactor", 0) * (tint.x + tint.y + tint.z) / 3);
    }

    private static Affine uvMap(SceneObject texture) {
        return FileSpace.affine(
                texture.vector("Translation", 0),
                RotationOrder.XYZ.rotation(texture.vector("Rotation", 0)),
                texture.vector("Scaling", 1));
    }

    /** The first of some properties that an object gives, or "". */
    private static String stated(SceneObject source, List<String> properties) {
        return properties.stream().filter(source::states).findFirst().orElse("");
    }

    private static Vector3f unit(Vec color) {
        return new Vector3f(unit(color.x), unit(color.y), unit(color.z));
    }

    private static float unit(double value) {
        return value > 0 ? (float) Math.min(value, 1) : 0;
    }
}
