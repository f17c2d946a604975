package dev.sinew.rewind.weapon;

import dev.sinew.rewind.history.RewoundScene;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.PlacedShape;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.RoughPose;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a swing's blades are at the instants of a step, each worked out when it is first asked for. */
final class Blades {
    static final int INSTANTS = 64;

    /** Those that were worked out in one way. Few instants are asked for, so they are searched in turn. */
    private static final class Known {
        private int[] instants = new int[4];
        private PlacedShape[][] shapes = new PlacedShape[4][];
        private int count;

        PlacedShape @Nullable [] at(int instant) {
            for (int i = count - 1; i >= 0; i--) {
                if (instants[i] == instant) {
                    return shapes[i];
                }
            }
            return null;
        }

        /** Returns shapes for the caller to place. */
        PlacedShape[] add(int instant, int blades) {
            if (count == instants.length) {
                instants = Arrays.copyOf(instants, 2 * count);
                shapes = Arrays.copyOf(shapes, 2 * count);
            }
            if (shapes[count] == null) {
                shapes[count] = new PlacedShape[blades];
                Arrays.setAll(shapes[count], unused -> new PlacedShape());
            }
            instants[count] = instant;
            return shapes[count++];
        }

        /** Keeps only the last instant, as the first of the next step. */
        void endStep() {
            int known = count;
            count = 0;
            for (int i = 0; i < known; i++) {
                if (instants[i] == INSTANTS) {
                    PlacedShape[] last = shapes[i];
                    shapes[i] = shapes[0];
                    shapes[0] = last;
                    instants[count++] = 0;
                }
            }
        }
    }

    private final Attack swing;
    private final CharacterState from;
    private final CharacterState to;
    private final CharacterState between;
    private final double swell;
    private final int count;
    private final Known exact = new Known();
    private final Known rough = new Known();

    /**
     * The states are the swing's own, on the body of its blades.
     *
     * @param swell how many times its possible error an estimate is made thicker by
     */
    Blades(Attack swing, CharacterState from, CharacterState to, double swell) {
        this.swing = swing;
        this.from = from;
        this.to = to;
        this.swell = swell;
        between = new CharacterState(from.body());
        count = from.body().hitboxes().size();
    }

    /** Call it after each step: the blades start the next where they ended this one. */
    void endStep() {
        exact.endStep();
        rough.endStep();
    }

    PlacedShape[] exactly(RewoundScene scene, int instant) {
        PlacedShape[] shapes = exact.at(instant);
        if (shapes == null) {
            shapes = exact.add(instant, count);
            PosedBody posed = scene.pose(stateAt(instant), swing.timeAt(scene, (double) instant / INSTANTS));
            for (int blade = 0; blade < count; blade++) {
                posed.place(blade, shapes[blade]);
            }
        }
        return shapes;
    }

    /** Shapes that hold the true ones, and take a fraction of the time where they can be estimated. */
    PlacedShape[] roughly(RewoundScene scene, int instant) {
        PlacedShape[] shapes = rough.at(instant);
        if (shapes == null) {
            RoughPose estimate = scene.estimate(stateAt(instant));
            if (estimate == null) {
                return exactly(scene, instant);
            }
            shapes = rough.add(instant, count);
            for (int blade = 0; blade < count; blade++) {
                estimate.place(blade, swell, shapes[blade]);
            }
        }
        return shapes;
    }

    private CharacterState stateAt(int instant) {
        return instant == INSTANTS ? to : between.interpolate(from, to, (double) instant / INSTANTS);
    }
}
