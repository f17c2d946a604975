package dev.sinew.core.internal.kernel;

import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The lanes to take to model space, as runs that a kernel can take without a test per joint. Immutable. */
public final class HierarchyWalk {
    /** Pairs of first and past-the-last lane. A lane that ignores its parent is a run of its own. */
    private final int[] runs;

    private final Layout layout;

    /** Past the last wanted lane. */
    public final int end;

    /** Numbers of locals before this index matter; the rest are not looked at. */
    public final int limit;

    /** A walk over some joints and their ancestors. Morph weights count only when every joint does. */
    public HierarchyWalk(Layout layout, IntPredicate joints) {
        this.layout = layout;
        BitSet wanted = new BitSet();
        IntStream.range(0, layout.joints).filter(joints).forEach(joint -> wanted.set(layout.lanes[joint]));
        for (int lane = wanted.length() - 1; lane >= 0; lane = wanted.previousSetBit(lane - 1)) {
            if (layout.parents[lane] < layout.joints) {
                wanted.set(layout.parents[lane]);
            }
        }
        IntStream.Builder found = IntStream.builder();
        int from = wanted.nextSetBit(0);
        while (from >= 0) {
            int to = from + 1;
            while (layout.ignored[from] == 0 && wanted.get(to) && layout.ignored[to] == 0) {
                to++;
            }
            found.add(from).add(to);
            from = wanted.nextSetBit(to);
        }
        runs = found.build().toArray();
        end = wanted.length();
        int blocks = (end + Layout.GROUP - 1) / Layout.GROUP;
        limit = wanted.cardinality() == layout.joints ? layout.rest.length : blocks * Layout.BLOCK;
    }

    /** Computes the wanted lanes' matrices. Scales from the lane {@code scaledEnd} on must be 1. */
    public void run(PoseKernel kernel, float[] locals, int scaledEnd, LocalMatrices scratch, float[] matrices) {
        kernel.prepare(locals, scratch, end, scaledEnd);
        for (int r = 0; r < runs.length; r += 2) {
            if (layout.ignored[runs[r]] == 0) {
                kernel.follow(locals, scratch, layout.parents, runs[r], runs[r + 1], scaledEnd, matrices);
            } else {
                Hierarchy.one(layout, locals, runs[r], matrices);
            }
        }
    }
}
