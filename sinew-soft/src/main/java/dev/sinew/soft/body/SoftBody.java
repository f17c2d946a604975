package dev.sinew.soft.body;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.solver.Kernels;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TetMesh;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A tet mesh in motion, which can be held, pushed and cut.
 *
 * <p>Units are metres, kilograms and seconds. Positions are floats, so keep the body within about a
 * thousand tet sizes of its frame's origin. Tets keep the mesh's numbers for good. So do particles;
 * the copies that cuts make are numbered after them, and may lie in the air just beyond a cut's wall.
 *
 * <p>Use a body and its colliders, grabs and surface from one thread at a time. The same calls give
 * the same bits on every JVM and with any number of {@link SolverThreads}.
 */
public final class SoftBody {
    final Tissue tissue;

    private final Particles particles;
    private SoftWorld world;
    private boolean lone = true;
    private @Nullable Strain strain;
    private @Nullable Tearing tearing;
    private @Nullable RenderSurface surface;
    private int fewestSubsteps = 1;
    private int mostSubsteps = 500;

    /** A body at rest in the mesh's shape, under the earth's gravity, with no colliders. */
    public SoftBody(TetMesh mesh, SoftMaterial material) {
        this(mesh, material, Kernels.BEST);
    }

    SoftBody(TetMesh mesh, SoftMaterial material, Kernels kernels) {
        tissue = new Tissue(mesh, material, kernels);
        particles = tissue.particles;
        world = new SoftWorld(this);
    }

    /**
     * Advances by up to a second, on this thread. A step makes no garbage.
     *
     * @throws IllegalStateException if the body is in a {@link SoftWorld}, which steps it instead
     */
    public void step(float seconds) {
        ownWorld().step(seconds);
    }

    /** Advances by up to a second, sharing the work if the mesh has 16,000 tets or more. */
    public void step(float seconds, SolverThreads threads) {
        ownWorld().step(seconds, threads);
    }

    private SoftWorld ownWorld() {
        if (!lone) {
            throw new IllegalStateException("The body is in a world: step the world instead");
        }
        return world;
    }

    /** Leaves the body's own world, which is returned, for a shared one. */
    SoftWorld join(SoftWorld shared) {
        if (!lone) {
            throw new IllegalArgumentException("The body is in a world already");
        }
        SoftWorld own = world;
        world = shared;
        lone = false;
        return own;
    }

    /** Returns the new world of its own. */
    SoftWorld leave() {
        world = new SoftWorld(this);
        lone = true;
        return world;
    }

    /** The world that steps the body, which may be its own. */
    SoftWorld world() {
        return world;
    }

    /** Writes a body, or is given null and reads one. */
    static SoftBody transfer(Archive archive, @Nullable SoftBody written) {
        TetMesh mesh = StoredShapes.mesh(archive, written == null ? null : written.mesh());
        SoftBody body = written == null ? new SoftBody(mesh, SoftMaterial.DEFAULT) : written;
        body.tissue.transfer(archive);
        body.limitSubsteps(archive.integer(body.fewestSubsteps), archive.integer(body.mostSubsteps));
        if (archive.flag(body.tearing != null)) {
            body.tearing().transfer(archive);
        }
        archive.objects(body.tissue.bindings, binding -> BoneBinding.transfer(archive, body, binding));
        if (archive.flag(body.skin().isPresent())) {
            FineSurface skin = StoredShapes.skin(archive, body.skin().orElse(null));
            if (archive.isReading()) {
                body.setSkin(skin);
            }
        }
        return body;
    }

    void tear() {
        if (tearing != null) {
            tearing.tear();
        }
    }

    /**
     * The substeps that the next step takes if it is of this length: what the stiffness and any bones need, within the
     * limits. A stiff body takes up to twice as many while it lands on something.
     */
    public int substeps(float seconds) {
        int needed = tissue.landing > 0
                ? tissue.pace().substepsToLand(seconds)
                : tissue.pace().substeps(seconds);
        for (int i = 0; i < tissue.bindings.size(); i++) {
            needed = Math.max(needed, tissue.bindings.get(i).substeps());
        }
        return Math.max(fewestSubsteps, Math.min(mostSubsteps, needed));
    }

    /** Bounds the substeps in a step, at first from 1 to 500. A step's cost is in proportion. */
    public void limitSubsteps(int fewest, int most) {
        if (fewest < 1 || most < fewest) {
            throw new IllegalArgumentException("Substeps cannot range from " + fewest + " to " + most);
        }
        fewestSubsteps = fewest;
        mostSubsteps = most;
    }

    /**
     * A message for the user if the limit on substeps makes the body move like a much softer one. It comes to rest in
     * the right shape, and with the right forces, all the same.
     */
    public Optional<String> softnessWarning(float seconds) {
        int substeps = substeps(seconds);
        if (!tissue.pace().isTooFew(substeps, seconds)) {
            return Optional.empty();
        }
        return Optional.of(String.format(
                Locale.ROOT,
                "The body will wobble like a softer one, though at rest it is as stiff as asked: it needs %d substeps"
                        + " and is limited to %d. Allow more substeps, or use fewer, larger tets.",
                tissue.pace().substeps(seconds),
                substeps));
    }

    /** The mesh that the body was made from, which is its shape at rest. */
    public TetMesh mesh() {
        return tissue.mesh;
    }

    /** Gives every region one material, keeping all velocities. A body that has moved firms up gradually. */
    public void setMaterial(SoftMaterial material) {
        tissue.materials.set(material);
        tissue.materialsChanged();
    }

    /** Gives one of the mesh's {@linkplain TetMesh#regions() regions} a material. */
    public void setMaterial(int region, SoftMaterial material) {
        tissue.materials.set(region, material);
        tissue.materialsChanged();
    }

    /** The material of one of the mesh's regions. */
    public SoftMaterial material(int region) {
        return tissue.materials.get(region);
    }

    /** Sets gravity in m/s², at first (0, -9.81, 0). */
    public void setGravity(Vector3fc acceleration) {
        Arguments.finite(acceleration, "gravity");
        tissue.solver.setGravity(acceleration.x(), acceleration.y(), acceleration.z());
    }

    /** Makes the body, and any others in its world, collide with a shape, which is returned. */
    public Collider add(Collider collider) {
        return world.add(collider);
    }

    /** Stops the body colliding with a shape. */
    public void remove(Collider collider) {
        world.remove(collider);
    }

    /** Sets Coulomb's coefficient of friction against itself and other bodies, at first 0.5. Of two, the lower holds. */
    public void setFriction(float coefficient) {
        tissue.contactSurface.setFriction(Arguments.notNegative(coefficient, "friction"));
    }

    /** Sets whether the body's pieces, folds and wound lips collide with each other. At first they do. */
    public void setSelfCollision(boolean on) {
        tissue.contactSurface.setSelfCollision(on);
    }

    /** Fixes a particle where it is. A cut through pinned material leaves both sides pinned. */
    public void pin(int particle) {
        pinTo(particle, position(particle, new Vector3f()));
    }

    /** Pins the particles whose present positions pass a test, and returns how many there are. */
    public int pinWhere(Predicate<Vector3fc> test) {
        Vector3f position = new Vector3f();
        int count = 0;
        for (int particle = 0; particle < particleCount(); particle++) {
            if (mass(particle) > 0 && test.test(position(particle, position))) {
                pinTo(particle, position);
                count++;
            }
        }
        for (int tet = 0; tet < tissue.tets.count(); tet++) {
            tissue.unpinAloft(tet);
        }
        return count;
    }

    /** Pins a particle and sends it to a point, steadily over the next step. */
    public void pinTo(int particle, Vector3fc point) {
        Arguments.finite(point, "point");
        tissue.pins.set(tissue.index(particle), point.x(), point.y(), point.z());
    }

    /** Frees pinned particles, and the copies that follow them. */
    public void unpin(int... pinned) {
        for (int particle : pinned) {
            tissue.pins.release(tissue.index(particle));
        }
        tissue.pins.sweep();
    }

    /** Stores the mean force in newtons that the body put on all its pins together during the last step. */
    public Vector3f pinForce(Vector3f dest) {
        return dest.set(tissue.pins.totalForce(0), tissue.pins.totalForce(1), tissue.pins.totalForce(2));
    }

    /** Stores the mean force in newtons that the body put on one pin during the last step: zero for a free particle. */
    public Vector3f pinForce(int particle, Vector3f dest) {
        int i = tissue.index(particle);
        return dest.set(tissue.pins.force(i, 0), tissue.pins.force(i, 1), tissue.pins.force(i, 2));
    }

    /** The first open face that a ray meets, if any. The direction may have any length. */
    public Optional<Pick> pick(Vector3fc origin, Vector3fc direction) {
        return Pick.first(tissue, Vec.of(Arguments.finite(origin, "origin")), Arguments.unit(direction, "direction"));
    }

    /** Takes hold of the face that was hit and of the tissue joined to it within a radius. */
    public Grab grab(Pick pick, float radius) {
        Grab grab = new Grab(tissue, pick, Arguments.notNegative(radius, "radius"));
        tissue.grabs.add(grab);
        return grab;
    }

    /** The material that was hit, as a place to tie a link to. */
    public Anchor anchor(Pick pick) {
        return new Anchor.InTissue(tissue, pick.track(tissue));
    }

    /** The material that is now at a point in the body, or within about half a tet of it. */
    public Anchor anchorAt(Vector3fc point) {
        return Anchor.InTissue.at(tissue, point);
    }

    /** Makes a {@linkplain SoftWorld#link link} in the body's world. */
    public Link link(Anchor... anchors) {
        return world.link(anchors);
    }

    /** The links that hold in the body's world. */
    public List<Link> links() {
        return world.links();
    }

    /** The grabs that are holding, in the order that they were made. */
    public List<Grab> grabs() {
        return tissue.holdingGrabs();
    }

    /** The bindings that have particles attached, in the order that they first did. */
    public List<BoneBinding> boneBindings() {
        return List.copyOf(tissue.bindings);
    }

    /**
     * Cuts along a surface, keeping the mass, and through the body's links that cross it. Returns how many triangles
     * each wall gained: 0 if no tissue was cut.
     */
    public int cut(Cut cut) {
        world.cutLinks(tissue, cut);
        return cut.make(tissue.cutter);
    }

    /** Removes the material within a radius of a segment, with its mass. Returns how many tets lost some. */
    public int drill(Vector3fc from, Vector3fc to, float radius) {
        return tissue.cutter.drill(
                Vec.of(Arguments.finite(from, "from")),
                Vec.of(Arguments.finite(to, "to")),
                Arguments.notNegative(radius, "radius"));
    }

    /** Removes tets, and their mass with them. Those already removed are passed over. */
    public void removeTets(int... tets) {
        for (int tet : tets) {
            Objects.checkIndex(tet, mesh().tetCount());
        }
        tissue.cutter.remove(tets);
    }

    /**
     * Makes the body tear, after each step, where an edge has lengthened by more than a share of its
     * rest length: 0.5 is half as long again. At first the limit is infinite.
     */
    public void setTearStrain(float limit) {
        for (int region : mesh().regions()) {
            setTearStrain(region, limit);
        }
    }

    /** Gives one of the mesh's regions a {@linkplain #setTearStrain(float) tear limit} of its own. */
    public void setTearStrain(int region, float limit) {
        tissue.materials.index(region);
        if (!(limit > 0)) {
            throw new IllegalArgumentException("The tearing strain must be above 0, not " + limit);
        }
        if (tearing != null || limit != Float.POSITIVE_INFINITY) {
            tearing().setLimit(region, limit);
        }
    }

    /**
     * Makes {@link #surface()} show a fine surface, which moves and is cut with the body, in place of the mesh's own
     * outside. It has no effect on the motion. Make the mesh with {@code TetMesher.enclose} for the best fit.
     *
     * @param skin where it lies on the mesh at rest
     * @throws IllegalArgumentException if it is nowhere near the mesh, or of quite another size
     */
    public void setSkin(FineSurface skin) {
        tissue.setSkin(skin);
    }

    /** The skin that the body has been given, if any. */
    public Optional<FineSurface> skin() {
        return Optional.ofNullable(tissue.skin).map(worn -> worn.source);
    }

    /** Brings the triangles to draw up to date, and returns the same object each time. */
    public RenderSurface surface() {
        if (surface == null) {
            surface = new RenderSurface(tissue);
        }
        surface.update();
        return surface;
    }

    /** The number of particles, which cuts increase. */
    public int particleCount() {
        return particles.count();
    }

    /** The particle that is now at corner 0 to 3 of a tet, or of its largest part if a cut has divided it. */
    public int corner(int tet, int corner) {
        int part = hasTet(tet) ? tissue.topology.fullestCopy(tet) : tet;
        return tissue.particle(tissue.tets.particleAt(4 * part + Objects.checkIndex(corner, 4)));
    }

    /** False for a tet that has been wholly removed, or that has two corners in one place at rest. */
    public boolean hasTet(int tet) {
        return tissue.topology.fullestCopy(Objects.checkIndex(tet, mesh().tetCount())) >= 0;
    }

    /** The number of the mesh's tets that the body still has, wholly or in part. */
    public int remainingTets() {
        return tissue.topology.remainingMeshTets();
    }

    /** The number of tets that a step works on, in which one that cuts have divided counts once for each part. */
    public int simulatedTets() {
        return (int) IntStream.range(0, tissue.tets.count())
                .filter(tissue.tets::exists)
                .count();
    }

    /** The number of separate pieces. */
    public int pieceCount() {
        return tissue.pieces.count();
    }

    /** The piece that a particle is in, from 0, or -1 if no tet uses it. Cuts renumber pieces. */
    public int piece(int particle) {
        return tissue.pieces.of(tissue.index(particle));
    }

    /** The mass of a particle: a quarter of the material in each tet round it. */
    public float mass(int particle) {
        return tissue.mass(tissue.index(particle));
    }

    /** Stores where a particle is. */
    public Vector3f position(int particle, Vector3f dest) {
        int i = tissue.index(particle);
        return dest.set(particles.position(i, 0), particles.position(i, 1), particles.position(i, 2));
    }

    /** Puts a particle somewhere at once, keeping its velocity. A pinned one returns to its pin. */
    public void setPosition(int particle, Vector3fc point) {
        Arguments.finite(point, "point");
        for (int axis = 0; axis < 3; axis++) {
            particles.place(tissue.index(particle), axis, point.get(axis));
        }
        tissue.contactSurface.disturb();
    }

    /** Stores the velocity of a particle. */
    public Vector3f velocity(int particle, Vector3f dest) {
        int i = tissue.index(particle);
        double rate = 1 / tissue.substep();
        return dest.set(rate * particles.motion(i, 0), rate * particles.motion(i, 1), rate * particles.motion(i, 2));
    }

    /** Sets the velocity of a particle. It has no effect on one that is pinned or unused. */
    public void setVelocity(int particle, Vector3fc velocity) {
        Arguments.finite(velocity, "velocity");
        for (int axis = 0; axis < 3 && mass(particle) > 0; axis++) {
            particles.setMotion(tissue.index(particle), axis, velocity.get(axis) * tissue.substep());
        }
    }

    /** Measures the body as it is now, which takes about as long as a few substeps. */
    public Measures measure() {
        return Measures.of(tissue, strain().largest());
    }

    /**
     * The remaining material where it is now, as a new mesh with the same particles, regions and UVs. A tet that has
     * been cut becomes several smaller ones, whose new particles come last. The mesh keeps its shape
     * {@linkplain TetMesh#atRest() at rest}, so in a body made from it a wound can close again.
     *
     * @throws IllegalArgumentException if no tet remains
     */
    public TetMesh toMesh() {
        return PresentMesh.of(tissue);
    }

    private Tearing tearing() {
        if (tearing == null) {
            tearing = new Tearing(tissue, strain());
        }
        return tearing;
    }

    private Strain strain() {
        if (strain == null) {
            strain = new Strain(tissue);
        }
        return strain;
    }
}
