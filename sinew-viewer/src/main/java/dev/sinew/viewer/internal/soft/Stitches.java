package dev.sinew.viewer.internal.soft;

import dev.sinew.soft.body.Anchor;
import dev.sinew.soft.body.Link;
import dev.sinew.soft.body.SoftWorld;
import dev.sinew.viewer.internal.wire.Packet;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** The stitches in some bodies. Each is drawn up until its ends are as far apart as they were before any cut. */
final class Stitches {
    private static final int MOST = 100;

    /** The thread that is taken up in a step, as a share of the first body's size. */
    private static final float TAKE_UP = 0.002f;

    /** Where a stitch goes in and comes out, and its tension in newtons. */
    record Shown(List<Float> from, List<Float> to, float tension) {}

    private final SoftWorld world;
    private final float takeUp;
    private final float strongestPull;
    private final List<Link> links = new ArrayList<>();
    private @Nullable Anchor entry;

    Stitches(SoftWorld world, Setup setup) {
        this.world = world;
        takeUp = TAKE_UP * world.bodies().get(0).mesh().bounds().size();
        strongestPull = setup.strongestPull;
    }

    /** Puts the needle in where a ray meets a body. */
    void pierce(Vector3fc eye, Vector3fc direction) {
        entry = Hit.nearest(world, eye, direction).map(Hit::anchor).orElse(null);
    }

    /**
     * Brings the needle out where a ray meets a body.
     *
     * @throws IllegalArgumentException with advice for the user, if that makes no stitch
     */
    void tie(Vector3fc eye, Vector3fc direction) {
        Anchor from = entry;
        entry = null;
        Hit exit = Hit.nearest(world, eye, direction).orElse(null);
        if (from == null
                || exit == null
                || from.position(new Vector3f()).distance(exit.pick().point()) < 5 * takeUp) {
            throw new IllegalArgumentException("No stitch was made. Press on one lip, and let go on the other.");
        }
        if (links.size() == MOST) {
            throw new IllegalArgumentException("The thread has run out, after " + MOST + " stitches. Cut some out.");
        }
        links.add(world.link(from, exit.anchor()));
    }

    /** Call before each step. */
    void tighten() {
        links.removeIf(link -> link.state() != Link.State.HOLDING);
        for (Link link : links) {
            if (link.tension() < strongestPull && link.length() > link.restLength()) {
                link.setLength(Math.max(link.restLength(), link.length() - takeUp));
            }
        }
    }

    /** With those that a saved session came with. */
    List<Shown> shown() {
        return world.links().stream()
                .map(link -> new Shown(end(link, 0), end(link, link.anchors().size() - 1), link.tension()))
                .toList();
    }

    private static List<Float> end(Link link, int anchor) {
        return Packet.triple(link.anchors().get(anchor).position(new Vector3f()));
    }
}
