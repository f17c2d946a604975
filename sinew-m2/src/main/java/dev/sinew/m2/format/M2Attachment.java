package dev.sinew.m2.format;

import org.joml.Vector3fc;

/**
 * A point where the game mounts another model.
 *
 * @param id its role, such as 1 for the right hand
 * @param bone the index of the bone that moves it
 * @param position its rest position in model space
 * @param animated 1 while what is mounted shows
 */
public record M2Attachment(int id, int bone, Vector3fc position, M2Track animated) {}
