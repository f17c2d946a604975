package dev.sinew.match.sim;

import dev.sinew.arena.match.Aim;
import dev.sinew.arena.match.Arms;
import dev.sinew.arena.match.BeyondCap;
import dev.sinew.arena.match.JudgedShot;
import dev.sinew.arena.match.MatchClient;
import dev.sinew.arena.match.MatchServer;
import dev.sinew.arena.match.MatchSettings;
import dev.sinew.arena.match.Score;
import dev.sinew.arena.match.Seat;
import dev.sinew.arena.match.Traffic;
import dev.sinew.character.GameCharacter;
import dev.sinew.match.bots.Bot;
import dev.sinew.match.bots.Cheat;
import dev.sinew.match.log.ShotRecord;
import dev.sinew.rewind.referee.Rules;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.HdrHistogram.Histogram;

/**
 * A server and its bots, joined by simulated links and stepped a tick at a time. The same arguments give the same
 * match on every machine. Not thread-safe.
 */
public final class Arena {
    private static final int DRAIN_SECONDS = 30;

    private record Player(Bot bot, Cheat cheat, Seat seat, SimulatedLink up, SimulatedLink down, long lagNanos) {}

    private final MatchServer server;
    private final Comparison comparison;
    private final PresentAttacks presentAttacks;
    private final UndrawnPlayers undrawn;
    private final SplittableRandom random;
    private final Histogram tickNanos = new Histogram(3);
    private final Map<Integer, Player> players = new TreeMap<>();
    private final int tickRate;
    private Conditions conditions;
    private long now;
    private double rewoundTicks;
    private long rewinds;

    /** Creates a match with nobody in it. */
    public Arena(GameCharacter character, MatchSettings settings, Conditions conditions, long seed) {
        this(character, settings, settings.rules(), conditions, seed);
    }

    /** The same with other rules. */
    public Arena(GameCharacter character, MatchSettings settings, Rules rules, Conditions conditions, long seed) {
        this.conditions = conditions;
        random = new SplittableRandom(seed);
        server = new MatchServer(character, settings, rules, random.nextLong());
        comparison = new Comparison(server);
        presentAttacks = new PresentAttacks(server);
        undrawn = new UndrawnPlayers(server);
        tickRate = settings.tickRate();
    }

    /** The server, for its history, its field and {@link ShotRecord#of}. */
    public MatchServer server() {
        return server;
    }

    /** How the network treats datagrams now. */
    public Conditions conditions() {
        return conditions;
    }

    /** Changes the network for datagrams sent from now on. */
    public void setConditions(Conditions conditions) {
        this.conditions = conditions;
    }

    /**
     * Adds a bot, at any point in the match.
     *
     * @throws IllegalStateException if the match is full
     */
    public Bot addBot(Cheat cheat) {
        SimulatedLink up = new SimulatedLink(this::conditions, () -> now, random.nextLong());
        SimulatedLink down = new SimulatedLink(this::conditions, () -> now, random.nextLong());
        Seat seat = server.join(down).orElseThrow(() -> new IllegalStateException("the match is full"));
        MatchClient client = new MatchClient(server.character(), server.settings(), seat.player(), up);
        Bot bot = new Bot(client, cheat, random.nextLong());
        players.put(seat.player(), new Player(bot, cheat, seat, up, down, random.nextLong(1_000_000_000L / tickRate)));
        return bot;
    }

    /** Takes a player out of the match, and its shots out of later reports' scores. */
    public void remove(int player) {
        Player gone = players.remove(player);
        if (gone != null) {
            gone.seat.leave();
            undrawn.forget(player);
        }
    }

    /** Runs one tick of the server and then of every bot, each at its own moment. Returns the shots judged. */
    public List<JudgedShot> step() {
        long start = (server.history().latestTick() + 1) * 1_000_000_000L / tickRate;
        now = start;
        long began = System.nanoTime();
        for (Player player : players.values()) {
            player.up.deliver(player.seat::receive);
        }
        List<JudgedShot> judged = server.tick(now);
        tickNanos.recordValue(System.nanoTime() - began);
        presentAttacks.step();
        judged.forEach(this::compare);
        undrawn.update();
        for (Player player : players.values()) {
            now = start + player.lagNanos;
            player.down.deliver(player.bot.client()::receive);
            player.bot.tick(now);
            undrawn.inspect(player.bot.client(), conditions.roundTrip() / 1000);
        }
        return judged;
    }

    /**
     * Stops all firing, and steps until every shot is answered, for at most 30 simulated seconds.
     *
     * @param shots hears each shot in the tick that judges it
     */
    public void drain(Consumer<JudgedShot> shots) {
        players.values().forEach(player -> player.bot.ceaseFire());
        for (int tick = 0;
                tick < DRAIN_SECONDS * tickRate && (unanswered(cheat -> true) > 0 || !presentAttacks.isIdle());
                tick++) {
            step().forEach(shots);
        }
    }

    /** The results so far. */
    public Report report() {
        Map<Cheat, Score> scores = new EnumMap<>(Cheat.class);
        for (Player player : players.values()) {
            scores.computeIfAbsent(player.cheat, cheat -> new Score())
                    .add(player.bot.client().score());
        }
        Score honest = Objects.requireNonNullElseGet(scores.remove(Cheat.NONE), Score::new);
        Map<Cheat, Report.Cheater> cheaters = new EnumMap<>(Cheat.class);
        scores.forEach((cheat, score) -> cheaters.put(
                cheat,
                new Report.Cheater(
                        score.shots(),
                        score.seenHits(),
                        score.confirmedHits(),
                        score.hits(),
                        score.flaggedClaims(),
                        score.refusals())));
        Traffic traffic = server.traffic();
        double kilobitsAByte = 0.008 * tickRate / Math.max(1, traffic.clientTicks());
        return new Report(
                honest.shots(),
                honest.seenHits(),
                honest.confirmedHits(),
                honest.unseenHits(),
                server.settings().arms() == Arms.RIFLE ? comparison.confirmedByPosition : null,
                comparison.confirmedWithoutRewind + presentAttacks.confirmed,
                honest.refusals(),
                unanswered(cheat -> cheat == Cheat.NONE),
                honest.flaggedClaims(),
                undrawn.count(),
                undrawn.drawnShare(),
                beyondCap().size(),
                (double) traffic.datagramsSent() / Math.max(1, traffic.clientTicks()),
                1000 * rewoundTicks / tickRate / Math.max(1, rewinds),
                traffic.bytesSent() * kilobitsAByte,
                traffic.bytesReceived() * kilobitsAByte,
                (double) traffic.animationBytes() / Math.max(1, traffic.statesSent()),
                (double) traffic.statesSent() / Math.max(1, traffic.statesSent() + traffic.statesDeferred()),
                tickNanos.getValueAtPercentile(50) / 1e3,
                tickNanos.getValueAtPercentile(99) / 1e3,
                cheaters);
    }

    /** What each honest bot that is now too far away has been told. */
    public List<BeyondCap> beyondCap() {
        return players.values().stream()
                .filter(player -> player.cheat == Cheat.NONE)
                .flatMap(player -> player.bot.client().beyondCap().stream())
                .toList();
    }

    private void compare(JudgedShot judged) {
        Player shooter = players.get(judged.shot().shooter());
        Aim aim = shooter == null || shooter.cheat != Cheat.NONE
                ? null
                : shooter.bot.client().pendingAim(judged.shot().sequence());
        presentAttacks.onJudged(judged.shot(), aim);
        if (aim != null) {
            if (server.settings().arms() == Arms.RIFLE) {
                comparison.add(judged, aim);
            }
            rewoundTicks += judged.age();
            rewinds++;
        }
    }

    private long unanswered(Predicate<Cheat> whose) {
        return players.values().stream()
                .filter(player -> whose.test(player.cheat))
                .mapToLong(player -> player.bot.client().pendingShots())
                .sum();
    }
}
