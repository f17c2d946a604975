package dev.sinew.core.sample;

import dev.sinew.core.support.Vec;

/** A half of the body. Limbs are shaped and posed as the left one, at +X, and mirrored for the right. */
enum Side {
    LEFT("Left", 1),
    RIGHT("Right", -1);

    final String prefix;
    final int sign;

    Side(String prefix, int sign) {
        this.prefix = prefix;
        this.sign = sign;
    }

    /** This side's counterpart of a left joint. A joint of the trunk is its own. */
    int joint(int left) {
        return this == LEFT || left < Rig.SHOULDER ? left : left + Rig.JOINTS_PER_SIDE;
    }

    Vec mirror(Vec left) {
        return new Vec(sign * left.x, left.y, left.z);
    }

    Turn mirror(Turn left) {
        return new Turn(left.x(), sign * left.y(), sign * left.z(), left.w());
    }

    RigidMove mirror(RigidMove left) {
        return new RigidMove(mirror(left.origin()), mirror(left.turn()));
    }
}
