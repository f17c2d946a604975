package dev.sinew.rewind.hitbox;

/** Where a character stands and how it is turned and sized: the way between its model's frame and the world. */
final class Stance {
    /** The model's three axes in the world, at unit length. */
    private final double[] axes = {1, 0, 0, 0, 1, 0, 0, 0, 1};

    double x;
    double y;
    double z;

    /** Metres per unit of the model. */
    double scale = 1;

    void set(CharacterState state) {
        Body body = state.body();
        x = state.x();
        y = state.y();
        z = state.z();
        scale = body.scale() * state.scale();
        double facing = CharacterState.toRadians(state.facingSteps());
        double turn = state.isTilted() ? body.facing() : facing + body.facing();
        double sin = StrictMath.sin(turn);
        double cos = StrictMath.cos(turn);
        Solids.set(axes, 0, cos, 0, -sin, 1);
        Solids.set(axes, 3, 0, 1, 0, 1);
        Solids.set(axes, 6, sin, 0, cos, 1);
        if (state.isTilted()) {
            turn(0, 1, CharacterState.toRadians(state.rollSteps()));
            turn(2, 1, CharacterState.toRadians(state.pitchSteps()));
            turn(2, 0, facing);
        }
    }

    /** One coordinate, in the model's frame, of a direction in the world. */
    double toModel(int axis, double dx, double dy, double dz) {
        return Solids.dot(axes, 3 * axis, dx, dy, dz);
    }

    /** Turns the three numbers at an offset from the model's frame to the world's, and multiplies them. */
    void toWorld(double[] from, int at, double times, double[] dest) {
        double u = from[at];
        double v = from[at + 1];
        double w = from[at + 2];
        for (int i = 0; i < 3; i++) {
            dest[at + i] = (axes[i] * u + axes[3 + i] * v + axes[6 + i] * w) * times;
        }
    }

    /** Turns one of the world's axes towards another. */
    private void turn(int from, int towards, double radians) {
        double sin = StrictMath.sin(radians);
        double cos = StrictMath.cos(radians);
        for (int at = 0; at < axes.length; at += 3) {
            double a = axes[at + from];
            double b = axes[at + towards];
            axes[at + from] = cos * a - sin * b;
            axes[at + towards] = sin * a + cos * b;
        }
    }
}
