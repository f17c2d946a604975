package dev.sinew.arena.match;

import dev.sinew.character.GameCharacter;
import dev.sinew.core.BadInputException;
import dev.sinew.rewind.history.Contact;
import dev.sinew.rewind.history.RemoteView;
import dev.sinew.rewind.history.TickPair;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.referee.Shot;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One player's end of a match. It knows only the bytes that it is given. It has no thread, socket or clock of its own:
 * on one thread, a transport hands it datagrams, and once a tick the player calls {@link #update}, looks, perhaps
 * fires, and calls {@link #send}.
 */
public final class MatchClient {
    private static final int MAX_PENDING_SHOTS = 32;

    private record Pending(Shot shot, Aim aim) {}

    private final GameCharacter character;
    private final MatchSettings settings;
    private final int player;
    private final Link link;
    private final Field field;
    private final RemoteView view;
    private final ViewClock clock;
    private final StateCodec codec;
    private final Score score = new Score();
    private final TreeMap<Integer, Pending> pending = new TreeMap<>();
    private final ByteBuffer datagram = ByteBuffer.allocate(InputMessage.BUFFER_SIZE);
    private final CharacterState nothing;
    private final CharacterState baseline;
    private final CharacterState scratch;
    private final CharacterState self;
    private long newestTick = -1;

    /** Bit n says that the tick n before the newest has been received. */
    private int receivedTicks;

    private long firstTick = Long.MAX_VALUE;
    private long arrivals;
    private long messages;
    private int shots;

    /** Creates the client of a player that a server has seated, with that server's character and settings. */
    public MatchClient(GameCharacter character, MatchSettings settings, int player, Link toServer) {
        this.character = character;
        this.settings = settings;
        this.player = Objects.checkIndex(player, settings.capacity());
        link = toServer;
        field = new Field(settings.fieldRadius());
        view = new RemoteView(
                settings.capacity(), settings.tickRate(), settings.rules().maxGap());
        clock = new ViewClock(settings);
        Body body = character.body();
        codec = new StateCodec(body, settings.tickRate());
        nothing = new CharacterState(body);
        baseline = new CharacterState(body);
        scratch = new CharacterState(body);
        self = new CharacterState(body);
    }

    /** The character that everybody plays. */
    public GameCharacter character() {
        return character;
    }

    /** The match's settings. */
    public MatchSettings settings() {
        return settings;
    }

    /** This player's id. */
    public int player() {
        return player;
    }

    /** The players as this client knows them. Sample it at {@link #viewTick}. */
    public RemoteView view() {
        return view;
    }

    /** This player's newest state, which the client owns and overwrites. */
    public CharacterState self() {
        return self;
    }

    /** The latest tick received, or -1. */
    public long newestTick() {
        return newestTick;
    }

    /** The share of the ticks from the first to the latest that arrived in time, from 0 to 1. */
    public double receivedShare() {
        return arrivals == 0 ? 0 : (double) arrivals / (newestTick - firstTick + 1);
    }

    /** The fractional tick to draw, as of the last {@link #update}; NaN until then, and until a tick has arrived. */
    public double viewTick() {
        return clock.viewTick();
    }

    /** How far behind the ticks' usual arrival this client means to draw, in seconds. It grows with jitter. */
    public double interpolationDelay() {
        return clock.delay() / settings.tickRate();
    }

    /** What has become of this player's shots so far. */
    public Score score() {
        return score;
    }

    /** The number of shots that the server has not yet answered. */
    public int pendingShots() {
        return pending.size();
    }

    /** What this player saw when it fired a shot that is not yet answered, or null. */
    public @Nullable Aim pendingAim(int sequence) {
        Pending shot = pending.get(sequence);
        return shot == null ? null : shot.aim;
    }

    /**
     * Takes a datagram from the server. One that is a repeat, or over 16 ticks late, is ignored.
     *
     * @param datagram big-endian, as a new buffer is
     * @param arrivalNanos when it arrived, on the clock given to {@link #update}
     * @throws BadInputException if it is malformed; close the connection
     */
    public void receive(ByteBuffer datagram, long arrivalNanos) {
        long tick = Wire.parse("the server's datagram", () -> read(datagram));
        if (tick >= 0) {
            clock.onArrival(tick, arrivalNanos);
            firstTick = Math.min(firstTick, tick);
            arrivals++;
        }
    }

    /** Moves the view time on to a moment on any steady clock, such as {@link System#nanoTime}. */
    public void update(long nowNanos) {
        clock.update(nowNanos);
    }

    /**
     * Traces a shot on this client's screen.
     *
     * @param viewTick {@link #viewTick}, for an honest player
     * @param target the player whose animation to claim if the ray meets nobody, or -1
     */
    public Aim aim(Point origin, Point at, double viewTick, int target) {
        Ray ray = Ray.through(origin, at, settings.range());
        RemoteView.Sighting sighting = view.look(ray, viewTick, player, field);
        Contact seen = sighting.contact();
        int claimed = seen == null ? target : seen.character();
        Shot.Claim claim = claimed >= 0 && view.sample(claimed, viewTick, scratch)
                ? new Shot.Claim(claimed, scratch.snapshot().toSnapshot())
                : null;
        return new Aim(viewTick, ray, sighting.pairs(), claim, seen);
    }

    /** Fires: the shot goes out in every datagram until it is answered. Returns false if too many are unanswered. */
    public boolean fire(Aim aim) {
        if (!pending.isEmpty() && shots - pending.firstKey() >= MAX_PENDING_SHOTS) {
            return false;
        }
        // The nearest pairs come first, and a shot has to fit in a datagram with its header.
        int room = (Wire.limit(link, settings) - 128) / 4;
        List<TickPair> pairs = aim.pairs().subList(0, Math.min(room, aim.pairs().size()));
        pending.put(
                shots,
                new Pending(new Shot(player, shots, self.life(), aim.viewTick(), aim.ray(), pairs, aim.claim()), aim));
        shots++;
        score.fired(aim);
        return true;
    }

    /** Sends one datagram: the input, acknowledgements and the unanswered shots. */
    public void send(Input input) {
        double delay = Double.isNaN(viewTick()) ? clock.delay() : Math.max(0, newestTick - viewTick());
        List<Shot> unanswered = pending.values().stream().map(Pending::shot).toList();
        new InputMessage(messages++, newestTick, receivedTicks >>> 1, delay, input, unanswered)
                .write(datagram.clear(), Wire.limit(link, settings));
        link.send(datagram.flip());
    }

    /** Returns the datagram's tick, or -1 if it was ignored. */
    private long read(ByteBuffer in) {
        Wire.expect(in.get() == Wire.STATES, "holds no states");
        long tick = Wire.getCount(in, 1L << 48);
        long late = newestTick - tick;
        if (late > Wire.ACK_WINDOW || (late >= 0 && ((receivedTicks >>> late) & 1) != 0)) {
            return -1;
        }
        for (long left = Wire.getCount(in, Wire.MAX_DATAGRAM); left > 0; left--) {
            Answer answer = Answer.read(in);
            Pending shot = pending.remove(answer.sequence());
            if (shot != null) {
                score.answered(shot.aim, answer);
            }
        }
        while (in.hasRemaining()) {
            int id = (int) Wire.getCount(in, settings.capacity());
            int age = (int) Wire.getCount(in, Wire.MAX_BASELINE_AGE + 1);
            Wire.expect(age == 0 || view.read(id, tick - age, baseline), "builds on a tick that was not received");
            codec.decode(in, age == 0 ? nothing : baseline, age, scratch);
            view.receive(id, tick, scratch);
            if (id == player && late < 0) {
                self.set(scratch);
            }
        }
        if (late < 0) {
            receivedTicks = -late < Integer.SIZE ? (receivedTicks << -late) | 1 : 1;
            newestTick = tick;
        } else {
            receivedTicks |= 1 << late;
        }
        return tick;
    }
}
