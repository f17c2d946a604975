package dev.sinew.soft.body;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.solver.Substance;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;

/**
 * The material of each region of a body.
 *
 * <p>Stiffening a strained body at once would multiply its elastic energy, and throw it. So a body that has begun to
 * move firms up gradually, slowly enough to keep its weight on what it lies on. Every other change is made at once.
 */
final class Materials {
    /** Seconds for the moduli to grow by a factor of e, for a body of 1 m. Like a fall, it goes as the root of the size. */
    private static final double FIRMING_TIME = 0.25;

    /** Seconds. Each change of the moduli costs a pass over all the tets, which short steps cannot each afford. */
    private static final double FIRMING_INTERVAL = 0.008;

    final Substance substance;

    private final int[] tags;
    private final SoftMaterial[] asked;

    /** The present μ and λ + μ of each region. */
    private final double[] moduli;

    private final double firmingTime;
    private boolean moving;
    private boolean firming;
    private double sinceFirmed;

    Materials(TetMesh mesh, SoftMaterial material) {
        tags = mesh.regions();
        int[] regionOf = new int[mesh.tetCount()];
        Arrays.setAll(regionOf, tet -> Arrays.binarySearch(tags, mesh.region(tet)));
        substance = new Substance(regionOf, tags.length);
        asked = new SoftMaterial[tags.length];
        moduli = new double[2 * tags.length];
        firmingTime = FIRMING_TIME * Math.sqrt(mesh.bounds().size());
        set(material);
    }

    SoftMaterial get(int region) {
        return asked[index(region)];
    }

    void set(int region, SoftMaterial material) {
        asked[index(region)] = material;
        approach(moving ? 1 : Double.POSITIVE_INFINITY);
    }

    void set(SoftMaterial material) {
        Arrays.fill(asked, material);
        approach(moving ? 1 : Double.POSITIVE_INFINITY);
    }

    void transfer(Archive archive) {
        for (int i = 0; i < asked.length; i++) {
            asked[i] = new SoftMaterial(
                    archive.number(asked[i].youngsModulus()),
                    archive.number(asked[i].poissonRatio()),
                    archive.number(asked[i].density()),
                    archive.number(asked[i].damping()));
        }
        archive.doubles(moduli, moduli.length);
        archive.require(Arrays.stream(moduli).allMatch(modulus -> modulus >= 0.1), "a stiffness is out of range");
        moving = archive.flag(moving);
        sinceFirmed = archive.number(sinceFirmed);
        archive.require(sinceFirmed >= 0 && sinceFirmed <= 2, "a time is out of range");
        if (archive.isReading()) {
            approach(1);
        }
    }

    /** Lets time pass. Returns true if the present moduli have changed. */
    boolean advance(double seconds) {
        moving = true;
        sinceFirmed = firming ? sinceFirmed + seconds : 0;
        if (sinceFirmed < FIRMING_INTERVAL) {
            return false;
        }
        approach(1 + sinceFirmed / firmingTime);
        sinceFirmed = 0;
        return true;
    }

    /** Brings the moduli as near to those asked for as growth by a factor allows. */
    private void approach(double growth) {
        firming = false;
        for (int i = 0; i < asked.length; i++) {
            SoftMaterial material = asked[i];
            double mu = approach(2 * i, material.mu(), growth);
            double bulk = approach(2 * i + 1, material.bulk(), growth);
            substance.set(i, material.mu(), material.bulk(), material.density(), material.damping());
            substance.setPresent(i, mu, bulk);
        }
    }

    private double approach(int i, double wanted, double growth) {
        moduli[i] = moduli[i] == 0 ? wanted : Math.min(wanted, moduli[i] * growth);
        firming |= moduli[i] < wanted;
        return moduli[i];
    }

    int index(int region) {
        int index = Arrays.binarySearch(tags, region);
        if (index < 0) {
            throw new IllegalArgumentException("The mesh has no region " + region + ", only " + Arrays.toString(tags));
        }
        return index;
    }
}
