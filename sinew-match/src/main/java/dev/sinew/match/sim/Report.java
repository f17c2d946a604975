package dev.sinew.match.sim;

import dev.sinew.match.bots.Cheat;
import dev.sinew.rewind.referee.Refusal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The results of a simulated match so far. All but {@code cheaters} is about the honest players.
 *
 * @param seenHits shots that hit on the shooter's screen
 * @param confirmedHits of those, the ones for which the server found the same target and hitbox
 * @param unseenHits the server's hits that the shooter saw miss
 * @param confirmedPositionOnly seen hits that rewinding position and facing, but not animation or aim, would confirm;
 *     null for swords and bolts, where it is not measured
 * @param confirmedWithoutRewind seen hits that the server's present state would confirm
 * @param unanswered shots still in flight
 * @param flaggedClaims shots whose claim was taken for a forgery
 * @param undrawnPlayers how many were ever missing from the screen of somebody in range of them
 * @param drawnShare the share of the players in range that were drawn, over all screens and ticks
 * @param playersBeyondCap how many are being told that they are too far away for the rewind cap
 * @param datagramsPerTick the mean number sent to a client
 * @param meanRewindMillis how far back the server looked
 * @param downKbitPerClient payload only, in kilobits a second, as is {@code upKbitPerClient}
 * @param animationBytesPerCharacter the mean size of a snapshot on the wire
 * @param sentShare the share of states in view that went out in their own tick
 * @param medianTickMicros the server's real time for a tick: reading, simulating, judging and sending
 * @param cheaters what became of the shots of each kind of cheat
 */
public record Report(
        long shots,
        long seenHits,
        long confirmedHits,
        long unseenHits,
        @Nullable Long confirmedPositionOnly,
        long confirmedWithoutRewind,
        Map<Refusal, Long> refusals,
        long unanswered,
        long flaggedClaims,
        int undrawnPlayers,
        double drawnShare,
        int playersBeyondCap,
        double datagramsPerTick,
        double meanRewindMillis,
        double downKbitPerClient,
        double upKbitPerClient,
        double animationBytesPerCharacter,
        double sentShare,
        double medianTickMicros,
        double p99TickMicros,
        Map<Cheat, Cheater> cheaters) {

    /**
     * One kind of cheat's shots.
     *
     * @param seenHits those that hit in the world as the cheat forged it
     * @param confirmedHits of those, the ones for which the server found the same target and hitbox
     * @param hits all that the server counted as hits
     * @param flaggedClaims those whose claim was beyond the threshold
     */
    public record Cheater(
            long shots,
            long seenHits,
            long confirmedHits,
            long hits,
            long flaggedClaims,
            Map<Refusal, Long> refusals) {}
}
