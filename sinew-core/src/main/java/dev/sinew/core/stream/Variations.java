package dev.sinew.core.stream;

import dev.sinew.core.clip.ClipInfo;
import java.util.Arrays;
import java.util.List;

/** Closes each chain of variations into a ring, so that all of it is reached from any member. */
final class Variations {
    private Variations() {}

    /** For each clip, the next of its ring; itself for a clip alone. Links may loop, merge or lead nowhere. */
    static int[] rings(List<ClipInfo> clips) {
        int[] next = new int[clips.size()];
        int[] group = new int[clips.size()];
        Arrays.setAll(next, clip -> clip);
        Arrays.setAll(group, clip -> clip);
        // From the end, so that a chain in the file's order comes out in that order.
        for (int clip = clips.size() - 1; clip >= 0; clip--) {
            int link = clips.get(clip).nextVariation();
            if (link >= 0 && link < clips.size() && root(group, clip) != root(group, link)) {
                group[root(group, clip)] = root(group, link);
                int last = root(group, link);
                int after = next[last];
                next[last] = next[clip];
                next[clip] = after;
            }
        }
        return next;
    }

    private static int root(int[] group, int member) {
        int at = member;
        while (group[at] != at) {
            group[at] = group[group[at]];
            at = group[at];
        }
        return at;
    }
}
