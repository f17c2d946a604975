package dev.sinew.arena.match;

import dev.sinew.core.BadInputException;
import dev.sinew.rewind.referee.Shot;
import java.nio.ByteBuffer;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The server's end of one player's connection. Use it on the match's thread only. */
public final class Seat {
    private static final int ANSWERS_KEPT = 64;
    private static final int MAX_ANSWERS_A_TICK = 8;
    private static final int MAX_WAITING_SHOTS = 16;

    /** The weight of a new sample in the round trip and the view delay. */
    private static final double SMOOTHING = 1.0 / 8;

    private final MatchServer server;
    private final int player;
    private final @Nullable Answer[] answers = new Answer[ANSWERS_KEPT];
    private final TreeMap<Integer, Answer> toAnswer = new TreeMap<>();
    private long newestMessage = -1;
    private long newestAck = -1;
    private long newestShot = -1;
    private double roundTrip;
    private double viewDelay;

    final Link link;
    final Outbox outbox;
    final Avatar avatar;
    final TreeMap<Integer, Shot> waiting = new TreeMap<>();
    Input input = Input.NONE;
    int hitsTaken;

    Seat(MatchServer server, int player, Link link, Avatar avatar) {
        this.server = server;
        this.player = player;
        this.link = link;
        this.avatar = avatar;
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
        return roundTrip + (viewDelay + 0.5) / server.settings().tickRate();
    }

    /**
     * Takes a datagram from the client. Its shots are judged in the next tick, each only once.
     *
     * @param datagram big-endian, as a new buffer is
     * @param arrivalNanos when it arrived, on the clock given to {@link MatchServer#tick}
     * @throws BadInputException if it is malformed, which changes nothing; close the connection
     */
    public void receive(ByteBuffer datagram, long arrivalNanos) {
        server.traffic().bytesReceived += datagram.remaining();
        InputMessage message = Wire.parse("a client's datagram", () -> {
            InputMessage read = InputMessage.read(datagram, player, server.settings());
            Wire.expect(read.newestTick() <= server.history().latestTick(), "acknowledges a tick that was not sent");
            return read;
        });
        if (message.number() > newestMessage) {
            newestMessage = message.number();
            input = message.input();
        }
        if (message.newestTick() > newestAck) {
            double weight = newestAck < 0 ? 1 : SMOOTHING;
            newestAck = message.newestTick();
            roundTrip += weight * (server.secondsSince(newestAck, arrivalNanos) - roundTrip);
            viewDelay +=
                    weight * (Math.min(message.viewDelay(), server.settings().maxViewDelay()) - viewDelay);
        }
        outbox.acknowledge(message.newestTick());
        for (int bits = message.earlierTicks(); bits != 0; bits &= bits - 1) {
            outbox.acknowledge(message.newestTick() - 1 - Integer.numberOfTrailingZeros(bits));
        }
        message.shots().forEach(this::take);
    }

    /** Takes the player out of the match and frees its id. Shots not yet judged are dropped. */
    public void leave() {
        server.remove(this);
    }

    private void take(Shot shot) {
        Answer known = answers[shot.sequence() % ANSWERS_KEPT];
        if (known != null && known.sequence() == shot.sequence()) {
            answer(known);
        } else if (shot.sequence() > newestShot - ANSWERS_KEPT && waiting.size() < MAX_WAITING_SHOTS) {
            waiting.putIfAbsent(shot.sequence(), shot);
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
    void writeAnswers(ByteBuffer out) {
        Wire.putCount(toAnswer.size(), out);
        if (!toAnswer.isEmpty()) {
            toAnswer.values().forEach(answer -> answer.write(out));
            toAnswer.clear();
        }
    }
}
