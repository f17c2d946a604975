package dev.sinew.soft.internal.contact;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Particles;

/**
 * Keeps the two walls of a closed wound apart with no search. A cut gives each side its own copy of the particles
 * round it, and the walls have the same weights on those <em>twins</em>. So if no particle passes its twin along the
 * wall's normal, no point of a wall passes the other; and while friction holds the twins, the body is as it was uncut.
 *
 * <p>Once the walls have slid, that is true only of flat ones, so {@link Soundings} tell how far apart the twins must
 * stay. Walls that slide off each other, or slide or gape by more than a tet, are left to the search until they come back.
 */
final class Seams {
    /** In edge lengths: the travel after which the walls are looked at again. */
    private static final double STRIDE = 0.2;

    /** In edge lengths: how far closed walls may have slid with no proof that they still face each other. */
    private static final float SLIP = 0.35f;

    /** In edge lengths: how far they may have slid with it, and how far they may gape. */
    private static final float SOUNDED_SLIP = 1;

    private static final float GAPE = 1;

    /** In edge lengths: how far a wall may move against the other before it is sounded again. */
    private static final float SOUNDING = 0.08f;

    /** In edge lengths: walls that gape by more than this are not about to touch, and are not sounded. */
    private static final float NEAR = 0.2f;

    /** The share of the limits within which open walls close, so that none goes back and forth. */
    private static final float CLOSING = 0.7f;

    final TwinRows rows;

    private final ContactSurface surface;
    private final WallPatches patches;
    private final TwinTable table;
    private final Soundings soundings;
    private final ShapeMemory memory;
    private final float perEdge;

    /** The patches that a look has found new, due to join rows, and due to be sounded within or past the slip. */
    private final IntList rematched = new IntList();

    private final IntList joining = new IntList();
    private final IntList unsounded = new IntList();
    private final IntList farSlid = new IntList();

    private double due;
    private int revision = -1;

    Seams(ContactSurface surface) {
        this.surface = surface;
        patches = surface.walls.patches;
        table = surface.walls.twins;
        soundings = new Soundings(surface);
        memory = new ShapeMemory(surface, surface, false);
        perEdge = (float) (1 / surface.edgeLength());
        rows = new TwinRows(table, surface.particles, surface.edgeLength());
    }

    /** Measures the walls that are new, and all of them if the encounter's travel has grown enough. */
    void catchUp(double travel) {
        if (patches.isEmpty()) {
            rows.catchUp();
            return;
        }
        boolean changed = revision != surface.revision();
        double stride = STRIDE * surface.edgeLength();
        // Walls that open or close are a change too, which costs less along with a cut's than by itself.
        double early = changed ? stride / 2 : 0;
        boolean all = revision < surface.disturbedAt();
        if (!all && travel > due - early) {
            double left = stride - memory.change();
            all = left < Math.max(early, stride / 8);
            due = travel + left;
        }
        if (all) {
            memory.remember();
            due = travel + stride;
        }
        if (changed || all) {
            look(all);
            revision = surface.revision();
        }
    }

    private void look(boolean all) {
        rematched.clear();
        joining.clear();
        unsounded.clear();
        farSlid.clear();
        surface.walls.rematch(rematched);
        if (all) {
            for (int patch = 0; patch < patches.limit(); patch++) {
                if (patches.exists(patch)) {
                    review(patch);
                }
            }
            table.sumAgain();
        } else {
            for (int i = 0; i < rematched.size(); i++) {
                review(rematched.get(i));
            }
        }
        for (int i = 0; i < joining.size(); i++) {
            table.join(joining.get(i));
        }
        sound(unsounded, true);
        sound(farSlid, false);
        rows.catchUp();
    }

    private void sound(IntList listed, boolean trusted) {
        for (int i = 0; i < listed.size(); i++) {
            float clearance = soundings.clearance(listed.get(i));
            if (!Float.isNaN(clearance)) {
                table.setClearance(listed.get(i), clearance);
            } else if (!trusted) {
                open(listed.get(i));
            }
        }
    }

    private void review(int patch) {
        if (patches.opposite(patch) == Shell.NONE) {
            open(patch);
            return;
        }
        turn(patch);
        Particles particles = surface.particles;
        float x = 0;
        float y = 0;
        float z = 0;
        float area = Float.MIN_NORMAL;
        for (int k = 0; k < 4; k++) {
            int own = patches.own(patch, k);
            int twin = patches.twin(patch, k);
            float share = patches.share(patch, k);
            x += share * (particles.position(twin, 0) - particles.position(own, 0));
            y += share * (particles.position(twin, 1) - particles.position(own, 1));
            z += share * (particles.position(twin, 2) - particles.position(own, 2));
            area += share;
        }
        float perArea = 1 / area;
        judge(patch, x * perArea * perEdge, y * perArea * perEdge, z * perArea * perEdge);
    }

    /** Finds which way a patch now faces: along the gradient of the height above it, which is linear in the tet. */
    private void turn(int patch) {
        float ux = edge(patch, 1, 0);
        float uy = edge(patch, 1, 1);
        float uz = edge(patch, 1, 2);
        float vx = edge(patch, 2, 0);
        float vy = edge(patch, 2, 1);
        float vz = edge(patch, 2, 2);
        float wx = edge(patch, 3, 0);
        float wy = edge(patch, 3, 1);
        float wz = edge(patch, 3, 2);
        float a = (patches.height(patch, 1) - patches.height(patch, 0)) * perEdge;
        float b = (patches.height(patch, 2) - patches.height(patch, 0)) * perEdge;
        float c = (patches.height(patch, 3) - patches.height(patch, 0)) * perEdge;
        float x = a * (vy * wz - vz * wy) + b * (wy * uz - wz * uy) + c * (uy * vz - uz * vy);
        float y = a * (vz * wx - vx * wz) + b * (wz * ux - wx * uz) + c * (uz * vx - ux * vz);
        float z = a * (vx * wy - vy * wx) + b * (wx * uy - wy * ux) + c * (ux * vy - uy * vx);
        float scale = patches.handedness(patch) / (float) Math.sqrt(x * x + y * y + z * z + Float.MIN_NORMAL);
        patches.setFacing(patch, x * scale, y * scale, z * scale);
    }

    /** In edge lengths, which keep products within a float's range: from the tet's first corner to another. */
    private float edge(int patch, int corner, int axis) {
        Particles particles = surface.particles;
        return perEdge
                * (particles.position(patches.own(patch, corner), axis)
                        - particles.position(patches.own(patch, 0), axis));
    }

    /** Opens or closes a patch, given the offset of the opposite wall in edge lengths, and lists what else it needs. */
    private void judge(int patch, float x, float y, float z) {
        float gap = x * patches.facing(patch, 0) + y * patches.facing(patch, 1) + z * patches.facing(patch, 2);
        float slipSquared = x * x + y * y + z * z - gap * gap;
        float trusted = SLIP + (gap + Math.abs(gap)) / 4;
        boolean closed = patches.isClosed(patch);
        float most = closed ? SOUNDED_SLIP : CLOSING * trusted;
        if (!(Math.abs(gap) < (closed ? GAPE : CLOSING * GAPE) && slipSquared < most * most)) {
            open(patch);
            return;
        }
        if (!closed) {
            surface.toggle(patch);
        }
        if (!patches.hasRows(patch)) {
            joining.add(patch);
        }
        float dx = x - patches.soundedAt(patch, 0);
        float dy = y - patches.soundedAt(patch, 1);
        float dz = z - patches.soundedAt(patch, 2);
        if (dx * dx + dy * dy + dz * dz > SOUNDING * SOUNDING && gap < NEAR) {
            patches.setSoundedAt(patch, x, y, z);
            (slipSquared > trusted * trusted ? farSlid : unsounded).add(patch);
        }
    }

    /** Leaves a patch to the search. */
    private void open(int patch) {
        if (patches.isClosed(patch)) {
            table.leave(patch);
            surface.toggle(patch);
        }
    }

    void transfer(Archive archive) {
        due = archive.number(due);
        revision = archive.integer(revision);
        memory.transfer(archive);
        rows.transfer(archive);
    }
}
