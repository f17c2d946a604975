package dev.sinew.soft.body;

/**
 * A Neo-Hookean solid.
 *
 * @param youngsModulus stiffness in pascals, from 1 to 10¹²: liver is about 10⁴ and rubber 10⁶
 * @param poissonRatio from 0 up to but not including 0.5; near 0.5 the volume hardly changes
 * @param density kg/m³, from 0.001 to 10⁶
 * @param damping the rate in 1/s at which wobbling loses its speed, 0 or more. It does not slow a
 *     free piece's flight or spin
 */
public record SoftMaterial(double youngsModulus, double poissonRatio, double density, double damping) {
    /** A soft rubber: 1 MPa, a Poisson's ratio of 0.45, 1,000 kg/m³ and a damping of 10/s. */
    public static final SoftMaterial DEFAULT = new SoftMaterial(1e6, 0.45, 1000, 10);

    /**
     * Checks the values.
     *
     * @throws IllegalArgumentException if one is outside its range
     */
    public SoftMaterial {
        require(youngsModulus >= 1 && youngsModulus <= 1e12, "Young's modulus", youngsModulus, "from 1 to 1e12 Pa");
        require(poissonRatio >= 0 && poissonRatio < 0.5, "Poisson's ratio", poissonRatio, "at least 0 and below 0.5");
        require(density >= 1e-3 && density <= 1e6, "Density", density, "from 0.001 to 1e6 kg/m3");
        require(damping >= 0 && Double.isFinite(damping), "Damping", damping, "0 or more, per second");
    }

    /** This material with another stiffness. */
    public SoftMaterial withYoungsModulus(double pascals) {
        return new SoftMaterial(pascals, poissonRatio, density, damping);
    }

    /** This material with another Poisson's ratio. */
    public SoftMaterial withPoissonRatio(double ratio) {
        return new SoftMaterial(youngsModulus, ratio, density, damping);
    }

    /** This material with another density. */
    public SoftMaterial withDensity(double kilogramsPerCubicMetre) {
        return new SoftMaterial(youngsModulus, poissonRatio, kilogramsPerCubicMetre, damping);
    }

    /** This material with another damping. */
    public SoftMaterial withDamping(double perSecond) {
        return new SoftMaterial(youngsModulus, poissonRatio, density, perSecond);
    }

    double mu() {
        return youngsModulus / (2 * (1 + poissonRatio));
    }

    /** λ + μ. */
    double bulk() {
        return mu() / (1 - 2 * poissonRatio);
    }

    private static void require(boolean holds, String name, double value, String range) {
        if (!holds) {
            throw new IllegalArgumentException(name + " is " + value + ", but must be " + range + ".");
        }
    }
}
