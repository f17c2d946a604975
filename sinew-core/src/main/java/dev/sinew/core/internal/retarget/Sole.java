package dev.sinew.core.internal.retarget;

import static dev.sinew.core.support.Spatial.about;
import static dev.sinew.core.support.Spatial.between;
import static dev.sinew.core.support.Spatial.cross;
import static dev.sinew.core.support.Spatial.inverse;
import static dev.sinew.core.support.Spatial.product;
import static dev.sinew.core.support.Spatial.ramp;
import static dev.sinew.core.support.Spatial.turned;

import dev.sinew.core.internal.humanoid.BodySide;
import dev.sinew.core.internal.humanoid.Figure;
import dev.sinew.core.internal.humanoid.Physique;
import dev.sinew.core.skeleton.HumanBone;
import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;

/** Tilts one of the borrower's feet to keep its heel and tip out of the floor, however far its mesh reaches. Immutable. */
final class Sole {
    /** How deep a sole may sink, in leg lengths, so that a foot that stands flat is left alone. */
    private static final double GIVE = 0.015;

    /** The most degrees of tilt for each length of its lever that a point has sunk. It keeps the tilt from jumping. */
    private static final double STEEPEST = 240;

    private final Physique body;
    private final int foot;
    private final int toes;
    private final boolean lenderHasToes;

    /** From the ankle, in the T-pose. */
    private final Vec heel;

    private final Vec ball;
    private final Vec tip;

    Sole(Physique body, BodySide side, boolean lenderHasToes) {
        this.body = body;
        this.lenderHasToes = lenderHasToes;
        Figure figure = body.figure();
        foot = body.bones().get(side, HumanBone.LEFT_FOOT);
        toes = body.bones().get(side, HumanBone.LEFT_TOES);
        double drop = -body.stand().y;
        heel = new Vec(0, drop, 0);
        ball = new Vec(0, drop, toes < 0 ? 0 : flat(figure.place(toes)).z);
        tip = new Vec().set(ball);
        figure.forEachVertexOf(foot, vertex -> {
            Vec offset = flat(vertex);
            if (offset.y < drop + 0.1 * body.legLength()) {
                heel.z = Math.min(heel.z, offset.z);
                tip.z = Math.max(tip.z, offset.z);
            }
        });
    }

    private Vec flat(Vec atRest) {
        return turned(body.straightening(foot), between(body.figure().place(foot), atRest));
    }

    /** @param floor its height in the puppet's space */
    void keepAbove(double floor, Puppet puppet) {
        double lowest = floor - GIVE * body.legLength();
        lift(puppet, foot, heel, lowest, -1);
        if (toes < 0 || !lenderHasToes) {
            lift(puppet, foot, toes < 0 ? tip : ball, lowest, 1);
        }
        if (toes >= 0) {
            puppet.places[toes] = puppet.carried(toes, foot);
            lift(puppet, toes, between(flat(body.figure().place(toes)), tip), lowest, 1);
        }
    }

    /**
     * Pitches a joint until a point that it carries is no lower than a height.
     *
     * @param point from the joint, in the T-pose
     * @param ahead 1 if the point lies before the joint, and -1 if behind
     */
    private void lift(Puppet puppet, int joint, Vec point, double lowest, int ahead) {
        Quat motion = product(puppet.turns[joint], inverse(body.straightening(joint)));
        Vec lever = turned(motion, point);
        double height = puppet.places[joint].y - lowest;
        double depth = -(height + lever.y);
        if (depth > 0 && height > 0 && point.z * ahead > 0) {
            Vec up = new Vec(0, 1, 0);
            Vec outward = cross(turned(motion, new Vec(ahead, 0, 0)), up);
            double now = StrictMath.atan2(lever.y, lever.dot(outward));
            double wanted = StrictMath.asin(-height / lever.length());
            double tilt = Math.min((wanted - now) * (180 / Math.PI), STEEPEST * depth / lever.length());
            // A foot that lies on its side cannot be lifted by pitching it.
            tilt *= ramp(outward.length(), 0.5, 0.8);
            puppet.turns[joint] = product(about(cross(outward, up).normalise(), tilt), puppet.turns[joint]);
        }
    }
}
