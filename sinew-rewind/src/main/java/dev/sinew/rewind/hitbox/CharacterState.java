package dev.sinew.rewind.hitbox;

import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.snapshot.Snapshots;
import java.util.Objects;

/**
 * All that places a character's hitboxes at one instant. Angles are kept as 16-bit steps of a turn,
 * and the snapshot packed, so what is recorded can be sent without loss. Reusable, and not
 * thread-safe.
 */
public final class CharacterState {
    private static final double STEPS_PER_RADIAN = 65536 / (2 * Math.PI);

    private static final int STEPS_PER_SCALE = 1024;

    // Where each number lies in its field.
    private static final int AIM_YAW = 16;
    private static final int AIM_PITCH = 32;
    private static final int LIFE = 48;
    private static final int TELEPORTS = 56;
    private static final int ROLL = 16;
    private static final int TEAM = 16;
    private static final int DEAD = 1 << 24;

    private final PackedSnapshot snapshot = new PackedSnapshot();
    private Body body;
    private double x;
    private double y;
    private double z;

    // The small numbers are kept as StateRows stores them, since every character is copied there in every tick.

    /** From the lowest bits up: the facing, the aim's yaw and pitch, the life and the teleports. */
    long headings;

    /** The pitch, and above it the roll. */
    int tilt;

    /** The scale's steps, the team, and a bit for a corpse. The highest 7 bits are 0. */
    int traits = STEPS_PER_SCALE;

    /** A character at the origin, facing +Z, in its rest pose. */
    public CharacterState(Body body) {
        this.body = body;
    }

    /** The nearest of the 65,536 steps of a turn to a finite angle in radians. */
    public static short toSteps(double radians) {
        if (!Double.isFinite(radians)) {
            throw new IllegalArgumentException("an angle cannot be " + radians);
        }
        return (short) (long) Math.floor(radians * STEPS_PER_RADIAN + 0.5);
    }

    /** The angle of a step, in radians from -π to π. */
    public static double toRadians(short steps) {
        return steps / STEPS_PER_RADIAN;
    }

    /** The character's animations and hitboxes. */
    public Body body() {
        return body;
    }

    /** The position's x, in metres. */
    public double x() {
        return x;
    }

    /** The position's y, which is up, in metres. */
    public double y() {
        return y;
    }

    /** The position's z, in metres. */
    public double z() {
        return z;
    }

    /** The position, as a new point. */
    public Point position() {
        return new Point(x, y, z);
    }

    /** The turn about +Y in steps: 0 faces +Z, and 16,384 faces +X. */
    public short facingSteps() {
        return (short) headings;
    }

    /** The aim's turn from the facing, in steps, in the same sense. */
    public short aimYawSteps() {
        return (short) (headings >> AIM_YAW);
    }

    /** The aim's rise from the horizon, in steps. */
    public short aimPitchSteps() {
        return (short) (headings >> AIM_PITCH);
    }

    /** The whole body's tilt about its position, in steps: above 0 it leans back, and its nose rises. */
    public short pitchSteps() {
        return (short) tilt;
    }

    /** The whole body's tilt about its forward axis, in steps: above 0 it leans to its right. */
    public short rollSteps() {
        return (short) (tilt >> ROLL);
    }

    /** Whether the body has any pitch or roll. */
    public boolean isTilted() {
        return tilt != 0;
    }

    /** This character's size, as a multiple of its body's. */
    public double scale() {
        return scaleOf(traits);
    }

    /** Whether it is upright and of its body's size. */
    public boolean isPlain() {
        return tilt == 0 && isUnscaled(traits);
    }

    /** The game's number for its side, from 0 to 255, for filters. */
    public int team() {
        return traits >> TEAM & 0xFF;
    }

    /** Whether it is a corpse, which queries pass through unless their filter says otherwise. */
    public boolean isDead() {
        return (traits & DEAD) != 0;
    }

    /** The line from the feet to the top of the head at rest. */
    public Ray spine() {
        Point up = Geometry.UP;
        if (isTilted()) {
            Stance stance = new Stance();
            stance.set(this);
            double[] axis = {0, 1, 0};
            stance.toWorld(axis, 0, 1, axis);
            up = new Point(axis[0], axis[1], axis[2]);
        }
        return new Ray(position(), up, body.height() * scale());
    }

    /** The radius, in metres, of a ball that holds every hitbox in every pose at this scale and tilt. */
    public double boundsRadius() {
        double lean = isTilted() ? Math.min(2, (Math.abs(pitchSteps()) + Math.abs(rollSteps())) / STEPS_PER_RADIAN) : 0;
        return (body.boundsRadius() + lean * Math.abs(body.boundsHeight())) * scale();
    }

    /** How far that ball's centre is above the position, in metres. */
    public double boundsHeight() {
        return body.boundsHeight() * scale();
    }

    /** How far along a ray it enters that ball, widened by a margin; infinity if it does not. */
    public double distanceToBounds(Ray ray, double margin) {
        return ray.distanceToBall(x, y + boundsHeight(), z, boundsRadius() + margin);
    }

    /** The animation state, which this object owns and the caller may change. */
    public PackedSnapshot snapshot() {
        return snapshot;
    }

    /** The number of respawns, modulo 256. */
    public int life() {
        return (int) (headings >> LIFE) & 0xFF;
    }

    /** The number of teleports, modulo 256. */
    public int teleports() {
        return (int) (headings >>> TELEPORTS);
    }

    /** Changes the body. Ticks already recorded keep the one that they had. */
    public CharacterState setBody(Body body) {
        this.body = body;
        return this;
    }

    /** Sets the position, in finite metres. */
    public CharacterState setPosition(double x, double y, double z) {
        if (!Double.isFinite(x + y + z)) {
            throw new IllegalArgumentException("a position cannot be " + new Point(x, y, z));
        }
        this.x = x;
        this.y = y;
        this.z = z;
        return this;
    }

    /** Sets the facing, in radians. */
    public CharacterState setFacing(double radians) {
        return setAngleSteps(toSteps(radians), aimYawSteps(), aimPitchSteps());
    }

    /** Sets the aim, in radians. */
    public CharacterState setAim(double yaw, double pitch) {
        return setAngleSteps(facingSteps(), toSteps(yaw), toSteps(pitch));
    }

    /** Sets all three angles in steps, as they come off the wire. */
    public CharacterState setAngleSteps(short facing, short aimYaw, short aimPitch) {
        headings = (headings & -1L << LIFE)
                | (facing & 0xFFFFL)
                | (aimYaw & 0xFFFFL) << AIM_YAW
                | (aimPitch & 0xFFFFL) << AIM_PITCH;
        return this;
    }

    /** Tilts the whole body about its position, in radians, as for a swimmer or on a slope: roll, then pitch, then facing. */
    public CharacterState setTilt(double pitch, double roll) {
        return setTiltSteps(toSteps(pitch), toSteps(roll));
    }

    /** Sets the tilt in steps, as they come off the wire. */
    public CharacterState setTiltSteps(short pitch, short roll) {
        tilt = (pitch & 0xFFFF) | roll << ROLL;
        return this;
    }

    /** Sets the size, as a multiple of the body's: from 1/1024 to under 64, rounded to steps of 1/1024. */
    public CharacterState setScale(double scale) {
        double steps = Math.floor(scale * STEPS_PER_SCALE + 0.5);
        if (!(steps >= 1 && steps <= Character.MAX_VALUE)) {
            throw new IllegalArgumentException("a character's scale must be from 1/1024 to under 64, not " + scale);
        }
        return setScaleSteps((int) steps);
    }

    /** Sets the team, from 0 to 255. */
    public CharacterState setTeam(int team) {
        traits = (traits & ~(0xFF << TEAM)) | Objects.checkIndex(team, 256) << TEAM;
        return this;
    }

    /** Marks a corpse, or a character that lives. */
    public CharacterState setDead(boolean dead) {
        traits = dead ? traits | DEAD : traits & ~DEAD;
        return this;
    }

    /** Copies a snapshot in. */
    public CharacterState setSnapshot(PackedSnapshot snapshot) {
        this.snapshot.set(snapshot);
        return this;
    }

    /** Sets both counts, modulo 256, as they come off the wire. */
    public CharacterState setCounts(int life, int teleports) {
        headings = (headings & ~(-1L << LIFE)) | (life & 0xFFL) << LIFE | (long) teleports << TELEPORTS;
        return this;
    }

    /** Marks a jump: nothing is interpolated across it. No distance counts as one by itself. */
    public CharacterState teleport() {
        return setCounts(life(), teleports() + 1);
    }

    /** Starts a new life: a jump, after which it is no corpse, and hits on the old life are refused. */
    public CharacterState respawn() {
        return setDead(false).setCounts(life() + 1, teleports());
    }

    /** Copies another state. */
    public CharacterState set(CharacterState other) {
        body = other.body;
        x = other.x;
        y = other.y;
        z = other.z;
        headings = other.headings;
        tilt = other.tilt;
        traits = other.traits;
        return setSnapshot(other.snapshot);
    }

    /**
     * Becomes the state between two others, quantised again. Client and server both use this, so they
     * get the same bits. Across a teleport, a respawn or a change of body, the earlier state holds
     * until the fraction reaches 1.
     *
     * @param from may not be this state, nor may {@code to}
     * @param fraction from 0 to 1
     */
    public CharacterState interpolate(CharacterState from, CharacterState to, double fraction) {
        if (fraction == 1) {
            return set(to);
        }
        set(from);
        if (countsOf(from.headings) != countsOf(to.headings) || from.body != to.body) {
            return this;
        }
        Snapshots.interpolate(
                from.snapshot, to.snapshot, fraction, body.animations().table(), snapshot);
        x += (to.x - x) * fraction;
        y += (to.y - y) * fraction;
        z += (to.z - z) * fraction;
        if (tilt != to.tilt || traits != to.traits) {
            setTiltSteps(turn(pitchSteps(), to.pitchSteps(), fraction), turn(rollSteps(), to.rollSteps(), fraction));
            setScaleSteps((char) traits + (int) Math.floor(((char) to.traits - (char) traits) * fraction + 0.5));
        }
        return setAngleSteps(
                turn(facingSteps(), to.facingSteps(), fraction),
                turn(aimYawSteps(), to.aimYawSteps(), fraction),
                turn(aimPitchSteps(), to.aimPitchSteps(), fraction));
    }

    /** The life in the low byte and the teleports in the next. */
    static int countsOf(long headings) {
        return (int) (headings >>> LIFE);
    }

    static double scaleOf(int traits) {
        return (double) (char) traits / STEPS_PER_SCALE;
    }

    static boolean isUnscaled(int traits) {
        return (char) traits == STEPS_PER_SCALE;
    }

    private CharacterState setScaleSteps(int steps) {
        traits = (traits & -1 << TEAM) | steps;
        return this;
    }

    private static short turn(short from, short to, double fraction) {
        return (short) (from + (int) Math.floor((short) (to - from) * fraction + 0.5));
    }
}
