package dev.sinew.rewind.hitbox;

/**
 * A shape that moves with a joint.
 *
 * @param name unique in its body
 * @param group what the game counts it as, such as "head" or "leg"
 * @param joint an index in the skeleton
 * @param shape in the joint's own frame and the model's units, so it follows any change of scale
 */
public record Hitbox(String name, String group, int joint, Shape shape) {}
