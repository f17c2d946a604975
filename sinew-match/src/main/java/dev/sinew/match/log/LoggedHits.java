package dev.sinew.match.log;

import dev.sinew.arena.match.Course;
import dev.sinew.core.snapshot.ClipTable;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.referee.Verdict;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

/**
 * Tells whether shots were played with a body, from where they hit. Each hit is a point that lay on the surface of its
 * target's hitboxes, and it still does after any change of bits. Misses show nothing: release 0.1.0 logged a hit on a
 * player whom the shooter had not been sent as one.
 */
final class LoggedHits {
    /** A sample that falls on a stepped key may land on either side of the step. */
    private static final int HITS_AN_OUTLIER = 100;

    /** How far a limb may move in the slice of a bolt's flight for which it was held still. */
    private static final double SLICE_METRES = 0.05;

    private final PosedBody posed;
    private final double tolerance;

    /** The tolerance is how far, in metres, a hitbox may have moved. */
    LoggedHits(Body body, double tolerance) {
        posed = new PosedBody(body);
        this.tolerance = tolerance;
    }

    /** Whether the body has every clip that the shots name, and is where they hit. */
    boolean agreeWith(List<ShotRecord> shots) {
        ClipTable clips = posed.body().animations().table();
        boolean hasClips = shots.stream()
                .flatMap(shot -> Stream.concat(shot.rewound().stream(), shot.present().stream()))
                .allMatch(state -> clips.knows(PackedSnapshot.parse(state.snapshot())));
        long hits = shots.stream().filter(shot -> shot.hit() != null).count();
        return hasClips && shots.stream().filter(shot -> !lands(shot)).count() <= hits / HITS_AN_OUTLIER;
    }

    private boolean lands(ShotRecord shot) {
        ShotRecord.Hit hit = shot.hit();
        if (hit == null) {
            return true;
        }
        Body body = posed.body();
        CharacterState target = hit.pose() == Verdict.PoseUsed.CLAIM
                ? shot.seenState(body).orElse(null)
                : shot.rewound().stream()
                        .filter(state -> state.player() == hit.target())
                        .findFirst()
                        .map(state -> state.on(body))
                        .orElse(null);
        Ray ray = shot.ray();
        if (target == null || !ray.isValid() || !Double.isFinite(shot.viewTick())) {
            return false;
        }
        posed.pose(target, shot.viewTick() / shot.tickRate());
        ShotRecord.Attack attack = shot.attack();
        double radius = attack == null
                ? ray.radius()
                : SLICE_METRES
                        + attack.trail().stream()
                                .mapToDouble(Course.Mark::radius)
                                .max()
                                .orElse(0);
        return IntStream.range(0, body.hitboxes().size())
                        .anyMatch(hitbox -> posed.overlaps(hitbox, hit.point(), radius + tolerance))
                && (attack != null || !isStoppedEarlier(ray, hit.distance()));
    }

    /** A ray that only grazes a hitbox misses it when moved a little to one side, so all four sides must agree. */
    private boolean isStoppedEarlier(Ray ray, double distance) {
        double margin = 2 * tolerance;
        if (!(distance > margin)) {
            return false;
        }
        Point origin = ray.origin();
        Vector3d ahead = new Vector3d(
                ray.direction().x(), ray.direction().y(), ray.direction().z());
        Vector3d aside = new Vector3d().orthogonalize(ahead).mul(margin);
        int stopper = -1;
        for (int side = 0; side < 4; side++) {
            Point start = new Point(origin.x() + aside.x, origin.y() + aside.y, origin.z() + aside.z);
            int hitbox = posed.trace(new Ray(start, ray.direction(), distance - margin, ray.radius()));
            if (hitbox < 0 || (side > 0 && hitbox != stopper)) {
                return false;
            }
            stopper = hitbox;
            aside.cross(ahead);
        }
        return true;
    }
}
