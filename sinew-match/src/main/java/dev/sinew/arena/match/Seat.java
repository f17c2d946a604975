package dev.sinew.arena.match;

import dev.sinew.core.BadInputException;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.referee.Shot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The server's end of one player's connection. Use it on the match's thread only. */
public final class Seat {
    private static final int ANSWERS_KEPT = 64;
    private static final int MAX_ANSWERS_A_TICK = 6;
    private static final int MAX_WAITING_SHOTS = 16;

    /** The weight of a new sample in the round trip and the view delay. */
    private static final double SMOOTHING = 1.0 / 8;

    /** How far, in seconds, one message's round trip is believed beyond the smoothed one. It bounds a lag switch. */
    private static final double MAX_STEP = 0.15;

    /** A shot that awaits its command, with the latency of the very message that brought it, and the tick after that came. */
    record Waiting(Shot shot, long command, double latency, long tick) {}

    private final MatchServer server;
    private final int player;
    private final Link link;
    private final Outbox outbox;
    private final @Nullable Answer[] answers = new Answer[ANSWERS_KEPT];
    private final TreeMap<Integer, Answer> toAnswer = new TreeMap<>();
    private long correctionTaken;
    private long newestAck = -1;
    private long newestShot = -1;
    private double roundTrip;
    private double viewDelay;

    final Pilot pilot;
    final List<LiveAttack> attacks = new ArrayList<>();
    final TreeMap<Integer, Waiting> waiting = new TreeMap<>();

    /** The commands that ran in this tick. */
    List<Pilot.Step> steps = List.of();

    int hitsTaken;

    Seat(MatchServer server, int player, Link link, Pilot pilot) {
        this.server = server;
        this.player = player;
        this.link = link;
        this.pilot = pilot;
        outbox = new Outbox(player, server.settings());
    }

    /** The player's id, which the transport tells the client along with the settings. */
    public int player() {
        return player;
    }

    /**
     * The smoothed time, in seconds, from sending a tick to its first acknowledgement, by the server's own clock. It
     * includes the client's wait for its next tick. It is 0 until one comes.
     */
    public double roundTrip() {
        return roundTrip;
    }

    /** How old this player's view should be when a shot of its is judged, in seconds. */
    public double latency() {
        return latency(roundTrip, viewDelay);
    }

    /** Present while this player is so far away that a shot sent once more would be older than the rewind cap. */
    public Optional<BeyondCap> beyondCap() {
        double cap = server.rules().maxRewind();
        return newestAck >= 0 && latency() + 2.0 / server.settings().tickRate() > cap
                ? Optional.of(new BeyondCap((int) Math.round(1000 * latency()), (int) Math.round(1000 * cap)))
                : Optional.empty();
    }

    /**
     * Takes a datagram from the client. Each of its shots is judged only once, in the tick that runs the input that it goes with.
     *
     * @param datagram big-endian, as a new buffer is
     * @param arrivalNanos when it arrived, on the clock given to {@link MatchServer#tick}
     * @throws BadInputException if it is malformed, which changes nothing; close the connection
     */
    public void receive(ByteBuffer datagram, long arrivalNanos) {
        server.traffic().bytesReceived += datagram.remaining();
        InputMessage message = Wire.parse("a client's datagram", () -> {
            InputMessage read = InputMessage.read(datagram, player, server.settings());
            Wire.expect(
                    read.acks().newestTick() <= server.history().latestTick(), "acknowledges a tick that was not sent");
            return read;
        });
        correctionTaken = Math.max(correctionTaken, message.correction());
        Acks acks = message.acks();
        double weight = newestAck < 0 ? 1 : SMOOTHING;
        boolean news = acks.newestTick() > newestAck;
        // Acknowledgements only move on, so a client cannot take one back to make a shot look older.
        newestAck = Math.max(newestAck, acks.newestTick());
        double sample = newestAck < 0 ? 0 : server.secondsSince(newestAck, arrivalNanos);
        double delay = Math.min(message.viewDelay(), server.settings().maxViewDelay());
        if (news) {
            roundTrip += weight * (sample - roundTrip);
            viewDelay += weight * (delay - viewDelay);
        }
        acks.forEachDatagram(outbox::acknowledge);
        double latency = latency(Math.min(sample, roundTrip + MAX_STEP), delay);
        long nextTick = server.history().latestTick() + 1;
        for (int age = 0; age < message.commands().size(); age++) {
            pilot.offer(
                    message.number() - age, new Pilot.Arrived(message.commands().get(age), latency, nextTick));
        }
        message.shots().forEach(fired -> take(new Waiting(fired.shot(), fired.command(), latency, nextTick)));
    }

    /** Takes the player out of the match and frees its id. Shots not yet admitted are dropped, and bolts fly on. */
    public void leave() {
        server.remove(this);
    }

    /**
     * The latency to hold a shot to. The smoothed measure lags when the path changes, and one message's may be a fluke,
     * so anything between the two is fair. Both are the server's own. The wait since the tick after it came is added.
     */
    double latencyOf(double viewTick, double ofMessage, long tick) {
        double tickRate = server.settings().tickRate();
        double age = (tick - viewTick) / tickRate;
        double least = Math.min(latency(), ofMessage);
        double waited = (server.history().latestTick() - tick) / tickRate;
        return (age > least ? Math.min(age, Math.max(latency(), ofMessage)) : least) + waited;
    }

    /** Sends a tick, in as many datagrams as the players who are due need. */
    void send(long tick, @Nullable CharacterState[] states, Entries entries, ByteBuffer datagram) {
        Traffic traffic = server.traffic();
        BeyondCap notice = beyondCap().orElse(null);
        Correction correction = pilot.correctionAfter(correctionTaken);
        outbox.plan(tick, states, traffic);
        do {
            int copies = outbox.hasStarved() ? 2 : 1;
            datagram.clear().limit(Wire.limit(link, server.settings())).put(Wire.STATES);
            Wire.putCount(outbox.nextNumber(), datagram);
            Wire.putCount(tick, datagram);
            BeyondCap.write(notice, datagram);
            Correction.write(correction, datagram);
            correction = null;
            writeAnswers(datagram);
            outbox.fill(states, entries, datagram, traffic);
            traffic.datagramsSent += copies;
            traffic.bytesSent += (long) copies * datagram.position();
            Wire.send(datagram, copies, link);
        } while (outbox.hasDue());
        traffic.clientTicks++;
        traffic.statesDeferred += outbox.deferred();
    }

    private double latency(double roundTrip, double viewDelay) {
        return roundTrip + (viewDelay + 0.5) / server.settings().tickRate();
    }

    private void take(Waiting arrived) {
        Shot shot = arrived.shot;
        Answer known = answers[shot.sequence() % ANSWERS_KEPT];
        if (known != null && known.sequence() == shot.sequence()) {
            answer(known);
        } else if (shot.sequence() > newestShot - ANSWERS_KEPT
                && waiting.size() < MAX_WAITING_SHOTS
                && attacks.stream().noneMatch(attack -> attack.sequence() == shot.sequence())) {
            waiting.putIfAbsent(shot.sequence(), arrived);
        }
    }

    void answer(Answer answer) {
        newestShot = Math.max(newestShot, answer.sequence());
        answers[answer.sequence() % ANSWERS_KEPT] = answer;
        if (toAnswer.size() < MAX_ANSWERS_A_TICK) {
            toAnswer.put(answer.sequence(), answer);
        }
    }

    /** An answer is sent once. If it is lost, the client repeats the shot, and that brings it again. */
    private void writeAnswers(ByteBuffer out) {
        Wire.putCount(toAnswer.size(), out);
        if (!toAnswer.isEmpty()) {
            toAnswer.values().forEach(answer -> answer.write(out));
            toAnswer.clear();
        }
    }
}
