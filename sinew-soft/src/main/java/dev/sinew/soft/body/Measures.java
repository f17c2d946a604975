package dev.sinew.soft.body;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.solver.Tets;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A body's state in a few numbers. Removed tets and unused particles count for nothing.
 *
 * @param mass kilograms
 * @param volume cubic metres, with inverted tets counted as negative
 * @param restVolume the volume of the same tets at rest
 * @param invertedTets how many tets are inside out
 * @param largestStrain the largest change in the length of an edge, over its length at rest
 * @param centreOfMass metres
 * @param lowestPoint the least y of any material
 */
public record Measures(
        double mass,
        double volume,
        double restVolume,
        int invertedTets,
        float largestStrain,
        Vector3fc centreOfMass,
        float lowestPoint) {
    /** The volume over the volume at rest; 1 if no tet is left. */
    public double volumeRatio() {
        return restVolume > 0 ? volume / restVolume : 1;
    }

    static Measures of(Tissue tissue, float largestStrain) {
        Tets tets = tissue.tets;
        Vec origin = new Vec();
        Vec a = new Vec();
        Vec b = new Vec();
        Vec c = new Vec();
        double volume = 0;
        double restVolume = 0;
        int inverted = 0;
        for (int tet = 0; tet < tets.count(); tet++) {
            if (tets.exists(tet)) {
                tissue.position(tets.particleAt(4 * tet), origin);
                tissue.position(tets.particleAt(4 * tet + 1), a).sub(origin);
                tissue.position(tets.particleAt(4 * tet + 2), b).sub(origin);
                tissue.position(tets.particleAt(4 * tet + 3), c).sub(origin);
                double rest = tissue.mesh.signedVolume(tets.origin(tet));
                double now = Math.copySign(1, rest) * a.cross(b).dot(c) / 6;
                volume += tets.fraction(tet) * now;
                restVolume += tets.fraction(tet) * Math.abs(rest);
                inverted += now < 0 ? 1 : 0;
            }
        }
        Vec moment = new Vec();
        double mass = 0;
        for (int particle = 0; particle < tissue.particles.count(); particle++) {
            mass += tissue.mass(particle);
            moment.add(tissue.mass(particle), tissue.position(particle, a));
        }
        moment.scale(mass > 0 ? 1 / mass : 0);
        Vector3f centre = new Vector3f((float) moment.x, (float) moment.y, (float) moment.z);
        return new Measures(mass, volume, restVolume, inverted, largestStrain, centre, tissue.probe.lowestPoint());
    }
}
