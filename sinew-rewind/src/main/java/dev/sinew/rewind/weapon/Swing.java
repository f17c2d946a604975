package dev.sinew.rewind.weapon;

import dev.sinew.core.snapshot.AnimSnapshot;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.rewind.history.Filter;
import dev.sinew.rewind.history.RewoundScene;
import dev.sinew.rewind.hitbox.CharacterState;
import org.jspecify.annotations.Nullable;

/**
 * One play of a {@link Melee} weapon's clip. Each tick, {@link #moveTo} the attacker's new state, and advance it.
 *
 * <p>It waits up to a second for a clip with a window to play, in any slot. It is over when that clip's last window
 * closes or a blow is blocked, and when the clip starts to fade out, restarts or stops, or the attacker dies or jumps.
 */
public final class Swing extends Attack {
    /** A fall in weight over one step that is more than rounding. */
    private static final float FADING = 1.5f / 255;

    private final Melee melee;
    private final double height;

    /** Null until a window opens. */
    private @Nullable Sweep sweep;

    // The attacker at the two ends of the step, on the body of the blades.
    private final CharacterState from;
    private final CharacterState to;

    private int clip = -1;

    /** When that clip's last window closes, in seconds. */
    private double lastClose;

    private int waited;
    private boolean open;

    /**
     * Starts a swing.
     *
     * @param state the attacker before the tick in which its animator starts the clip
     * @param viewTick the time at which the attacker then drew the others
     * @throws IllegalArgumentException if the weapon is of another kind, or is for other animations
     */
    public Swing(Weapon weapon, int attacker, CharacterState state, double viewTick, Filter filter) {
        super(weapon, attacker, viewTick, filter);
        if (!(weapon.kind() instanceof Melee swung)) {
            throw new IllegalArgumentException(weapon.name() + " is not a melee weapon");
        }
        melee = swung;
        from = new CharacterState(melee.blades());
        to = new CharacterState(melee.blades());
        height = state.body().height();
        moveTo(state);
        from.set(to);
    }

    /** Gives the attacker's state at the end of the next step. On a server this is the server's own, never a client's. */
    public Swing moveTo(CharacterState state) {
        if (state.body().animations() != melee.blades().animations()) {
            throw new IllegalArgumentException(weapon().name() + " is for a body with other animations");
        }
        to.set(state).setBody(melee.blades());
        return this;
    }

    /** Whether a window was open at some time in the last step. */
    public boolean wasOpen() {
        return open;
    }

    @Override
    void step(RewoundScene scene) {
        open = false;
        boolean started = clip >= 0;
        int slot = playingSlot();
        if (to.isDead() || to.life() != from.life() || to.teleports() != from.teleports()) {
            interrupt();
        } else if (slot >= 0) {
            clip = to.snapshot().clip(slot);
            lastClose = started ? lastClose : melee.lastClose(clip);
            cut(scene, slot, started);
        } else if (started || ++waited > scene.tickRate()) {
            interrupt();
        }
        if (sweep != null) {
            sweep.endStep();
        }
        from.set(to);
    }

    /** The slot of the latest play that is not fading out, or -1. A play that had passed its windows is an earlier swing's. */
    private int playingSlot() {
        PackedSnapshot before = from.snapshot();
        PackedSnapshot now = to.snapshot();
        int found = -1;
        for (int slot = 0; slot < AnimSnapshot.SLOTS; slot++) {
            int id = now.clip(slot);
            if (clip >= 0 ? id != clip : melee.lastClose(id) < 0) {
                continue;
            }
            boolean spent = continues(slot)
                    && (now.weight(slot) < before.weight(slot) - FADING
                            || before.timeRatio(slot) == 1
                            || seconds(before, slot) >= (clip >= 0 ? lastClose : melee.lastClose(id)));
            if (!spent && (found < 0 || now.timeRatio(slot) < now.timeRatio(found))) {
                found = slot;
            }
        }
        return found;
    }

    private void cut(RewoundScene scene, int slot, boolean started) {
        double end = seconds(to.snapshot(), slot);
        double start = continues(slot) ? seconds(from.snapshot(), slot) : end;
        if (started && !continues(slot)) {
            int earlier = slotBefore();
            if (earlier < 0 || seconds(from.snapshot(), earlier) > end) {
                interrupt();
                return;
            }
        }
        for (int i = 0; i < melee.windows().size(); i++) {
            Melee.Window window = melee.windows().get(i);
            if (window.clip() == clip && window.from() <= end && window.to() >= start && !isOver()) {
                open = true;
                sweep = sweep == null ? new Sweep(this, from, to, height) : sweep;
                double opens = start == end ? (continues(slot) ? 0 : 1) : (window.from() - start) / (end - start);
                double closes = start == end ? 1 : (window.to() - start) / (end - start);
                land(sweep.through(scene, Math.max(0, opens), Math.min(1, closes)), Integer.MAX_VALUE);
            }
        }
        if (end >= lastClose || to.snapshot().timeRatio(slot) == 1) {
            interrupt();
        }
    }

    /** Where the clip was a step ago, if it has changed slots. */
    private int slotBefore() {
        int found = -1;
        for (int slot = 0; slot < AnimSnapshot.SLOTS; slot++) {
            found = from.snapshot().clip(slot) == clip ? slot : found;
        }
        return found;
    }

    private boolean continues(int slot) {
        return from.snapshot().clip(slot) == to.snapshot().clip(slot)
                && from.snapshot().timeRatio(slot) <= to.snapshot().timeRatio(slot);
    }

    private double seconds(PackedSnapshot snapshot, int slot) {
        return (double) snapshot.timeRatio(slot)
                * melee.blades().animations().table().entry(snapshot.clip(slot)).duration();
    }
}
