package dev.sinew.soft.body;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.cut.MaterialPoint;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A place that a {@link Link} is tied to: a point of a body's material, which it follows through motion and cuts, or a
 * point that stays where it is.
 */
public abstract sealed class Anchor {
    private final Vec scratch = new Vec();

    private Anchor() {}

    /** A point that never moves, such as the wall that a ligament hangs from. */
    public static Anchor fixed(Vector3fc point) {
        return new Fixed(Vec.of(Arguments.finite(point, "point")));
    }

    /** Stores where the anchor is. One whose material has been drilled away stays with the tet that it was in. */
    public final Vector3f position(Vector3f dest) {
        position(scratch);
        return dest.set((float) scratch.x, (float) scratch.y, (float) scratch.z);
    }

    /** Writes an anchor, or is given null and reads one. */
    static Anchor transfer(Archive archive, List<Tissue> tissues, @Nullable Anchor written) {
        InTissue held = written instanceof InTissue inTissue ? inTissue : null;
        int body = archive.integer(held == null ? -1 : tissues.indexOf(held.tissue), -1, tissues.size());
        if (body < 0) {
            return new Fixed(archive.vec(written == null ? new Vec() : written.position(new Vec())));
        }
        Tissue tissue = tissues.get(body);
        return new InTissue(tissue, tissue.topology.transfer(archive, held == null ? null : held.point));
    }

    abstract Vec position(Vec dest);

    abstract Vec restPosition(Vec dest);

    static final class Fixed extends Anchor {
        private final Vec point;

        Fixed(Vec point) {
            this.point = point;
        }

        @Override
        Vec position(Vec dest) {
            return dest.set(point);
        }

        @Override
        Vec restPosition(Vec dest) {
            return dest.set(point);
        }
    }

    static final class InTissue extends Anchor {
        /** In heights of a tet: how far outside the body a point may be, and still be taken for its surface. */
        private static final double TOLERANCE = 0.5;

        final Tissue tissue;
        final MaterialPoint point;
        private int lastTet;

        InTissue(Tissue tissue, MaterialPoint point) {
            if (point.tet() < 0) {
                throw new IllegalArgumentException("The tissue there has been removed");
            }
            this.tissue = tissue;
            this.point = point;
            lastTet = point.tet();
        }

        /** The material that is now at a place. */
        static InTissue at(Tissue tissue, Vector3fc place) {
            Vec at = Vec.of(Arguments.finite(place, "point"));
            Vec[] arms = {new Vec(), new Vec(), new Vec(), new Vec()};
            Vec scratch = new Vec();
            InTissue nearest = null;
            double least = Double.POSITIVE_INFINITY;
            // After a cut, tets reach into the air and overlap, so being in one does not settle it.
            for (int tet = 0; tet < tissue.tets.count(); tet++) {
                if (tissue.tets.exists(tet) && leastWeight(tissue, tet, at, arms, scratch) > -TOLERANCE) {
                    InTissue anchor = new InTissue(tissue, tissue.probe.track(tissue.tets.origin(tet), at));
                    double distance = anchor.position(scratch).sub(at).length();
                    InTissue loser = distance < least ? nearest : anchor;
                    if (distance < least) {
                        least = distance;
                        nearest = anchor;
                    }
                    if (loser != null) {
                        loser.point.release();
                    }
                }
            }
            if (nearest == null) {
                throw new IllegalArgumentException(
                        "The body has no tissue at %s, %s, %s".formatted(place.x(), place.y(), place.z()));
            }
            return nearest;
        }

        /** The least of a point's barycentric weights in a tet, which is negative outside it. */
        private static double leastWeight(Tissue tissue, int tet, Vec at, Vec[] arms, Vec scratch) {
            for (int k = 0; k < 4; k++) {
                tissue.position(tissue.tets.particleAt(4 * tet + k), arms[k]).sub(at);
            }
            double total = 0;
            double least = Double.POSITIVE_INFINITY;
            double sign = Math.signum(tissue.mesh.signedVolume(tissue.tets.origin(tet)));
            for (int k = 0; k < 4; k++) {
                sign = k == 0 ? sign : -sign;
                double volume = sign
                        * scratch.set(arms[(k + 1) & 3])
                                .cross(arms[(k + 2) & 3])
                                .dot(arms[(k + 3) & 3]);
                total += volume;
                least = Math.min(least, volume);
            }
            return total > 0 ? least / total : Double.NEGATIVE_INFINITY;
        }

        int particle(int corner) {
            lastTet = point.tet() < 0 ? lastTet : point.tet();
            return tissue.tets.particleAt(4 * lastTet + corner);
        }

        @Override
        Vec position(Vec dest) {
            dest.set(0, 0, 0);
            for (int corner = 0; corner < 4; corner++) {
                int particle = particle(corner);
                dest.x += point.weight(corner) * tissue.particles.position(particle, 0);
                dest.y += point.weight(corner) * tissue.particles.position(particle, 1);
                dest.z += point.weight(corner) * tissue.particles.position(particle, 2);
            }
            return dest;
        }

        /** Stores where the anchor will be at the end of the substep under way. */
        Vec predicted(Vec dest) {
            dest.set(0, 0, 0);
            for (int corner = 0; corner < 4; corner++) {
                int particle = particle(corner);
                dest.x += point.weight(corner) * tissue.particles.predicted(particle, 0);
                dest.y += point.weight(corner) * tissue.particles.predicted(particle, 1);
                dest.z += point.weight(corner) * tissue.particles.predicted(particle, 2);
            }
            return dest;
        }

        @Override
        Vec restPosition(Vec dest) {
            dest.set(0, 0, 0);
            for (int corner = 0; corner < 4; corner++) {
                int particle = tissue.mesh.corner(tissue.tets.origin(lastTet), corner);
                dest.x += point.weight(corner) * tissue.mesh.coordinate(particle, 0);
                dest.y += point.weight(corner) * tissue.mesh.coordinate(particle, 1);
                dest.z += point.weight(corner) * tissue.mesh.coordinate(particle, 2);
            }
            return dest;
        }
    }
}
