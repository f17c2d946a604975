package dev.sinew.soft.internal.solver;

import static dev.sinew.soft.internal.solver.Particles.LANES;

import dev.sinew.soft.internal.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives each large piece of a body a {@link Flexure} while its substeps are long, and says which particles take part.
 *
 * <p>One that is pushed stays out until the tets are next gauged, so that a contact which comes and goes costs little and
 * does not shake the piece. Every step begins by gauging, so nothing here has to be saved.
 */
final class Flexures {
    /** Particles. */
    private static final int SMALLEST_PIECE = 400;

    private final Particles particles;
    private final Tets tets;
    private final RestShapes shapes;
    private final Substance substance;
    private final Blocks blocks;
    private final Frames frames;
    private final ParticleKernel.Setting setting;
    private final FlexureKernel kernel;

    /** The first {@link #count} are in use. */
    private final List<Flexure> flexures = new ArrayList<>();

    private int count;

    /** For each of so many particles, its flexure as of the last survey. */
    private @Nullable Flexure[] owners = new Flexure[0];

    private int surveyed;
    private boolean known;
    private boolean wanted;

    /** The {@linkplain ParticleKernel.Setting#perSquare setting} that the particles were weighed for. */
    private float weighedFor;

    Flexures(
            Particles particles,
            Tets tets,
            RestShapes shapes,
            Substance substance,
            Blocks blocks,
            Frames frames,
            ParticleKernel.Setting setting,
            FlexureKernel kernel) {
        this.particles = particles;
        this.tets = tets;
        this.shapes = shapes;
        this.substance = substance;
        this.blocks = blocks;
        this.frames = frames;
        this.setting = setting;
        this.kernel = kernel;
    }

    /** To be called when the tets have changed. */
    void forget() {
        known = false;
    }

    /** To be called when their substance has. */
    void forgetAll() {
        forget();
        blocks.repacked.set(0, blocks.count());
    }

    /** Gets ready for a step, once the frames and the setting are. */
    void prepare(boolean wanted, IntUnaryOperator pieceOf) {
        if (!known || wanted != this.wanted) {
            known = true;
            this.wanted = wanted;
            weighedFor = 0;
            int before = count;
            assign();
            if (count != before) {
                blocks.repacked.set(0, blocks.count());
            }
            if (count > 0) {
                survey(pieceOf);
            }
        }
        for (int i = 0; i < count && weighedFor != setting.perSquare; i++) {
            flexures.get(i).weigh(particles.rows, setting.perSquare);
        }
        weighedFor = setting.perSquare;
    }

    private void assign() {
        count = 0;
        for (int piece = 0; piece < frames.count(); piece++) {
            PieceFrame frame = frames.frame(piece);
            frame.flexure = null;
            if (wanted && frame.size >= SMALLEST_PIECE) {
                if (count == flexures.size()) {
                    flexures.add(new Flexure(blocks.count()));
                }
                frame.flexure = flexures.get(count++);
                frame.flexure.particles.clear();
            }
        }
    }

    /** The sums come out the same whichever blocks are gone over again, so a restored body has the same bits. */
    private void survey(IntUnaryOperator pieceOf) {
        if (place(pieceOf)) {
            blocks.repacked.set(0, blocks.count());
        }
        for (int block = 0; block < blocks.count(); block++) {
            if (blocks.repacked.get(block)) {
                addTets(block);
            }
        }
        blocks.repacked.clear();
    }

    /** Gives the particles their flexures and places. Returns whether those of any that is not new may have changed. */
    private boolean place(IntUnaryOperator pieceOf) {
        if (owners.length < particles.count()) {
            owners = Arrays.copyOf(owners, particles.capacity());
        }
        boolean changed = false;
        for (int particle = 0; particle < particles.count(); particle++) {
            int piece = pieceOf.applyAsInt(particle);
            Flexure flexure = piece < 0 ? null : frames.frame(piece).flexure;
            changed |= piece >= 0 && particle < surveyed && owners[particle] != flexure;
            owners[particle] = flexure;
            if (flexure != null) {
                flexure.particles.add(particle);
                int corner = tets.firstCorner(particle);
                for (int axis = 0; axis < 3; axis++) {
                    particles.rows[Particles.at(particle) + Particles.PLACE + axis * LANES] =
                            shapes.coordinate(tets.origin(corner >> 2), corner & 3, axis);
                }
            }
        }
        surveyed = particles.count();
        for (int i = 0; i < count; i++) {
            changed |= flexures.get(i).centre(particles.rows);
        }
        return changed;
    }

    private void addTets(int block) {
        IntList members = blocks.members(block);
        for (int i = 0; i < members.size(); i++) {
            int tet = members.get(i);
            Flexure flexure = tets.exists(tet) ? owners[tets.particleAt(4 * tet)] : null;
            if (flexure != null) {
                flexure.addTet(tets, tet, shapes, substance, particles.rows);
            }
        }
        for (int i = 0; i < count; i++) {
            flexures.get(i).endBlock(block);
        }
    }

    /** Leaves out those of a share's particles that are held, or stiffened by strain, once they have been weighed. */
    void choose(Share share) {
        share.leftOutCount = 0;
        if (share.frame.flexure == null) {
            return;
        }
        if (setting.gauged) {
            System.arraycopy(share.members, 0, share.takesPart, 0, share.size * LANES);
        }
        for (int entry = 0; entry < share.size; entry++) {
            int first = share.groups[entry] * LANES;
            int unfit = share.heldBits[entry] | (setting.gauged ? stiffened(Particles.at(first)) : 0);
            for (; unfit != 0; unfit &= unfit - 1) {
                int lane = Integer.numberOfTrailingZeros(unfit);
                if (share.takesPart[entry * LANES + lane] != 0) {
                    share.takesPart[entry * LANES + lane] = 0;
                    share.leftOut[share.leftOutCount++] = first + lane;
                }
            }
        }
    }

    /** A bit for each lane of a group whose particle is too stiff to take part. */
    private int stiffened(int at) {
        int bits = 0;
        for (int lane = 0; lane < LANES; lane++) {
            if (particles.rows[at + Particles.STIFFENING + lane] > Flexure.MOST_STIFFENING) {
                bits |= 1 << lane;
            }
        }
        return bits;
    }

    /** Tells the flexures what every share has chosen, in an order that no thread can change. */
    void noteChoices() {
        for (int i = 0; i < count && setting.gauged; i++) {
            flexures.get(i).takeAll();
        }
        for (int i = 0; i < frames.shareCount(); i++) {
            Share share = frames.share(i);
            Flexure flexure = share.frame.flexure;
            for (int k = 0; flexure != null && k < share.leftOutCount; k++) {
                flexure.leaveOut(share.leftOut[k], particles.rows);
            }
        }
    }

    /** Sums the forces on a share, once they have been {@linkplain ParticleKernel#relieve relieved}. */
    void load(Share share) {
        if (share.frame.flexure != null) {
            kernel.load(particles.rows, share);
        }
    }

    /** Finds the gains of a substep from every share's loads. */
    void solve() {
        for (int i = 0; i < frames.shareCount(); i++) {
            Flexure flexure = frames.share(i).frame.flexure;
            if (flexure != null) {
                frames.share(i).addLoads(flexure.sums);
            }
        }
        for (int i = 0; i < count; i++) {
            flexures.get(i).solve();
        }
    }

    /** Adds the gains to the forces on a share. */
    void flex(Share share) {
        Flexure flexure = share.frame.flexure;
        if (flexure != null) {
            kernel.flex(particles.rows, share, flexure.gains);
        }
    }
}
