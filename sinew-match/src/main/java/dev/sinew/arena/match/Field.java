package dev.sinew.arena.match;

import dev.sinew.rewind.history.Walls;
import dev.sinew.rewind.hitbox.Ray;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** A round, flat field centred on the origin, with a ring of pillars that stop players and shots. Immutable. */
public final class Field implements Walls {
    /** An upright cylinder of any height, in metres. */
    public record Pillar(double x, double z, double radius) {}

    private static final int PILLARS = 6;
    private static final double PLAYER_RADIUS = 0.4;

    private final double radius;
    private final List<Pillar> pillars;

    /** The field of a radius in metres. The radius decides where the pillars stand. */
    public Field(double radius) {
        this.radius = radius;
        pillars = IntStream.range(0, PILLARS)
                .mapToDouble(i -> 2 * Math.PI * i / PILLARS)
                .mapToObj(angle ->
                        new Pillar(0.55 * radius * StrictMath.sin(angle), 0.55 * radius * StrictMath.cos(angle), 0.7))
                .toList();
    }

    /** The field's radius, in metres. */
    public double radius() {
        return radius;
    }

    /** The pillars. */
    public List<Pillar> pillars() {
        return pillars;
    }

    /** The distance to the first pillar. The ground stops nothing, since a clip may put a foot below it. */
    @Override
    public double distance(Ray ray, double tick) {
        double dx = ray.direction().x();
        double dz = ray.direction().z();
        double flat = dx * dx + dz * dz;
        double nearest = Double.POSITIVE_INFINITY;
        for (Pillar pillar : pillars) {
            double x = ray.origin().x() - pillar.x;
            double z = ray.origin().z() - pillar.z;
            double towards = -(x * dx + z * dz);
            double outside = x * x + z * z - pillar.radius * pillar.radius;
            double discriminant = towards * towards - flat * outside;
            if (outside <= 0) {
                return 0;
            }
            if (towards > 0 && discriminant >= 0) {
                nearest = Math.min(nearest, (towards - Math.sqrt(discriminant)) / flat);
            }
        }
        return nearest;
    }

    /** Moves a player's position to the nearest place where it may stand. */
    void confine(Vector3d position) {
        double out = Math.sqrt(position.x * position.x + position.z * position.z);
        if (out > radius) {
            position.mul(radius / out, 1, radius / out);
        }
        for (int i = 0; i < PILLARS; i++) {
            Pillar pillar = pillars.get(i);
            double x = position.x - pillar.x;
            double z = position.z - pillar.z;
            double clear = pillar.radius + PLAYER_RADIUS;
            if (x * x + z * z < clear * clear) {
                double angle = StrictMath.atan2(x, z);
                position.set(
                        pillar.x + clear * StrictMath.sin(angle), position.y, pillar.z + clear * StrictMath.cos(angle));
            }
        }
    }
}
