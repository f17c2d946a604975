package dev.sinew.soft.internal.cut;

/**
 * Tells whether merging the ends of an edge would pinch the material. It would if a point, an edge or a face is joined to
 * both ends without being joined to the edge itself. The air counts as one more point, joined to every open face.
 */
final class Pinch {
    /** Points near the edge are numbered afresh from 1, and a set of up to three makes one small key. */
    private static final int BITS = 7;

    private static final int AIR = (1 << BITS) - 1;

    private final Cells cells;
    private final IntSet otherFan = new IntSet();
    private final IntSet near = new IntSet();
    private final IntSet withFirst = new IntSet();
    private final IntSet withSecond = new IntSet();
    private final IntSet withBoth = new IntSet();
    private final int[] rim = new int[3];
    private int[] numbers = new int[0];

    Pinch(Cells cells) {
        this.cells = cells;
    }

    /** The fan is that of the first end. */
    boolean wouldFollow(int first, IntSet fan, int second) {
        if (!number(fan)) {
            return true;
        }
        cells.fan(cells.points.cell(second), second, otherFan);
        collect(fan, first, second, withFirst, false);
        collect(fan, first, second, withBoth, true);
        collect(otherFan, second, first, withSecond, false);
        for (int i = 0; i < withFirst.size(); i++) {
            if (withSecond.contains(withFirst.get(i)) && !withBoth.contains(withFirst.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Returns false if there are too many points. */
    private boolean number(IntSet fan) {
        if (numbers.length < cells.points.count()) {
            numbers = new int[cells.points.count()];
        }
        near.clear();
        for (int i = 0; i < 4 * fan.size(); i++) {
            int point = cells.point(4 * fan.get(i >> 2) + (i & 3));
            if (near.add(point)) {
                numbers[point] = near.size();
            }
        }
        return near.size() < AIR;
    }

    /** Lists what is joined to one end, or to both at once, leaving out the other end and all that is not near. */
    private void collect(IntSet fan, int end, int otherEnd, IntSet dest, boolean both) {
        dest.clear();
        for (int i = 0; i < fan.size(); i++) {
            int cell = fan.get(i);
            if (both && !cells.has(cell, otherEnd)) {
                continue;
            }
            int own = 4 * cell + cells.slot(cell, end);
            for (int turn = 1; turn < 4; turn++) {
                int point = cells.point(own ^ turn);
                rim[turn - 1] = point != otherEnd && near.contains(point) ? numbers[point] : 0;
            }
            addSubsets(rim[0], rim[1], rim[2], dest);
            for (int turn = 1; turn < 4; turn++) {
                if (cells.link(own ^ turn) < 0 && !(both && cells.point(own ^ turn) == otherEnd)) {
                    addSubsets(AIR, rim[turn % 3], rim[(turn + 1) % 3], dest);
                }
            }
        }
    }

    private static void addSubsets(int a, int b, int c, IntSet dest) {
        int low = Math.min(a, Math.min(b, c));
        int high = Math.max(a, Math.max(b, c));
        int middle = a + b + c - low - high;
        dest.add(high);
        dest.add(middle);
        dest.add(low);
        dest.add(middle << BITS | high);
        dest.add(low << BITS | high);
        dest.add(low << BITS | middle);
        dest.add((low << BITS | middle) << BITS | high);
    }
}
