package dev.sinew.soft.internal.solver;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * Moves one body's particles by its tets' forces, gravity and damping, in explicit substeps.
 *
 * <p>A particle for which the substep is too long is given the extra inertia that makes it stable, afresh in each
 * substep. Forces are never altered, so a body comes to rest in the right shape however few the substeps. {@link
 * PieceFrame} keeps the extra inertia out of each piece's flight and spin, and where there is much of it {@link Flexures}
 * keep it out of the slowest wobbles.
 */
public final class Solver {
    /** The tets' stiffening is gauged again once a particle may have moved this share of an edge against its piece. */
    private static final float SLIP_BETWEEN_GAUGINGS = 0.02f;

    /** Edges: how far a particle may be from the one that its slip is measured against, for the slip to count in full. */
    private static final double NEAR = 3;

    private final Particles particles;
    private final Partition partition;
    private final Tets tets;
    private final RestShapes shapes;
    private final Substance substance;
    private final TetKernel tetKernel;
    private final ParticleKernel kernel;
    private final int tasks;
    private final Quads quads;
    private final Blocks blocks;
    private final Frames frames;
    private final Flexures flexures;
    private final Holds holds;
    private final PinForces pinForces;
    private final Star star;
    private final ParticleKernel.Setting setting = new ParticleKernel.Setting();
    private final IntConsumer commit = this::commit;
    private final IntConsumer publish = this::publish;
    private final IntConsumer addForces = this::addForces;
    private final IntConsumer weigh = this::weigh;
    private final IntConsumer relieve = this::relieve;
    private final IntConsumer accelerate = this::accelerate;
    private final IntConsumer carry = this::carry;

    /** The particles whose stars are {@linkplain Star#isHollow hollow}. */
    private final BitSet hollow = new BitSet();

    private final float[] gravity = new float[3];
    private final float[] spreads = new float[Particles.LANES];

    /** The length in seconds that motions are scaled for. */
    private double substep = 1 / 1024.0;

    private boolean newSubstance;
    private boolean weighing;
    private float slipped;
    private int dividedAt = -1;
    private int substeps;

    /** A solver for one body. */
    public Solver(
            Particles particles,
            Tets tets,
            Partition partition,
            RestShapes shapes,
            Substance substance,
            Kernels kernels) {
        this.particles = particles;
        this.partition = partition;
        this.tets = tets;
        this.shapes = shapes;
        this.substance = substance;
        tetKernel = kernels.tets;
        kernel = kernels.particles;
        tasks = partition.tasks();
        quads = new Quads(partition);
        blocks = new Blocks(tets, partition, quads);
        frames = new Frames(partition);
        flexures = new Flexures(particles, tets, shapes, substance, blocks, frames, setting, kernels.flexures);
        holds = new Holds(particles, setting);
        pinForces = new PinForces(particles, frames, kernel, setting);
        star = new Star(shapes, substance);
    }

    /** The length in seconds of the last substep, in which a particle covers its motion. */
    public double substep() {
        return substep;
    }

    /** Writes or reads the particles, the tets and gravity. All the solver's tables follow from those. */
    public void transfer(Archive archive) {
        particles.transfer(archive);
        tets.transfer(archive, particles.count(), shapes);
        substep = archive.number(substep);
        archive.require(substep >= 1e-17 && substep <= 1, "the substep's length is out of range");
        for (int axis = 0; axis < 3; axis++) {
            gravity[axis] = archive.number(gravity[axis]);
            archive.require(Float.isFinite(gravity[axis]), "gravity is not finite");
        }
    }

    /** Sets gravity in m/s². */
    public void setGravity(float x, float y, float z) {
        gravity[0] = x;
        gravity[1] = y;
        gravity[2] = z;
    }

    /** The metres that gravity adds to a motion in a substep. */
    public Vec fall(Vec dest) {
        return dest.set(gravity, 0).scale(substep * substep);
    }

    public boolean hasGravityOf(Solver other) {
        return gravity[0] == other.gravity[0] && gravity[1] == other.gravity[1] && gravity[2] == other.gravity[2];
    }

    /** Says before a substep whether the body is in flight. Gravity then speeds up all particles alike, held or not. */
    public void setFlying(boolean flying) {
        for (int axis = 0; axis < 3; axis++) {
            // Adding 0 turns -0 into 0, which then leaves every motion of zero with one sign on either kernel.
            float fall = (float) (gravity[axis] * substep * substep) + 0f;
            setting.gravity[axis] = flying ? 0 : gravity[axis];
            setting.weighedFall[axis] = flying ? 0 : fall;
            setting.fall[axis] = flying ? fall : 0;
        }
    }

    /** To be called when the substance has been changed. */
    public void substanceChanged() {
        newSubstance = true;
        flexures.forgetAll();
        tets.changedParticles.set(0, particles.count());
    }

    /** To be called when only the substance's present moduli have been changed. */
    public void moduliChanged() {
        newSubstance = true;
    }

    /** To be called when a particle has been pinned or freed. */
    public void pinChanged(int particle) {
        tets.changedParticles.set(particle);
    }

    /** Brings the particles' masses up to date with the tets, the substance and the pins. */
    public void catchUp(IntPredicate pinned) {
        BitSet changed = tets.changedParticles;
        float[] rows = particles.rows;
        for (int particle = changed.nextSetBit(0); particle >= 0; particle = changed.nextSetBit(particle + 1)) {
            star.measure(tets, particle);
            int at = Particles.at(particle);
            star.store(rows, at, pinned.test(particle));
            rows[at + Particles.PER_LENGTH] = perLength(particle, rows[at + Particles.PER_LENGTH]);
            hollow.set(particle, star.isHollow());
            boolean unused = particles.mass(particle) == 0;
            boolean mobile = !unused && !pinned.test(particle);
            particles.setMobile(particle, mobile);
            rows[at + Particles.MOBILITY] = mobile ? (float) (1 / star.stiffness()) : 0;
            for (int axis = 0; unused && axis < 3; axis++) {
                particles.setMotion(particle, axis, 0);
            }
        }
        changed.clear();
    }

    /**
     * At a seam in the partition's order, the particle that one's slip is measured against is far away. Their motions then
     * differ by much for little strain.
     */
    private float perLength(int particle, float perEdge) {
        double edges = perEdge * partition.distance(particle, (particle & ~3) | ((particle + 1) & 3));
        return (float) (perEdge * Math.max(1 - ParticleKernel.NEIGHBOURS_SHARE, Math.min(1, NEAR / edges)));
    }

    /** Gets ready for a step of so many substeps of a length, keeping every velocity. */
    public void prepare(double length, int count, Pace pace, int pieces, IntUnaryOperator pieceOf) {
        blocks.catchUp(particles.capacity(), shapes, substance, newSubstance);
        newSubstance = false;
        if (dividedAt != tets.revision()) {
            dividedAt = tets.revision();
            frames.divide(particles.count(), pieces, pieceOf, hollow);
            flexures.forget();
        }
        if (length != substep) {
            particles.scaleMotions(length / substep);
            substep = length;
        }
        setting.substep = (float) length;
        setting.perSquare = (float) (1 / (length * length));
        setting.lightness = (float) pace.lightness(length);
        flexures.prepare(pace.flexes(length), pieceOf);
        substeps = count;
    }

    /** Begins the step, once the pinned particles have their motions. */
    public void begin(IntList pinned, IntUnaryOperator pieceOf) {
        for (int piece = 0; piece < frames.count(); piece++) {
            frames.frame(piece).clearPins();
        }
        for (int i = 0; i < pinned.size(); i++) {
            int piece = pieceOf.applyAsInt(pinned.get(i));
            if (piece >= 0) {
                frames.frame(piece).addPin(particles, pinned.get(i), substeps);
            }
        }
        for (int piece = 0; piece < frames.count(); piece++) {
            frames.frame(piece).begin();
        }
    }

    /** Ends the substep before, if any, and finds the motions of this one. They may then be corrected. */
    public void advance(int index, Team team) {
        for (int piece = 0; piece < frames.count(); piece++) {
            frames.frame(piece).locate(particles, index - substeps / 2.0);
        }
        setting.uncommitted = index > 0;
        team.run(tasks, publish);
        slipped += frames.greatestSlip();
        boolean gauging = index == 0 || slipped > SLIP_BETWEEN_GAUGINGS;
        slipped = gauging ? 0 : slipped;
        weighing = gauging || setting.gauged;
        setting.gauged = gauging;
        team.run(tasks, addForces);
        team.run(tasks, weigh);
        flexures.noteChoices();
        frames.addSums(Share.MOMENTS, Share.MOMENTUM + 6);
        frames.addHeldForces();
        for (int piece = 0; piece < frames.count(); piece++) {
            frames.frame(piece).fitMotion(setting.weighedFall);
        }
        team.run(tasks, relieve);
        flexures.solve();
        team.run(tasks, accelerate);
        frames.addSums(Share.MOMENTUM, Share.MOMENTUM + 6);
        for (int piece = 0; piece < frames.count(); piece++) {
            frames.frame(piece).balance();
        }
        team.run(tasks, carry);
    }

    /**
     * The newtons that a held particle's extra inertia has taken in this substep, which no real mass has gained. It resists
     * both the particle's own motion and, in the {@link PieceFrame}, its piece's.
     *
     * @param gain how much its motion has grown since the substep before. It is overwritten with the result
     */
    public Vec spentOnExtraInertia(int particle, int piece, Vec gain) {
        float[] rows = particles.rows;
        int at = Particles.at(particle);
        gain.scale(1.0 / rows[at + Particles.MOBILITY] - rows[at + Particles.MASS] * setting.perSquare);
        return rows[at + Particles.LOOSE_INERTIA] > 0
                ? gain
                : gain.add(rows[at + Particles.WEIGHT], frames.frame(piece).accelerationAt(rows, at + Particles.ARM));
    }

    /**
     * Turns a particle's motion before this substep into the newtons that damping has taken from it if it is held. Unlike a
     * loose one's they are not given back to the piece, and they are many where the tets are much strained. In a pinned piece
     * the pins take them.
     */
    public Vec spentOnDamping(int particle, int piece, Vec motion) {
        float[] rows = particles.rows;
        int at = Particles.at(particle);
        PieceFrame frame = frames.frame(piece);
        if (frame.isPinned() || rows[at + Particles.LOOSE_INERTIA] > 0) {
            return motion.set(0, 0, 0);
        }
        return motion.sub(frame.motionAt(rows, at + Particles.ARM))
                .scale((double) rows[at + Particles.LOSS] / rows[at + Particles.MOBILITY]);
    }

    /** The farthest that any particle's motion is from a given one. */
    public double spread(Vec from) {
        int groups = Particles.groups(particles.count());
        kernel.spread(particles.rows, groups, (float) from.x, (float) from.y, (float) from.z, spreads);
        float most = 0;
        for (float squared : spreads) {
            most = Math.max(most, squared);
        }
        return Math.sqrt(most);
    }

    /** Ends the last substep. */
    public void end(Team team, IntList pinned, IntUnaryOperator pieceOf) {
        team.run(tasks, commit);
        pinForces.shareOut(pinned, pieceOf);
    }

    private void commit(int task) {
        particles.commit(frames.firstGroup(task), frames.firstGroup(task + 1));
    }

    private void publish(int task) {
        for (int i = frames.firstShare(task); i < frames.firstShare(task + 1); i++) {
            kernel.reach(particles.rows, frames.share(i), setting);
        }
        kernel.publish(particles.rows, frames.firstGroup(task), frames.firstGroup(task + 1), quads.arms);
        quads.clear(frames.firstGroup(task), frames.firstGroup(task + 1));
    }

    private void addForces(int task) {
        blocks.addForces(task, setting.gauged, tetKernel);
    }

    private void weigh(int task) {
        int from = frames.firstGroup(task);
        int to = frames.firstGroup(task + 1);
        quads.collect(from, to, kernel);
        kernel.receive(quads.forces, from, to, particles.rows);
        if (weighing) {
            kernel.weigh(particles.rows, from, to, setting);
        }
        for (int i = frames.firstShare(task); i < frames.firstShare(task + 1); i++) {
            Share share = frames.share(i);
            holds.find(share, weighing);
            holds.sumForces(share);
            pinForces.beforeMoving(share);
            kernel.sum(particles.rows, share);
            flexures.choose(share);
        }
    }

    private void relieve(int task) {
        for (int i = frames.firstShare(task); i < frames.firstShare(task + 1); i++) {
            kernel.relieve(particles.rows, frames.share(i), setting);
            flexures.load(frames.share(i));
        }
    }

    private void accelerate(int task) {
        for (int i = frames.firstShare(task); i < frames.firstShare(task + 1); i++) {
            flexures.flex(frames.share(i));
            kernel.accelerate(particles.rows, frames.share(i));
        }
    }

    private void carry(int task) {
        for (int i = frames.firstShare(task); i < frames.firstShare(task + 1); i++) {
            kernel.carry(particles.rows, frames.share(i), setting);
            pinForces.afterMoving(frames.share(i));
        }
    }
}
