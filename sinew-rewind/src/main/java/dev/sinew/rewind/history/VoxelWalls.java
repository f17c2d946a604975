package dev.sinew.rewind.history;

import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Ray;

/** Follows a ray a voxel's length at a time, and tests the solid voxels around each stretch. */
record VoxelWalls(double size, Walls.Voxels voxels) implements Walls {
    @Override
    public double distance(Ray ray, double tick) {
        double best = Double.POSITIVE_INFINITY;
        for (long step = 0; step * size <= Math.min(best, ray.length()); step++) {
            Point from = ray.at(step * size);
            Point to = ray.at(Math.min(ray.length(), (step + 1) * size));
            double r = ray.radius();
            for (long x = cell(Math.min(from.x(), to.x()) - r); x <= cell(Math.max(from.x(), to.x()) + r); x++) {
                for (long y = cell(Math.min(from.y(), to.y()) - r); y <= cell(Math.max(from.y(), to.y()) + r); y++) {
                    for (long z = cell(Math.min(from.z(), to.z()) - r);
                            z <= cell(Math.max(from.z(), to.z()) + r);
                            z++) {
                        if (voxels.isSolid((int) x, (int) y, (int) z)) {
                            best = Math.min(best, toVoxel(ray, x, y, z));
                        }
                    }
                }
            }
        }
        return best;
    }

    private double toVoxel(Ray ray, long x, long y, long z) {
        return ray.distanceToBox(x * size, y * size, z * size, (x + 1) * size, (y + 1) * size, (z + 1) * size);
    }

    private int cell(double metres) {
        return (int) Math.floor(metres / size);
    }
}
