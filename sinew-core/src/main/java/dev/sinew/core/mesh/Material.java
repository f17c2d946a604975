package dev.sinew.core.mesh;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector4f;
import org.joml.Vector4fc;

/**
 * How a mesh part looks, in glTF's metallic-roughness terms. Immutable.
 *
 * @param color linear red, green, blue and alpha, 0 to 1, which multiply the colour texture
 * @param emission linear red, green and blue, which multiply the emission texture
 * @param metallic 0 to 1
 * @param roughness 0 to 1
 * @param alphaCutoff under {@link Blend#MASK}, the least alpha that is drawn
 */
public record Material(
        String name,
        Vector4fc color,
        Vector3fc emission,
        float metallic,
        float roughness,
        Map<Slot, Texture> textures,
        Blend blend,
        float alphaCutoff,
        boolean doubleSided,
        boolean unlit) {
    /** What a texture gives. */
    public enum Slot {
        /** Base colour and alpha. */
        COLOR,
        /** Roughness in green and metalness in blue. */
        METALLIC_ROUGHNESS,
        /** Tangent-space normals. */
        NORMAL,
        /** Ambient occlusion in red. */
        OCCLUSION,
        /** Emitted colour. */
        EMISSION
    }

    /** How a surface combines with what lies behind it. */
    public enum Blend {
        /** Hides it. */
        OPAQUE,
        /** Hides it where alpha reaches the cutoff. */
        MASK,
        /** Mixes with it by alpha. */
        ALPHA,
        /** Brightens it. */
        ADD,
        /** Darkens it. */
        MULTIPLY
    }

    /** Copies the vectors and the map. */
    public Material {
        color = new Vector4f(color);
        emission = new Vector3f(emission);
        textures = Map.copyOf(textures);
    }

    /** An opaque, matt material of one linear colour. */
    public static Material matt(String name, float red, float green, float blue) {
        return new Material(
                name,
                new Vector4f(red, green, blue, 1),
                new Vector3f(),
                0,
                0.8f,
                Map.of(),
                Blend.OPAQUE,
                0.5f,
                false,
                false);
    }

    /**
     * The same material with only the textures that a renderer can use. Without its emission texture it gives no light, for
     * that texture said where it glows.
     */
    public Material keeping(Predicate<Texture> usable) {
        Map<Slot, Texture> kept = new HashMap<>(textures);
        kept.values().removeIf(usable.negate());
        Vector3fc glow =
                kept.containsKey(Slot.EMISSION) == textures.containsKey(Slot.EMISSION) ? emission : new Vector3f();
        return new Material(name, color, glow, metallic, roughness, kept, blend, alphaCutoff, doubleSided, unlit);
    }

    /** The same material with one texture set. */
    public Material withTexture(Slot slot, Texture texture) {
        Map<Slot, Texture> all = new HashMap<>(textures);
        all.put(slot, texture);
        return new Material(name, color, emission, metallic, roughness, all, blend, alphaCutoff, doubleSided, unlit);
    }
}
