package dev.sinew.m2.format;

import org.joml.Vector3fc;

/**
 * A light.
 *
 * @param type 0 directional, 1 point
 * @param bone the index of the bone that moves it, or -1
 * @param position in model space at rest
 * @param ambient the ambient colour
 * @param ambientIntensity its factor
 * @param diffuse the direct colour
 * @param diffuseIntensity its factor
 * @param attenuationStart the distance at which it starts to fade
 * @param attenuationEnd the distance at which it is gone
 * @param visible 1 while it shines
 */
public record M2Light(
        int type,
        int bone,
        Vector3fc position,
        M2Track ambient,
        M2Track ambientIntensity,
        M2Track diffuse,
        M2Track diffuseIntensity,
        M2Track attenuationStart,
        M2Track attenuationEnd,
        M2Track visible) {}
