package dev.sinew.arena.match;

import dev.sinew.character.GameCharacter;
import dev.sinew.core.BadInputException;
import dev.sinew.rewind.referee.Rules;
import dev.sinew.rewind.weapon.Hitscan;
import dev.sinew.rewind.weapon.Weapon;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a server and its clients must agree on, besides the character. A transport sends it on joining.
 *
 * @param tickRate ticks a second, from 20 to 128
 * @param capacity the most players at once, up to 1,024
 * @param fieldRadius in metres, from 5 to 10,000
 * @param viewDistance how far, in metres, a player is told about others; shots reach four fifths as far
 * @param datagramSize the most bytes in a datagram, from 256 to 1,200; a client gets one a tick unless its crowd needs more
 * @param hitsToKill how many hits make a player respawn; with 0, nobody dies
 * @param traceClaims whether the server traces the snapshot that a shooter claims, when it is within the threshold
 * @param arms what everybody fights with
 * @param teams up to 255, which players join in turn by id, and whose attacks pass through their own; with 0, each is for itself
 * @param varied whether players differ in size, and lean the way that they move
 */
public record MatchSettings(
        int tickRate,
        int capacity,
        double fieldRadius,
        double viewDistance,
        int datagramSize,
        int hitsToKill,
        boolean traceClaims,
        Arms arms,
        int teams,
        boolean varied) {

    /** The bytes that {@link #write} appends. */
    public static final int WIRE_SIZE = 36;

    /** The wire's numbering. */
    private static final List<Arms> ARMS = List.of(Arms.values());

    /** Generous, so as to cover the headers too. */
    private static final int BYTES_A_FULL_STATE = 40;

    private static final double SQUARE_METRES_A_PLAYER = 40;

    /** Refuses a value outside its range with an {@link IllegalArgumentException}. */
    public MatchSettings {
        check("the tick rate", tickRate, 20, 128);
        check("the number of players", capacity, 1, 1024);
        check("the field's radius", fieldRadius, 5, 10_000);
        check("the view distance", viewDistance, 5, 10_000);
        check("the datagram size", datagramSize, Wire.MIN_DATAGRAM, Wire.MAX_DATAGRAM);
        check("the hits to kill", hitsToKill, 0, 1_000_000);
        check("the number of teams", teams, 0, 255);
    }

    /** The defaults: 40 m² of field a player, a view of 125 m, datagrams of up to 1,200 bytes, no deaths, and rifles. */
    public static MatchSettings of(int tickRate, int capacity) {
        double radius = Math.max(10, Math.sqrt(Math.max(0, capacity) * SQUARE_METRES_A_PLAYER / Math.PI));
        return new MatchSettings(tickRate, capacity, radius, 125, Wire.MAX_DATAGRAM, 0, false, Arms.RIFLE, 0, false);
    }

    /**
     * Reads what {@link #write} wrote.
     *
     * @throws BadInputException if the bytes end early or hold a value out of range
     */
    public static MatchSettings read(ByteBuffer in) {
        return Wire.parse(
                "the match settings",
                () -> new MatchSettings(
                        in.getInt(),
                        in.getInt(),
                        in.getDouble(),
                        in.getDouble(),
                        in.getInt(),
                        in.getInt(),
                        in.get() != 0,
                        ARMS.get((int) Wire.getCount(in, ARMS.size())),
                        in.get() & 0xFF,
                        in.get() != 0));
    }

    /** Appends the settings in the order of their fields, in the buffer's byte order. */
    public void write(ByteBuffer out) {
        out.putInt(tickRate).putInt(capacity).putDouble(fieldRadius).putDouble(viewDistance);
        out.putInt(datagramSize).putInt(hitsToKill).put((byte) (traceClaims ? 1 : 0));
        Wire.putCount(ARMS.indexOf(arms), out);
        out.put((byte) teams).put((byte) (varied ? 1 : 0));
    }

    /** These settings with another datagram size, which caps a client's bandwidth until its crowd needs more. */
    public MatchSettings withDatagramSize(int bytes) {
        return with(next -> next.datagramSize = bytes);
    }

    /** These settings with another field and view, both in metres. */
    public MatchSettings withField(double radius, double view) {
        return with(next -> {
            next.fieldRadius = radius;
            next.viewDistance = view;
        });
    }

    /** These settings with players that respawn after some hits. */
    public MatchSettings withHitsToKill(int hits) {
        return with(next -> next.hitsToKill = hits);
    }

    /** These settings with another policy on claimed snapshots. */
    public MatchSettings withTraceClaims(boolean trace) {
        return with(next -> next.traceClaims = trace);
    }

    /** These settings with other arms. */
    public MatchSettings withArms(Arms other) {
        return with(next -> next.arms = other);
    }

    /** These settings with another number of teams. */
    public MatchSettings withTeams(int count) {
        return with(next -> next.teams = count);
    }

    /** These settings with players that differ in size and lean, or that do not. */
    public MatchSettings withVaried(boolean vary) {
        return with(next -> next.varied = vary);
    }

    /** The default limits that shots are held to. A client predicts itself exactly, so a ray starts within 0.5 m of its spine. */
    public Rules rules() {
        Rules defaults = Rules.forTickRate(tickRate);
        return defaults.withClaims(defaults.threshold(), traceClaims).withOriginTolerance(0.5);
    }

    /** About the most datagrams that a client is sent in one tick, for sizing a transport's queues. */
    public int datagramsATick() {
        return 1 + capacity * BYTES_A_FULL_STATE / datagramSize;
    }

    /** How far a shot reaches, in metres: well inside the view distance. */
    public double range() {
        return 0.8 * viewDistance;
    }

    /** The character's weapon for the arms, or null for the match's own rifle. A ray reaches no farther than {@link #range}. */
    @Nullable
    Weapon weaponOf(GameCharacter character) {
        Weapon own = arms.weaponOf(character).orElse(null);
        if (own == null || !(own.kind() instanceof Hitscan rays)) {
            return own;
        }
        Hitscan capped = new Hitscan(
                Math.min(rays.range(), range()), rays.radius(), rays.pellets(), rays.spread(), rays.pierces());
        return new Weapon(own.name(), capped, own.rate(), own.burst(), own.origin(), own.cone(), own.blockedBy());
    }

    /** The longest that a client may draw behind its newest tick, in ticks: 100 ms, and at least 3. */
    double maxViewDelay() {
        return Math.max(3, 0.1 * tickRate);
    }

    private MatchSettings with(Consumer<Changes> change) {
        Changes next = new Changes();
        change.accept(next);
        return next.settings();
    }

    /** The fields that may change, starting from these settings' values. */
    private final class Changes {
        double fieldRadius = fieldRadius();
        double viewDistance = viewDistance();
        int datagramSize = datagramSize();
        int hitsToKill = hitsToKill();
        boolean traceClaims = traceClaims();
        Arms arms = arms();
        int teams = teams();
        boolean varied = varied();

        MatchSettings settings() {
            return new MatchSettings(
                    tickRate,
                    capacity,
                    fieldRadius,
                    viewDistance,
                    datagramSize,
                    hitsToKill,
                    traceClaims,
                    arms,
                    teams,
                    varied);
        }
    }

    private static void check(String what, double value, int least, int most) {
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(what + " must be from " + least + " to " + most);
        }
    }
}
