package dev.sinew.arena.match;

import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.referee.Refusal;
import dev.sinew.rewind.referee.Verdict;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client is told about one of its shots.
 *
 * @param refusal why it did not count, or null
 * @param flagged whether its claim was beyond the threshold
 * @param hits in order, up to {@link #MAX_HITS}
 */
record Answer(int sequence, @Nullable Refusal refusal, boolean flagged, List<Struck> hits) {
    static final int MAX_HITS = 4;

    /** The wire's numbering of refusals, from 1. */
    private static final List<Refusal> REFUSALS = List.of(Refusal.values());

    /** A player, and the index of its hitbox that was hit. */
    record Struck(int player, int hitbox) {}

    static Answer of(JudgedShot judged, Body body) {
        Verdict first = judged.verdict();
        Course course = judged.course();
        List<Struck> hits = new ArrayList<>();
        for (Verdict verdict : course == null ? List.of(first) : course.verdicts()) {
            if (verdict instanceof Verdict.Hit hit && hits.size() < MAX_HITS) {
                hits.add(new Struck(hit.target(), body.hitboxes().indexOf(hit.hitbox())));
            }
        }
        return new Answer(
                judged.shot().sequence(),
                first instanceof Verdict.Refused refused ? refused.reason() : null,
                flags(
                        first instanceof Verdict.Hit hit
                                ? hit.drift()
                                : first instanceof Verdict.Miss miss ? miss.drift() : null),
                hits);
    }

    static Answer read(ByteBuffer in) {
        int sequence = (int) Wire.getCount(in, Integer.MAX_VALUE);
        int outcome = (int) Wire.getCount(in, 2L * (REFUSALS.size() + 1));
        List<Struck> hits = new ArrayList<>();
        for (long left = Wire.getCount(in, MAX_HITS + 1); left > 0; left--) {
            hits.add(
                    new Struck((int) Wire.getCount(in, Integer.MAX_VALUE), (int) Wire.getCount(in, Integer.MAX_VALUE)));
        }
        return new Answer(sequence, outcome < 2 ? null : REFUSALS.get(outcome / 2 - 1), outcome % 2 == 1, hits);
    }

    void write(ByteBuffer out) {
        Wire.putCount(sequence, out);
        Wire.putCount((refusal == null ? 0 : 2L * (REFUSALS.indexOf(refusal) + 1)) + (flagged ? 1 : 0), out);
        Wire.putCount(hits.size(), out);
        for (Struck hit : hits) {
            Wire.putCount(hit.player, out);
            Wire.putCount(hit.hitbox, out);
        }
    }

    private static boolean flags(Verdict.@Nullable Drift drift) {
        return drift != null && !drift.accepted();
    }
}
