package dev.sinew.viewer.internal.match;

import dev.sinew.arena.match.Course;
import dev.sinew.arena.match.Field;
import dev.sinew.match.log.LoggedState;
import dev.sinew.match.log.ShotRecord;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.PlacedShape;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a fair shot hit nobody.
 *
 * @param wall how far from the shooter, in metres, a wall stopped it short of its target; null if none did
 * @param nearest what it came nearest to or, for a ray that a wall stopped, would have; null if nobody was there
 */
record NearMiss(@Nullable Double wall, @Nullable Limb nearest) {
    /** A player's hitbox, and the metres between its surface and the shot's. */
    record Limb(int player, int index, String hitbox, double gap) {}

    static NearMiss of(ShotRecord shot, Body body) {
        ShotRecord.Attack attack = shot.attack();
        return attack == null ? ofRay(shot, body) : ofAttack(shot, attack, body);
    }

    private static NearMiss ofRay(ShotRecord shot, Body body) {
        Ray ray = shot.ray();
        if (!ray.isValid()) {
            return new NearMiss(null, null);
        }
        double wall = new Field(shot.fieldRadius()).distance(ray, shot.viewTick());
        Limb unstopped = nearest(shot, body, stretch(ray, ray.length()));
        if (wall >= ray.length()) {
            return new NearMiss(null, unstopped);
        }
        // A wall behind the target is no reason for missing it.
        Limb stopped = nearest(shot, body, stretch(ray, wall));
        boolean passed = unstopped != null && stopped != null && stopped.gap <= unstopped.gap + 1e-6;
        return new NearMiss(passed ? null : wall, unstopped);
    }

    private static NearMiss ofAttack(ShotRecord shot, ShotRecord.Attack attack, Body body) {
        List<Course.Mark> trail = attack.trail();
        List<Course.Mark> then = ShotCourse.marksAtMoment(shot);
        if (attack.hitWall() && !trail.isEmpty()) {
            Course.Mark last = trail.get(trail.size() - 1);
            if (then.contains(last) || shot.rewoundState(body).isEmpty()) {
                return new NearMiss(last.to().distance(trail.get(0).from()), null);
            }
        }
        return new NearMiss(
                null,
                nearest(
                        shot,
                        body,
                        then.stream()
                                .<Shape>map(mark -> new Shape.Capsule(mark.from(), mark.to(), mark.radius()))
                                .toList()));
    }

    private static List<Shape> stretch(Ray ray, double length) {
        return List.of(new Shape.Capsule(ray.origin(), ray.at(length), ray.radius()));
    }

    /** Of the player aimed at or, if the shot names none, of anybody. */
    private static @Nullable Limb nearest(ShotRecord shot, Body body, List<Shape> shapes) {
        PosedBody posed = new PosedBody(body);
        PlacedShape limb = new PlacedShape();
        List<PlacedShape> weapon = shapes.stream().map(PlacedShape::new).toList();
        ShotRecord.Claim claim = shot.claim();
        Limb nearest = null;
        for (LoggedState logged : shot.rewound()) {
            if (shot.subject() >= 0 && logged.player() != shot.subject()) {
                continue;
            }
            CharacterState state = claim != null && claim.traced()
                    ? shot.seenState(body).orElseGet(() -> logged.on(body))
                    : logged.on(body);
            posed.pose(state, ShotCourse.viewSeconds(shot));
            for (int index = 0; index < body.hitboxes().size(); index++) {
                posed.place(index, limb);
                double gap = weapon.stream().mapToDouble(limb::gapTo).min().orElse(Double.POSITIVE_INFINITY);
                if (gap < (nearest == null ? Double.POSITIVE_INFINITY : nearest.gap)) {
                    nearest = new Limb(
                            logged.player(), index, body.hitboxes().get(index).name(), gap);
                }
            }
        }
        return nearest;
    }
}
