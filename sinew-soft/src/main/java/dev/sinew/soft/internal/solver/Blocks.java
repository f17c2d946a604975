package dev.sinew.soft.internal.solver;

import dev.sinew.soft.internal.IntList;
import java.util.BitSet;

/**
 * Keeps a body's tets packed for the kernel. A tet stays in one block for good and its copies join it there, so an edit
 * repacks only the blocks that it touches, and the packing depends on the tets but not on how they came to be so.
 */
final class Blocks {
    /** Tets. Longer walks waste less on starting and ending; shorter ones keep the kernel's scratch in the cache. */
    private static final int SIZE = 512;

    /** The blocks that have been repacked since {@link Flexures} last looked. */
    final BitSet repacked = new BitSet();

    private final Tets tets;
    private final Quads quads;
    private final Walk walk;
    private final Block[] blocks;
    private final int[] blockOf;
    private final int perTask;
    private final float[][] scratch;
    private final BitSet stale = new BitSet();
    private int known;

    Blocks(Tets tets, Partition partition, Quads quads) {
        this.tets = tets;
        this.quads = quads;
        walk = new Walk(tets);
        int[] sorted = partition.sortedTets();
        int tasks = partition.tasks();
        known = sorted.length;
        perTask = (known - 1) / (tasks * SIZE) + 1;
        blocks = new Block[tasks * perTask];
        blockOf = new int[known];
        scratch = new float[tasks][0];
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = new Block(i / perTask);
        }
        for (int i = 0; i < known; i++) {
            blockOf[sorted[i]] = (int) ((long) i * blocks.length / known);
            blocks[blockOf[sorted[i]]].members.add(sorted[i]);
        }
    }

    /** Repacks the blocks whose tets have been edited, and with {@code newSubstance} refills all the others. */
    void catchUp(int particles, RestShapes shapes, Substance substance, boolean newSubstance) {
        for (; known < tets.count(); known++) {
            blocks[blockOf[tets.origin(known)]].members.add(known);
        }
        BitSet changed = tets.changedTets;
        for (int tet = changed.nextSetBit(0); tet >= 0; tet = changed.nextSetBit(tet + 1)) {
            stale.set(blockOf[tets.origin(tet)]);
        }
        changed.clear();
        if (quads.reserve(particles)) {
            stale.set(0, blocks.length);
        }
        for (int i = 0; i < blocks.length; i++) {
            Block block = blocks[i];
            if (stale.get(i)) {
                walk.through(block.members, Particles.LANES);
                block.pack(walk, tets, quads);
                if (scratch[block.task].length < TetKernel.scratchFor(block.steps)) {
                    scratch[block.task] = new float[TetKernel.scratchFor(block.steps + 8)];
                }
            }
            if (newSubstance || stale.get(i)) {
                block.fill(tets, shapes, substance);
            }
        }
        repacked.or(stale);
        stale.clear();
    }

    int count() {
        return blocks.length;
    }

    /** Some may have been removed. */
    IntList members(int block) {
        return blocks[block].members;
    }

    void addForces(int task, boolean gauge, TetKernel kernel) {
        for (int i = task * perTask; i < (task + 1) * perTask; i++) {
            if (blocks[i].steps > 0) {
                kernel.addForces(blocks[i], quads.arms, quads.forces, gauge, scratch[task]);
            }
        }
    }
}
