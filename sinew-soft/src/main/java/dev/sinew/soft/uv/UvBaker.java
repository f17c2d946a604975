package dev.sinew.soft.uv;

import dev.sinew.soft.internal.geometry.FlatMapping;
import dev.sinew.soft.internal.geometry.SurfaceTree;
import dev.sinew.soft.internal.geometry.Triangle;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Gives every wedge of a mesh its UV. */
public final class UvBaker {
    /** Points this close, as a share of the size, are one: files round their coordinates differently. */
    private static final double SAME = 1e-5;

    /** How far a walk may lead away from its goal, as a share of the face's reach. */
    private static final double SLACK = 0.05;

    /**
     * What baking gave.
     *
     * @param mesh the mesh with its UVs
     * @param exactFaces boundary faces that lie in one triangle of the surface
     * @param projectedFaces the other boundary faces
     * @param largestGap the farthest that the middle of a boundary face is from the surface
     */
    public record Baked(TetMesh mesh, int exactFaces, int projectedFaces, double largestGap) {}

    private final TetMesh mesh;
    private final TriangleSurface surface;
    private final Bounds bounds;
    private final SurfaceTree tree;
    private final @Nullable Charts charts;
    private final Triangle triangle;
    private final double tolerance;

    /** 1 if the surface's triangles face outward, and -1 if it is inside out. */
    private final double winding;

    private final float[] uvs;
    private final Vector3d[] corners = {new Vector3d(), new Vector3d(), new Vector3d()};
    private final Vector3d middle = new Vector3d();
    private final Vector3d normal = new Vector3d();
    private int exact;
    private double largestGap;

    private UvBaker(TetMesh mesh, TriangleSurface surface) {
        this.mesh = mesh;
        this.surface = surface;
        bounds = mesh.bounds();
        tree = new SurfaceTree(surface);
        charts = surface.hasUvs() ? new Charts(surface) : null;
        triangle = new Triangle(surface);
        tolerance = SAME * bounds.size();
        double volume = 0;
        Vector3f centre = bounds.centre();
        for (int i = 0; i < surface.triangleCount(); i++) {
            volume += triangle.at(i).corner(0).sub(centre, middle).dot(triangle.normal());
        }
        winding = Math.copySign(1, volume);
        uvs = new float[WedgeUvLayout.floatCount(mesh.tetCount())];
    }

    /**
     * Takes the boundary's UVs from a surface in the same frame, keeping the three corners of each face in one chart.
     * If the surface has no UVs, the boundary gets six flat views in a 3 by 2 atlas. Interior faces are laid flat,
     * unstretched, with the mesh's diagonal as one unit. Any thread may call this.
     */
    public static Baked bake(TetMesh mesh, TriangleSurface surface) {
        UvBaker baker = new UvBaker(mesh, surface);
        FlatMapping flat = new FlatMapping(mesh);
        for (int face = 0; face < 4 * mesh.tetCount(); face++) {
            if (mesh.neighbour(face) < 0) {
                baker.bakeBoundary(face);
            } else {
                flat.map(face, baker.uvs, 6 * face);
            }
        }
        return new Baked(
                mesh.withUvs(baker.uvs), baker.exact, mesh.boundaryFaceCount() - baker.exact, baker.largestGap);
    }

    private void bakeBoundary(int face) {
        double reach = measure(face);
        int home = tree.nearest(middle, Double.POSITIVE_INFINITY, any -> true);
        double gap = Math.sqrt(triangle.at(home).distanceSquared(middle));
        largestGap = Math.max(largestGap, gap);
        boolean lies = Arrays.stream(corners).allMatch(p -> triangle.distanceSquared(p) <= tolerance * tolerance);
        exact += lies ? 1 : 0;
        if (charts == null) {
            project(face);
            return;
        }
        if (!lies && !facesAlike(home)) {
            // On a thin part, the nearest triangle may be on the far side.
            int facing = tree.nearest(middle, gap + reach, this::facesAlike);
            home = facing < 0 ? home : facing;
        }
        for (int corner = 0; corner < 3; corner++) {
            int source = lies ? home : charts.walk(home, corners[corner], SLACK * reach);
            sample(source, corners[corner], 6 * face + 2 * corner);
        }
    }

    private boolean facesAlike(int source) {
        return winding * triangle.at(source).normal().dot(normal) > 0;
    }

    /** Sets the face's corners, middle and outward normal, and returns its farthest corner's distance. */
    private double measure(int face) {
        for (int corner = 0; corner < 3; corner++) {
            int particle = mesh.faceCorner(face, corner);
            corners[corner].set(
                    mesh.coordinate(particle, 0), mesh.coordinate(particle, 1), mesh.coordinate(particle, 2));
        }
        corners[1].sub(corners[0], normal).cross(corners[2].sub(corners[0], middle));
        normal.mul(Math.copySign(1, mesh.signedVolume(face >> 2)));
        corners[0].add(corners[1], middle).add(corners[2]).div(3);
        return Math.max(
                middle.distance(corners[0]), Math.max(middle.distance(corners[1]), middle.distance(corners[2])));
    }

    private void sample(int source, Vector3d point, int at) {
        triangle.at(source).distanceSquared(point);
        for (int axis = 0; axis < 2; axis++) {
            double sum = 0;
            for (int corner = 0; corner < 3; corner++) {
                if (triangle.corner(corner).distance(point) <= tolerance && triangle.weight(corner) > 0.5) {
                    sum = surface.uv(source, corner, axis);
                    break;
                }
                sum += triangle.weight(corner) * surface.uv(source, corner, axis);
            }
            uvs[at + axis] = (float) sum;
        }
    }

    /** Maps a face as seen from the side that it faces most. */
    private void project(int face) {
        int axis = normal.maxComponent();
        boolean front = normal.get(axis) >= 0;
        Vector3f centre = bounds.centre();
        Vector3f extent = new Vector3f(bounds.max()).sub(bounds.min());
        double scale = 0.98 / Math.max(Float.MIN_NORMAL, extent.get(extent.maxComponent()));
        for (int corner = 0; corner < 3; corner++) {
            Vector3d p = new Vector3d(corners[corner]).sub(centre).mul(scale);
            double across = (axis == 0 ? -p.z : p.x) * (front ? 1 : -1);
            double up = axis == 1 ? -p.z : p.y;
            uvs[6 * face + 2 * corner] = (float) ((axis + 0.5 + across) / 3);
            uvs[6 * face + 2 * corner + 1] = (float) ((front ? 0.25 : 0.75) + up / 3);
        }
    }
}
