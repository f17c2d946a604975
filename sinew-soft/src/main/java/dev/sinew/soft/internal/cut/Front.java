package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Where a blade stands in the tissue, and the wall between there and the last points that it marked.
 *
 * <p>That wall is inside cells which are not yet cut through, so it cannot open, and is only drawn. Making it part of
 * the cells in every frame would leave a strip of triangles for each. It is made so only where the path bends or ends.
 */
public final class Front {
    /** A blade that runs exactly along a face would be in both of its cells or neither, so it is nudged this way. */
    private static final Vec ASKEW = new Vec(0.5377e-6, 0.2319e-6, 0.8106e-6);

    /**
     * A triangle of the wall, which is seen from both sides.
     *
     * @param weights four for each of its corners, in the tet
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Wall(int tet, int chart, double[] weights) {}

    /**
     * The part of the blade that is in one cell.
     *
     * @param enters the share of the way from heel to tip at which it starts
     * @param weights four for its start and four for its end, in the tet
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Span(int cell, int tet, double enters, double leaves, double[] weights) {}

    final List<Span> spans = new ArrayList<>();

    private final Topology topology;
    private final Cells cells;
    private final List<Wall> walls = new ArrayList<>();
    private int revision;

    private final Simplex simplex = new Simplex();
    private final double[] atHeel = new double[4];
    private final double[] atTip = new double[4];
    private final double[] local = new double[4];
    private final Vec nudged = new Vec();
    private final Vec normal = new Vec();
    private final Vec side = new Vec();

    /** The weights of a span's two ends, then those of the marked corners of its cell. */
    private final double[] outline = new double[24];

    Front(Topology topology) {
        this.topology = topology;
        cells = topology.cells;
    }

    public List<Wall> walls() {
        return walls;
    }

    /** Changes whenever the walls do. */
    public int revision() {
        return revision;
    }

    void clear() {
        revision += walls.isEmpty() ? 0 : 1;
        spans.clear();
        walls.clear();
    }

    /** Finds the spans of a blade among some cells. */
    void trace(IntList among, Placement placement, Vec heel, Vec tip) {
        clear();
        for (int i = 0; i < among.size(); i++) {
            int cell = among.get(i);
            placement.cell(cell, simplex);
            if (simplex.weigh(nudged.set(heel).add(cells.size(cell), ASKEW), atHeel)
                    && simplex.weigh(nudged.set(tip).add(cells.size(cell), ASKEW), atTip)) {
                clip(cell);
            }
        }
    }

    /** Makes the walls from each span back to the marked corners of its cell. */
    void buildWalls(Sheet sheet) {
        for (Span span : spans) {
            System.arraycopy(span.weights, 0, outline, 0, 8);
            int corners = 2;
            for (int corner = 4 * span.cell; corner < 4 * span.cell + 4; corner++) {
                if (sheet.has(cells.point(corner))) {
                    for (int k = 0; k < 4; k++) {
                        outline[4 * corners + k] = cells.weight(corner, k);
                    }
                    corners++;
                }
            }
            // With three marked corners the cell has a finished wall, along which the blade has gone back.
            for (int i = 0; corners <= 4 && i < corners; i++) {
                cells.points.rest(cells.meshTet(span.cell), outline, 4 * i, simplex.corners[i]);
            }
            if (corners == 3) {
                addWall(span, 1, 2, sheet);
            } else if (corners == 4) {
                int next = isUntwisted() ? 2 : 3;
                addWall(span, 1, next, sheet);
                addWall(span, next, next ^ 1, sheet);
            }
        }
        revision += walls.isEmpty() ? 0 : 1;
    }

    private void clip(int cell) {
        double enters = Simplex.enters(atHeel, atTip);
        double leaves = Simplex.leaves(atHeel, atTip);
        if (enters < leaves) {
            double[] weights = new double[8];
            for (int end = 0; end < 2; end++) {
                for (int slot = 0; slot < 4; slot++) {
                    local[slot] = atHeel[slot] + (end == 0 ? enters : leaves) * (atTip[slot] - atHeel[slot]);
                }
                Simplex.clamp(local);
                cells.toTet(cell, local, weights, 4 * end);
            }
            spans.add(new Span(cell, cells.tet(cell), enters, leaves, weights));
        }
    }

    /** Whether the four corners in their order enclose more than they do with the last two swapped. */
    private boolean isUntwisted() {
        Vec[] at = simplex.corners;
        double inOrder =
                normal.set(at[2]).sub(at[0]).cross(side.set(at[3]).sub(at[1])).length();
        return inOrder
                >= normal.set(at[3])
                        .sub(at[0])
                        .cross(side.set(at[2]).sub(at[1]))
                        .length();
    }

    private void addWall(Span span, int second, int third, Sheet sheet) {
        Vec[] at = simplex.corners;
        normal.set(at[second]).sub(at[0]).cross(side.set(at[third]).sub(at[0]));
        double size = cells.size(span.cell);
        if (normal.length() > 1e-5 * size * size) {
            double[] weights = Arrays.copyOf(outline, 12);
            System.arraycopy(outline, 4 * second, weights, 4, 4);
            System.arraycopy(outline, 4 * third, weights, 8, 4);
            walls.add(new Wall(span.tet, topology.charts.choose(normal, at[0], sheet.charts), weights));
        }
    }

    void transfer(Archive archive) {
        revision = archive.integer(revision);
        archive.objects(spans, written -> {
            Span span = written != null ? written : new Span(0, 0, 0, 0, new double[8]);
            int cell = archive.integer(span.cell, 0, cells.count());
            archive.require(cells.exists(cell), "a blade is in tissue that is gone");
            return new Span(
                    cell,
                    cells.tet(cell),
                    archive.number(span.enters),
                    archive.number(span.leaves),
                    archive.doubles(span.weights, 8));
        });
        archive.objects(walls, written -> {
            Wall wall = written != null ? written : new Wall(0, 0, new double[12]);
            return new Wall(
                    archive.integer(wall.tet, 0, cells.tets.count()),
                    archive.integer(wall.chart, 0, topology.charts.count()),
                    archive.doubles(wall.weights, 12));
        });
    }
}
