package dev.sinew.rewind.weapon;

/**
 * A weapon that throws a ball, whose {@link Flight} takes time.
 *
 * @param range how far it flies along its path, in metres
 * @param radius in metres
 * @param speed at the start, in metres a second
 * @param gravity its acceleration towards -Y, in metres a second squared
 * @param pierces how many characters it passes through before the one that stops it
 */
public record Projectile(double range, double radius, double speed, double gravity, int pierces)
        implements Weapon.Kind {
    /** Refuses a number outside its range. */
    public Projectile {
        Weapon.requirePositive("the range", range);
        Weapon.requireSize("the radius", radius);
        Weapon.requirePositive("the speed", speed);
        Weapon.requireSize("the gravity", gravity);
        Weapon.requireSize("the number pierced", pierces);
    }
}
