package dev.sinew.core.internal.retarget;

import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.plus;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.internal.humanoid.Figure;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;

/** One pose of the borrowing skeleton, as the turn from rest and the place of each joint that is driven. */
final class Puppet {
    final Quat[] turns;
    final Vec[] places;
    private final Figure figure;

    Puppet(Figure figure) {
        this.figure = figure;
        turns = new Quat[figure.count()];
        places = new Vec[figure.count()];
    }

    /** Where a joint is if it rides rigidly on another. */
    Vec carried(int joint, int carrier) {
        return plus(places[carrier], 1, reach(carrier, joint));
    }

    /** From a joint to another that rides rigidly on it. */
    Vec reach(int carrier, int joint) {
        return turned(turns[carrier], between(figure.place(carrier), figure.place(joint)));
    }
}
