package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import org.jspecify.annotations.Nullable;

/** How one piece slides on colliders in a substep. Momenta are in kilograms times metres a substep. */
final class Glide {
    /** Newtons on the piece from its rows, and from grabs. */
    final Vec force = new Vec();

    final Vec pull = new Vec();

    /** Whether friction holds any row, or anything but a collider has a part in the piece's motion. */
    boolean stuck;

    final Vec momentum = new Vec();
    double mass;

    /** What is to be added to each particle's motion. */
    final Vec gain = new Vec();

    /** Sums over its rows: the normals, how far each point has slipped, and the way that it has times its friction. */
    private final Vec normal = new Vec();

    private final Vec slip = new Vec();
    private final Vec drag = new Vec();
    private int rows;

    /** What it slides on, unless that is several tools. */
    private @Nullable Tool tool;

    /** The momentum after the substep before, if the piece glided then too. */
    private final Vec before = new Vec();

    private final Vec up = new Vec();
    private final Vec unfelt = new Vec();
    private boolean glided;

    /** Gets ready for another substep's rows, which may be the first of a step. */
    void clear(boolean first) {
        glided = !first && isFree();
        before.set(momentum).add(mass, gain);
        force.set(0, 0, 0);
        pull.set(0, 0, 0);
        normal.set(0, 0, 0);
        slip.set(0, 0, 0);
        drag.set(0, 0, 0);
        momentum.set(0, 0, 0);
        gain.set(0, 0, 0);
        rows = 0;
        mass = 0;
        stuck = false;
    }

    /** Adds a row, given how far its point has moved against the tool. That is overwritten. */
    void add(Vec outwards, Vec moved, double friction, @Nullable Tool touched) {
        double slipped = moved.add(-moved.dot(outwards), outwards).length();
        normal.add(1, outwards);
        slip.add(1, moved);
        drag.add(slipped > 0 ? friction / slipped : 0, moved);
        tool = rows++ == 0 || touched == tool ? touched : null;
    }

    /** Whether the piece slides, and on one plane or nearly so. A motion along that plane then changes no force. */
    boolean isFree() {
        return !stuck && rows > 0 && normal.dot(normal) > ContactRows.ALIKE * ContactRows.ALIKE * rows * rows;
    }

    /** Finds the gain and corrects the force on the tool, once the piece has been weighed. Returns whether it has a gain. */
    boolean findGain(Vec fall, double substep) {
        if (!glided || !isFree() || mass <= 0) {
            return false;
        }
        gain.set(before)
                .sub(momentum)
                .add(substep * substep, force)
                .add(substep * substep, pull)
                .scale(1 / mass)
                .add(1, fall);
        double lifting = gain.dot(up.set(normal).normalise());
        // What the rows spent on stopping extra inertia has pressed no mass against them, and earns no friction.
        // In a substep in which none pushes, they give that back.
        double pressing = force.dot(up);
        if (pressing > 0) {
            unfelt.set(force).scale(-lifting / pressing);
        } else {
            unfelt.set(drag).add(-drag.dot(up), up).scale(lifting / rows).add(-lifting, up);
        }
        double slipped = slip.add(-slip.dot(up), up).scale(1.0 / rows).length();
        if (slipped > 0 && drag.dot(drag) > 0) {
            // Friction stops a piece, and never sends it back.
            double reversed = -(gain.dot(slip) + unfelt.dot(slip)) / slipped - slipped;
            unfelt.add(Math.max(0, reversed) / slipped, slip);
        }
        gain.add(1, unfelt);
        if (tool != null) {
            tool.force.add(-mass / (substep * substep), unfelt);
        }
        return true;
    }
}
