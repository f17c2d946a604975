package dev.sinew.m2.format;

import org.joml.Vector3fc;

/**
 * A bone. Its matrix is {@code parent * T(pivot + translation) * R(rotation) * S(scale) * T(-pivot)}.
 *
 * @param keyBoneId the game's role for it, such as 6 for the head, or -1
 * @param flags 0x1, 0x2 and 0x4 ignore the parent's translation, scale and rotation; 0x4000078 are billboards
 * @param parent an index into {@link M2#bones()}, or -1 for a root
 * @param pivot its rest position in model space
 * @param translation the offset from that position
 * @param rotation the turn about the pivot
 * @param scale the scale about the pivot
 */
public record M2Bone(
        int keyBoneId, int flags, int parent, Vector3fc pivot, M2Track translation, M2Track rotation, M2Track scale) {}
