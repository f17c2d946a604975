package dev.sinew.core.pose;

import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** The aiming and IK steps asked of a {@link Poser}, in the order asked. The steps are reused from pose to pose. */
final class Goals {
    private static final class Goal {
        @Nullable
        AimChain chain;

        @Nullable
        Limb limb;

        boolean byAngles;
        float weight;

        /** For a turn by angles, the yaw and pitch. */
        final Vec target = new Vec();

        final Vec pole = new Vec();
    }

    private final List<Goal> goals = new ArrayList<>();
    private final AimSolver aiming;
    private final LimbSolver reaching;
    private int count;

    Goals(Layout layout, float[] locals) {
        Turning turning = new Turning(layout, locals);
        aiming = new AimSolver(turning);
        reaching = new LimbSolver(turning);
    }

    void aim(AimChain chain, float yaw, float pitch) {
        next(chain, null, true, 1).target.set(yaw, pitch, 0);
    }

    void lookAt(AimChain chain, Vector3fc target, float weight) {
        next(chain, null, false, weight).target.set(target.x(), target.y(), target.z());
    }

    void reach(Limb limb, Vector3fc target, Vector3fc pole, float weight) {
        Goal goal = next(null, limb, false, weight);
        goal.target.set(target.x(), target.y(), target.z());
        goal.pole.set(pole.x(), pole.y(), pole.z());
    }

    private Goal next(@Nullable AimChain chain, @Nullable Limb limb, boolean byAngles, float weight) {
        if (count == goals.size()) {
            goals.add(new Goal());
        }
        Goal goal = goals.get(count++);
        goal.chain = chain;
        goal.limb = limb;
        goal.byAngles = byAngles;
        goal.weight = weight;
        return goal;
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** The last lane that any step reads. */
    int lastLane() {
        int last = 0;
        for (int i = 0; i < count; i++) {
            Goal goal = goals.get(i);
            int[] path = goal.limb != null ? goal.limb.path : Objects.requireNonNull(goal.chain).path;
            last = Math.max(last, path[path.length - 1]);
        }
        return last;
    }

    void solve() {
        for (int i = 0; i < count; i++) {
            Goal goal = goals.get(i);
            if (goal.limb != null) {
                reaching.reach(goal.limb, goal.target, goal.pole, goal.weight);
            } else if (goal.byAngles) {
                aiming.aim(Objects.requireNonNull(goal.chain), goal.target.x, goal.target.y);
            } else {
                aiming.lookAt(Objects.requireNonNull(goal.chain), goal.target, goal.weight);
            }
        }
    }

    void clear() {
        count = 0;
    }
}
