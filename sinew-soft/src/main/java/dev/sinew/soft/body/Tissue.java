package dev.sinew.soft.body;

import dev.sinew.soft.internal.contact.ContactSurface;
import dev.sinew.soft.internal.solver.Kernels;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.Partition;
import dev.sinew.soft.internal.solver.RestShapes;
import dev.sinew.soft.internal.solver.Solver;
import dev.sinew.soft.internal.solver.SubstepRate;
import dev.sinew.soft.internal.solver.Team;
import dev.sinew.soft.internal.solver.Tets;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.uv.WedgeUvLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.joml.Vector3d;

/** The parts that make up a body's state, as the stages of a step see them. Particles are in the solver's order. */
final class Tissue implements Topology.Listener {
    final TetMesh mesh;
    final Particles particles;
    final Tets tets;
    final RestShapes shapes;
    final Materials materials;
    final Solver solver;
    final Topology topology;
    final Pieces pieces;
    final Pins pins;
    final ContactSurface contactSurface;
    final List<Grab> grabs = new ArrayList<>();

    private final Partition partition;
    private final IntPredicate isPinned;
    private final IntUnaryOperator pieceOf;

    /** Substeps a second, or NaN until it is next needed. */
    private double rate = Double.NaN;

    Tissue(TetMesh mesh, SoftMaterial material, Kernels kernels) {
        this.mesh = mesh;
        partition = new Partition(mesh);
        particles = new Particles(mesh.particleCount());
        tets = new Tets(mesh, partition);
        shapes = new RestShapes(mesh);
        materials = new Materials(mesh, material);
        solver = new Solver(particles, tets, partition, shapes, materials.substance, kernels);
        solver.setGravity(0, -9.81f, 0);
        topology = new Topology(mesh, partition);
        pieces = new Pieces(topology);
        pins = new Pins(particles, solver);
        isPinned = pins::holds;
        pieceOf = pieces::of;
        for (int particle = 0; particle < mesh.particleCount(); particle++) {
            for (int axis = 0; axis < 3; axis++) {
                particles.place(partition.rank(particle), axis, mesh.coordinate(particle, axis));
            }
        }
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            if (!shapes.hasShape(tet)) {
                remove(tet);
            }
        }
        topology.separate(this);
        topology.findHinges();
        pieces.find(particles.count(), particles.capacity());
        contactSurface = new ContactSurface(mesh, tets, particles);
        exposeOpenFaces();
    }

    private void exposeOpenFaces() {
        for (int tet = 0; tet < tets.count(); tet++) {
            contactSurface.clear(tet);
        }
        for (int i = 0; i < topology.openedFaces().size(); i++) {
            int face = topology.openedFaces().get(i);
            if (tets.exists(face >> 2)) {
                boolean inward = mesh.signedVolume(face >> 2) < 0;
                float[] weights = new float[12];
                for (int k = 0; k < 3; k++) {
                    weights[4 * k + WedgeUvLayout.tetCorner(face & 3, inward ? 2 - k : k)] = 1;
                }
                contactSurface.add(face >> 2, weights);
            }
        }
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
        solver.catchUp(isPinned);
        return particles.mass(particle);
    }

    /** Seconds: the length of the substep under way, or between steps of the last. */
    double substep() {
        return solver.substep();
    }

    void materialsChanged() {
        solver.substanceChanged();
        rate = Double.NaN;
    }

    /** The substeps a second below which extra inertia would slow the body's wobbling noticeably. */
    double neededRate() {
        if (Double.isNaN(rate)) {
            rate = SubstepRate.of(mesh, partition, shapes, materials.eventual());
        }
        return rate;
    }

    /** Whether so many substeps leave most of the particles with much more inertia than their own. */
    boolean isHurried(float seconds, int substeps) {
        return 2 * substeps < seconds * neededRate();
    }

    void begin(float seconds, int substeps) {
        if (materials.advance(seconds)) {
            solver.substanceChanged();
        }
        solver.catchUp(isPinned);
        solver.prepare((double) seconds / substeps, substeps, pieces.count(), pieceOf);
        pins.aim(substeps);
        solver.begin(pins.pinned(), pieceOf, isHurried(seconds, substeps));
    }

    void end(int substeps, Team team) {
        solver.end(team);
        pins.arrive(substeps);
    }

    Vector3d position(int particle, Vector3d dest) {
        return dest.set(
                particles.position(particle, 0), particles.position(particle, 1), particles.position(particle, 2));
    }

    double centroid(int tet, int axis) {
        double sum = 0;
        for (int corner = 4 * tet; corner < 4 * tet + 4; corner++) {
            sum += particles.position(tets.particleAt(corner), axis);
        }
        return sum / 4;
    }

    Vector3d centroid(int tet, Vector3d dest) {
        return dest.set(centroid(tet, 0), centroid(tet, 1), centroid(tet, 2));
    }

    void remove(int tet) {
        topology.remove(tet);
        tets.remove(tet);
    }

    /** Completes a run of severing and removing. Returns the faces that were opened. */
    int separate() {
        int before = topology.revision();
        int opened = topology.separate(this);
        if (topology.revision() != before) {
            pieces.find(particles.count(), particles.capacity());
            exposeOpenFaces();
        }
        return opened;
    }

    /** Appends a copy of a particle, which follows its pin if it has one. */
    @Override
    public int duplicate(int particle) {
        int copy = particles.duplicate(particle);
        pins.duplicated(particle, copy);
        return copy;
    }

    @Override
    public void moved(int corner, int particle) {
        tets.setParticle(corner, particle);
    }

    @Override
    public void reshaped(int particle) {}
}
