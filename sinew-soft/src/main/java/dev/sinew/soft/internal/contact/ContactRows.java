package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The touches of one encounter, as constraints on particles with Coulomb friction. Each row keeps the offset from a
 * point of the second party to a point of the first on one side of a plane.
 */
final class ContactRows {
    /** A row's numbers: the normal, then these. */
    private static final int STRIDE = 24;

    /** The offset at which friction holds the two points. */
    private static final int ANCHOR = 3;

    /** The tool's point, in its own frame. */
    private static final int ON_TOOL = 6;

    /** The offset along the normal at which the surfaces touch. */
    private static final int LEVEL = 9;

    /** Overlap that was there when the row was made. It is let fade, for undoing it at once would be a kick. */
    private static final int SUNK = 10;

    /** The offset as last seen. */
    private static final int OFFSET = 11;

    /** What the row has added to its offset in this substep, and the share of that which pins let through. */
    private static final int PUSH = 14;

    private static final int EFFECT = 17;

    /** As in the touch. */
    private static final int GAP = 18;

    private static final int ASIDE = 19;

    /** The offset when the row was made. */
    private static final int ORIGIN = 20;

    /** How much farther its particles may move and still count as held, since it last pushed. */
    private static final int HELD_FOR = 23;

    /** That distance at first, as a share of {@link #doze}. */
    private static final double HOLD = 0.2;

    /** The cosine within which two normals at one vertex are the same constraint. */
    static final double ALIKE = 0.995;

    private final RowTerms terms;
    private final @Nullable Tool tool;
    private final Vec scratch = new Vec();
    private final Vec normal = new Vec();
    private final Vec slip = new Vec();

    /** Metres: a pass that changes no push by this much is the last. */
    private final double settled;

    /** Metres: a row sleeps until the travel may have brought its gap down to this. */
    private final double doze;

    /** Metres: two opposite gaps that fall short by less than this are a pinch. */
    private final double thinnest;

    private int count;
    private double[] wakeAt;
    private double[] rows;

    /** A hash table of the rows at each vertex. */
    private int[] buckets;

    private int[] nextInBucket;
    private int[] vertices;

    ContactRows(ContactSurface first, Shell other, int capacity, double edgeLength) {
        settled = 2e-4 * edgeLength;
        doze = 3e-3 * edgeLength;
        wakeAt = new double[capacity];
        terms = new RowTerms(first, other instanceof ContactSurface surface ? surface : null, capacity);
        tool = other instanceof Tool rigid ? rigid : null;
        thinnest = 0.01 * edgeLength + (tool == null ? 0 : 2 * tool.radius);
        rows = new double[STRIDE * capacity];
        nextInBucket = new int[capacity];
        vertices = new int[capacity];
        buckets = new int[Integer.highestOneBit(capacity)];
        Arrays.fill(buckets, Shell.NONE);
    }

    int count() {
        return count;
    }

    void clear() {
        for (int row = 0; row < count; row++) {
            buckets[vertices[row] & (buckets.length - 1)] = Shell.NONE;
        }
        count = 0;
        terms.clear();
    }

    boolean isAnyAwake(double travel) {
        for (int row = 0; row < count; row++) {
            if (wakeAt[row] <= travel) {
                return true;
            }
        }
        return false;
    }

    /** The greatest overlap that the rows were made with. */
    double deepest() {
        double deepest = 0;
        for (int row = 0; row < count; row++) {
            deepest = Math.max(deepest, rows[STRIDE * row + SUNK]);
        }
        return deepest;
    }

    void add(Touch touch) {
        if ((touch.vertex != Shell.NONE && !displaceRivals(touch)) || !terms.add(count, touch)) {
            return;
        }
        makeRoom();
        int at = STRIDE * count;
        store(touch.normal, at);
        store(scratch.set(touch.first.position).sub(touch.second.position), at + OFFSET);
        store(scratch, at + ORIGIN);
        wakeAt[count] = 0;
        rows[at + LEVEL] = scratch.dot(touch.normal) - touch.gap;
        rows[at + SUNK] = Math.max(0, -touch.gap);
        rows[at + HELD_FOR] = 0;
        rows[at + GAP] = touch.gap;
        rows[at + ASIDE] = touch.aside;
        if (tool != null) {
            store(tool.before.toLocal(scratch.set(touch.second.position)), at + ON_TOOL);
        }
        vertices[count] = touch.vertex;
        if (touch.vertex != Shell.NONE) {
            nextInBucket[count] = buckets[touch.vertex & (buckets.length - 1)];
            buckets[touch.vertex & (buckets.length - 1)] = count;
        }
        count++;
    }

    /** Whether the two points of a row between tissues are within a distance of where they were to each other. */
    boolean hasHeld(int row, double within) {
        int at = STRIDE * row + ORIGIN;
        terms.addPresent(row, scratch.set(-rows[at], -rows[at + 1], -rows[at + 2]));
        return scratch.dot(scratch) < within * within;
    }

    /** Appends a row of an earlier review as it is. */
    void carry(ContactRows earlier, int row) {
        makeRoom();
        terms.copy(count, earlier.terms, row);
        System.arraycopy(earlier.rows, STRIDE * row, rows, STRIDE * count, STRIDE);
        wakeAt[count] = earlier.wakeAt[row];
        vertices[count++] = Shell.NONE;
    }

    /**
     * Of two touches at a vertex that push the same way, keeps the one that it is more nearly over, or else the nearer. Of two
     * that push opposite ways and cannot both be met, the deeper is the far side of something thin. Returns whether the new one
     * is kept.
     */
    private boolean displaceRivals(Touch touch) {
        for (int row = buckets[touch.vertex & (buckets.length - 1)]; row != Shell.NONE; row = nextInBucket[row]) {
            if (vertices[row] != touch.vertex || wakeAt[row] > 0) {
                continue;
            }
            int at = STRIDE * row;
            double cosine = touch.normal.dot(scratch.set(rows[at], rows[at + 1], rows[at + 2]));
            boolean alike = cosine > ALIKE;
            if (alike || (cosine < -0.5 && rows[at + GAP] + touch.gap < -thinnest)) {
                boolean nearer =
                        rows[at + ASIDE] == touch.aside ? rows[at + GAP] <= touch.gap : rows[at + ASIDE] < touch.aside;
                if (alike ? nearer : rows[at + GAP] >= touch.gap) {
                    return false;
                }
                rows[at + SUNK] = 0;
                wakeAt[row] = Double.POSITIVE_INFINITY;
            }
        }
        return true;
    }

    /**
     * Pushes overlapping points apart, one row after another, and goes over the rows again while that changes much.
     *
     * @param travel the encounter's travel at the end of this substep
     * @param fading the share of old overlap that is left after this substep
     * @param passes the most passes to make
     */
    void project(double travel, double friction, double fading, int passes) {
        for (int pass = 0; pass < passes; pass++) {
            double largest = 0;
            for (int row = 0; row < count; row++) {
                if (wakeAt[row] <= travel) {
                    if (pass == 0) {
                        beginSubstep(STRIDE * row, fading);
                    }
                    double change = project(row, travel, friction);
                    largest = change > largest ? change : largest;
                }
            }
            if (largest < settled * settled || count == 1) {
                return;
            }
        }
    }

    private void beginSubstep(int at, double fading) {
        rows[at + SUNK] = rows[at + SUNK] > 1e-12 ? rows[at + SUNK] * fading : 0;
        for (int axis = 0; axis < 3; axis++) {
            rows[at + ANCHOR + axis] = rows[at + OFFSET + axis];
            rows[at + PUSH + axis] = 0;
        }
    }

    /** Replaces the row's push with the one that it now needs, and returns the square of the change. */
    private double project(int row, double travel, double friction) {
        double[] rows = this.rows;
        int at = STRIDE * row;
        double pushX = rows[at + PUSH];
        double pushY = rows[at + PUSH + 1];
        double pushZ = rows[at + PUSH + 2];
        terms.addPredicted(row, scratch.set(pushX, pushY, pushZ).scale(-rows[at + EFFECT]));
        double x = scratch.x;
        double y = scratch.y;
        double z = scratch.z;
        if (tool != null) {
            tool.after.toWorld(scratch.set(rows[at + ON_TOOL], rows[at + ON_TOOL + 1], rows[at + ON_TOOL + 2]));
            x -= scratch.x;
            y -= scratch.y;
            z -= scratch.z;
        }
        double depth = rows[at + LEVEL] - rows[at + SUNK] - (rows[at] * x + rows[at + 1] * y + rows[at + 2] * z);
        double newX = 0;
        double newY = 0;
        double newZ = 0;
        if (depth > 0) {
            rows[at + HELD_FOR] = HOLD * doze;
            double slipX = x - rows[at + ANCHOR];
            double slipY = y - rows[at + ANCHOR + 1];
            double slipZ = z - rows[at + ANCHOR + 2];
            double along = slipX * rows[at] + slipY * rows[at + 1] + slipZ * rows[at + 2];
            double slipSquared = slipX * slipX + slipY * slipY + slipZ * slipZ - along * along;
            double grip = friction * depth;
            double held = slipSquared < grip * grip ? 1 : grip / Math.sqrt(slipSquared + Double.MIN_NORMAL);
            double out = depth + held * along;
            newX = out * rows[at] - held * slipX;
            newY = out * rows[at + 1] - held * slipY;
            newZ = out * rows[at + 2] - held * slipZ;
        } else if (-depth > doze) {
            wakeAt[row] = travel - depth - doze;
        } else if (rows[at + HELD_FOR] > 0) {
            keepHeld(row);
        }
        rows[at + OFFSET] = x + newX;
        rows[at + OFFSET + 1] = y + newY;
        rows[at + OFFSET + 2] = z + newZ;
        rows[at + PUSH] = newX;
        rows[at + PUSH + 1] = newY;
        rows[at + PUSH + 2] = newZ;
        double change = scratch.set(newX - pushX, newY - pushY, newZ - pushZ).dot(scratch);
        if (change > 0) {
            rows[at + EFFECT] = terms.move(row, scratch);
            if (tool != null && rows[at + EFFECT] > 0) {
                tool.force.sub(scratch);
            }
        }
        return change;
    }

    /**
     * The solver gives particles that something holds another inertia than loose ones. Going back and forth between the
     * two would feed a stiff body's rattle, so those that a row has lately pushed stay held while it is nearly closed.
     * Between bodies that ends as they move on, for two that fall together hold nothing, and held particles fall slowly.
     */
    private void keepHeld(int row) {
        for (int axis = 0; axis < 3 && tool == null; axis++) {
            rows[STRIDE * row + HELD_FOR] -= Math.abs(terms.motion(row, axis));
        }
        terms.hold(row);
    }

    /** Tells each piece's glide of its rows that held it in the last substep. */
    void describe(double travel, double friction, Glides glides) {
        for (int row = 0; row < count; row++) {
            int at = STRIDE * row;
            Glide glide = wakeAt[row] <= travel && rows[at + HELD_FOR] > 0 ? glides.of(terms.particle(row)) : null;
            if (glide != null && !glide.stuck) {
                double pressing = load(at + PUSH).dot(normal.set(rows[at], rows[at + 1], rows[at + 2]));
                glide.stuck = scratch.dot(scratch) < pressing * pressing * (1 + friction * friction) * (1 - 1e-9);
                float mobility = terms.mobility(row);
                glide.force.add(mobility > 0 ? rows[at + EFFECT] / mobility : 0, scratch);
                glide.add(normal, slip.set(load(at + OFFSET)).sub(load(at + ANCHOR)), friction, tool);
            }
        }
    }

    private Vec load(int at) {
        return scratch.set(rows[at], rows[at + 1], rows[at + 2]);
    }

    private void store(Vec vector, int at) {
        rows[at] = vector.x;
        rows[at + 1] = vector.y;
        rows[at + 2] = vector.z;
    }

    private void makeRoom() {
        if (count == vertices.length) {
            rows = Arrays.copyOf(rows, 2 * rows.length);
            wakeAt = Arrays.copyOf(wakeAt, 2 * count);
            nextInBucket = Arrays.copyOf(nextInBucket, 2 * count);
            vertices = Arrays.copyOf(vertices, 2 * count);
        }
    }

    /** Writes the rows, or reads some into an empty set. The table of vertices lasts only for a review. */
    void transfer(Archive archive) {
        int stored = archive.count(count);
        archive.require(stored <= Integer.MAX_VALUE / STRIDE, "a count exceeds the file's size");
        rows = archive.doubles(rows, STRIDE * stored);
        wakeAt = archive.doubles(wakeAt, stored);
        terms.transfer(archive, stored);
        count = stored;
        vertices = Arrays.copyOf(vertices, wakeAt.length);
        nextInBucket = Arrays.copyOf(nextInBucket, wakeAt.length);
    }
}
