package dev.sinew.m2.format;

import org.joml.Vector3fc;

/**
 * A box and a sphere in model space.
 *
 * @param min the box's least corner
 * @param max its greatest corner
 * @param radius the sphere's radius, about the box's centre
 */
public record M2Bounds(Vector3fc min, Vector3fc max, float radius) {}
