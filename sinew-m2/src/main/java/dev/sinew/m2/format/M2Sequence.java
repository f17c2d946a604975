package dev.sinew.m2.format;

/**
 * One animation.
 *
 * @param id the action: 0 is Stand, 5 is Run
 * @param variation which of the takes of that action this is, from 0
 * @param durationMillis its length
 * @param moveSpeed the ground speed that it was made for, in model units a second
 * @param flags the file's bits
 * @param frequency its weight when a variation is picked; an action's weights sum to about 32767
 * @param blendMillis how long the game fades it in
 * @param bounds roughly the space that the mesh sweeps
 * @param variationNext the index of the next take of the same action, or -1
 * @param aliasNext for an alias, the index of the sequence that it repeats
 */
public record M2Sequence(
        int id,
        int variation,
        int durationMillis,
        float moveSpeed,
        int flags,
        int frequency,
        int blendMillis,
        M2Bounds bounds,
        int variationNext,
        int aliasNext) {
    /** Returns whether it repeats another sequence's keys, and has no file of its own. */
    public boolean isAlias() {
        return (flags & 0x40) != 0;
    }

    /** Returns whether it holds its last pose. Like the game, this ignores the flag on standing and locomotion. */
    public boolean playsOnce() {
        return switch (id) {
            case 0, 4, 5, 13, 41, 42, 43, 44, 45, 69, 119, 120, 143, 223 -> false;
            default -> (flags & 1) != 0;
        };
    }

    /** Returns the name of its action, such as {@code EmoteDance}, or {@code Anim1234} for an uncommon id. */
    public String action() {
        return ActionNames.of(id);
    }

    /** The id and variation, as AFID packs them. */
    long take() {
        return id | ((long) variation << 16);
    }

    /** This entry of a child skeleton, with the length and pace of the parent's keys that play in its place. */
    M2Sequence playing(M2Sequence parents) {
        return new M2Sequence(
                id,
                variation,
                parents.durationMillis,
                parents.moveSpeed,
                flags,
                frequency,
                blendMillis,
                parents.bounds,
                variationNext,
                aliasNext);
    }

    M2Sequence relinked(int[] indices) {
        int next = variationNext >= 0 && variationNext < indices.length ? indices[variationNext] : -1;
        int alias = aliasNext < indices.length ? indices[aliasNext] : -1;
        return new M2Sequence(
                id, variation, durationMillis, moveSpeed, flags, frequency, blendMillis, bounds, next, alias);
    }
}
