package dev.sinew.rewind.history;

import dev.sinew.core.snapshot.AnimSnapshot;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;

/** Character states in primitive arrays: 52 bytes and a reference to the body for each. */
final class StateRows {
    private static final int WORDS = 7;
    private static final int ANGLES = 5;
    private static final int PITCH_AND_COUNTS = 6;

    final double[] positions;
    final Body[] bodies;
    private final int[] words;

    StateRows(int rows) {
        positions = new double[3 * rows];
        bodies = new Body[rows];
        words = new int[WORDS * rows];
    }

    void put(int row, CharacterState state) {
        positions[3 * row] = state.x();
        positions[3 * row + 1] = state.y();
        positions[3 * row + 2] = state.z();
        // Bodies seldom change, and reading is cheaper than the collector's write barrier.
        if (bodies[row] != state.body()) {
            bodies[row] = state.body();
        }
        int at = WORDS * row;
        PackedSnapshot snapshot = state.snapshot();
        words[at] = snapshot.word(0);
        words[at + 1] = snapshot.word(1);
        words[at + 2] = snapshot.word(2);
        words[at + 3] = snapshot.word(3);
        words[at + 4] = snapshot.word(4);
        words[at + ANGLES] = (state.facingSteps() & 0xFFFF) | state.aimYawSteps() << 16;
        words[at + PITCH_AND_COUNTS] = (state.aimPitchSteps() & 0xFFFF) | state.life() << 16 | state.teleports() << 24;
    }

    CharacterState get(int row, CharacterState dest) {
        int at = WORDS * row;
        for (int slot = 0; slot < AnimSnapshot.SLOTS; slot++) {
            dest.snapshot().setWord(slot, words[at + slot]);
        }
        int angles = words[at + ANGLES];
        int rest = words[at + PITCH_AND_COUNTS];
        return dest.setBody(bodies[row])
                .setPosition(positions[3 * row], positions[3 * row + 1], positions[3 * row + 2])
                .setAngleSteps((short) angles, (short) (angles >> 16), (short) rest)
                .setCounts(rest >> 16, rest >> 24);
    }

    /** The life in the low byte and the teleports in the next. */
    int counts(int row) {
        return words[WORDS * row + PITCH_AND_COUNTS] >>> 16;
    }
}
