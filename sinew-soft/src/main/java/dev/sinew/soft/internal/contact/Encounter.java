package dev.sinew.soft.internal.contact;

import java.util.Arrays;

/**
 * Keeps a body's surface apart from one other thing: a tool, another body, or itself. The work is done at three rates,
 * which follow the <em>travel</em>, a bound on how far the two have moved against each other, and not the clock.
 *
 * <ol>
 *   <li>A <em>search</em> lists the pairs of vertices, edges and triangles that are within a margin. It holds until the
 *       travel has used up that margin.
 *   <li>A <em>review</em> measures those pairs that can have come near, and makes a row of each that touches. It holds
 *       for a few hundredths of an edge.
 *   <li>Every substep projects the rows.
 * </ol>
 *
 * So things that are far apart cost next to nothing, and things that rest on each other cost only their rows.
 */
public abstract class Encounter {
    /** Kinds of pair, by what the first party and then the second bring to it. */
    static final int VERTEX_FACE = 0;

    static final int FACE_VERTEX = 1;
    static final int EDGE_EDGE = 2;
    static final int EDGE_VERTEX = 3;
    static final int VERTEX_SOLID = 4;

    /** In edge lengths: the deepest overlap that is known for one, and undone. */
    private static final double DEEPEST = 0.3;

    /** In edge lengths: a search any wider would pair everything with everything. */
    private static final double WIDEST = 3;

    /** Seconds in which an overlap fades to a third. */
    private static final double RECOVERY = 0.005;

    private static final int MOST_PASSES = 32;

    /** The projections of a row that a substep may always make. */
    private static final int AFFORDABLE_ROWS = 400;

    final ContactSurface surface;
    final Proximity proximity = new Proximity();
    final ContactRows rows;
    final double edgeLength;

    /** The kind and the two numbers of each pair, and the travel before which it cannot touch. */
    private int[] pairs;

    private double[] touchAt;
    private int pairCount;

    private final double stride;
    private double travel;
    private double reviewDue;
    private double searchDue;
    private double margin;
    private double overlap;
    private int revision = -1;

    /**
     * Starts an encounter, which searches in its first substep.
     *
     * @param stride the travel between reviews, in edge lengths
     */
    Encounter(ContactSurface surface, Shell other, double edgeLength, double stride) {
        this.surface = surface;
        this.edgeLength = edgeLength;
        this.stride = stride * edgeLength;
        int capacity = 16 + surface.pointLimit() / 2;
        rows = new ContactRows(surface, other, capacity, edgeLength);
        touchAt = new double[4 * capacity];
        pairs = new int[3 * touchAt.length];
        overlap = other == surface ? 0 : DEEPEST * edgeLength;
    }

    /** A bound on how far any point of one party moves against the other in this substep. */
    abstract double rate();

    /** Changes whenever either party changes by other means than its motion. */
    abstract int revision();

    abstract double friction();

    /** The margin that suits the next search, in edge lengths. */
    abstract double preferredMargin();

    /** Adds every pair within a margin. Returns a distance that the parties keep; 0 will always do. */
    abstract double search(double margin);

    /** A bound on the travel since the last search that may be tighter than the sum of the rates. */
    double travelSinceSearch() {
        return Double.POSITIVE_INFINITY;
    }

    /** Measures a pair with {@link #proximity}, and returns whether it touches. */
    abstract boolean measure(int kind, int first, int second);

    /** Whether one of the parties is this surface or tool. */
    public abstract boolean involves(Object party);

    /** Does a substep's work, after the surfaces and tools have advanced. */
    public final void project(double seconds) {
        double rate = rate();
        boolean changed = revision != revision();
        if (changed || travel + rate > reviewDue) {
            double reach = Math.min(1.25 * stride + 2 * rate + overlap, widestReach());
            boolean searched = changed || (travel + reach > searchDue && !postponeSearch(reach));
            if (searched) {
                pairCount = 0;
                margin = preferredMargin() * edgeLength + reach;
                searchDue = travel + Math.max(margin, search(margin));
            }
            revision = revision();
            review(reach, searched);
            reviewDue = travel + stride;
        }
        travel += rate;
        rows.project(travel, friction(), RECOVERY / (RECOVERY + seconds), passes());
    }

    /** A tool wedged in a dent has few rows, which work against each other. Broad contact needs a pass, as a rule. */
    int passes() {
        int least = overlap > 0.02 * edgeLength ? 3 : 1;
        return Math.max(least, Math.min(MOST_PASSES, AFFORDABLE_ROWS / (rows.count() + 1)));
    }

    /** How far ahead a review may look. */
    double widestReach() {
        return WIDEST * edgeLength;
    }

    final void add(int kind, int first, int second) {
        if (pairCount == touchAt.length) {
            touchAt = Arrays.copyOf(touchAt, 2 * pairCount);
            pairs = Arrays.copyOf(pairs, 6 * pairCount);
        }
        pairs[3 * pairCount] = kind;
        pairs[3 * pairCount + 1] = first;
        pairs[3 * pairCount + 2] = second;
        pairCount++;
    }

    private boolean postponeSearch(double reach) {
        double left = margin - travelSinceSearch();
        if (left > reach + margin / 8) {
            searchDue = travel + left;
            return true;
        }
        return false;
    }

    private void review(double reach, boolean searched) {
        rows.clear();
        proximity.reach = reach;
        int found = pairCount;
        if (searched) {
            pairCount = 0;
        }
        for (int i = 0; i < found; i++) {
            if (!searched && touchAt[i] > travel + reach) {
                continue;
            }
            if (measure(pairs[3 * i], pairs[3 * i + 1], pairs[3 * i + 2])) {
                rows.add(proximity.touch);
            }
            if (!searched) {
                touchAt[i] = travel + proximity.distance;
            } else if (proximity.distance <= margin) {
                touchAt[pairCount] = travel + proximity.distance;
                add(pairs[3 * i], pairs[3 * i + 1], pairs[3 * i + 2]);
            }
        }
        overlap = Math.min(rows.deepest(), DEEPEST * edgeLength);
    }
}
