package dev.sinew.bench.rewind;

import dev.sinew.character.GameCharacter;
import dev.sinew.rewind.history.Filter;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.referee.Shot;
import dev.sinew.rewind.weapon.Swing;
import dev.sinew.rewind.weapon.Weapon;
import org.jspecify.annotations.Nullable;

/** A {@link Battle} in which everybody swings a sword once a second, where they happen to be or face to face in pairs. */
final class Brawl {
    final Battle battle;
    final Weapon sword;

    /** By character, until it is over. */
    final @Nullable Swing[] swings;

    private final boolean paired;
    private final int tickRate;
    long swung;
    long struck;

    /** The ticks of swings in which a window was open. */
    long openTicks;

    Brawl(GameCharacter character, int count, int tickRate, boolean paired) {
        this.paired = paired;
        this.tickRate = tickRate;
        battle = new Battle(character, count, tickRate);
        sword = character.weapon("sword").withRate(1, 2);
        swings = new Swing[count];
        for (int tick = 0; tick < tickRate; tick++) {
            move();
            battle.record();
        }
    }

    /** The time at which everybody sees the others in this tick. */
    double viewTick() {
        return battle.history.latestTick() - Battle.LATENCY * tickRate;
    }

    /** Admits the swings that begin with the next tick. */
    void admit() {
        long tick = battle.history.latestTick();
        for (int id = (int) (tick % tickRate); id < swings.length; id += tickRate) {
            CharacterState state = battle.states[id];
            Ray ray = new Ray(new Point(state.x(), 1, state.z()), new Point(0, 0, 1), 0);
            if (battle.referee
                    .admit(new Shot(id, (int) (tick / tickRate), 0, viewTick(), ray), sword, Battle.LATENCY)
                    .isPresent()) {
                throw new IllegalStateException("a refusal would make the swing cheap");
            }
            swings[id] = new Swing(sword, id, state, viewTick(), Filter.LIVING);
            battle.animators[id].trigger(sword.name());
            swung++;
        }
    }

    /** In pairs, the second of each stands just off the first's front, at half to all of their height, and faces it. */
    void move() {
        battle.animate();
        for (int id = 0; paired && id + 1 < swings.length; id += 2) {
            CharacterState first = battle.states[id];
            double bearing = CharacterState.toRadians(first.facingSteps()) + (id % 7 - 3) * 0.15;
            double apart = first.body().height() * (0.5 + id % 11 / 20.0);
            battle.states[id + 1]
                    .setPosition(first.x() + apart * Math.sin(bearing), 0, first.z() + apart * Math.cos(bearing))
                    .setFacing(bearing + Math.PI);
        }
    }

    void judge() {
        for (int id = 0; id < swings.length; id++) {
            Swing swing = swings[id];
            if (swing != null) {
                battle.referee.advance(swing.moveTo(battle.states[id]), Battle.LATENCY);
                openTicks += swing.wasOpen() ? 1 : 0;
                if (swing.isOver()) {
                    struck += swing.strikes().isEmpty() ? 0 : 1;
                    swings[id] = null;
                }
            }
        }
    }
}
