package dev.sinew.arena.match;

/**
 * What a player is asking for in one tick. The server runs each input once, in order, and holds the last while the next is
 * late, so inputs that arrive in a batch move and animate a player just as evenly spaced ones do.
 *
 * @param forward the wanted speed along the facing, as a share of the top speed, from -1 to 1
 * @param strafe likewise, to the right
 * @param facing in radians: 0 faces +Z, and π/2 faces +X
 * @param aimYaw the aim's turn from the facing, in radians
 * @param aimPitch the aim's rise, in radians
 * @param crouch whether to keep low
 * @param jump whether to jump when on the ground
 */
public record Input(
        double forward, double strafe, double facing, double aimYaw, double aimPitch, boolean crouch, boolean jump) {
    /** Standing still, facing +Z. */
    public static final Input NONE = new Input(0, 0, 0, 0, 0, false, false);
}
