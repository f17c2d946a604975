package dev.sinew.core.internal.retarget;

import static dev.sinew.core.support.Spatial.about;
import static dev.sinew.core.support.Spatial.across;
import static dev.sinew.core.support.Spatial.cross;
import static dev.sinew.core.support.Spatial.degrees;
import static dev.sinew.core.support.Spatial.mix;
import static dev.sinew.core.support.Spatial.plus;
import static dev.sinew.core.support.Spatial.product;
import static dev.sinew.core.support.Spatial.ramp;
import static dev.sinew.core.support.Spatial.scaled;
import static dev.sinew.core.support.Spatial.swing;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;

/**
 * The extra turns of a thigh and a shin that bring the ankle to a goal, as far as they can without changing the look of
 * the pose. What is left over goes into the ankle's height, where it does not show as sliding.
 *
 * @param ankle from the hip to where the ankle ends up
 */
record LegReach(Quat thigh, Quat shin, Vec ankle) {
    /** The most degrees that either bone leaves the lender's direction. */
    private static final double MOST_TURN = 13.5;

    /** The most of those that may come from bending the knee. */
    private static final double MOST_BEND = 9;

    /** Keeps a knee that is nearly straight from snapping, for there a small change of reach takes a large bend. */
    private static final double DAMPING = 0.04;

    /**
     * @param sideways the axis about which the knee bends
     * @param goal from the hip
     */
    static LegReach of(Vec thigh, Vec shin, Vec sideways, Vec goal) {
        double length = thigh.length() + shin.length();
        Vec normal = cross(thigh, shin).scale(4 / (length * length));
        Vec hinge = across(sideways, scaled(thigh, 1).normalise())
                .scale(0.1)
                .add(normal.dot(sideways) < 0 ? -1 : 1, normal)
                .normalise();
        double most = MOST_BEND * length / Math.max(thigh.length(), shin.length());
        double bend = 0;
        for (int pass = 0; pass < 2; pass++) {
            Vec bent = turned(about(hinge, bend), shin);
            double reach = plus(thigh, 1, bent).length();
            double lever = cross(thigh, bent).dot(hinge) / Math.max(reach * length, 1e-30);
            double radians = (reach - goal.length()) / length * lever / (lever * lever + DAMPING * DAMPING);
            bend = Math.max(-most, Math.min(most, bend + radians * (180 / Math.PI)));
        }
        bend = Math.max(bend, -degrees(thigh, shin));
        Vec leg = plus(thigh, 1, turned(about(hinge, bend), shin));
        double drop = Math.sqrt(Math.max(0, leg.dot(leg) - goal.x * goal.x - goal.z * goal.z));
        Vec aim = mix(goal, new Vec(goal.x, -drop, goal.z), ramp(-goal.y, 0.3 * length, 0.5 * length));
        Quat upper = swing(leg, aim);
        Quat lower = product(upper, about(hinge, bend));
        double worst = Math.max(degrees(thigh, turned(upper, thigh)), degrees(shin, turned(lower, shin)));
        if (worst > MOST_TURN) {
            upper.fade(MOST_TURN / worst);
            lower.fade(MOST_TURN / worst);
        }
        return new LegReach(upper, lower, turned(upper, thigh).add(1, turned(lower, shin)));
    }
}
