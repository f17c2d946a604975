package dev.sinew.core.internal.kernel;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** What the clips of one skeleton would otherwise each keep a copy of. Safe on any thread. */
final class SharedTables {
    private final Map<Integer, int[]> resting = new HashMap<>();
    private BitSet lastDriven = new BitSet();

    /** A table like {@link Strips#held}, of every strip of rotations at rest. */
    synchronized int[] resting(Layout layout, int width) {
        int[] table = resting.get(width);
        if (table == null) {
            table = Strips.holdingRest(layout, width);
            resting.put(width, table);
        }
        return table;
    }

    /** An equal set, which must not change. Exporters mostly key the same channels in every clip. */
    synchronized BitSet share(BitSet driven) {
        if (!driven.equals(lastDriven)) {
            lastDriven = driven;
        }
        return lastDriven;
    }
}
