package dev.sinew.arena.match;

import dev.sinew.rewind.history.Contact;
import dev.sinew.rewind.referee.Refusal;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What became of some shots, as far as their shooters have been told. Not thread-safe. */
public final class Score {
    private final Map<Refusal, Long> refusals = new EnumMap<>(Refusal.class);
    private final Map<Refusal, Long> refusedSeenHits = new EnumMap<>(Refusal.class);
    private long shots;
    private long seenHits;
    private long hits;
    private long confirmedHits;
    private long unseenHits;
    private long flaggedClaims;

    /** Creates a score of no shots, to {@link #add} others to. */
    public Score() {}

    /** Shots fired. */
    public long shots() {
        return shots;
    }

    /** Shots that hit on the shooter's screen. */
    public long seenHits() {
        return seenHits;
    }

    /** Shots that the server counted as hits. */
    public long hits() {
        return hits;
    }

    /** Seen hits for which the server found the same target and hitbox; for a swing through several, all of them. */
    public long confirmedHits() {
        return confirmedHits;
    }

    /** The server's hits that the shooter saw miss. */
    public long unseenHits() {
        return unseenHits;
    }

    /** Shots whose claimed snapshot was beyond the threshold. */
    public long flaggedClaims() {
        return flaggedClaims;
    }

    /** Shots refused, by reason. */
    public Map<Refusal, Long> refusals() {
        return Collections.unmodifiableMap(refusals);
    }

    /** Of those, the ones that had hit on the shooter's screen. */
    public Map<Refusal, Long> refusedSeenHits() {
        return Collections.unmodifiableMap(refusedSeenHits);
    }

    /** Adds another score to this one, and returns this. */
    public Score add(Score other) {
        shots += other.shots;
        seenHits += other.seenHits;
        hits += other.hits;
        confirmedHits += other.confirmedHits;
        unseenHits += other.unseenHits;
        flaggedClaims += other.flaggedClaims;
        other.refusals.forEach((reason, count) -> refusals.merge(reason, count, Long::sum));
        other.refusedSeenHits.forEach((reason, count) -> refusedSeenHits.merge(reason, count, Long::sum));
        return this;
    }

    void fired() {
        shots++;
    }

    void sawHit() {
        seenHits++;
    }

    /** Takes an answer, with all that the shot struck on the shooter's screen, in order. */
    void answered(List<Contact> seen, Answer answer) {
        flaggedClaims += answer.flagged() ? 1 : 0;
        Refusal refusal = answer.refusal();
        if (refusal != null) {
            refusals.merge(refusal, 1L, Long::sum);
            if (!seen.isEmpty()) {
                refusedSeenHits.merge(refusal, 1L, Long::sum);
            }
        } else if (!answer.hits().isEmpty()) {
            hits++;
            List<Answer.Struck> expected = seen.stream()
                    .limit(Answer.MAX_HITS)
                    .map(contact -> new Answer.Struck(contact.character(), contact.hitboxIndex()))
                    .toList();
            confirmedHits += expected.equals(answer.hits()) ? 1 : 0;
            unseenHits += answer.hits().size() > seen.size() ? 1 : 0;
        }
    }
}
