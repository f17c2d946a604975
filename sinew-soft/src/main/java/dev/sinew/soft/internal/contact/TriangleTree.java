package dev.sinew.soft.internal.contact;

import static dev.sinew.soft.internal.contact.FacingBoxes.BOX;
import static dev.sinew.soft.internal.contact.FacingBoxes.HIGH;
import static dev.sinew.soft.internal.contact.FacingBoxes.NORMALS;
import static dev.sinew.soft.internal.contact.FacingBoxes.reach;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.solver.Team;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A tree of {@link FacingBoxes} round some of a shell's triangles. Triangles added since it was last built go in a branch of
 * their own, so that a cut costs only as much as it changes.
 */
final class TriangleTree {
    /** Shown the triangles near a point. */
    interface Visitor {
        /** Returns the radius within which to go on looking. */
        double visit(int triangle, double radius);
    }

    private static final int LEAF = 4;

    /** Triangles. */
    private static final int SMALLEST_TASK = 2000;

    private static final int MOST_TASKS = 32;

    /** The tree is built again when the area of its boxes has grown by this factor, as when pieces part. */
    private static final double BLOATED = 1.3;

    private final Shell shell;

    /** Triangles in the order of the leaves, with {@link Shell#NONE} for those removed. */
    private int[] order = new int[16];

    private int[] placeOf = new int[16];
    private int orderSize;
    private int settledSize;
    private boolean changed;
    private float[] triangleBoxes = new float[0];

    /** A node's first child follows it. A leaf has no second child, and holds {@code order[from..to)}. */
    private int[] secondChild = new int[0];

    private int[] from = new int[0];
    private int[] to = new int[0];
    private float[] nodeBoxes = new float[0];
    private int nodeCount;
    private double triangleSize;
    private double builtLooseness;
    private final float[] extent = new float[BOX];

    private final IntConsumer measureTriangles = this::measureTriangles;
    private final IntConsumer fitLeaves = this::fitLeaves;

    /** Of the fit under way: the points, and the sum of the girths of each task's triangles. */
    private float[] points = new float[0];

    private final double[] girths = new double[MOST_TASKS];

    TriangleTree(Shell shell) {
        this.shell = shell;
    }

    void add(int triangle) {
        if (orderSize == order.length) {
            order = Arrays.copyOf(order, 2 * orderSize);
        }
        if (triangle >= placeOf.length) {
            placeOf = Arrays.copyOf(placeOf, 2 * triangle);
        }
        placeOf[triangle] = orderSize;
        order[orderSize++] = triangle;
        changed = true;
    }

    void remove(int triangle) {
        int place = placeOf[triangle];
        if (place < settledSize) {
            order[place] = Shell.NONE;
        } else {
            order[place] = order[--orderSize];
            placeOf[order[place]] = place;
            changed = true;
        }
    }

    /** The number of places for {@link #triangle}. */
    int places() {
        return orderSize;
    }

    /** One of the tree's triangles, or {@link Shell#NONE}. */
    int triangle(int place) {
        return order[place];
    }

    /** Into how many parts the work on these triangles is divided, whatever the number of threads. */
    int tasks() {
        return Math.min(MOST_TASKS, Integer.highestOneBit(Math.max(1, orderSize / SMALLEST_TASK)));
    }

    /** Fits the boxes to the x, y and z of each point. */
    void fit(float[] points, Team team) {
        this.points = points;
        if (triangleBoxes.length < BOX * placeOf.length) {
            triangleBoxes = new float[BOX * placeOf.length];
        }
        team.run(tasks(), measureTriangles);
        double size = 0;
        for (int task = 0; task < tasks(); task++) {
            size += girths[task];
        }
        triangleSize = size / (3 * orderSize + 1);
        if (nodeCount == 0 || orderSize - settledSize > settledSize / 4) {
            rebuild(team);
            return;
        }
        if (changed) {
            buildRecent();
        }
        if (fitNodes(team) > BLOATED * builtLooseness) {
            rebuild(team);
        }
    }

    Vec normal(int triangle, Vec dest) {
        return dest.set(triangleBoxes, BOX * triangle + NORMALS);
    }

    /** Whether a triangle faces a unit direction. */
    boolean faces(int triangle, Vec direction) {
        return FacingBoxes.faces(triangleBoxes, BOX * triangle, direction);
    }

    /** A distance that this tree's triangles keep from another's. */
    double clearance(TriangleTree other) {
        return FacingBoxes.gap(nodeBoxes, other.nodeBoxes);
    }

    /** A distance that the triangles keep from a point. */
    double clearance(Vec point) {
        return Math.sqrt(FacingBoxes.squaredDistance(nodeBoxes, 0, point));
    }

    /** Visits the triangles whose boxes reach into a ball. */
    void visit(Vec centre, double radius, Visitor visitor) {
        visitFacing(centre, radius, null, 0, visitor);
    }

    /**
     * The same, the nearer first, for those that face a unit direction and reach ahead of the centre along it.
     *
     * @param behind how far behind the centre still counts as ahead
     * @return the radius within which to go on looking
     */
    double visitFacing(Vec centre, double radius, @Nullable Vec direction, double behind, Visitor visitor) {
        double level = direction == null ? 0 : centre.dot(direction) - behind;
        return reach(nodeBoxes, 0, centre, direction, level) < radius * radius
                ? visit(0, centre, direction, level, radius, visitor)
                : radius;
    }

    private double visit(int node, Vec centre, @Nullable Vec direction, double level, double radius, Visitor visitor) {
        if (isLeaf(node)) {
            for (int i = from[node]; i < to[node]; i++) {
                if (order[i] != Shell.NONE
                        && reach(triangleBoxes, BOX * order[i], centre, direction, level) < radius * radius) {
                    radius = visitor.visit(order[i], radius);
                }
            }
            return radius;
        }
        double first = reach(nodeBoxes, BOX * (node + 1), centre, direction, level);
        double second = reach(nodeBoxes, BOX * secondChild[node], centre, direction, level);
        boolean inOrder = first <= second;
        if ((inOrder ? first : second) < radius * radius) {
            radius = visit(inOrder ? node + 1 : secondChild[node], centre, direction, level, radius, visitor);
            if ((inOrder ? second : first) < radius * radius) {
                radius = visit(inOrder ? secondChild[node] : node + 1, centre, direction, level, radius, visitor);
            }
        }
        return radius;
    }

    private boolean isLeaf(int node) {
        return secondChild[node] == Shell.NONE;
    }

    private void measureTriangles(int task) {
        float[] boxes = triangleBoxes;
        double size = 0;
        int end = Team.start(task + 1, tasks(), orderSize);
        for (int place = Team.start(task, tasks(), orderSize); place < end; place++) {
            int triangle = order[place];
            if (triangle == Shell.NONE) {
                continue;
            }
            int a = 3 * shell.pointAt(3 * triangle);
            int b = 3 * shell.pointAt(3 * triangle + 1);
            int c = 3 * shell.pointAt(3 * triangle + 2);
            int box = BOX * triangle;
            FacingBoxes.setPositions(boxes, box, points, a, b, c);
            size += FacingBoxes.girth(boxes, box);
            FacingBoxes.setNormal(boxes, box, points, a, b, c);
        }
        girths[task] = size;
    }

    /** Returns a measure of how many boxes a small ball meets: their area, over that of the triangles. */
    private double fitNodes(Team team) {
        team.run(tasks(), fitLeaves);
        double area = 0;
        for (int node = nodeCount - 1; node >= 0; node--) {
            int box = BOX * node;
            if (!isLeaf(node)) {
                FacingBoxes.unite(nodeBoxes, box, box + BOX, nodeBoxes, BOX * secondChild[node]);
            }
            float girth = Math.max(0, FacingBoxes.girth(nodeBoxes, box));
            area += girth * girth;
        }
        return area / (orderSize * triangleSize * triangleSize);
    }

    private void fitLeaves(int task) {
        int end = Team.start(task + 1, tasks(), nodeCount);
        for (int node = Team.start(task, tasks(), nodeCount); node < end; node++) {
            if (isLeaf(node)) {
                enclose(from[node], to[node], nodeBoxes, BOX * node);
            }
        }
    }

    private void enclose(int start, int end, float[] dest, int box) {
        FacingBoxes.clear(dest, box);
        for (int i = start; i < end; i++) {
            if (order[i] != Shell.NONE) {
                FacingBoxes.unite(dest, box, box, triangleBoxes, BOX * order[i]);
            }
        }
    }

    private void rebuild(Team team) {
        closeGaps();
        settledSize = orderSize;
        nodeCount = 1;
        build(0, settledSize);
        secondChild[0] = nodeCount;
        buildRecent();
        builtLooseness = fitNodes(team);
    }

    private void buildRecent() {
        nodeCount = secondChild[0];
        build(settledSize, orderSize);
        changed = false;
    }

    private void closeGaps() {
        int end = orderSize;
        orderSize = 0;
        for (int i = 0; i < end; i++) {
            if (order[i] != Shell.NONE) {
                order[orderSize++] = order[i];
            }
        }
    }

    private void build(int start, int end) {
        if (nodeCount >= from.length) {
            int capacity = 2 * nodeCount + orderSize;
            secondChild = Arrays.copyOf(secondChild, capacity);
            from = Arrays.copyOf(from, capacity);
            to = Arrays.copyOf(to, capacity);
            nodeBoxes = new float[BOX * capacity];
        }
        int node = nodeCount++;
        from[node] = start;
        to[node] = end;
        if (end - start <= LEAF) {
            secondChild[node] = Shell.NONE;
            for (int i = start; i < end; i++) {
                placeOf[order[i]] = i;
            }
            return;
        }
        int middle = split(start, end);
        build(start, middle);
        secondChild[node] = nodeCount;
        build(middle, end);
    }

    /** Halves the widest side of the box. Normals count as sides too, which parts the two walls of a fresh cut. */
    private int split(int start, int end) {
        enclose(start, end, extent, 0);
        int side = 0;
        double widest = -1;
        for (int axis = 0; axis < 6; axis++) {
            int low = axis < 3 ? axis : axis + HIGH;
            double width = (extent[low + HIGH] - extent[low]) * (axis < 3 ? 1 : 3 * triangleSize);
            if (width > widest) {
                widest = width;
                side = low;
            }
        }
        int middle = start;
        for (int i = start; i < end; i++) {
            int triangle = order[i];
            int low = BOX * triangle + side;
            if (triangleBoxes[low] + triangleBoxes[low + HIGH] < extent[side] + extent[side + HIGH]) {
                order[i] = order[middle];
                order[middle++] = triangle;
            }
        }
        return middle == start || middle == end ? (start + end) >>> 1 : middle;
    }

    /** Writes or reads the tree's shape, which decides the order of visits. The boxes follow from the next fit. */
    void transfer(Archive archive, IntPredicate belongs) {
        orderSize = archive.count(orderSize);
        order = archive.ints(order, orderSize, Shell.NONE, shell.triangleLimit());
        settledSize = archive.integer(settledSize, 0, orderSize + 1);
        changed = archive.flag(changed);
        builtLooseness = archive.number(builtLooseness);
        nodeCount = archive.count(nodeCount);
        secondChild = archive.ints(secondChild, nodeCount, Shell.NONE, nodeCount);
        from = archive.ints(from, nodeCount, 0, Integer.MAX_VALUE);
        to = archive.ints(to, nodeCount, 0, Integer.MAX_VALUE);
        if (!archive.isReading()) {
            return;
        }
        for (int node = 0; node < nodeCount; node++) {
            archive.require(secondChild[node] > node + 1 || (node > 0 && isLeaf(node)), "a tree is tangled");
            boolean outdated = changed && node >= secondChild[0];
            archive.require(outdated || !isLeaf(node) || to[node] <= orderSize, "a tree is tangled");
        }
        archive.require(
                Arrays.stream(order, settledSize, orderSize).allMatch(triangle -> triangle != Shell.NONE)
                        && Arrays.equals(
                                Arrays.stream(order, 0, orderSize)
                                        .filter(triangle -> triangle != Shell.NONE)
                                        .sorted()
                                        .toArray(),
                                IntStream.range(0, shell.triangleLimit())
                                        .filter(belongs)
                                        .toArray()),
                "a tree is incomplete");
        nodeBoxes = new float[BOX * from.length];
        placeOf = new int[shell.triangleLimit() + 1];
        for (int i = 0; i < orderSize; i++) {
            if (order[i] != Shell.NONE) {
                placeOf[order[i]] = i;
            }
        }
    }
}
