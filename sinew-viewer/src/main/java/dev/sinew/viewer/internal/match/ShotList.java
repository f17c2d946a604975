package dev.sinew.viewer.internal.match;

import dev.sinew.arena.match.Field;
import dev.sinew.match.log.LoggedState;
import dev.sinew.match.log.ShotRecord;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.referee.Verdict;
import dev.sinew.viewer.internal.wire.Packet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The latest shots, numbered in order, and the whole story of any one of them. */
final class ShotList {
    /** A line of the page's list. {@code end} is where the ray stopped. */
    record Row(
            int id,
            double seconds,
            int shooter,
            int subject,
            String outcome,
            @Nullable String hitbox,
            Verdict.@Nullable Drift drift,
            Point origin,
            Point end) {}

    private final Function<ShotRecord, Body> bodies;
    private final int capacity;
    private final Map<Integer, ShotRecord> kept = new HashMap<>();
    private int count;

    ShotList(Function<ShotRecord, Body> bodies, int capacity) {
        this.bodies = bodies;
        this.capacity = capacity;
    }

    Row add(ShotRecord shot) {
        kept.remove(count - capacity);
        kept.put(count, shot);
        return row(count++, shot);
    }

    /** The packet {@code shot}: the ray, the subject's three poses, and everybody else as the server rewound them. */
    Packet explain(int id) {
        ShotRecord shot = kept.get(id);
        if (shot == null) {
            throw new IllegalArgumentException("That shot is no longer kept. Pause the match to pick at leisure.");
        }
        Body body = bodies.apply(shot);
        PlayerPoser poser = new PlayerPoser(body);
        Packet packet = new Packet("shot");
        double then = Double.isFinite(shot.viewTick()) ? shot.viewTick() / shot.tickRate() : 0;
        double now = (double) shot.tick() / shot.tickRate();
        List<PlayerPoser.PosedPlayer> others = new ArrayList<>();
        for (LoggedState state : shot.rewound()) {
            if (state.player() != shot.subject()) {
                others.add(poser.plain(state.player(), state.on(body), then, packet));
            }
        }
        for (LoggedState state : shot.present()) {
            if (state.player() == shot.shooter()) {
                others.add(poser.plain(state.player(), state.on(body), now, packet));
            }
        }
        Optional<CharacterState> present = shot.presentState(body);
        return packet.put("row", row(id, shot))
                .put("rewindMillis", 1000 * (now - then))
                .put("latencyMillis", 1000 * shot.latency())
                .put("seen", subject(shot, shot.seenState(body), then, packet))
                .put("rewound", subject(shot, shot.rewoundState(body), then, packet))
                .put("present", subject(shot, present, now, packet))
                .put(
                        "presentHitbox",
                        present.map(state -> hitbox(shot, state, now)).orElse(null))
                .put("others", others);
    }

    private static PlayerPoser.@Nullable PosedPlayer subject(
            ShotRecord shot, Optional<CharacterState> state, double clock, Packet packet) {
        return state.map(found -> new PlayerPoser(found.body()).withHitboxes(shot.subject(), found, clock, packet))
                .orElse(null);
    }

    private static @Nullable String hitbox(ShotRecord shot, CharacterState state, double clock) {
        Body body = state.body();
        int hitbox =
                shot.ray().isValid() ? new PosedBody(body).pose(state, clock).trace(shot.ray()) : -1;
        return hitbox < 0 ? null : body.hitboxes().get(hitbox).name();
    }

    private static Row row(int id, ShotRecord shot) {
        ShotRecord.Hit hit = shot.hit();
        ShotRecord.Claim claim = shot.claim();
        Point origin = shot.ray().isValid() ? shot.ray().origin() : Point.ZERO;
        Point end = origin;
        if (hit != null) {
            end = hit.point();
        } else if (shot.ray().isValid()) {
            double wall = new Field(shot.fieldRadius()).distance(shot.ray(), shot.viewTick());
            end = shot.ray().at(Math.min(wall, Math.min(shot.ray().length(), 2 * shot.fieldRadius())));
        }
        return new Row(
                id,
                (double) shot.tick() / shot.tickRate(),
                shot.shooter(),
                shot.subject(),
                shot.outcome(),
                hit == null ? null : hit.hitbox(),
                claim == null ? null : claim.drift(),
                origin,
                end);
    }
}
