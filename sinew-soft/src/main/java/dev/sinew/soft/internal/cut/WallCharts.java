package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.geometry.FlatMapping;
import dev.sinew.soft.mesh.Bounds;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;

/**
 * Lays the walls that run through tets flat on the inside texture, at the scale of {@link FlatMapping}. A chart is a
 * projection onto a plane at rest. A flat cut has one. Where a cut has turned too far from all of its charts, the
 * nearest is unrolled onto the new direction, so that the texture carries on round the bend.
 */
public final class WallCharts {
    /** The cosine of the angle that a wall may make with its chart, and so the most that it is stretched: 1%. */
    private static final double ALIGNED = 0.99;

    /** A place at rest gets {@code u + across . place} and {@code v + up . place}. */
    private record Chart(Vec normal, Vec across, Vec up, double u, double v) {}

    private final Cells cells;
    private final Bounds bounds;
    private final List<Chart> charts = new ArrayList<>();
    private final Vec normal = new Vec();
    private final Vec place = new Vec();

    WallCharts(Cells cells) {
        this.cells = cells;
        bounds = cells.mesh.bounds();
    }

    /** The chart of an open face, or a negative number for one that lies on a face of its tet. */
    public int of(int face) {
        return Cells.UNCHARTED - 1 - cells.link(face);
    }

    /** Writes the u and v of a place at rest. */
    public void map(int chart, Vec rest, float[] dest, int at) {
        Chart flat = charts.get(chart);
        dest[at] = (float) (flat.u + flat.across.dot(rest));
        dest[at + 1] = (float) (flat.v + flat.up.dot(rest));
    }

    /** Gives a chart to each new wall. The largest goes first, because a sliver's direction is not to be trusted. */
    void cover(Openings openings, IntList own) {
        int largest = Points.NONE;
        double area = -1;
        for (int i = 0; own.size() == 0 && i < openings.faces.size(); i++) {
            int face = openings.faces.get(i);
            if (isUncharted(face) && cells.restNormal(face, normal).length() > area) {
                area = normal.length();
                largest = face;
            }
        }
        if (largest != Points.NONE) {
            cover(largest, own);
        }
        for (int i = 0; i < openings.faces.size(); i++) {
            if (isUncharted(openings.faces.get(i))) {
                cover(openings.faces.get(i), own);
            }
        }
    }

    /** Gives another chart to each wall of a cell that has been tilted too far from its own. */
    void realign(int cell, IntList own) {
        for (int face = 4 * cell; face < 4 * cell + 4; face++) {
            if (of(face) >= 0
                    && Math.abs(cells.restNormal(face, normal).normalise().dot(charts.get(of(face)).normal))
                            < ALIGNED) {
                cover(face, own);
            }
        }
    }

    /** Finds or adds among a cut's own charts one for a wall with a normal of any length, near a place at rest. */
    int choose(Vec wallNormal, Vec rest, IntList own) {
        Vec unit = normal.set(wallNormal).normalise();
        int best = Points.NONE;
        double cosine = -1;
        for (int i = 0; i < own.size(); i++) {
            double aligned = Math.abs(charts.get(own.get(i)).normal.dot(unit));
            if (aligned > cosine) {
                cosine = aligned;
                best = own.get(i);
            }
        }
        if (best != Points.NONE && (cosine >= ALIGNED || unit.length() == 0)) {
            return best;
        }
        charts.add(best == Points.NONE ? first(unit) : unrolled(charts.get(best), unit, rest));
        own.add(charts.size() - 1);
        return charts.size() - 1;
    }

    private boolean isUncharted(int face) {
        return cells.exists(face >> 2) && cells.link(face) == Cells.UNCHARTED;
    }

    private void cover(int face, IntList own) {
        cells.points.rest(cells.facePoint(face, 0), place);
        cells.setLink(face, Cells.UNCHARTED - 1 - choose(cells.restNormal(face, normal), place, own));
    }

    private Chart first(Vec unit) {
        Vector3f direction = new Vector3f((float) unit.x, (float) unit.y, (float) unit.z);
        Vector3f right = new Vector3f();
        Vector3f top = new Vector3f();
        FlatMapping.orient(direction, right, top);
        Vec across = Vec.of(right).scale(1 / (double) bounds.size());
        Vec up = Vec.of(top).scale(1 / (double) bounds.size());
        Vec centre = Vec.of(bounds.centre());
        return new Chart(Vec.of(direction), across, up, 0.5 - across.dot(centre), 0.5 - up.dot(centre));
    }

    /** Turns a chart the shortest way to another normal, keeping the UV of one place. */
    private static Chart unrolled(Chart from, Vec unit, Vec rest) {
        Vec normal = new Vec().set(unit).scale(Math.copySign(1, unit.dot(from.normal)));
        Vec halfway = new Vec().set(normal).add(1, from.normal).scale(1 / (1 + normal.dot(from.normal)));
        Vec across = new Vec().set(from.across).add(-from.across.dot(normal), halfway);
        Vec up = new Vec().set(from.up).add(-from.up.dot(normal), halfway);
        return new Chart(
                normal,
                across,
                up,
                from.u + from.across.dot(rest) - across.dot(rest),
                from.v + from.up.dot(rest) - up.dot(rest));
    }

    int count() {
        return charts.size();
    }

    /** False if a face names a chart that there is not. */
    boolean has(int face) {
        return of(face) < charts.size();
    }

    void transfer(Archive archive) {
        archive.objects(charts, written -> {
            Chart chart = written != null ? written : new Chart(new Vec(), new Vec(), new Vec(), 0, 0);
            return new Chart(
                    archive.vec(chart.normal),
                    archive.vec(chart.across),
                    archive.vec(chart.up),
                    archive.number(chart.u),
                    archive.number(chart.v));
        });
    }
}
