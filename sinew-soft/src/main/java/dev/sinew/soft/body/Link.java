package dev.sinew.soft.body;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.solver.Particles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A suture or a ligament: a thread that runs straight from anchor to anchor, pulls when it is stretched, and never
 * pushes. It is tied at its first and last anchors and slides through the others, so its tension is the same all along.
 * The thread itself has no mass and collides with nothing.
 */
public final class Link {
    /** What has become of a link. Only one that is holding pulls. */
    public enum State {
        HOLDING,
        /** Its tension passed its strength. */
        BROKEN,
        /** A cut crossed it, or the tissue at an anchor was removed. */
        CUT,
        /** By {@link #release}, or because one of its bodies left the others' world. */
        RELEASED
    }

    /** Seconds: the thread resists the stretch that its rate would add in this time, which stills a load's bobbing. */
    private static final double VISCOSITY = 0.01;

    private final List<Anchor> anchors;

    /** The anchors' places in the substep under way. */
    private final Vec[] points;

    /** Four for each anchor: how the thread lengthens as a particle moves, gathered in the first term of each particle. */
    private final Vec[] gradients;

    private final int[] firstTerm;
    private final Vec along = new Vec();
    private State state = State.HOLDING;
    private double length;
    private double targetLength;
    private double stiffness = 1e4;
    private double strength = Double.POSITIVE_INFINITY;
    private double tension;

    /** Metres, as the last substep left it. */
    private double lastStretch;

    Link(List<Anchor> anchors) {
        if (anchors.size() < 2) {
            throw new IllegalArgumentException("A link needs at least two anchors, not " + anchors.size());
        }
        this.anchors = anchors;
        points = new Vec[anchors.size()];
        gradients = new Vec[4 * points.length];
        firstTerm = new int[gradients.length];
        Arrays.setAll(points, i -> anchors.get(i).position(new Vec()));
        Arrays.setAll(gradients, i -> new Vec());
        length = span();
        targetLength = length;
        checkAnchors();
    }

    /** The anchors, in the order that the thread passes through them. */
    public List<Anchor> anchors() {
        return anchors;
    }

    /** Whether the link still holds, and if not why. */
    public State state() {
        checkAnchors();
        return state;
    }

    /** The mean tension in newtons during the last step; 0 if the link no longer holds. */
    public float tension() {
        return state() == State.HOLDING ? (float) tension : 0;
    }

    /** The thread's unstretched length in metres. At first it is that of the path through the anchors. */
    public float length() {
        return (float) targetLength;
    }

    /** The length of the path through the anchors in the bodies' shapes at rest, at which a wound's lips just meet. */
    public float restLength() {
        for (int i = 0; i < points.length; i++) {
            anchors.get(i).restPosition(points[i]);
        }
        return (float) span();
    }

    /** Draws the thread in or pays it out to an unstretched length, steadily over the next step. Returns this link. */
    public Link setLength(float metres) {
        targetLength = Arguments.notNegative(metres, "length");
        return this;
    }

    /** Sets the newtons for each metre of stretch, at first 10,000 like a short nylon stitch. Returns this link. */
    public Link setStiffness(float newtonsPerMetre) {
        stiffness = positive(newtonsPerMetre, "stiffness");
        return this;
    }

    /** Sets the {@link #tension} past which the link breaks, at first infinite. Returns this link. */
    public Link setStrength(float newtons) {
        strength = positive(newtons, "strength");
        return this;
    }

    /** Cuts the thread, and no tissue, if a surface crosses it. Returns whether it did. */
    public boolean cut(Cut cut) {
        for (int i = 1; i < points.length && state() == State.HOLDING; i++) {
            Vec a = anchors.get(i - 1).position(points[i - 1]);
            Vec b = anchors.get(i).position(points[i]);
            if (cut.crosses(a.x, a.y, a.z, b.x, b.y, b.z)) {
                state = State.CUT;
                return true;
            }
        }
        return false;
    }

    /** Takes the link out. */
    public void release() {
        state = state() == State.HOLDING ? State.RELEASED : state;
    }

    /** The bodies that the anchors are in, each as often as it has one. */
    List<Tissue> tissues() {
        return anchors.stream()
                .filter(Anchor.InTissue.class::isInstance)
                .map(anchor -> ((Anchor.InTissue) anchor).tissue)
                .toList();
    }

    /** Finds the particles that anchors share, which cuts can have changed. */
    void begin() {
        tension = 0;
        for (int term = 0; term < firstTerm.length; term++) {
            int first = 0;
            while (first < term && !isSameParticle(first, term)) {
                first++;
            }
            firstTerm[term] = first;
        }
    }

    /** Pulls for one substep of so many seconds, which ends a share of the way through the step. */
    void pull(double seconds, double share) {
        for (int i = 0; i < points.length; i++) {
            if (anchors.get(i) instanceof Anchor.InTissue anchor) {
                anchor.predicted(points[i]);
            }
        }
        double stretch = span() - (length + share * (targetLength - length));
        double viscosity = VISCOSITY / seconds;
        double felt = stretch + viscosity * (stretch - lastStretch);
        lastStretch = Math.max(0, stretch);
        if (stretch <= 0 || felt <= 0) {
            return;
        }
        findGradients();
        double mobility = 0;
        for (int term = 0; term < gradients.length; term++) {
            if (anchors.get(term >> 2) instanceof Anchor.InTissue anchor) {
                mobility += gradients[term].dot(gradients[term])
                        * anchor.tissue.particles.mobility(anchor.particle(term & 3));
            }
        }
        double compliance = 1 / stiffness + (1 + viscosity) * mobility;
        double force = compliance > 0 ? felt / compliance : 0;
        lastStretch -= mobility * force;
        tension += force;
        for (int term = 0; term < gradients.length; term++) {
            if (firstTerm[term] == term && anchors.get(term >> 2) instanceof Anchor.InTissue anchor) {
                Particles particles = anchor.tissue.particles;
                int particle = anchor.particle(term & 3);
                Vec move = gradients[term].scale(-force * particles.mobility(particle));
                particles.push(particle, move.x, move.y, move.z);
            }
        }
    }

    void end(int substeps) {
        length = targetLength;
        tension /= substeps;
        if (tension > strength) {
            state = State.BROKEN;
        }
    }

    private void findGradients() {
        for (Vec gradient : gradients) {
            gradient.set(0, 0, 0);
        }
        for (int i = 1; i < points.length; i++) {
            along.set(points[i]).sub(points[i - 1]).normalise();
            addGradient(i, 1);
            addGradient(i - 1, -1);
        }
    }

    private void addGradient(int index, int sign) {
        if (anchors.get(index) instanceof Anchor.InTissue anchor) {
            for (int corner = 0; corner < 4; corner++) {
                gradients[firstTerm[4 * index + corner]].add(sign * anchor.point.weight(corner), along);
            }
        }
    }

    private boolean isSameParticle(int term, int other) {
        return anchors.get(term >> 2) instanceof Anchor.InTissue a
                && anchors.get(other >> 2) instanceof Anchor.InTissue b
                && a.tissue == b.tissue
                && a.particle(term & 3) == b.particle(other & 3);
    }

    private double span() {
        double sum = 0;
        for (int i = 1; i < points.length; i++) {
            sum += along.set(points[i]).sub(points[i - 1]).length();
        }
        return sum;
    }

    private void checkAnchors() {
        for (int i = 0; i < points.length && state == State.HOLDING; i++) {
            if (anchors.get(i) instanceof Anchor.InTissue anchor && anchor.point.tet() < 0) {
                state = State.CUT;
            }
        }
    }

    private static float positive(float value, String name) {
        if (!(value > 0)) {
            throw new IllegalArgumentException(name + " must be above 0, not " + value);
        }
        return value;
    }

    /** Writes a link that is holding, or is given null and reads one. */
    static Link transfer(Archive archive, List<Tissue> tissues, @Nullable Link written) {
        List<Anchor> anchors = new ArrayList<>(written == null ? List.of() : written.anchors);
        archive.objects(anchors, anchor -> Anchor.transfer(archive, tissues, anchor));
        Link link = written == null ? new Link(List.copyOf(anchors)) : written;
        link.length = archive.number(link.length);
        link.targetLength = archive.number(link.targetLength);
        link.stiffness = positive(archive.number((float) link.stiffness), "stiffness");
        link.strength = positive(archive.number((float) link.strength), "strength");
        link.tension = archive.number(link.tension);
        link.lastStretch = archive.number(link.lastStretch);
        return link;
    }
}
