package dev.sinew.m2.format;

/**
 * A batch's tint.
 *
 * @param rgb red, green and blue, from 0 to 1
 * @param alpha opacity; 0 hides the batch even under an opaque material
 */
public record M2Color(M2Track rgb, M2Track alpha) {}
