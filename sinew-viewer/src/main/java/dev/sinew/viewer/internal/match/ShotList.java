package dev.sinew.viewer.internal.match;

import dev.sinew.arena.match.Arms;
import dev.sinew.arena.match.Course;
import dev.sinew.match.log.ShotRecord;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.referee.Verdict;
import dev.sinew.viewer.internal.wire.Packet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The latest shots, numbered in order. */
final class ShotList {
    /**
     * A line of the page's list.
     *
     * @param subject the player aimed at, or else the one struck, or -1
     * @param struck the player hit, or -1
     * @param trail of a swing or a bolt. A log's list leaves it out until the shot is picked
     */
    record Row(
            int id,
            double seconds,
            Arms arms,
            int shooter,
            int subject,
            int struck,
            String outcome,
            @Nullable String hitbox,
            Verdict.@Nullable Drift drift,
            Point origin,
            Point end,
            List<Course.Mark> trail) {}

    private final Function<ShotRecord, Body> bodies;
    private final int capacity;
    private final boolean live;
    private final Map<Integer, ShotRecord> kept = new HashMap<>();
    private int count;

    ShotList(Function<ShotRecord, Body> bodies, int capacity, boolean live) {
        this.bodies = bodies;
        this.capacity = capacity;
        this.live = live;
    }

    Row add(ShotRecord shot) {
        kept.remove(count - capacity);
        kept.put(count, shot);
        return row(count++, shot, live ? ShotCourse.trail(shot) : List.of());
    }

    /** The packet {@code shot}. */
    Packet explain(int id) {
        ShotRecord shot = kept.get(id);
        if (shot == null) {
            throw new IllegalArgumentException("That shot is no longer kept. Pause the match to pick at leisure.");
        }
        return new ShotStory(shot, bodies.apply(shot)).tell().put("row", row(id, shot, ShotCourse.trail(shot)));
    }

    private static Row row(int id, ShotRecord shot, List<Course.Mark> trail) {
        ShotRecord.Hit hit = shot.hit();
        ShotRecord.Claim claim = shot.claim();
        ShotRecord.Attack attack = shot.attack();
        return new Row(
                id,
                (double) shot.tick() / shot.tickRate(),
                attack == null ? Arms.RIFLE : attack.arms(),
                shot.shooter(),
                shot.subject(),
                hit == null ? -1 : hit.target(),
                shot.outcome(),
                hit == null ? null : hit.hitbox(),
                claim == null ? null : claim.drift(),
                ShotCourse.origin(shot),
                ShotCourse.end(shot),
                trail);
    }
}
