package dev.sinew.soft.body;

import org.joml.Vector3d;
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
 * @param lowestPoint the least y of any particle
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
        Topology topology = tissue.topology;
        Vector3d origin = new Vector3d();
        Vector3d a = new Vector3d();
        Vector3d b = new Vector3d();
        Vector3d c = new Vector3d();
        double volume = 0;
        double restVolume = 0;
        int inverted = 0;
        for (int tet = 0; tet < topology.tetCount(); tet++) {
            if (topology.exists(tet)) {
                tissue.position(topology.particleAt(4 * tet), origin);
                tissue.position(topology.particleAt(4 * tet + 1), a).sub(origin);
                tissue.position(topology.particleAt(4 * tet + 2), b).sub(origin);
                tissue.position(topology.particleAt(4 * tet + 3), c).sub(origin);
                double rest = tissue.mesh.signedVolume(tet);
                double now = Math.copySign(1, rest) * a.cross(b).dot(c) / 6;
                volume += now;
                restVolume += Math.abs(rest);
                inverted += now < 0 ? 1 : 0;
            }
        }
        Vector3d moment = new Vector3d();
        double mass = 0;
        float lowest = Float.POSITIVE_INFINITY;
        for (int particle = 0; particle < tissue.particles.count(); particle++) {
            if (tissue.mass(particle) > 0) {
                mass += tissue.mass(particle);
                moment.fma(tissue.mass(particle), tissue.position(particle, a));
                lowest = Math.min(lowest, tissue.particles.position(particle, 1));
            }
        }
        Vector3f centre = new Vector3f().set(mass > 0 ? moment.div(mass) : moment);
        return new Measures(mass, volume, restVolume, inverted, largestStrain, centre, lowest);
    }
}
