package dev.sinew.soft.internal.cut;

import static dev.sinew.soft.internal.cut.Points.NONE;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;
import dev.sinew.soft.internal.solver.Tets;
import java.util.Arrays;

/**
 * The places of a drawn surface, each with one normal. Vertices that differ only in their UVs or their group share a
 * <em>knot</em>, and a crease has one for each side. The numbers of knots that are no longer used are used again.
 */
final class Knots {
    /** The floats of a knot in {@link #poses}: x, y and z of its position, then those of its normal. */
    static final int POSE = 6;

    static final int NORMAL = 3;

    /** Faces at a point share a normal if the cosine between them at rest is above this. */
    private static final float CREASE = 0.5f;

    float[] poses = new float[0];

    /** Four places a knot, of which {@code sizes} are used. */
    private int[] particleOf = new int[0];

    private float[] weightOf = new float[0];
    private int[] sizes = new int[0];
    private float[] restNormals = new float[0];
    private int[] uses = new int[0];
    private final IntList vacant = new IntList();
    private int limit;

    /** The knots that can be found at each <em>site</em>, which is any number that stands for one place. */
    private final Chains atSite = new Chains();

    private int[] siteOf = new int[0];
    private final Vec other = new Vec();

    /** The knot that a face with a unit normal at rest can share at a site, or {@link Points#NONE}. */
    int find(int site, Vec normal) {
        int knot = atSite.first(site);
        while (knot != NONE && !(other.set(restNormals, 3 * knot).dot(normal) > CREASE)) {
            knot = atSite.next(knot);
        }
        return knot;
    }

    /** Adds a knot at four weights in a tet, which no other face will find. */
    int add(Tets tets, int tet, double[] weights, int at) {
        int knot = vacant.size() > 0 ? vacant.removeLast() : grow();
        int size = 0;
        for (int k = 0; k < 4; k++) {
            particleOf[4 * knot + size] = tets.particleAt(4 * tet + k);
            weightOf[4 * knot + size] = (float) weights[at + k];
            size += weights[at + k] == 0 ? 0 : 1;
        }
        sizes[knot] = size;
        siteOf[knot] = NONE;
        return knot;
    }

    /** Lets other faces {@link #find} a new knot. */
    void share(int knot, int site, Vec normal) {
        normal.store(restNormals, 3 * knot);
        siteOf[knot] = site;
        atSite.add(site, knot);
    }

    void hold(int knot) {
        uses[knot]++;
    }

    void release(int knot) {
        if (--uses[knot] > 0) {
            return;
        }
        sizes[knot] = 0;
        vacant.add(knot);
        if (siteOf[knot] != NONE) {
            atSite.remove(siteOf[knot], knot);
        }
    }

    /** Puts the knots where the particles now have them, and empties their normals. */
    void place(Particles particles) {
        for (int knot = 0; knot < limit; knot++) {
            double x = 0;
            double y = 0;
            double z = 0;
            for (int i = 4 * knot; i < 4 * knot + sizes[knot]; i++) {
                double weight = weightOf[i];
                x += weight * particles.position(particleOf[i], 0);
                y += weight * particles.position(particleOf[i], 1);
                z += weight * particles.position(particleOf[i], 2);
            }
            int at = POSE * knot;
            poses[at] = (float) x;
            poses[at + 1] = (float) y;
            poses[at + 2] = (float) z;
            poses[at + NORMAL] = 0;
            poses[at + NORMAL + 1] = 0;
            poses[at + NORMAL + 2] = 0;
        }
    }

    /** Adds the area of each of so many triangles to the normals of its three knots. */
    void gatherNormals(int[] corners, int triangles) {
        float[] poses = this.poses;
        for (int triangle = 0; triangle < triangles; triangle++) {
            int a = POSE * corners[3 * triangle];
            int b = POSE * corners[3 * triangle + 1];
            int c = POSE * corners[3 * triangle + 2];
            float ux = poses[b] - poses[a];
            float uy = poses[b + 1] - poses[a + 1];
            float uz = poses[b + 2] - poses[a + 2];
            float vx = poses[c] - poses[a];
            float vy = poses[c + 1] - poses[a + 1];
            float vz = poses[c + 2] - poses[a + 2];
            float x = uy * vz - uz * vy;
            float y = uz * vx - ux * vz;
            float z = ux * vy - uy * vx;
            addNormal(poses, a, x, y, z);
            addNormal(poses, b, x, y, z);
            addNormal(poses, c, x, y, z);
        }
    }

    private static void addNormal(float[] poses, int at, float x, float y, float z) {
        poses[at + NORMAL] += x;
        poses[at + NORMAL + 1] += y;
        poses[at + NORMAL + 2] += z;
    }

    /** Makes units of the normals. One with no area round it points up. */
    void finishNormals() {
        float[] poses = this.poses;
        for (int at = NORMAL; at < POSE * limit; at += POSE) {
            double x = poses[at];
            double y = poses[at + 1];
            double z = poses[at + 2];
            double squared = x * x + y * y + z * z;
            double scale = 1 / Math.sqrt(squared + Double.MIN_NORMAL);
            poses[at] = (float) (x * scale);
            poses[at + 1] = squared > 0 ? (float) (y * scale) : 1;
            poses[at + 2] = (float) (z * scale);
        }
    }

    private int grow() {
        if (limit == sizes.length) {
            int capacity = 2 * limit + 256;
            poses = new float[POSE * capacity];
            particleOf = Arrays.copyOf(particleOf, 4 * capacity);
            weightOf = Arrays.copyOf(weightOf, 4 * capacity);
            sizes = Arrays.copyOf(sizes, capacity);
            restNormals = Arrays.copyOf(restNormals, 3 * capacity);
            uses = Arrays.copyOf(uses, capacity);
            siteOf = Arrays.copyOf(siteOf, capacity);
        }
        return limit++;
    }
}
