package dev.sinew.viewer.internal.match;

import dev.sinew.arena.match.Field;
import dev.sinew.match.log.LoggedState;
import dev.sinew.match.log.ShotRecord;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.viewer.internal.wire.Packet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that the page shows of one shot. It is about the player struck, or else the one aimed at or most nearly hit. */
final class ShotStory {
    /**
     * What a ray would have done to the player as it stood when the shot was judged.
     *
     * @param hitbox the one struck, or null
     * @param wall whether it would have struck one but for a wall
     */
    record Unrewound(@Nullable String hitbox, boolean wall) {}

    private final ShotRecord shot;
    private final Body body;
    private final PlayerPoser poser;
    private final Packet packet = new Packet("shot");
    private final @Nullable NearMiss miss;
    private final int player;
    private final double then;
    private final double now;

    ShotStory(ShotRecord shot, Body body) {
        this.shot = shot;
        this.body = body;
        poser = new PlayerPoser(body);
        then = ShotCourse.viewSeconds(shot);
        now = (double) shot.tick() / shot.tickRate();
        miss = shot.outcome().equals("MISS") ? NearMiss.of(shot, body) : null;
        ShotRecord.Hit hit = shot.hit();
        NearMiss.Limb nearest = miss == null ? null : miss.nearest();
        player = hit != null ? hit.target() : nearest != null ? nearest.player() : shot.subject();
    }

    Packet tell() {
        Optional<CharacterState> rewound = stateIn(shot.rewound());
        Optional<CharacterState> present = stateIn(shot.present());
        ShotRecord.Attack attack = shot.attack();
        boolean traced = attack == null && shot.ray().isValid() && (miss != null || shot.hit() != null);
        return packet.put("ageMillis", Double.isFinite(shot.viewTick()) ? 1000 * (now - then) : null)
                .put("latencyMillis", 1000 * shot.latency())
                .put("limits", shot.limits())
                .put("miss", miss)
                .put("laterHits", shot.hits().stream().skip(1).toList())
                .put("weapon", ShotCourse.marksAtMoment(shot))
                .put("seen", posed(player == shot.subject() ? shot.seenState(body) : rewound, then))
                .put("rewound", posed(rewound, then))
                .put("present", posed(present, now))
                .put("unrewound", traced ? present.map(this::unrewound).orElse(null) : null)
                .put("others", others());
    }

    private Optional<CharacterState> stateIn(List<LoggedState> states) {
        return states.stream()
                .filter(state -> state.player() == player)
                .findFirst()
                .map(state -> state.on(body));
    }

    private PlayerPoser.@Nullable PosedPlayer posed(Optional<CharacterState> state, double clock) {
        return state.map(found -> poser.withHitboxes(player, found, clock, packet))
                .orElse(null);
    }

    /** Everybody else where the server rewound them to, and the shooter in the present. */
    private List<PlayerPoser.PosedPlayer> others() {
        List<PlayerPoser.PosedPlayer> others = new ArrayList<>();
        for (LoggedState state : shot.rewound()) {
            if (state.player() != player) {
                others.add(poser.plain(state.player(), state.on(body), then, packet));
            }
        }
        for (LoggedState state : shot.present()) {
            if (state.player() == shot.shooter()) {
                others.add(poser.plain(state.player(), state.on(body), now, packet));
            }
        }
        return others;
    }

    private Unrewound unrewound(CharacterState state) {
        PosedBody posed = new PosedBody(body).pose(state, now);
        int hitbox = posed.trace(shot.ray());
        boolean wall = hitbox >= 0
                && new Field(shot.fieldRadius()).distance(shot.ray(), (double) shot.tick()) < posed.distance();
        return new Unrewound(
                hitbox < 0 || wall ? null : body.hitboxes().get(hitbox).name(), wall);
    }
}
