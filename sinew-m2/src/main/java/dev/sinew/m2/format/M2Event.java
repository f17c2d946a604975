package dev.sinew.m2.format;

import org.joml.Vector3fc;

/**
 * A cue, such as a footfall or a sound.
 *
 * @param name four characters, such as {@code $CAH}
 * @param data its argument, often a sound's id
 * @param bone the index of the bone that moves its position
 * @param position where it happens, in model space at rest
 * @param times when it fires; the keys have no values
 */
public record M2Event(String name, int data, int bone, Vector3fc position, M2Track times) {}
