package dev.sinew.arena.match;

import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.referee.Refusal;
import dev.sinew.rewind.referee.Verdict;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client is told about one of its shots.
 *
 * @param refusal why it did not count, or null
 * @param flagged whether its claim was beyond the threshold
 * @param target the player hit, or -1
 * @param hitbox the index of the hitbox hit
 */
record Answer(int sequence, @Nullable Refusal refusal, boolean flagged, int target, int hitbox) {
    /** The wire's numbering of refusals, from 1. */
    private static final List<Refusal> REFUSALS = List.of(Refusal.values());

    static Answer of(int sequence, Verdict verdict, Body body) {
        if (verdict instanceof Verdict.Hit hit) {
            return new Answer(
                    sequence,
                    null,
                    flags(hit.drift()),
                    hit.target(),
                    body.hitboxes().indexOf(hit.hitbox()));
        }
        return verdict instanceof Verdict.Miss miss
                ? new Answer(sequence, null, flags(miss.drift()), -1, 0)
                : new Answer(sequence, ((Verdict.Refused) verdict).reason(), false, -1, 0);
    }

    static Answer read(ByteBuffer in) {
        int sequence = (int) Wire.getCount(in, Integer.MAX_VALUE);
        int outcome = (int) Wire.getCount(in, 2L * (REFUSALS.size() + 1));
        return new Answer(
                sequence,
                outcome < 2 ? null : REFUSALS.get(outcome / 2 - 1),
                outcome % 2 == 1,
                (int) Wire.getCount(in, Integer.MAX_VALUE) - 1,
                (int) Wire.getCount(in, Integer.MAX_VALUE));
    }

    void write(ByteBuffer out) {
        Wire.putCount(sequence, out);
        Wire.putCount((refusal == null ? 0 : 2L * (REFUSALS.indexOf(refusal) + 1)) + (flagged ? 1 : 0), out);
        Wire.putCount(target + 1L, out);
        Wire.putCount(hitbox, out);
    }

    private static boolean flags(Verdict.@Nullable Drift drift) {
        return drift != null && !drift.accepted();
    }
}
