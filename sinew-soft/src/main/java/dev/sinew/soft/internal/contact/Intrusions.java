package dev.sinew.soft.internal.contact;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import java.util.function.Consumer;

/**
 * Finds the points of a tool that have got into tissue, and leads them out by the nearest way. A dent that snaps shut
 * on a thin tool has creases too sharp and too quick for {@link Proximity}, whose pairs all then deny that they touch.
 */
final class Intrusions {
    /** In edge lengths: triangles whose distances differ by less share their nearest point. */
    private static final double TIE = 1e-5;

    /** In edge lengths: overlap that is left to the pairs. */
    private static final double SHALLOW = 0.002;

    /** In edge lengths: the depth behind a triangle that is worth a look at the whole surface. */
    private static final double SUSPECT = 0.01;

    private final ContactSurface surface;
    private final Tool tool;
    private final Footing footing = new Footing();
    private final Vec point = new Vec();
    private final Vec a = new Vec();
    private final Vec b = new Vec();
    private final Vec c = new Vec();
    private final IntList seen = new IntList();

    /** Pairs of a triangle and a point behind it. */
    private final IntList doubted = new IntList();

    /** For each of the tool's points: its nearest triangle, how far that is, and how high above it the point is. */
    private final int[] nearest;

    private final double[] distances;
    private final double[] heights;

    Intrusions(ContactSurface surface, Tool tool) {
        this.surface = surface;
        this.tool = tool;
        nearest = Shell.withRoomFor(tool.pointCount(), new int[0]);
        distances = new double[tool.pointCount()];
        heights = new double[tool.pointCount()];
    }

    /** Notes a triangle near a point of the tool, and returns a distance that they keep. */
    double consider(int triangle, int toolPoint, double reach) {
        if (!footing.measure(surface, triangle, tool.position(toolPoint, point))
                || footing.clampToTriangle() - tool.radius > reach) {
            return footing.distance - tool.radius;
        }
        boolean first = nearest[toolPoint] == Shell.NONE;
        if (first) {
            seen.add(toolPoint);
        }
        // Of triangles that tie, the one that the point is most squarely over tells which side it is on.
        double tie = TIE * surface.edgeLength();
        double gain = distances[toolPoint] - footing.distance;
        if (first || gain > tie || (gain > -tie && Math.abs(footing.height) > Math.abs(heights[toolPoint]))) {
            nearest[toolPoint] = triangle;
            distances[toolPoint] = footing.distance;
            heights[toolPoint] = footing.height;
        }
        return footing.distance - tool.radius;
    }

    /**
     * Whether the point last considered is well behind its triangle, as it may be from outside, beyond a ridge. Then the
     * pair waits until it is known whether the point is in the tissue.
     */
    boolean doubts(int triangle, int toolPoint) {
        boolean behind = footing.height < -SHALLOW * surface.edgeLength();
        if (behind) {
            doubted.add(triangle);
            doubted.add(toolPoint);
        }
        return behind;
    }

    /** Adds rows for each point that is in the tissue, and forgets what was noted. */
    void addRows(Proximity proximity, Consumer<Touch> rows) {
        Touch touch = proximity.touch;
        acquit();
        for (int i = 0; i < doubted.size(); i += 2) {
            int toolPoint = doubted.get(i + 1);
            if (nearest[toolPoint] != Shell.NONE
                    && heights[toolPoint] < 0
                    && proximity.faceVertex(surface, doubted.get(i), tool, toolPoint)) {
                rows.accept(touch);
            }
        }
        doubted.clear();
        for (int i = 0; i < seen.size(); i++) {
            int toolPoint = seen.get(i);
            double side = heights[toolPoint] < 0 ? -1 : 1;
            touch.gap = side * distances[toolPoint] - tool.radius;
            if (touch.gap < -SHALLOW * surface.edgeLength() && distances[toolPoint] > 0) {
                footing.measure(surface, nearest[toolPoint], tool.position(toolPoint, point));
                footing.clampToTriangle();
                footing.mark(surface, touch.first);
                touch.second.clear().add(toolPoint, 1, point);
                touch.normal.set(touch.first.position).sub(point).normalise().scale(side);
                touch.vertex = Shell.NONE;
                rows.accept(touch);
            }
            nearest[toolPoint] = Shell.NONE;
        }
        seen.clear();
    }

    /**
     * Tissue that a blow has turned inside out shows its back to the outside. To lead a point out through that would
     * draw the tissue into the tool, and keep it inside out.
     */
    private void acquit() {
        for (int i = 0; i < seen.size(); i++) {
            int toolPoint = seen.get(i);
            if (heights[toolPoint] < 0
                    && distances[toolPoint] > SUSPECT * surface.edgeLength()
                    && winding(tool.position(toolPoint, point)) <= 0) {
                heights[toolPoint] = 0;
            }
        }
    }

    /** How many more times a ray along z leaves the tissue than it enters. */
    private int winding(Vec from) {
        int winding = 0;
        for (int triangle = 0; triangle < surface.triangleLimit(); triangle++) {
            if (surface.exists(triangle)) {
                surface.position(surface.pointAt(3 * triangle), a).sub(from);
                surface.position(surface.pointAt(3 * triangle + 1), b).sub(from);
                surface.position(surface.pointAt(3 * triangle + 2), c).sub(from);
                int side = sideOfRay(a, b);
                if (side == sideOfRay(b, c) && side == sideOfRay(c, a) && side * a.dot(b.cross(c)) > 0) {
                    winding += side;
                }
            }
        }
        return winding;
    }

    /** An edge's two triangles get opposite signs even if the ray meets it, and so just one of them is counted. */
    private static int sideOfRay(Vec start, Vec end) {
        double turn = start.x * end.y - start.y * end.x;
        return (int) Math.signum(turn != 0 ? turn : start.y != end.y ? start.y - end.y : end.x - start.x);
    }
}
