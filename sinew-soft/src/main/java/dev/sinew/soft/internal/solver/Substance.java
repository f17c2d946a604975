package dev.sinew.soft.internal.solver;

/** What each of a mesh's tets is made of, by the tet's number in the mesh. */
public final class Substance {
    private final int[] regionOf;
    private final double[] values;

    /** Takes each tet's region, numbered from 0. */
    public Substance(int[] regionOf, int regions) {
        this.regionOf = regionOf;
        values = new double[6 * regions];
    }

    /** Sets a region's μ and λ + μ in pascals, density in kg/m³ and damping per second. */
    public void set(int region, double mu, double bulk, double density, double damping) {
        values[6 * region] = mu;
        values[6 * region + 1] = bulk;
        values[6 * region + 2] = density;
        values[6 * region + 3] = damping;
    }

    /** Sets the moduli that give a region's forces, which are less than its own while it is firming up. */
    public void setPresent(int region, double mu, double bulk) {
        values[6 * region + 4] = mu;
        values[6 * region + 5] = bulk;
    }

    double mu(int tet) {
        return values[6 * regionOf[tet]];
    }

    /** The modulus of the energy's volume term. It is λ + μ, so that small strains obey linear elasticity. */
    double bulk(int tet) {
        return values[6 * regionOf[tet] + 1];
    }

    double density(int tet) {
        return values[6 * regionOf[tet] + 2];
    }

    double damping(int tet) {
        return values[6 * regionOf[tet] + 3];
    }

    double presentMu(int tet) {
        return values[6 * regionOf[tet] + 4];
    }

    double presentBulk(int tet) {
        return values[6 * regionOf[tet] + 5];
    }
}
