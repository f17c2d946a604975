package dev.sinew.match.log;

import dev.sinew.core.BadInputException;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Point;

/**
 * A player's state as the log holds it, without loss.
 *
 * @param facing in 65,536ths of a turn, as are the aim's yaw and pitch
 * @param snapshot 40 hex digits
 */
public record LoggedState(
        int player, Point position, short facing, short aimYaw, short aimPitch, int life, String snapshot) {
    /** Refuses a position that is not finite, and a snapshot that is not one. */
    public LoggedState {
        if (!position.isFinite()) {
            throw new IllegalArgumentException("a position is not finite");
        }
        snapshot = PackedSnapshot.parse(snapshot).toString();
    }

    /** A copy of a player's state. */
    public static LoggedState of(int player, CharacterState state) {
        return new LoggedState(
                player,
                state.position(),
                state.facingSteps(),
                state.aimYawSteps(),
                state.aimPitchSteps(),
                state.life(),
                state.snapshot().toString());
    }

    /**
     * The state again, on the body of the character whose fingerprint the log gives.
     *
     * @throws BadInputException if the snapshot names a clip that the body lacks
     */
    public CharacterState on(Body body) {
        if (!body.animations().table().knows(PackedSnapshot.parse(snapshot))) {
            throw new BadInputException(
                    "the shot log", "snapshot " + snapshot + " names a clip that the character lacks");
        }
        return new CharacterState(body)
                .setPosition(position.x(), position.y(), position.z())
                .setAngleSteps(facing, aimYaw, aimPitch)
                .setCounts(life, 0)
                .setSnapshot(PackedSnapshot.parse(snapshot));
    }
}
