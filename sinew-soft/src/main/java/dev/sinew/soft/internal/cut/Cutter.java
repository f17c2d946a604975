package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.ToDoubleFunction;

/** The operations that part or remove a body's material. Places are where the body is now, not at rest. */
public final class Cutter {
    /** A point within this share of a tet's size of a plane is on it. */
    private static final double ON_PLANE = 5e-4;

    /** The most blades whose strokes are remembered. */
    private static final int STROKES = 4;

    /** Tearing leaves a lump smaller than this many tets on its neighbour. */
    private static final double TORN_CRUMB = 4;

    /** The wall just behind the blade that moved last. */
    public final Front front;

    private final Topology topology;
    private final Cells cells;
    private final Particles particles;
    private final Slicer slicer;
    private final Drill drill;
    private final Reach reach = new Reach();

    /** The most recent first. */
    private final List<Stroke> strokes = new ArrayList<>();

    public Cutter(Topology topology, Particles particles) {
        this.topology = topology;
        this.particles = particles;
        cells = topology.cells;
        slicer = new Slicer(topology);
        drill = new Drill(topology, particles, slicer);
        front = new Front(topology);
    }

    /** Cuts along the part of a plane that is within a radius, which may be infinite. Returns the faces parted. */
    public int slice(Vec centre, Vec normal, double radius) {
        if (isTooThin(radius)) {
            return 0;
        }
        settle();
        double slack = ON_PLANE * cells.meanSize();
        slicer.start(particles, reach.turn(normal, new Vec()).hold(centre, slack, Capsule.RIM * radius));
        ToDoubleFunction<Vec> height = point -> point.sub(centre).dot(normal);
        slicer.divide(height, slack, cell -> reach.meetsCell(cell, slicer.placement, slicer.placement), null);
        Sheet sheet = new Sheet(topology);
        forEachCorner(corner -> {
            if (Math.abs(slicer.height(corner, height)) <= slack) {
                sheet.mark(cells.point(corner));
            }
        });
        if (radius != Double.POSITIVE_INFINITY) {
            Capsule rim = new Capsule(slicer, centre, normal, 0, radius, cells.meanSize());
            rim.fitShaft(sheet);
            forEachCorner(corner -> {
                if (!rim.holds(corner)) {
                    sheet.unmark(cells.point(corner));
                }
            });
        }
        return sheet.open(corner -> slicer.height(corner, height) > 0 ? 1 : 0);
    }

    /** Moves a blade, carrying on the stroke that left it at the start if there is one. Returns the faces parted. */
    public int sweep(Vec heelFrom, Vec tipFrom, Vec heelTo, Vec tipTo) {
        int index = 0;
        while (index < strokes.size() && !strokes.get(index).leadsInto(heelFrom, tipFrom, heelTo, tipTo)) {
            index++;
        }
        if (index > 0) {
            settle();
        }
        Stroke stroke = index < strokes.size()
                ? strokes.remove(index)
                : new Stroke(topology, particles, front, heelFrom, tipFrom);
        strokes.add(0, stroke);
        if (strokes.size() > STROKES) {
            strokes.remove(STROKES);
        }
        return stroke.advance(heelTo, tipTo);
    }

    /** Removes the material within a radius of a segment. Returns how many of the mesh's tets lost some. */
    public int drill(Vec from, Vec to, double radius) {
        if (isTooThin(radius)) {
            return 0;
        }
        settle();
        return drill.bore(from, to, radius);
    }

    /** Removes what is left of some of the mesh's tets. */
    public void remove(int... meshTets) {
        settle();
        for (int meshTet : meshTets) {
            for (int tet = meshTet; tet != NONE; tet = topology.nextCopy(tet)) {
                for (int cell = cells.first(tet); cell != NONE; cell = cells.next(cell)) {
                    if (cells.exists(cell)) {
                        topology.openings.remove(cell);
                    }
                }
            }
        }
        topology.separate(new IntList());
    }

    /** Opens faces between tets, which must have been chosen since the last {@link #settle}. */
    public void tear(IntList faces) {
        for (int i = 0; i < faces.size(); i++) {
            topology.openings.sever(faces.get(i));
        }
        topology.openings.keepCrumbs(TORN_CRUMB, face -> 0);
        topology.separate(new IntList(1));
    }

    /** Makes the {@link #front} part of the cells, as it must be before anything but its own blade changes them. */
    public void settle() {
        if (!strokes.isEmpty()) {
            strokes.get(0).settle();
        }
    }

    private boolean isTooThin(double radius) {
        return radius < ON_PLANE * cells.meanSize();
    }

    private void forEachCorner(IntConsumer action) {
        for (int i = 0; i < 4 * slicer.work.size(); i++) {
            action.accept(4 * slicer.work.get(i >> 2) + (i & 3));
        }
    }

    /** Saves or restores the strokes under way, after the topology. */
    public void transfer(Archive archive) {
        archive.require(topology.particleCount() == particles.count(), "its cuts do not match its particles");
        drill.transfer(archive);
        front.transfer(archive);
        archive.objects(strokes, written -> {
            archive.require(strokes.size() < STROKES, "it has too many blades");
            Stroke stroke = written != null ? written : new Stroke(topology, particles, front, new Vec(), new Vec());
            stroke.transfer(archive);
            return stroke;
        });
    }
}
