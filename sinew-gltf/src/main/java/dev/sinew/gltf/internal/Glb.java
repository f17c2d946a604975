package dev.sinew.gltf.internal;

import dev.sinew.core.mesh.Material;

/** The numbers and names of the format that both the reader and the writer need. */
public final class Glb {
    public static final int MAGIC = 0x46546C67;
    public static final int JSON_CHUNK = 0x4E4F534A;
    public static final int BINARY_CHUNK = 0x004E4942;
    public static final int HEADER_BYTES = 12;
    public static final int CHUNK_HEADER_BYTES = 8;

    public static final int POINTS = 0;
    public static final int TRIANGLES = 4;
    public static final int TRIANGLE_STRIP = 5;
    public static final int TRIANGLE_FAN = 6;

    public static final int REPEAT = 10497;
    public static final int CLAMP = 33071;
    public static final int MIRROR = 33648;

    public static final String UNLIT = "KHR_materials_unlit";

    /** The member of {@code extras} that holds what a model has and glTF lacks. */
    public static final String EXTRAS = "sinew";

    private Glb() {}

    /** The name of a texture's member: in {@code pbrMetallicRoughness} where {@link #inPbr}, or in the material. */
    public static String textureKey(Material.Slot slot) {
        return switch (slot) {
            case COLOR -> "baseColorTexture";
            case METALLIC_ROUGHNESS -> "metallicRoughnessTexture";
            case NORMAL -> "normalTexture";
            case OCCLUSION -> "occlusionTexture";
            case EMISSION -> "emissiveTexture";
        };
    }

    public static boolean inPbr(Material.Slot slot) {
        return slot == Material.Slot.COLOR || slot == Material.Slot.METALLIC_ROUGHNESS;
    }
}
