package dev.sinew.soft.internal.solver;

/** What each of a mesh's tets is made of at present, by the tet's number in the mesh. */
public final class Substance {
    private final int[] regionOf;
    private final double[] values;

    /** Takes each tet's region, numbered from 0. */
    public Substance(int[] regionOf, int regions) {
        this.regionOf = regionOf;
        values = new double[4 * regions];
    }

    public Substance copy() {
        Substance copy = new Substance(regionOf, values.length / 4);
        System.arraycopy(values, 0, copy.values, 0, values.length);
        return copy;
    }

    /** Sets a region's μ and λ + μ in pascals, density in kg/m³ and damping per second. */
    public void set(int region, double mu, double bulk, double density, double damping) {
        values[4 * region] = mu;
        values[4 * region + 1] = bulk;
        values[4 * region + 2] = density;
        values[4 * region + 3] = damping;
    }

    double mu(int tet) {
        return values[4 * regionOf[tet]];
    }

    /** The modulus of the energy's volume term. It is λ + μ, so that small strains obey linear elasticity. */
    double bulk(int tet) {
        return values[4 * regionOf[tet] + 1];
    }

    double density(int tet) {
        return values[4 * regionOf[tet] + 2];
    }

    double damping(int tet) {
        return values[4 * regionOf[tet] + 3];
    }
}
