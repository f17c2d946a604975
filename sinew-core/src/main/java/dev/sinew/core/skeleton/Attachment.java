package dev.sinew.core.skeleton;

/**
 * A named place that follows a joint, such as a hand's grip.
 *
 * @param joint an index in the skeleton
 * @param offset relative to that joint
 */
public record Attachment(String name, int joint, Transform offset) {}
