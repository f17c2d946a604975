package dev.sinew.soft.internal.solver;

import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;

/**
 * The tets as the kernels read them: in batches of up to {@link #WIDTH} that share no particle.
 *
 * <p>A batch is a colour of the usual graph colouring, but a small one taken from one neighbourhood
 * of the mesh, so that its particles are still in the first-level cache from the batch before. A
 * cut only makes tets share less, so the batches never need to be formed again.
 */
public final class Batches {
    /** The most tets in a batch. */
    static final int WIDTH = 128;

    /** Slots come in groups of this many, the widest vector; each constant is a row in its group. */
    static final int GROUP = 16;

    /** The inverse of the rest edges, upper triangular in a frame of the tet's own. */
    static final int B11 = 0;

    static final int B12 = GROUP;
    static final int B13 = 2 * GROUP;
    static final int B22 = 3 * GROUP;
    static final int B23 = 4 * GROUP;
    static final int B33 = 5 * GROUP;

    /** The determinant of the edges that the volume constraint aims for. */
    static final int TARGET = 6 * GROUP;

    /** Compliances, the second scaled for the edges' determinant. */
    static final int SHEAR = 7 * GROUP;

    static final int BULK = 8 * GROUP;
    static final int CONSTANTS = 9 * GROUP;

    /** How far down the queue a batch looks for tets that fit. */
    private static final int LOOKAHEAD = 48 * WIDTH;

    /** The most of a tet's shear that one projection may undo. */
    private static final double STABLE = 1;

    final int depth;

    /** The first batch of each task, and one more entry that ends the last. */
    final int[] firstBatch;

    /** The first slot of each batch, a multiple of {@link #GROUP}, and one more entry. */
    int[] firstSlot = new int[64];

    /** Particles, as offsets into the arrays of {@link Particles}. See {@link #offsetAt}. */
    int[] offsets = new int[0];

    /** All zero in a slot that only fills up a batch, which makes its corrections zero. */
    final float[] constants;

    private final int[] slotOf;
    private int batches;
    private int slots;

    /** Forms the batches of a mesh. Tets do nothing until {@link #setElasticity} is called. */
    public Batches(TetMesh mesh, Partition partition) {
        depth = partition.depth();
        int tets = mesh.tetCount();
        slotOf = new int[tets];
        int[] corners = new int[4 * tets];
        long[] keys = new long[tets];
        int[] firstOfTask = new int[(2 << depth) + 1];
        for (int tet = 0; tet < tets; tet++) {
            int lowest = Integer.MAX_VALUE;
            for (int corner = 0; corner < 4; corner++) {
                corners[4 * tet + corner] = partition.rank(mesh.corner(tet, corner));
                lowest = Math.min(lowest, corners[4 * tet + corner]);
            }
            keys[tet] = (long) lowest << 32 | tet;
            firstOfTask[partition.task(tet) + 1]++;
        }
        Arrays.sort(keys);
        for (int task = 1; task < firstOfTask.length; task++) {
            firstOfTask[task] += firstOfTask[task - 1];
        }
        int[] queue = new int[tets];
        int[] next = firstOfTask.clone();
        for (long key : keys) {
            queue[next[partition.task((int) key)]++] = (int) key;
        }
        firstBatch = new int[firstOfTask.length];
        int[] takenBy = new int[mesh.particleCount()];
        Arrays.fill(takenBy, -1);
        for (int task = 1; task < 2 << depth; task++) {
            for (int head = firstOfTask[task]; head < firstOfTask[task + 1]; ) {
                head = takeBatch(queue, head, firstOfTask[task + 1], corners, takenBy);
            }
            firstBatch[task + 1] = batches;
        }
        constants = new float[slots / GROUP * CONSTANTS];
    }

    /** Where the constants of a slot start. */
    static int constantsAt(int slot) {
        return (slot >> 4) * CONSTANTS + (slot & (GROUP - 1));
    }

    /**
     * Where a corner of a slot is in {@link #offsets}: in the order that the vector kernel copies the
     * particles, which is by group, by corner, and then across the group as a 4x4 transpose.
     */
    static int offsetAt(int slot, int corner) {
        return 4 * (slot & -GROUP) + GROUP * corner + 4 * (slot & 3) + ((slot >> 2) & 3);
    }

    /** Points one corner of a tet at a copy of its particle. */
    public void setCorner(int tet, int corner, int particle) {
        offsets[offsetAt(slotOf[tet], corner)] = 4 * particle;
    }

    /** Makes a tet exert no force. */
    public void disable(int tet) {
        int at = constantsAt(slotOf[tet]);
        for (int row = 0; row < CONSTANTS; row += GROUP) {
            constants[at + row] = 0;
        }
    }

    /** Gives a tet its rest shape. */
    public void setShape(int tet, RestShape shape) {
        int at = constantsAt(slotOf[tet]);
        constants[at + B11] = (float) (1 / shape.r11);
        constants[at + B12] = (float) (-shape.r12 / (shape.r11 * shape.r22));
        constants[at + B13] = (float) ((shape.r12 * shape.r23 - shape.r13 * shape.r22) / shape.determinant());
        constants[at + B22] = (float) (1 / shape.r22);
        constants[at + B23] = (float) (-shape.r23 / (shape.r22 * shape.r33));
        constants[at + B33] = (float) (1 / shape.r33);
    }

    /**
     * Gives a tet its material, for the mobilities that its particles now have.
     *
     * <p>The constraints' gradients resist a change of volume implicitly, but shear only explicitly. So a sliver or a
     * small tet, too stiff for the substep, would overshoot, shiver and turn inside out. Its shear modulus is
     * lowered to the most that the substep can carry.
     *
     * @param volume cubic metres, signed as the rest shape is
     * @param mu Lamé's second parameter, in pascals
     * @param lambda Lamé's first parameter, in pascals
     */
    public void setElasticity(int tet, double volume, double mu, double lambda, Particles particles) {
        int slot = slotOf[tet];
        int at = constantsAt(slot);
        float b11 = constants[at + B11];
        float b12 = constants[at + B12];
        float b13 = constants[at + B13];
        float b22 = constants[at + B22];
        float b23 = constants[at + B23];
        float b33 = constants[at + B33];
        float[] position = particles.position;
        float y = b12 + b22;
        float z = b13 + b23 + b33;
        float response = position[offsets[offsetAt(slot, 0)] + 3] * (b11 * b11 + y * y + z * z)
                + position[offsets[offsetAt(slot, 1)] + 3] * (b11 * b11 + b12 * b12 + b13 * b13)
                + position[offsets[offsetAt(slot, 2)] + 3] * (b22 * b22 + b23 * b23)
                + position[offsets[offsetAt(slot, 3)] + 3] * (b33 * b33);
        double size = Math.abs(volume);
        double shear = Math.max(1 / (mu * size), response / STABLE);
        double bulk = 1 / ((lambda + mu) * size);
        constants[at + TARGET] = (float) (6 * volume * (1 + bulk / shear));
        constants[at + SHEAR] = (float) shear;
        constants[at + BULK] = (float) (36 * size * size * bulk);
    }

    /** Takes the first tets of the queue that share no particle, and returns the queue's new head. */
    private int takeBatch(int[] queue, int head, int end, int[] corners, int[] takenBy) {
        if (batches + 1 == firstSlot.length) {
            firstSlot = Arrays.copyOf(firstSlot, 2 * batches);
        }
        if (offsets.length < 4 * (slots + WIDTH)) {
            offsets = Arrays.copyOf(offsets, 6 * (slots + WIDTH));
        }
        int taken = 0;
        int seen = head;
        for (; seen < end && seen - head < LOOKAHEAD && taken < WIDTH; seen++) {
            int at = 4 * queue[seen];
            if (takenBy[corners[at]] != batches
                    && takenBy[corners[at + 1]] != batches
                    && takenBy[corners[at + 2]] != batches
                    && takenBy[corners[at + 3]] != batches) {
                for (int corner = 0; corner < 4; corner++) {
                    takenBy[corners[at + corner]] = batches;
                    offsets[offsetAt(slots + taken, corner)] = 4 * corners[at + corner];
                }
                slotOf[queue[seen]] = slots + taken++;
                queue[seen] = -1;
            }
        }
        int newHead = seen;
        for (int i = seen - 1; i >= head; i--) {
            if (queue[i] >= 0) {
                queue[--newHead] = queue[i];
            }
        }
        // Fillers borrow particles of this task, which no other thread touches meanwhile.
        for (; taken % GROUP != 0; taken++) {
            for (int corner = 0; corner < 4; corner++) {
                offsets[offsetAt(slots + taken, corner)] = offsets[offsetAt((slots + taken) & -GROUP, corner)];
            }
        }
        slots += taken;
        firstSlot[++batches] = slots;
        return newHead;
    }
}
