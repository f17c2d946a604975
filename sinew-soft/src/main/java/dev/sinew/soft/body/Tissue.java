package dev.sinew.soft.body;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Batches;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.Partition;
import dev.sinew.soft.internal.solver.RestShape;
import dev.sinew.soft.mesh.MeshQuality;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The state of a body, and the upkeep of its masses and constraints as it is cut or changed. */
final class Tissue implements Topology.Listener {
    final TetMesh mesh;
    final Particles particles;
    final Batches batches;
    final Topology topology;
    final Pieces pieces;
    final Pins pins;

    private final Partition partition;
    private final int[] regionTags;
    private final int[] regionOf;
    private final SoftMaterial[] materials;
    private final double[] lame;
    private final double[] medianHeights;
    private final double[] restVolume;
    private final Vector3f gravity = new Vector3f(0, -9.81f, 0);
    private final IntList star = new IntList();
    private float[] mass;
    private float[] damping;

    /** The length in seconds that motions and mobilities are scaled for. */
    private double substep = 1 / 600.0;

    /** The particles whose mobility must be found again, and with it the constants of their tets. */
    private final BitSet stale = new BitSet();

    private final BitSet staleTets = new BitSet();
    private boolean allStale;

    Tissue(TetMesh mesh, SoftMaterial material) {
        this.mesh = mesh;
        partition = new Partition(mesh);
        particles = new Particles(mesh.particleCount());
        batches = new Batches(mesh, partition);
        topology = new Topology(mesh, partition);
        pieces = new Pieces(topology);
        pins = new Pins(particles);
        mass = new float[particles.capacity()];
        damping = new float[particles.capacity()];
        for (int particle = 0; particle < mesh.particleCount(); particle++) {
            for (int axis = 0; axis < 3; axis++) {
                particles.place(partition.rank(particle), axis, mesh.coordinate(particle, axis));
            }
        }
        regionTags = mesh.regions();
        regionOf = new int[mesh.tetCount()];
        Arrays.setAll(regionOf, tet -> Arrays.binarySearch(regionTags, mesh.region(tet)));
        materials = new SoftMaterial[regionTags.length];
        Arrays.fill(materials, material);
        lame = new double[2 * materials.length];
        medianHeights = medianHeights();
        restVolume = new double[mesh.tetCount()];
        RestShape shape = new RestShape();
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            if (shape.measure(mesh, tet)) {
                restVolume[tet] = shape.volume();
                batches.setShape(tet, shape);
            } else {
                topology.remove(tet);
            }
        }
        topology.separate(this);
        topology.findHinges();
        pieces.find(particles.count(), particles.capacity());
        weighParticles();
    }

    /** The solver's index for one of the API's particles. */
    int index(int particle) {
        Objects.checkIndex(particle, particles.count());
        return particle < mesh.particleCount() ? partition.rank(particle) : particle;
    }

    /** The API's particle for one of the solver's indices. */
    int particle(int index) {
        return index < mesh.particleCount() ? partition.meshParticle(index) : index;
    }

    float mass(int particle) {
        return mass[particle];
    }

    float damping(int particle) {
        return damping[particle];
    }

    double substep() {
        return substep;
    }

    Vector3d position(int particle, Vector3d dest) {
        return dest.set(
                particles.position(particle, 0), particles.position(particle, 1), particles.position(particle, 2));
    }

    double centroid(int tet, int axis) {
        double sum = 0;
        for (int corner = 4 * tet; corner < 4 * tet + 4; corner++) {
            sum += particles.position(topology.particleAt(corner), axis);
        }
        return sum / 4;
    }

    Vector3d centroid(int tet, Vector3d dest) {
        return dest.set(centroid(tet, 0), centroid(tet, 1), centroid(tet, 2));
    }

    SoftMaterial material(int region) {
        return materials[regionIndex(region)];
    }

    void setMaterial(int region, SoftMaterial material) {
        materials[regionIndex(region)] = material;
        weighParticles();
    }

    void setMaterial(SoftMaterial material) {
        Arrays.fill(materials, material);
        weighParticles();
    }

    /** The most tets a second that sound crosses in any region. */
    double soundRate() {
        double fastest = 0;
        for (int i = 0; i < materials.length; i++) {
            double speed = Math.sqrt(materials[i].youngsModulus() / materials[i].density());
            fastest = Math.max(fastest, medianHeights[i] > 0 ? speed / medianHeights[i] : 0);
        }
        return fastest;
    }

    /** The median height of a tet in the coarsest region. */
    double tetHeight() {
        double highest = 0;
        for (double height : medianHeights) {
            highest = Math.max(highest, height);
        }
        return highest;
    }

    void setGravity(Vector3fc acceleration) {
        gravity.set(acceleration);
        allStale = true;
    }

    void pin(int particle, float x, float y, float z) {
        if (!pins.holds(particle)) {
            stale.set(particle);
        }
        pins.set(particle, x, y, z);
    }

    void releasedPins() {
        pins.sweep();
        allStale = true;
    }

    /** Gets ready for substeps of a length, keeping every velocity. */
    void prepare(double length) {
        if (length != substep) {
            for (int i = 0; i < 3 * particles.count(); i++) {
                particles.setMotion(i / 3, i % 3, particles.motion(i / 3, i % 3) * (length / substep));
            }
            substep = length;
            allStale = true;
        }
        if (allStale) {
            for (int region = 0; region < materials.length; region++) {
                lame[2 * region] = materials[region].mu();
                lame[2 * region + 1] = materials[region].lambda();
            }
            for (int particle = 0; particle < particles.count(); particle++) {
                updateMobility(particle);
            }
            staleTets.set(0, restVolume.length);
        } else {
            for (int particle = stale.nextSetBit(0); particle >= 0; particle = stale.nextSetBit(particle + 1)) {
                updateMobility(particle);
                topology.star(particle, star);
                for (int i = 0; i < star.size(); i++) {
                    staleTets.set(star.get(i) >> 2);
                }
            }
        }
        for (int tet = staleTets.nextSetBit(0); tet >= 0; tet = staleTets.nextSetBit(tet + 1)) {
            if (topology.exists(tet)) {
                int region = regionOf[tet];
                batches.setElasticity(tet, restVolume[tet], lame[2 * region], lame[2 * region + 1], particles);
            }
        }
        allStale = false;
        stale.clear();
        staleTets.clear();
    }

    private void updateMobility(int particle) {
        double squared = substep * substep;
        boolean unused = mass[particle] == 0;
        particles.setMobility(
                particle,
                unused || pins.holds(particle) ? 0 : (float) (squared / mass[particle]),
                (float) (gravity.x * squared),
                (float) (gravity.y * squared),
                (float) (gravity.z * squared));
        for (int axis = 0; unused && axis < 3; axis++) {
            particles.setMotion(particle, axis, 0);
        }
    }

    void remove(int tet) {
        topology.remove(tet);
        batches.disable(tet);
    }

    /** Completes a run of severing and removing. Returns the faces that were opened. */
    int separate() {
        int before = topology.revision();
        int opened = topology.separate(this);
        if (topology.revision() != before) {
            pieces.find(particles.count(), particles.capacity());
        }
        return opened;
    }

    @Override
    public int duplicate(int particle) {
        int copy = particles.duplicate(particle);
        if (mass.length < particles.capacity()) {
            mass = Arrays.copyOf(mass, particles.capacity());
            damping = Arrays.copyOf(damping, particles.capacity());
        }
        pins.duplicated(particle, copy);
        return copy;
    }

    @Override
    public void moved(int corner, int particle) {
        batches.setCorner(corner >> 2, corner & 3, particle);
    }

    @Override
    public void reshaped(int particle) {
        topology.star(particle, star);
        double total = 0;
        double damped = 0;
        for (int i = 0; i < star.size(); i++) {
            int tet = star.get(i) >> 2;
            SoftMaterial material = materials[regionOf[tet]];
            double share = material.density() * Math.abs(restVolume[tet]) / 4;
            total += share;
            damped += share * material.damping();
        }
        mass[particle] = (float) total;
        damping[particle] = total > 0 ? (float) Math.min(1e9, damped / total) : 0;
        stale.set(particle);
    }

    private void weighParticles() {
        allStale = true;
        for (int particle = 0; particle < particles.count(); particle++) {
            reshaped(particle);
        }
    }

    private int regionIndex(int region) {
        int index = Arrays.binarySearch(regionTags, region);
        if (index < 0) {
            throw new IllegalArgumentException(
                    "The mesh has no region " + region + ", only " + Arrays.toString(regionTags));
        }
        return index;
    }

    private double[] medianHeights() {
        long[] keys = new long[regionOf.length];
        int[] counts = new int[regionTags.length];
        for (int tet = 0; tet < keys.length; tet++) {
            int bits = Float.floatToIntBits((float) MeshQuality.height(mesh, tet));
            keys[tet] = (long) regionOf[tet] << 32 | bits;
            counts[regionOf[tet]]++;
        }
        Arrays.sort(keys);
        double[] medians = new double[counts.length];
        int first = 0;
        for (int region = 0; region < counts.length; region++) {
            medians[region] = Float.intBitsToFloat((int) keys[first + counts[region] / 2]);
            first += counts[region];
        }
        return medians;
    }
}
