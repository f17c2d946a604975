package dev.sinew.m2.format;

/**
 * Render state.
 *
 * @param flags 0x1 unlit, 0x2 no fog, 0x4 two-sided, 0x8 and 0x10 depth test and write
 * @param blend 0 opaque, 1 alpha test, 2 alpha blend, 3 add, 4 add with alpha, 5 multiply, 6 multiply and double, 7
 *     premultiplied
 */
public record M2Material(int flags, int blend) {}
