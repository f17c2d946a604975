package dev.sinew.m2.format;

import java.util.Optional;
import org.joml.Vector3fc;

/**
 * A particle emitter.
 *
 * @param flags the file's bits
 * @param position in model space at rest
 * @param bone the index of the bone that moves it
 * @param texture an index into {@link M2#textures()}; late models may pack three into the word
 * @param blend the blend mode
 * @param shape 1 plane, 2 sphere, 3 spline
 * @param rows of cells in the texture
 * @param columns of cells in the texture
 * @param speed a new particle's speed
 * @param speedVariation its random share
 * @param verticalRange the spread away from the axis, in radians
 * @param horizontalRange the spread around the axis, in radians
 * @param gravity one number or, with flag 0x800000, the three integers of a packed direction and strength
 * @param lifespan in seconds
 * @param rate particles a second
 * @param areaLength the first side of the emitting area
 * @param areaWidth its second side
 * @param zSource the height of the point that particles fly away from
 * @param enabled 1 while it emits
 * @param lifetime how a particle changes as it ages, from version 264 on
 */
public record M2Emitter(
        int flags,
        Vector3fc position,
        int bone,
        int texture,
        int blend,
        int shape,
        int rows,
        int columns,
        M2Track speed,
        M2Track speedVariation,
        M2Track verticalRange,
        M2Track horizontalRange,
        M2Track gravity,
        M2Track lifespan,
        M2Track rate,
        M2Track areaLength,
        M2Track areaWidth,
        M2Track zSource,
        M2Track enabled,
        Optional<Lifetime> lifetime) {
    /**
     * Curves whose times run from 0 at a particle's birth to 32767 at its death.
     *
     * @param color red, green and blue, from 0 to 255
     * @param alpha opacity
     * @param scale width and height
     * @param headCell the texture cell of the head
     * @param tailCell the texture cell of the tail
     */
    public record Lifetime(M2Keys color, M2Keys alpha, M2Keys scale, M2Keys headCell, M2Keys tailCell) {}
}
