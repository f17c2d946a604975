package dev.sinew.soft.internal.cut;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.geometry.FlatMapping;
import dev.sinew.soft.uv.WedgeUvLayout;
import org.jspecify.annotations.Nullable;

/** The UVs on the faces of cells: a blend of the mesh's wedge UVs on a face of a tet, and a chart's within one. */
public final class FaceUvs {
    private final Cells cells;
    private final WallCharts charts;
    private final float @Nullable [] wedgeUvs;
    private final FlatMapping flat;
    private final float[] ofFace = new float[6];
    private final Vec rest = new Vec();

    public FaceUvs(Topology topology) {
        cells = topology.cells;
        charts = topology.charts;
        wedgeUvs = cells.mesh.tetCornerUVs().orElse(null);
        flat = new FlatMapping(cells.mesh);
    }

    /** Writes the u and v at one of the points of a face that is open, or that lies on a face of its tet. */
    public void write(int face, int point, float[] dest, int at) {
        if (charts.of(face) >= 0) {
            charts.map(charts.of(face), cells.points.rest(point, rest), dest, at);
            return;
        }
        int tet = cells.meshTet(face >> 2);
        if (wedgeUvs == null) {
            flat.map(4 * tet + (face & 3), ofFace, 0);
        } else {
            System.arraycopy(wedgeUvs, 2 * WedgeUvLayout.index(tet, face & 3, 0), ofFace, 0, 6);
        }
        double u = 0;
        double v = 0;
        for (int corner = 0; corner < 3; corner++) {
            double weight = cells.points.weight(point, tet, WedgeUvLayout.tetCorner(face & 3, corner));
            u += weight * ofFace[2 * corner];
            v += weight * ofFace[2 * corner + 1];
        }
        dest[at] = (float) u;
        dest[at + 1] = (float) v;
    }
}
