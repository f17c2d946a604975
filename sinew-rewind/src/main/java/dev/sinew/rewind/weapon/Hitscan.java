package dev.sinew.rewind.weapon;

import dev.sinew.core.support.Spatial;
import dev.sinew.core.support.Vec;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;
import java.util.ArrayList;
import java.util.List;

/**
 * A weapon whose shots arrive at once.
 *
 * @param range in metres
 * @param radius of each ray, in metres; 0 for a thin one
 * @param pellets the rays of one shot, from 1 to 64
 * @param spread the angle, in radians, between the aim and the outermost pellet
 * @param pierces how many characters a ray passes through before the one that stops it
 */
public record Hitscan(double range, double radius, int pellets, double spread, int pierces) implements Weapon.Kind {
    private static final int MAX_PELLETS = 64;
    private static final double GOLDEN_ANGLE = 2.399963229728653;

    /** Refuses a number outside its range. */
    public Hitscan {
        Weapon.requirePositive("the range", range);
        Weapon.requireSize("the radius", radius);
        Weapon.requireSize("the number pierced", pierces);
        if (pellets < 1 || pellets > MAX_PELLETS) {
            throw new IllegalArgumentException("there must be 1 to 64 pellets, not " + pellets);
        }
        if (!(spread >= 0 && spread <= Math.PI / 2)) {
            throw new IllegalArgumentException("the spread must be from 0 to a quarter of a turn");
        }
    }

    /** One thin ray that stops at the first character. */
    public Hitscan(double range) {
        this(range, 0, 1, 0, 0);
    }

    /**
     * The rays of a shot. The first follows the aim, and the others fill the spread evenly, in a pattern that turns with
     * the sequence number. Both ends get the same bits, and a client cannot gather its pellets.
     */
    public List<Ray> rays(Ray aim, int sequence) {
        List<Ray> rays = new ArrayList<>(List.of(new Ray(aim.origin(), aim.direction(), range, radius)));
        Vec ahead = new Vec(
                aim.direction().x(), aim.direction().y(), aim.direction().z());
        Vec aside = Spatial.cross(Math.abs(ahead.y) < 0.9 ? new Vec(0, 1, 0) : new Vec(1, 0, 0), ahead)
                .normalise();
        Vec above = Spatial.cross(ahead, aside);
        for (int pellet = 1; pellet < pellets; pellet++) {
            double out = spread * Math.sqrt(pellet / (pellets - 1.0));
            double round = GOLDEN_ANGLE * pellet + sequence;
            Vec way = ahead.times(StrictMath.cos(out))
                    .add(StrictMath.sin(out) * StrictMath.cos(round), aside)
                    .add(StrictMath.sin(out) * StrictMath.sin(round), above);
            rays.add(new Ray(aim.origin(), new Point(way.x, way.y, way.z), range, radius));
        }
        return rays;
    }
}
