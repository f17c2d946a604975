package dev.sinew.m2.format;

import java.util.Optional;
import org.joml.Vector3fc;

/**
 * A camera. Its tracks hold spline keys.
 *
 * @param type 0 portrait, 1 character sheet, -1 any other
 * @param fov the diagonal field of view in radians up to version 264; afterwards 0
 * @param far the far plane's distance
 * @param near the near plane's distance
 * @param position the eye's offset from {@code positionBase}
 * @param positionBase in model space
 * @param target the offset of what it looks at from {@code targetBase}
 * @param targetBase in model space
 * @param roll in radians
 * @param animatedFov the field of view after version 264
 */
public record M2Camera(
        int type,
        float fov,
        float far,
        float near,
        M2Track position,
        Vector3fc positionBase,
        M2Track target,
        Vector3fc targetBase,
        M2Track roll,
        Optional<M2Track> animatedFov) {}
