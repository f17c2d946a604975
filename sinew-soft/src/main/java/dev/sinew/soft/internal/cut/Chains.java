package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import java.util.Arrays;

/** Short linked lists of numbers. A number is on at most one of them, and {@link Points#NONE} ends each. */
final class Chains {
    /** One more than the first of each list, so that a new list is empty. */
    private int[] firsts = new int[0];

    private int[] next = new int[0];

    int first(int list) {
        return list < firsts.length ? firsts[list] - 1 : NONE;
    }

    int next(int item) {
        return next[item];
    }

    void add(int list, int item) {
        if (list >= firsts.length) {
            firsts = Arrays.copyOf(firsts, 2 * list + 16);
        }
        if (item >= next.length) {
            next = Arrays.copyOf(next, 2 * item + 16);
        }
        next[item] = first(list);
        firsts[list] = item + 1;
    }

    /** Takes an item off a list that has it. */
    void remove(int list, int item) {
        int before = first(list);
        if (before == item) {
            firsts[list] = next[item] + 1;
            return;
        }
        while (next[before] != item) {
            before = next[before];
        }
        next[before] = next[item];
    }
}
