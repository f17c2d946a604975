package dev.sinew.match.sim;

import dev.sinew.arena.match.Aim;
import dev.sinew.arena.match.Arms;
import dev.sinew.arena.match.MatchServer;
import dev.sinew.rewind.history.Contact;
import dev.sinew.rewind.history.Rewinder;
import dev.sinew.rewind.history.View;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.referee.Shot;
import dev.sinew.rewind.weapon.Attack;
import dev.sinew.rewind.weapon.Swing;
import dev.sinew.rewind.weapon.Weapon;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows each swing or bolt again as a server that rewinds nothing would, through the present. */
final class PresentAttacks {
    private static final class Twin {
        final Attack attack;
        boolean judged;

        @Nullable
        Aim aim;

        Twin(Attack attack) {
            this.attack = attack;
        }
    }

    private final MatchServer server;
    private final Rewinder rewinder;
    private final Map<Shot, Twin> twins = new LinkedHashMap<>();

    long confirmed;

    PresentAttacks(MatchServer server) {
        this.server = server;
        rewinder = new Rewinder(server.history(), server.field());
    }

    boolean isIdle() {
        return twins.isEmpty();
    }

    /** Call it after each tick of the server. */
    void step() {
        long now = server.history().latestTick();
        for (Shot shot : server.attacksBegun()) {
            Weapon weapon =
                    server.settings().arms().weaponOf(server.character()).orElseThrow();
            CharacterState shooter = server.history().state(shot.shooter(), now - 1);
            if (shooter != null) {
                Shot present = new Shot(shot.shooter(), shot.sequence(), shot.life(), (double) now, shot.ray());
                twins.put(shot, new Twin(Arms.begin(weapon, present, shooter)));
            }
        }
        for (Twin twin : twins.values()) {
            CharacterState shooter = server.history().state(twin.attack.attacker(), now);
            if (twin.attack instanceof Swing swing && shooter != null) {
                swing.moveTo(shooter);
            } else if (twin.attack instanceof Swing) {
                twin.attack.interrupt();
            }
            twin.attack.advance(rewinder.scene(View.at((double) now)));
        }
        twins.values().removeIf(this::settle);
    }

    /** Notes that the real attack has ended, with what its attacker saw; null for one that is not to be counted. */
    void onJudged(Shot shot, @Nullable Aim aim) {
        Twin twin = twins.get(shot);
        if (twin != null) {
            twin.judged = true;
            twin.aim = aim;
        }
    }

    private boolean settle(Twin twin) {
        if (twin.judged
                && twin.attack.isOver()
                && twin.aim != null
                && !twin.attack.strikes().isEmpty()) {
            Contact first = twin.attack.strikes().get(0).contact();
            confirmed += twin.aim.saw(first.character(), first.hitboxIndex()) ? 1 : 0;
        }
        return twin.judged && twin.attack.isOver();
    }
}
