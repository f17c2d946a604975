package dev.sinew.m2.format;

/**
 * Moving UVs. Rotation and scale are about (0.5, 0.5), and follow the translation.
 *
 * @param translation the shift, in x and y
 * @param rotation a quaternion about z
 * @param scale the scale, in x and y
 */
public record M2TextureTransform(M2Track translation, M2Track rotation, M2Track scale) {}
