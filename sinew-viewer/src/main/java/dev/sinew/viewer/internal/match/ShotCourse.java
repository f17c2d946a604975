package dev.sinew.viewer.internal.match;

import dev.sinew.arena.match.Course;
import dev.sinew.arena.match.Field;
import dev.sinew.match.log.ShotRecord;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import java.util.List;

/** Where and when a recorded ray, swing or bolt went. */
final class ShotCourse {
    private ShotCourse() {}

    /** The clock of the shooter's view, or 0 if what it sent is no time. */
    static double viewSeconds(ShotRecord shot) {
        return Double.isFinite(shot.viewTick()) ? shot.viewTick() / shot.tickRate() : 0;
    }

    static Point origin(ShotRecord shot) {
        return shot.ray().isValid() ? shot.ray().origin() : Point.ZERO;
    }

    /** Where it first hit, or else where it stopped. One that was refused is given the line that it was aimed along. */
    static Point end(ShotRecord shot) {
        ShotRecord.Hit hit = shot.hit();
        List<Course.Mark> trail = trail(shot);
        Ray ray = shot.ray();
        if (hit != null) {
            return hit.point();
        }
        if (!trail.isEmpty()) {
            return trail.get(trail.size() - 1).to();
        }
        if (!ray.isValid()) {
            return Point.ZERO;
        }
        double wall = new Field(shot.fieldRadius()).distance(ray, shot.viewTick());
        return ray.at(Math.min(wall, Math.min(ray.length(), 2 * shot.fieldRadius())));
    }

    /** Empty for a ray. */
    static List<Course.Mark> trail(ShotRecord shot) {
        ShotRecord.Attack attack = shot.attack();
        return attack == null ? List.of() : attack.trail();
    }

    /** The marks of the trail that lie nearest in time to the states that the record holds. */
    static List<Course.Mark> marksAtMoment(ShotRecord shot) {
        double least = trail(shot).stream()
                .mapToDouble(mark -> Math.abs(mark.viewTick() - shot.viewTick()))
                .min()
                .orElse(0);
        return trail(shot).stream()
                .filter(mark -> Math.abs(mark.viewTick() - shot.viewTick()) == least)
                .toList();
    }
}
