package dev.sinew.rewind.weapon;

import dev.sinew.core.snapshot.ClipTable;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.Hitbox;
import java.util.List;

/**
 * A weapon that the attacker's own animation moves, in a {@link Swing}.
 *
 * @param blades the wielder's body with the weapon's shapes in place of its hitboxes. Pose it to draw them
 * @param windows when the shapes cut; at least one
 */
public record Melee(Body blades, List<Window> windows) implements Weapon.Kind {
    /**
     * A stretch of a clip during which the shapes cut.
     *
     * @param clip the clip's id
     * @param from seconds from its start
     * @param to likewise
     */
    public record Window(int clip, double from, double to) {
        /** A length that was copied from a rounded listing may be this many seconds over. */
        private static final double ROUNDING = 0.005;

        /**
         * A window on a named clip.
         *
         * @throws IllegalArgumentException if there is no such clip, or the times do not lie within it
         */
        public static Window of(ClipTable clips, String clip, double from, double to) {
            return new Window(clips.id(clip), from, to).checked(clips);
        }

        private Window checked(ClipTable clips) {
            ClipTable.Entry entry = clips.entry(clip);
            if (!(from >= 0 && from < to && from < entry.duration() && to <= entry.duration() + ROUNDING)) {
                throw new IllegalArgumentException("a window must open before it closes, and lie within its clip: "
                        + entry.name() + " lasts " + entry.duration() + " s");
            }
            return this;
        }
    }

    /** Refuses a window that lies outside its clip, and a weapon with none. */
    public Melee {
        if (windows.isEmpty()) {
            throw new IllegalArgumentException("a melee weapon needs at least one window");
        }
        windows = windows.stream()
                .map(window -> window.checked(blades.animations().table()))
                .toList();
    }

    /** A weapon of shapes on a wielder's joints. It serves every body that has the wielder's animations. */
    public static Melee of(Body wielder, List<Hitbox> shapes, List<Window> windows) {
        return new Melee(new Body(wielder.animations(), shapes, wielder.scale(), wielder.facing()), windows);
    }

    /** The time at which a clip's last window closes, or -1 if it has none. */
    double lastClose(int clip) {
        double last = -1;
        for (int i = 0; i < windows.size(); i++) {
            last = windows.get(i).clip == clip ? Math.max(last, windows.get(i).to) : last;
        }
        return last;
    }
}
