package dev.sinew.soft.body;

/** Numbers from 0 that are joined into groups. Reusable. */
final class Groups {
    /** For each, another in the same group, or itself if it stands for the group. */
    private int[] leaders = new int[2];

    /** Starts again with so many, each alone. */
    void reset(int count) {
        if (leaders.length < count) {
            leaders = new int[2 * count];
        }
        for (int member = 0; member < count; member++) {
            leaders[member] = member;
        }
    }

    void join(int first, int second) {
        leaders[leader(first)] = leader(second);
    }

    /** The one that stands for a member's group. */
    int leader(int member) {
        int leader = member;
        while (leaders[leader] != leader) {
            leader = leaders[leader];
        }
        return leader;
    }
}
