package dev.sinew.soft.internal.contact;

import dev.sinew.soft.internal.Archive;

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
 * So things that are far apart cost next to nothing, and things that rest on each other cost only their rows. Before
 * a search or a review, the travel is checked against how far things really are from where they were: a wobble that
 * called for reviews would be fed by them, and never die down.
 */
public abstract class Encounter {
    /** In edge lengths: how much farther a search looks than a review. */
    private static final double MARGIN = 0.5;

    /** The same while there are few pairs, and a wide search costs little more than a narrow one. */
    private static final double WIDE_MARGIN = 1;

    /** In edge lengths: the deepest overlap that is known for one, and undone. */
    static final double DEEPEST = 0.3;

    /** In edge lengths: a search any wider would pair everything with everything. */
    private static final double WIDEST = 3;

    /** Seconds in which an overlap fades to a third. */
    private static final double RECOVERY = 0.005;

    private static final int MOST_PASSES = 32;

    /** The projections of a row that a substep may always make. */
    private static final int AFFORDABLE_ROWS = 400;

    final ContactSurface surface;
    final Proximity proximity = new Proximity();
    final Pairs pairs;
    final double edgeLength;
    ContactRows rows;
    private ContactRows earlierRows;

    private final double stride;
    private int few;
    private double travel;

    /** The sum of the rates, which the travel falls behind when things only wobble. Rows sleep by this. */
    private double path;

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
        int capacity = 16 + surface.points.limit() / 2;
        few = other == surface ? capacity / 2 : 0;
        rows = new ContactRows(surface, other, capacity, edgeLength);
        earlierRows = new ContactRows(surface, other, capacity, edgeLength);
        pairs = new Pairs(2 * capacity);
        overlap = other == surface || other instanceof Tool ? 0 : DEEPEST * edgeLength;
    }

    /** A bound on how far any point of one party moves against the other in this substep. */
    abstract double rate();

    /** How far one party as a whole moves against the other in this substep. */
    public abstract double drift();

    /** Changes whenever either party changes by other means than its motion. */
    abstract int revision();

    abstract double friction();

    /** Adds every pair within a margin. Returns a distance that the parties keep; 0 will always do. */
    abstract double search(double margin);

    /**
     * A bound on the travel since the last search that may be tighter than the sum of the rates.
     *
     * @param enough a bound below this need not be made tighter
     */
    double travelSinceSearch(double enough) {
        return Double.POSITIVE_INFINITY;
    }

    /** Such a bound since the last review. */
    double travelSinceReview() {
        return Double.POSITIVE_INFINITY;
    }

    /** Called before each review, and before the search for it. */
    void prepareReview(double travel) {}

    /** Brings the pairs up to date with a change of {@link #revision}. Returns false if it takes a search. */
    boolean mend(double margin) {
        return false;
    }

    /** Adds a pair's rows if it touches, and returns a distance that it has to cover before it can. */
    abstract double measure(int pair);

    /** Called when a review has measured its last pair. */
    void finishReview() {}

    /** Whether one of the parties is this surface or tool. */
    public abstract boolean involves(Object party);

    /** Whether the two parties are new to each other, or one has been put somewhere since the last substep. */
    public abstract boolean isNewlyPlaced();

    /** Whether the last substep left the parties in touch, or within a hair of it. */
    public final boolean isTouching() {
        return rows.isAnyAwake(path);
    }

    /** Tells the glides of a body's pieces how the last substep left them. Only for an encounter with a tool. */
    public final void describe(Glides glides) {
        rows.describe(path, friction(), glides);
    }

    /** Whether the parties could touch within so many more substeps at their present speeds. */
    public final boolean mayTouchWithin(double substeps) {
        return pairs.count > 0 || travel + substeps * rate() > searchDue;
    }

    /** Does a substep's work, after the surfaces and tools have advanced. */
    public final void project(double seconds) {
        double rate = rate();
        if (revision != revision() || travel + rate > reviewDue) {
            double since = travelSinceReview();
            travel = Math.min(travel, reviewDue - stride + since);
            if (revision != revision() || since > stride || rate > stride) {
                prepareReview(travel);
                catchUp(Math.min(1.25 * stride + 2 * rate + overlap, widestReach()));
            }
        }
        travel += rate;
        path += rate;
        projectRows(path, rate, RECOVERY / (RECOVERY + seconds));
    }

    /** Pushes apart all that touches, given the sum of the rates, the last one, and the share of old overlap to leave. */
    void projectRows(double path, double rate, double fading) {
        rows.project(path, friction(), fading, passes());
    }

    private void catchUp(double reach) {
        proximity.reach = reach;
        boolean spent = travel + reach > searchDue && !postponeSearch(reach);
        if (spent || (revision != revision() && !mend(margin))) {
            margin = (pairs.count < few ? WIDE_MARGIN : MARGIN) * edgeLength + reach;
            pairs.count = 0;
            searchDue = travel + Math.max(margin, search(margin));
        }
        revision = revision();
        review(reach);
        reviewDue = travel + stride;
    }

    /** A tool wedged in a dent has few rows, which work against each other. Broad contact needs a pass, as a rule. */
    int passes() {
        int least = overlap > 0.02 * edgeLength ? 3 : 1;
        return Math.max(least, Math.min(MOST_PASSES, AFFORDABLE_ROWS / (rows.count() + 1)));
    }

    /** The travel for which a pair's rows may be kept while it does not slip. */
    double rowLife() {
        return 0;
    }

    /** How far ahead a review may look. */
    double widestReach() {
        return WIDEST * edgeLength;
    }

    private boolean postponeSearch(double reach) {
        double left = margin - travelSinceSearch(margin - (reach + margin / 8));
        if (left > reach + margin / 8) {
            searchDue = travel + left;
            return true;
        }
        return false;
    }

    private void review(double reach) {
        ContactRows last = rows;
        rows = earlierRows;
        earlierRows = last;
        rows.clear();
        for (int pair = pairs.count - 1; pair >= 0; pair--) {
            if (pairs.touchAt[pair] > travel + reach && pairs.firstRow[pair] == pairs.endRow[pair]) {
                continue;
            }
            int firstRow = rows.count();
            boolean fresh = pairs.touchAt[pair] == Pairs.FRESH;
            if (!carryRows(pair)) {
                pairs.touchAt[pair] = travel + measure(pair);
                pairs.measuredAt[pair] = travel;
            }
            pairs.firstRow[pair] = firstRow;
            pairs.endRow[pair] = rows.count();
            if (fresh && pairs.touchAt[pair] > travel + margin) {
                pairs.remove(pair);
            }
        }
        finishReview();
        overlap = Math.min(rows.deepest(), DEEPEST * edgeLength);
    }

    /**
     * Keeps the rows of a pair that has not slipped. That is quicker than measuring it, and it keeps their friction's
     * grip, without which every review would shake a body at rest into needing the next.
     */
    private boolean carryRows(int pair) {
        int first = pairs.firstRow[pair];
        if (first == pairs.endRow[pair]
                || travel - pairs.measuredAt[pair] >= rowLife()
                || !earlierRows.hasHeld(first, stride / 2)) {
            return false;
        }
        for (int row = first; row < pairs.endRow[pair]; row++) {
            rows.carry(earlierRows, row);
        }
        return true;
    }

    /** Writes or reads what has been found so far, for a fresh search would go on with other bits. */
    public abstract void transfer(Archive archive);

    final void transfer(Archive archive, Shell other, int otherPoints) {
        few = archive.integer(few);
        travel = archive.number(travel);
        path = archive.number(path);
        reviewDue = archive.number(reviewDue);
        searchDue = archive.number(searchDue);
        margin = archive.number(margin);
        overlap = archive.number(overlap);
        revision = archive.integer(revision);
        rows.transfer(archive);
        pairs.transfer(archive, rows.count());
        for (int pair = 0; pair < pairs.count; pair++) {
            int firstLimit = switch (pairs.kind[pair]) {
                case VERTEX_FACE, VERTEX_FRONT, VERTEX_BACK, VERTEX_SOLID -> surface.points.limit();
                case FACE_VERTEX, FACE_SAMPLE -> surface.triangleLimit();
                case EDGE_EDGE, EDGE_VERTEX -> 3 * surface.triangleLimit();
            };
            int secondLimit = switch (pairs.kind[pair]) {
                case VERTEX_SOLID -> 1;
                case FACE_VERTEX, FACE_SAMPLE, EDGE_VERTEX -> otherPoints;
                case VERTEX_FACE, VERTEX_FRONT, VERTEX_BACK -> other.triangleLimit();
                case EDGE_EDGE -> 3 * other.triangleLimit();
            };
            archive.require(
                    pairs.first[pair] < firstLimit && pairs.second[pair] < secondLimit, "a contact is on no surface");
        }
    }
}
