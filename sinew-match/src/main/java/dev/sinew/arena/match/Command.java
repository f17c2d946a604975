package dev.sinew.arena.match;

import dev.sinew.rewind.history.RemoteView;
import dev.sinew.rewind.history.TickPair;
import dev.sinew.rewind.hitbox.CharacterState;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * One tick of a player, as the wire holds it. A player's state follows from its commands alone, so its client can predict it.
 *
 * @param attacks whether it plays the animation of an attack. Only a shot that is admitted can hurt anybody
 * @param viewTick while a swing or a bolt of its own is under way, the time at which it drew the others; else NaN
 * @param pairs those of its scene for that step
 */
record Command(Input input, boolean attacks, double viewTick, List<TickPair> pairs) {
    static final Command NONE = of(Input.NONE, false);

    private static final int CROUCH = 1;
    private static final int JUMP = 2;
    private static final int ATTACK = 4;
    private static final int LOOK = 8;
    private static final double SHARE_STEPS = 127;

    /** Rounds an input as the wire will. */
    static Command of(Input input, boolean attacks) {
        Input rounded = new Input(
                share(input.forward()) / SHARE_STEPS,
                share(input.strafe()) / SHARE_STEPS,
                rounded(input.facing()),
                rounded(input.aimYaw()),
                rounded(input.aimPitch()),
                input.crouch(),
                input.jump());
        return new Command(rounded, attacks, Double.NaN, List.of());
    }

    static Command read(ByteBuffer in, MatchSettings settings) {
        double forward = in.get() / SHARE_STEPS;
        double strafe = in.get() / SHARE_STEPS;
        double facing = CharacterState.toRadians(in.getShort());
        double aimYaw = CharacterState.toRadians(in.getShort());
        double aimPitch = CharacterState.toRadians(in.getShort());
        int buttons = in.get();
        Input input =
                new Input(forward, strafe, facing, aimYaw, aimPitch, (buttons & CROUCH) != 0, (buttons & JUMP) != 0);
        boolean looks = (buttons & LOOK) != 0;
        double viewTick = looks ? in.getDouble() : Double.NaN;
        return new Command(
                input, (buttons & ATTACK) != 0, viewTick, looks ? readPairs(in, viewTick, settings) : List.of());
    }

    void write(ByteBuffer out) {
        boolean looks = !Double.isNaN(viewTick);
        out.put(share(input.forward())).put(share(input.strafe()));
        out.putShort(CharacterState.toSteps(input.facing()));
        out.putShort(CharacterState.toSteps(input.aimYaw())).putShort(CharacterState.toSteps(input.aimPitch()));
        out.put((byte) ((input.crouch() ? CROUCH : 0)
                | (input.jump() ? JUMP : 0)
                | (attacks ? ATTACK : 0)
                | (looks ? LOOK : 0)));
        if (looks) {
            writePairs(pairs, viewTick, out.putDouble(viewTick));
        }
    }

    static void writePairs(List<TickPair> pairs, double viewTick, ByteBuffer out) {
        Wire.putCount(pairs.size(), out);
        for (TickPair pair : pairs) {
            Wire.putCount(pair.character(), out);
            Wire.putSigned(pair.from() - (long) viewTick, out);
            Wire.putSigned(pair.to() - pair.from(), out);
        }
    }

    static List<TickPair> readPairs(ByteBuffer in, double viewTick, MatchSettings settings) {
        List<TickPair> pairs = new ArrayList<>();
        for (long left = Wire.getCount(in, RemoteView.MAX_PAIRS + 1); left > 0; left--) {
            int character = (int) Wire.getCount(in, settings.capacity());
            long from = (long) viewTick + Wire.getSigned(in);
            pairs.add(new TickPair(character, from, from + Wire.getSigned(in)));
        }
        return pairs;
    }

    private static byte share(double value) {
        return (byte) Math.round(SHARE_STEPS * Math.max(-1, Math.min(1, value)));
    }

    private static double rounded(double radians) {
        return CharacterState.toRadians(CharacterState.toSteps(radians));
    }
}
