package dev.sinew.arena.load;

import dev.sinew.arena.match.BeyondCap;
import dev.sinew.arena.match.MatchClient;
import dev.sinew.arena.match.Score;
import dev.sinew.arena.quic.Goodbye;
import dev.sinew.arena.quic.JoinOptions;
import dev.sinew.arena.quic.QuicClient;
import dev.sinew.arena.quic.Session;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.BadInputException;
import dev.sinew.match.bots.Bot;
import dev.sinew.match.bots.Cheat;
import dev.sinew.rewind.referee.Refusal;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/** Honest bots on a server, each with a connection of its own. Not thread-safe. */
public final class Squad implements AutoCloseable {
    /** Half of what a server lets one address have in progress. */
    private static final int JOINING_AT_ONCE = 16;

    private static final int BOTS_A_THREAD = 64;
    private static final Duration DRAIN = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(50);

    /**
     * What came of one round of play.
     *
     * @param shots shots fired
     * @param seenHits those that hit on the shooter's screen
     * @param confirmedHits of those, the ones where the server found the same target and hitbox
     * @param unseenHits the server's hits that the shooter saw miss
     * @param lateHits seen hits that reached the server after the rewind cap
     * @param unanswered shots that the server never answered
     * @param refusals shots refused, by reason
     * @param ticksReceived the share of the server's ticks that have arrived since joining, from 0 to 1
     * @param interpolationDelay the bots' mean at the end, in milliseconds
     * @param undrawnPlayers the most players that one bot has ever failed to draw, of those that it knew to be in range
     * @param beyondCap what each bot that is too far away for the rewind cap is being told
     * @param dropped why each bot that is no longer connected was cut off
     */
    public record Result(
            long shots,
            long seenHits,
            long confirmedHits,
            long unseenHits,
            long lateHits,
            long unanswered,
            Map<Refusal, Long> refusals,
            double ticksReceived,
            double interpolationDelay,
            int undrawnPlayers,
            List<BeyondCap> beyondCap,
            List<Goodbye> dropped) {}

    /** The bots' running totals. */
    private record Totals(Score score, long pending, double received, double delay) {
        Totals plus(Totals other) {
            return new Totals(
                    score.add(other.score), pending + other.pending, received + other.received, delay + other.delay);
        }

        long lateHits() {
            return score.refusedSeenHits().getOrDefault(Refusal.TOO_OLD, 0L);
        }
    }

    private final QuicClient client;
    private final List<Session> sessions = new CopyOnWriteArrayList<>();
    private final SplittableRandom random;

    private Squad(int players, long seed) {
        client =
                new QuicClient(Math.min(Runtime.getRuntime().availableProcessors(), 1 + (players - 1) / BOTS_A_THREAD));
        random = new SplittableRandom(seed);
    }

    /**
     * Seats some bots, at least one, who stand still until told to {@link #play}.
     *
     * @throws BadInputException if any cannot join; the others leave
     */
    public static Squad join(GameCharacter character, JoinOptions options, int players, long seed) {
        if (players < 1) {
            throw new IllegalArgumentException("a squad needs at least one player");
        }
        Squad squad = new Squad(players, seed);
        try {
            for (int i = 0; i < players; i++) {
                // The first goes alone, so that a wrong secret or address costs one handshake.
                if (i > 0) {
                    squad.sessions
                            .get(Math.max(0, i - JOINING_AT_ONCE))
                            .joined()
                            .join();
                }
                squad.sessions.add(squad.client.join(character, options));
            }
            squad.sessions.forEach(session -> session.joined().join());
            return squad;
        } catch (CompletionException e) {
            squad.close();
            throw e.getCause() instanceof BadInputException refusal ? refusal : e;
        }
    }

    /**
     * Plays for a time, or until no bot is connected; then holds fire and waits up to 10 s for the last answers.
     *
     * @param eachSecond called on this thread as the time goes by
     */
    public Result play(Duration time, Runnable eachSecond) throws InterruptedException {
        Totals before = totals();
        Map<MatchClient, Bot> bots = new ConcurrentHashMap<>();
        for (Session session : sessions) {
            long seed = random.nextLong();
            session.play(match -> bots.computeIfAbsent(match, unused -> new Bot(match, Cheat.NONE, seed))::tick);
        }
        long start = System.nanoTime();
        long seconds = 0;
        while (System.nanoTime() - start < time.toNanos()
                && connected().findAny().isPresent()) {
            Thread.sleep(POLL.toMillis());
            for (; seconds < TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start); seconds++) {
                eachSecond.run();
            }
        }
        askAll(sessions.stream(), match -> {
            Objects.requireNonNull(bots.get(match)).ceaseFire();
            return match;
        });
        long ceased = System.nanoTime();
        while (askAll(connected(), MatchClient::pendingShots).stream().anyMatch(pending -> pending > 0)
                && System.nanoTime() - ceased < DRAIN.toNanos()) {
            Thread.sleep(POLL.toMillis());
        }
        return between(before, totals());
    }

    /** Makes every bot leave, which ends a {@link #play} in progress, and waits for that. Any thread may call it. */
    public void leave() {
        sessions.stream().map(Session::leave).toList().forEach(CompletableFuture::join);
    }

    /** Leaves the server, and stops the bots' threads. */
    @Override
    public void close() {
        client.close();
    }

    private Stream<Session> connected() {
        return sessions.stream().filter(session -> !session.ended().isDone());
    }

    private Totals totals() {
        return askAll(
                        sessions.stream(),
                        match -> new Totals(
                                new Score().add(match.score()),
                                match.pendingShots(),
                                match.receivedShare(),
                                match.interpolationDelay()))
                .stream()
                .reduce(new Totals(new Score(), 0, 0, 0), Totals::plus);
    }

    /** Asks them all before waiting for any, since on a busy thread each answer takes a turn of its loop. */
    private static <T> List<T> askAll(Stream<Session> asked, Function<MatchClient, T> question) {
        List<CompletableFuture<T>> answers =
                asked.map(session -> session.call(question)).toList();
        return answers.stream().map(CompletableFuture::join).toList();
    }

    private Result between(Totals before, Totals after) {
        Map<Refusal, Long> refusals = new EnumMap<>(Refusal.class);
        refusals.putAll(after.score.refusals());
        before.score.refusals().forEach((reason, count) -> refusals.merge(reason, -count, Long::sum));
        refusals.values().removeIf(count -> count == 0);
        return new Result(
                after.score.shots() - before.score.shots(),
                after.score.seenHits() - before.score.seenHits(),
                after.score.confirmedHits() - before.score.confirmedHits(),
                after.score.unseenHits() - before.score.unseenHits(),
                after.lateHits() - before.lateHits(),
                after.pending,
                Collections.unmodifiableMap(refusals),
                after.received / sessions.size(),
                1000 * after.delay / sessions.size(),
                Collections.max(askAll(sessions.stream(), MatchClient::undrawnPlayers)),
                askAll(sessions.stream(), MatchClient::beyondCap).stream()
                        .flatMap(Optional::stream)
                        .toList(),
                sessions.stream()
                        .map(Session::ended)
                        .filter(CompletableFuture::isDone)
                        .map(CompletableFuture::join)
                        .toList());
    }
}
