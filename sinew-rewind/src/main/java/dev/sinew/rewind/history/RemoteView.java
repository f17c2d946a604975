package dev.sinew.rewind.history;

import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Column;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.StateRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A client's picture of the other characters, made only of the states that reached it, in any
 * order. It draws each between two ticks received for it, and says which when the player shoots, so
 * that the server can rebuild the same bits.
 *
 * <p>It keeps a character's last 64 ticks, from when it first hears of it. Not thread-safe.
 */
public final class RemoteView {
    /** How many ticks of a character are kept. */
    public static final int TICKS_KEPT = 64;

    /** The most tick pairs that {@link #look} names. */
    public static final int MAX_PAIRS = 32;

    /** How far, in metres, a drawn position may be from the one that the lost ticks would give. */
    private static final double NAMING_MARGIN = 2;

    /**
     * What a ray met on this client's screen.
     *
     * @param contacts the first hitbox of each character that it reached, nearest first
     * @param pairs what the server needs to draw the characters near the ray as this client did
     */
    public record Sighting(List<Contact> contacts, List<TickPair> pairs) {
        /** The first hitbox along the ray, or null. */
        public @Nullable Contact contact() {
            return contacts.isEmpty() ? null : contacts.get(0);
        }
    }

    /** A pair that the server may need, with how far its character is along a query and to the side of it. */
    private record Named(TickPair pair, double distance, double aside) {}

    private static final class Received {
        final StateRows rows = new StateRows(TICKS_KEPT);
        final long[] ticks = new long[TICKS_KEPT];

        Received() {
            Arrays.fill(ticks, -1);
        }

        boolean has(long tick) {
            return tick >= 0 && ticks[row(tick)] == tick;
        }
    }

    private final @Nullable Received[] characters;
    private final int tickRate;
    private final int maxGap;
    private final BodyTracer.Cache tracers = new BodyTracer.Cache();

    // The pair that findPair() found last.
    private long from;
    private long to;

    /**
     * Creates an empty view.
     *
     * @param maxGap the most ticks to interpolate across or hold a state for: the server's rule
     */
    public RemoteView(int capacity, int tickRate, int maxGap) {
        characters = new Received[capacity];
        this.tickRate = tickRate;
        this.maxGap = maxGap;
    }

    /** Keeps a copy of a character's state at a tick, unless a later one has taken its place. */
    public void receive(int character, long tick, CharacterState state) {
        Received received = characters[character];
        if (received == null) {
            received = new Received();
            characters[character] = received;
        }
        if (tick >= 0 && tick >= received.ticks[row(tick)]) {
            received.ticks[row(tick)] = tick;
            received.rows.put(row(tick), state);
        }
    }

    /** Copies the state received for a tick, such as a baseline. Returns false if there is none. */
    public boolean read(int character, long tick, CharacterState dest) {
        Received received = characters[character];
        if (received == null || !received.has(tick)) {
            return false;
        }
        received.rows.get(row(tick), dest);
        return true;
    }

    /**
     * Copies the state to draw at a view time. Returns false if nothing near that time has arrived,
     * in which case the character is out of view.
     */
    public boolean sample(int character, double viewTick, CharacterState dest) {
        BodyTracer tracer = load(character, viewTick);
        if (tracer != null) {
            dest.set(tracer.state);
        }
        return tracer != null;
    }

    /** Whether {@link #sample} would find a state to draw. */
    public boolean shows(int character, double viewTick) {
        return findPair(character, viewTick) != null;
    }

    /**
     * The ticks that a character is drawn between, or null if the server needs no telling. {@link #look} names those
     * near its ray; add this for the target of a claim, wherever it stands.
     */
    public @Nullable TickPair pair(int character, double viewTick) {
        return shows(character, viewTick) && skipsTicks(viewTick) ? new TickPair(character, from, to) : null;
    }

    /**
     * Traces a valid ray through the characters as they are drawn at a view time.
     *
     * @param viewer the character that the ray passes through
     */
    public Sighting look(Ray ray, double viewTick, int viewer, Walls walls) {
        return look(ray, viewTick, viewer, walls, Filter.LIVING, 0);
    }

    /** Likewise with a filter, for a ray that passes through some characters before the one that stops it. */
    public Sighting look(Ray ray, double viewTick, int viewer, Walls walls, Filter filter, int pierces) {
        List<Named> named = new ArrayList<>();
        List<Contact> contacts = new ArrayList<>();
        double limit = Math.min(ray.length(), walls.distance(ray, viewTick));
        for (int id = 0; id < characters.length; id++) {
            BodyTracer tracer = id == viewer ? null : load(id, viewTick);
            double near = tracer == null ? Double.NaN : tracer.state.distanceToBounds(ray, NAMING_MARGIN);
            if (tracer == null || near > limit) {
                continue;
            }
            if (skipsTicks(viewTick)) {
                named.add(new Named(new TickPair(id, from, to), near, tracer.distanceFromLine(ray)));
            }
            Contact contact = tracer.mayMeet(ray, limit) && filter.characters().test(id, tracer.state)
                    ? tracer.trace(id, ray, filter, viewTick / tickRate, limit, null)
                    : null;
            if (contact != null) {
                contacts.add(contact);
                contacts.sort(BodyTracer.NEAREST_FIRST);
                limit = contacts.size() > pierces ? contacts.get(pierces).distance() : limit;
            }
        }
        double reach = limit;
        List<Contact> reached = contacts.stream().limit(pierces + 1L).toList();
        List<Integer> hit = reached.stream().map(Contact::character).toList();
        // In a crowd not all can be named, so those hit come first, and then those that the ray passes closest to.
        return new Sighting(
                reached,
                named.stream()
                        .filter(one -> one.distance <= reach)
                        .sorted(Comparator.comparingDouble(one -> hit.contains(one.pair.character()) ? -1 : one.aside))
                        .limit(MAX_PAIRS)
                        .map(Named::pair)
                        .toList());
    }

    /**
     * The characters as they are drawn up to a view time, for one step of a swing or a flight. After the step, send the
     * server that time and the scene's {@linkplain RewoundScene#pairs pairs}.
     */
    public RewoundScene scene(double viewTick, int viewer, Walls walls) {
        return new DrawnScene(viewTick, viewer, walls);
    }

    /** Whether the pair found last is other than the two ticks around the view time. */
    private boolean skipsTicks(double viewTick) {
        return from != Math.floor(viewTick) || (to != from + 1 && from != viewTick);
    }

    private @Nullable BodyTracer load(int character, double viewTick) {
        StateRows rows = findPair(character, viewTick);
        return rows == null
                ? null
                : tracers.between(rows, row(from), rows, row(to), TickPair.fraction(from, to, viewTick));
    }

    /** Sets {@link #from} and {@link #to}, and returns the character's rows; null if it is not drawn. */
    private @Nullable StateRows findPair(int character, double viewTick) {
        if (!(Math.abs(viewTick) < 0x1p52)) {
            throw new IllegalArgumentException("a view time cannot be " + viewTick);
        }
        Received received = characters[character];
        if (received == null) {
            return null;
        }
        from = (long) Math.floor(viewTick);
        to = from + 1;
        while (viewTick - from <= maxGap && !received.has(from)) {
            from--;
        }
        while (to - viewTick <= maxGap && !received.has(to)) {
            to++;
        }
        if (viewTick - from > maxGap && to - viewTick > maxGap) {
            return null;
        }
        if (to - from > maxGap) {
            from = viewTick - from <= to - viewTick ? from : to;
            to = from;
        }
        return received.rows;
    }

    private static int row(long tick) {
        return (int) (tick & (TICKS_KEPT - 1));
    }

    /** A character of which a tick is missing moves, for the whole step, between the two received ticks around the step. */
    private final class DrawnScene extends RewoundScene {
        private final int viewer;
        private final Map<Integer, TickPair> spans = new HashMap<>();
        private final Map<Integer, Named> named = new TreeMap<>();

        DrawnScene(double viewTick, int viewer, Walls walls) {
            super(viewTick, tickRate, walls, tracers);
            this.viewer = viewer;
        }

        @Override
        public int[] near(Ray reach, double since) {
            IntStream.Builder near = IntStream.builder();
            for (int id = 0; id < characters.length; id++) {
                if (id == viewer || !findSpan(id, since) || !comesNear(id, reach, since)) {
                    continue;
                }
                near.add(id);
                TickPair span = spans.get(id);
                if (span != null) {
                    Point place = Objects.requireNonNull(state(id, tick())).position();
                    named.put(id, new Named(span, 0, place.distance(reach.at(reach.length() / 2))));
                }
            }
            return near.build().toArray();
        }

        @Override
        public List<TickPair> pairs() {
            return named.values().stream()
                    .sorted(Comparator.comparingDouble(Named::aside))
                    .limit(MAX_PAIRS)
                    .map(Named::pair)
                    .toList();
        }

        @Override
        public @Nullable CharacterState state(int character, double tick) {
            Received received = characters[character];
            TickPair span = spans.get(character);
            long first = span == null ? (long) Math.floor(tick) : span.from();
            long last = span == null ? (long) Math.ceil(tick) : span.to();
            if (received == null || !received.has(first) || !received.has(last)) {
                return null;
            }
            double fraction = TickPair.fraction(first, last, tick);
            return tracers.between(received.rows, row(first), received.rows, row(last), fraction).state;
        }

        @Override
        public Column column(int character, double since, Column dest) {
            dest.clear();
            Received received = characters[character];
            TickPair span = spans.get(character);
            long last = span == null ? (long) Math.ceil(tick()) : span.to();
            for (long tick = span == null ? (long) Math.floor(since) : span.from(); tick <= last; tick++) {
                if (received != null && received.has(tick)) {
                    dest.include(tracers.read(received.rows, row(tick)));
                }
            }
            return dest;
        }

        /** Whether a character's bounds, widened by its own movement and the margin, touch a swept sphere. */
        private boolean comesNear(int character, Ray reach, double since) {
            CharacterState first = state(character, since);
            Point start = first == null ? null : first.position();
            if (first != null && first.distanceToBounds(reach, NAMING_MARGIN) <= reach.length()) {
                return true;
            }
            CharacterState last = state(character, tick());
            return last != null
                    && last.distanceToBounds(
                                    reach, NAMING_MARGIN + (start == null ? 0 : start.distance(last.position())))
                            <= reach.length();
        }

        /** Notes a character's pair, if it needs one. Returns whether it is drawn at all. */
        private boolean findSpan(int character, double since) {
            Received received = characters[character];
            if (received == null) {
                return false;
            }
            long tick = (long) Math.floor(since);
            while (received.has(tick) && tick < tick()) {
                tick++;
            }
            if (received.has(tick)) {
                return true;
            }
            TickPair start = findPair(character, since) == null ? null : new TickPair(character, from, to);
            TickPair end = findPair(character, tick()) == null ? start : new TickPair(character, from, to);
            if (end != null) {
                spans.put(character, new TickPair(character, (start == null ? end : start).from(), end.to()));
            }
            return end != null;
        }
    }
}
