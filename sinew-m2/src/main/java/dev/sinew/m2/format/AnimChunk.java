package dev.sinew.m2.format;

/** The chunks of a chunked {@code .anim}, named by their tags. */
enum AnimChunk {
    /** Tracks of the model's body: all of them, without a {@code .skel}. */
    AFM2,
    /** Attachment tracks of a {@code .skel}. */
    AFSA,
    /** Bone tracks of a {@code .skel}. */
    AFSB
}
