package dev.sinew.m2.format;

import java.util.List;
import org.joml.Vector3fc;

/**
 * A trail left by a bone.
 *
 * @param bone the index of that bone
 * @param position in model space at rest
 * @param textures indices into {@link M2#textures()}
 * @param materials indices into {@link M2#materials()}
 * @param color red, green and blue
 * @param alpha opacity
 * @param heightAbove the width on one side of the position
 * @param heightBelow the width on the other
 * @param edgesPerSecond how often an edge is added
 * @param edgeLife how long one lasts, in seconds
 * @param gravity how fast edges fall
 * @param rows of cells in the texture
 * @param columns of cells in the texture
 * @param textureSlot the cell in use
 * @param visible 1 while it is emitted
 */
public record M2Ribbon(
        int bone,
        Vector3fc position,
        List<Integer> textures,
        List<Integer> materials,
        M2Track color,
        M2Track alpha,
        M2Track heightAbove,
        M2Track heightBelow,
        float edgesPerSecond,
        float edgeLife,
        float gravity,
        int rows,
        int columns,
        M2Track textureSlot,
        M2Track visible) {}
