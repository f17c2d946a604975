package dev.sinew.soft.body;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.contact.BodyOverlap;
import dev.sinew.soft.internal.contact.ContactSurface;
import dev.sinew.soft.internal.contact.Glides;
import dev.sinew.soft.internal.contact.ToolOverlap;
import dev.sinew.soft.internal.cut.Cutter;
import dev.sinew.soft.internal.cut.OpenFaces;
import dev.sinew.soft.internal.cut.Pieces;
import dev.sinew.soft.internal.cut.Probe;
import dev.sinew.soft.internal.cut.Topology;
import dev.sinew.soft.internal.skin.EmbeddedSkin;
import dev.sinew.soft.internal.solver.Kernels;
import dev.sinew.soft.internal.solver.Pace;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.Partition;
import dev.sinew.soft.internal.solver.RestShapes;
import dev.sinew.soft.internal.solver.Solver;
import dev.sinew.soft.internal.solver.Team;
import dev.sinew.soft.internal.solver.Tets;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TetMesh;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The parts that make up a body's state, as the stages of a step see them. Particles are in the solver's order. */
final class Tissue {
    final TetMesh mesh;
    final Particles particles;
    final Tets tets;
    final RestShapes shapes;
    final Materials materials;
    final Solver solver;
    final Topology topology;
    final Pieces pieces;
    final IntUnaryOperator pieceOf;
    final Cutter cutter;
    final Probe probe;
    final Pins pins;
    final ContactSurface contactSurface;
    final Glides glides;
    final ToolOverlap toolOverlap;
    final BodyOverlap bodyOverlap;
    final List<Grab> grabs = new ArrayList<>();
    final List<BoneBinding> bindings = new ArrayList<>();

    @Nullable
    EmbeddedSkin skin;

    /** The metres that gravity adds to a motion in each of this step's substeps. */
    final Vec fall = new Vec();

    /** Substeps for which the body is still taken to be {@linkplain Landings landing}. */
    int landing;

    private final Partition partition;
    private final OpenFaces openFaces;
    private final IntPredicate isPinned;

    /** Found when it is first needed, and again after a change of material. */
    private @Nullable Pace pace;

    Tissue(TetMesh start, SoftMaterial material, Kernels kernels) {
        mesh = start.atRest();
        partition = new Partition(mesh);
        particles = new Particles(mesh.particleCount());
        tets = new Tets(mesh, partition);
        shapes = new RestShapes(mesh);
        materials = new Materials(mesh, material);
        solver = new Solver(particles, tets, partition, shapes, materials.substance, kernels);
        solver.setGravity(0, -9.81f, 0);
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            if (!shapes.hasShape(tet)) {
                tets.remove(tet);
            }
        }
        topology = new Topology(mesh, tets, this::duplicate);
        pieces = topology.pieces;
        cutter = new Cutter(topology, particles);
        probe = new Probe(topology, particles);
        pins = new Pins(particles, solver);
        isPinned = pins::holds;
        pieceOf = pieces::of;
        for (int particle = 0; particle < mesh.particleCount(); particle++) {
            for (int axis = 0; axis < 3; axis++) {
                particles.place(partition.rank(particle), axis, start.coordinate(particle, axis));
            }
        }
        contactSurface = new ContactSurface(mesh, tets, particles, solver, topology);
        glides = new Glides(particles, pieceOf);
        toolOverlap = new ToolOverlap(contactSurface, pieceOf);
        bodyOverlap = new BodyOverlap(contactSurface, pieceOf);
        openFaces = new OpenFaces(topology.cells);
        for (int tet = 0; tet < tets.count(); tet++) {
            expose(tet);
        }
        topology.watch(this::expose);
        topology.watch(this::unpinAloft);
    }

    private void expose(int tet) {
        contactSurface.clear(tet);
        openFaces.describe(tet, contactSurface::add);
    }

    /** Writes or reads all that has happened to the tissue since it was made from its mesh. */
    void transfer(Archive archive) {
        solver.transfer(archive);
        topology.transfer(archive);
        cutter.transfer(archive);
        materials.transfer(archive);
        pins.transfer(archive);
        contactSurface.transfer(archive);
        archive.objects(archive.isReading() ? grabs : holdingGrabs(), grab -> Grab.transfer(archive, this, grab));
        if (archive.isReading()) {
            materialsChanged();
        }
    }

    List<Grab> holdingGrabs() {
        return grabs.stream().filter(Grab::isHolding).toList();
    }

    void setSkin(FineSurface surface) {
        Bounds body = mesh.bounds();
        Bounds fine = surface.triangles().bounds();
        float apart = (float) Vec.of(fine.centre()).minus(Vec.of(body.centre())).length();
        if (fine.size() > 4 * body.size() || body.size() > 4 * fine.size() || apart > body.size() / 2) {
            throw new IllegalArgumentException("The skin does not lie on the body's mesh: it is " + fine.size()
                    + " across and the mesh " + body.size() + ", and their centres are "
                    + apart + " apart. Give both the same units and frame");
        }
        skin = new EmbeddedSkin(surface, mesh, shapes::hasShape, topology, tets);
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

    /** Adds the momentum, in kilograms times metres a substep, to a sum. Returns the kilograms. */
    double addMomentum(Vec sum) {
        double total = 0;
        for (int particle = 0; particle < particles.count(); particle++) {
            total += particles.addMomentum(particle, sum);
        }
        return total;
    }

    /** Seconds: the length of the substep under way, or between steps of the last. */
    double substep() {
        return solver.substep();
    }

    void materialsChanged() {
        solver.substanceChanged();
        pace = null;
    }

    Pace pace() {
        if (pace == null) {
            pace = new Pace(mesh, partition, shapes, materials.substance);
        }
        return pace;
    }

    void begin(float seconds, int substeps) {
        if (materials.advance(seconds)) {
            solver.moduliChanged();
        }
        solver.catchUp(isPinned);
        solver.prepare((double) seconds / substeps, substeps, pace(), pieces.count(), pieceOf);
        contactSurface.setFall(solver.fall(fall).length());
        pins.aim(substeps);
        solver.begin(pins.pinned(), pieceOf);
    }

    void end(int substeps, Team team) {
        solver.end(team, pins.pinned(), pieceOf);
        pins.arrive(substeps);
    }

    Vec position(int particle, Vec dest) {
        return particles.position(particle, dest);
    }

    /**
     * Frees the pinned corners of a tet that hold no material still. A cut leaves such corners in the air, where they
     * would hold a severed piece in place.
     */
    void unpinAloft(int tet) {
        for (int corner = 4 * tet; corner < 4 * tet + 4; corner++) {
            int particle = tets.particleAt(corner);
            if (tets.exists(tet) && pins.holds(particle) && !topology.anchorsMaterial(particle, isPinned)) {
                pins.release(particle);
                pins.sweep();
            }
        }
    }

    /** Appends a copy of a particle, which follows its pin if it has one. */
    private int duplicate(int particle) {
        int copy = particles.duplicate(particle);
        pins.duplicated(particle, copy);
        return copy;
    }
}
