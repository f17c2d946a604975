package dev.sinew.arena.match;

import dev.sinew.core.snapshot.Snapshots;
import dev.sinew.rewind.history.RemoteView;
import dev.sinew.rewind.history.TickPair;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.referee.Shot;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A client's datagram.
 *
 * @param number counts the client's datagrams, so that a late one does not undo a newer input
 * @param viewDelay how far behind its newest tick the client draws, in ticks
 * @param shots those not yet answered, the most urgent first
 */
record InputMessage(long number, Acks acks, double viewDelay, Input input, List<Shot> shots) {
    private static final int MAX_SHOTS = 8;
    private static final int MAX_SHOT_SIZE = 96 + 22 * RemoteView.MAX_PAIRS;

    /** The most that a message with one shot takes, apart from the shot's pairs. */
    static final int SIZE_WITHOUT_PAIRS = 156;

    /** A buffer of this size has room for a shot that turns out not to fit. */
    static final int BUFFER_SIZE = Wire.MAX_DATAGRAM + MAX_SHOT_SIZE;

    /** Writes the message with as many of its shots as fit in the limit, and returns how many. */
    int write(ByteBuffer out, int limit) {
        out.put(Wire.INPUT);
        Wire.putCount(number, out);
        acks.write(out);
        out.put((byte) Math.min(255, Math.round(viewDelay * 8)));
        out.put(share(input.forward())).put(share(input.strafe()));
        out.putShort(CharacterState.toSteps(input.facing()));
        out.putShort(CharacterState.toSteps(input.aimYaw())).putShort(CharacterState.toSteps(input.aimPitch()));
        out.put((byte) ((input.crouch() ? 1 : 0) | (input.jump() ? 2 : 0)));
        int written = 0;
        for (Shot shot : shots.subList(0, Math.min(shots.size(), MAX_SHOTS))) {
            int start = out.position();
            writeShot(shot, out);
            if (out.position() > limit) {
                out.position(start);
                break;
            }
            written++;
        }
        return written;
    }

    static InputMessage read(ByteBuffer in, int player, MatchSettings settings) {
        Wire.expect(in.get() == Wire.INPUT, "is not an input");
        long number = Wire.getCount(in, Long.MAX_VALUE);
        Acks acks = Acks.read(in);
        double viewDelay = (in.get() & 0xFF) / 8.0;
        double forward = in.get() / 127.0;
        double strafe = in.get() / 127.0;
        double facing = CharacterState.toRadians(in.getShort());
        double aimYaw = CharacterState.toRadians(in.getShort());
        double aimPitch = CharacterState.toRadians(in.getShort());
        int buttons = in.get();
        List<Shot> shots = new ArrayList<>(0);
        while (in.hasRemaining()) {
            Wire.expect(shots.size() < MAX_SHOTS, "holds more than 8 shots");
            shots.add(readShot(in, player, settings));
        }
        Input input = new Input(forward, strafe, facing, aimYaw, aimPitch, (buttons & 1) != 0, (buttons & 2) != 0);
        return new InputMessage(number, acks, viewDelay, input, shots);
    }

    private static void writeShot(Shot shot, ByteBuffer out) {
        Wire.putCount(shot.sequence(), out);
        out.put((byte) shot.life()).putDouble(shot.viewTick());
        for (Point point : List.of(shot.ray().origin(), shot.ray().direction())) {
            out.putDouble(point.x()).putDouble(point.y()).putDouble(point.z());
        }
        Wire.putCount(shot.pairs().size(), out);
        for (TickPair pair : shot.pairs()) {
            Wire.putCount(pair.character(), out);
            Wire.putSigned(pair.from() - (long) shot.viewTick(), out);
            Wire.putSigned(pair.to() - pair.from(), out);
        }
        Shot.Claim claim = shot.claim();
        Wire.putCount(claim == null ? 0 : claim.target() + 1L, out);
        if (claim != null) {
            Snapshots.packSnapshot(claim.snapshot(), out);
        }
    }

    private static Shot readShot(ByteBuffer in, int player, MatchSettings settings) {
        int sequence = (int) Wire.getCount(in, Integer.MAX_VALUE);
        int life = in.get() & 0xFF;
        double viewTick = in.getDouble();
        Ray ray = new Ray(readPoint(in), readPoint(in), settings.range());
        List<TickPair> pairs = new ArrayList<>();
        for (long left = Wire.getCount(in, RemoteView.MAX_PAIRS + 1); left > 0; left--) {
            int character = (int) Wire.getCount(in, settings.capacity());
            long from = (long) viewTick + Wire.getSigned(in);
            pairs.add(new TickPair(character, from, from + Wire.getSigned(in)));
        }
        int target = (int) Wire.getCount(in, settings.capacity() + 1L) - 1;
        Shot shot = new Shot(player, sequence, life, viewTick, ray, pairs, null);
        return target < 0 ? shot : shot.claiming(target, Snapshots.unpackSnapshot(in));
    }

    private static Point readPoint(ByteBuffer in) {
        return new Point(in.getDouble(), in.getDouble(), in.getDouble());
    }

    private static byte share(double value) {
        return (byte) Math.round(127 * Math.max(-1, Math.min(1, value)));
    }
}
