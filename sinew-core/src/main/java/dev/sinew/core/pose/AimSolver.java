package dev.sinew.core.pose;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;

/** Turns an {@link AimChain}, by angles or toward a point. */
final class AimSolver {
    private final Turning turning;
    private final Quat done = new Quat();
    private final Quat next = new Quat();
    private final Vec looking = new Vec();
    private final Vec wanted = new Vec();

    AimSolver(Turning turning) {
        this.turning = turning;
    }

    void aim(AimChain chain, double yaw, double pitch) {
        turning.update(chain.path);
        done.set(0, 0, 0, 1);
        for (int i = 0; i < chain.lanes.length; i++) {
            next.yawPitch(Quat.shortWay(yaw) * chain.turned[i], Quat.shortWay(pitch) * chain.turned[i]);
            // Seen from the pose before any turn, this joint's part is what remains once those above are undone.
            turning.turn(chain.lanes[i], done.invert().mul(next));
            done.set(next);
        }
    }

    /** Each joint takes its share of what is still to turn, so the last, whose origin is the eye, ends exactly on target. */
    void lookAt(AimChain chain, Vec target, double weight) {
        int eye = chain.lanes[chain.lanes.length - 1];
        for (int i = 0; i < chain.lanes.length; i++) {
            double before = i == 0 ? 0 : weight * chain.turned[i - 1];
            if (before < 1) {
                turning.update(chain.path);
                turning.direction(eye, chain.forward, looking);
                turning.origin(eye, wanted).scale(-1).add(1, target).normalise();
                turning.turn(
                        chain.lanes[i],
                        next.arc(looking, wanted).fade((weight * chain.turned[i] - before) / (1 - before)));
            }
        }
    }
}
