package dev.sinew.soft.meshing;

import dev.sinew.soft.internal.geometry.Triangle;
import dev.sinew.soft.internal.geometry.WeldedSurface;
import dev.sinew.soft.internal.geometry.WindingNumber;
import dev.sinew.soft.mesh.Bounds;
import dev.sinew.soft.mesh.TriangleSurface;
import java.util.SplittableRandom;
import org.joml.Vector3d;

/**
 * The volume inside a surface, whose parts may overlap or have holes.
 */
final class EnclosedVolume {
    private static final int SAMPLES = 4000;
    private static final int POINTS = 30_000;

    /** Multiples of this number's inverse powers cover a square evenly. */
    private static final double PLASTIC = 1.324717957244746;

    /** How far to each side of a triangle a sample looks, as a share of the size. */
    private static final double GAP = 1e-6;

    private EnclosedVolume() {}

    static double of(TriangleSurface given) {
        WeldedSurface welded = new WeldedSurface(given);
        WindingNumber winding = new WindingNumber(welded);
        return winding.isClosed() ? fromFlux(welded.woundAlike(), winding) : fromPoints(given.bounds(), winding);
    }

    /** Counts the points that lie inside, of many spread evenly through the box. */
    private static double fromPoints(Bounds box, WindingNumber winding) {
        Vector3d extent = new Vector3d(box.max()).sub(box.min());
        Vector3d point = new Vector3d();
        int inside = 0;
        for (int i = 0; i < POINTS; i++) {
            point.set((i + 0.5) / POINTS, (0.5 + i / PLASTIC) % 1, (0.5 + i / PLASTIC / PLASTIC) % 1);
            inside += winding.encloses(point.mul(extent).add(box.min())) ? 1 : 0;
        }
        return extent.x * extent.y * extent.z * inside / POINTS;
    }

    /**
     * By the divergence theorem, which is exact for one clean shell. Samples then correct it for triangles that are
     * buried in another part or that face the other way.
     */
    private static double fromFlux(TriangleSurface surface, WindingNumber winding) {
        Triangle triangle = new Triangle(surface);
        Vector3d centre = new Vector3d(surface.bounds().centre());
        Vector3d offset = new Vector3d();
        double area = 0;
        double sum = 0;
        for (int i = 0; i < surface.triangleCount(); i++) {
            area += triangle.at(i).normal().length() / 2;
            sum += triangle.corner(0).sub(centre, offset).dot(triangle.normal()) / 6;
        }
        double outward = Math.copySign(1, sum);
        double volume = Math.abs(sum);
        double gap = GAP * surface.bounds().size();
        SplittableRandom random = new SplittableRandom(1);
        double due = 0.5;
        for (int i = 0; i < surface.triangleCount() && area > 0; i++) {
            for (due += triangle.at(i).normal().length() / 2 / area * SAMPLES; due >= 1; due--) {
                Vector3d normal = triangle.normal().normalize(new Vector3d());
                Vector3d point = new Vector3d(triangle.corner(1)).lerp(triangle.corner(2), random.nextDouble());
                point.lerp(triangle.corner(0), 1 - Math.sqrt(random.nextDouble()));
                int behind = winding.encloses(normal.mul(-gap, offset).add(point)) ? 1 : 0;
                int before = winding.encloses(normal.mul(gap, offset).add(point)) ? 1 : 0;
                volume += (behind - before - outward) * point.sub(centre).dot(normal) * area / SAMPLES / 3;
            }
        }
        return Math.max(0, volume);
    }
}
