package dev.sinew.bench.soft;

/**
 * A body to measure, in plain numbers so that any release of Sinew can build it. Its density and damping are the default.
 *
 * @param regions each tet's, counted from 0
 * @param youngs each region's modulus in pascals
 * @param mounted whether its base is pinned, rather than resting on the ground
 */
@SuppressWarnings("ArrayRecordComponent")
public record BodyRecipe(
        float[] positions, int[] corners, int[] regions, double[] youngs, double poisson, boolean mounted) {
    /** The share of its height within which a body's particles count as its base. */
    private static final float BASE = 0.15f;

    public BodyRecipe withYoungs(double... pascals) {
        return new BodyRecipe(positions, corners, regions, pascals, poisson, mounted);
    }

    public BodyRecipe withPoisson(double ratio) {
        return new BodyRecipe(positions, corners, regions, youngs, ratio, mounted);
    }

    public int tetCount() {
        return regions.length;
    }

    /** The coordinate that lies a share of the way from the body's least along an axis to its greatest. */
    public float level(int axis, float share) {
        float least = Float.POSITIVE_INFINITY;
        float greatest = Float.NEGATIVE_INFINITY;
        for (int particle : corners) {
            least = Math.min(least, positions[3 * particle + axis]);
            greatest = Math.max(greatest, positions[3 * particle + axis]);
        }
        return least + share * (greatest - least);
    }

    /** The height up to which particles are pinned, to hold the body by its base. */
    public float baseHeight() {
        return level(1, mounted ? 0 : BASE);
    }
}
