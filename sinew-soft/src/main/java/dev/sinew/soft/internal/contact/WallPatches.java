package dev.sinew.soft.internal.contact;

import static dev.sinew.soft.internal.contact.Shell.NONE;

import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import java.util.Arrays;

/**
 * A table of <em>patches</em>: the triangles of a cut's wall that lie in one tet and in one plane. A sliding wound reads
 * all of its patches several times a step, so each is two cache lines. The numbers of removed patches are used again.
 */
final class WallPatches {
    private static final int STRIDE = 16;

    /** Where a patch's integers are. The first three have one for each corner of its tet. */
    private static final int OWN = 0;

    private static final int TWIN = 4;
    private static final int ROW = 8;
    private static final int TET = 12;
    private static final int OPPOSITE = 13;
    private static final int BEYOND = 14;
    private static final int CLOSED = 15;

    /** Where its floats are. */
    private static final int HEIGHT = 0;

    private static final int SHARE = 4;
    private static final int FACING = 8;
    private static final int SOUNDED_AT = 11;
    private static final int CLEARANCE = 14;
    private static final int HANDEDNESS = 15;

    private int[] integers = new int[16 * STRIDE];
    private float[] floats = new float[16 * STRIDE];
    private double[] places = new double[16 * 4];
    private final IntList vacant = new IntList();
    private int limit;

    /** Lists of the patches of a tet. */
    private int[] firstOf = new int[0];

    private int[] next = new int[16];

    /** Every patch's number is below this. */
    int limit() {
        return limit;
    }

    boolean isEmpty() {
        return vacant.size() == limit;
    }

    boolean exists(int patch) {
        return tet(patch) != NONE;
    }

    /** The first of a tet's patches, or {@link Shell#NONE}. */
    int first(int tet) {
        return tet < firstOf.length ? firstOf[tet] : NONE;
    }

    int next(int patch) {
        return next[patch];
    }

    /**
     * Adds a closed patch with no area.
     *
     * @param handedness 1, or -1 if the tet's corners are listed the other way round
     */
    int add(int tet, float handedness) {
        int patch = vacant.size() > 0 ? vacant.removeLast() : limit++;
        makeRoom();
        int at = STRIDE * patch;
        Arrays.fill(floats, at, at + STRIDE, 0);
        Arrays.fill(integers, at, at + STRIDE, NONE);
        floats[at + HANDEDNESS] = handedness;
        integers[at + TET] = tet;
        setClosed(patch, true);
        firstOf = Shell.withRoomFor(tet, firstOf);
        next[patch] = firstOf[tet];
        firstOf[tet] = patch;
        return patch;
    }

    /** Removes the patches of a tet. */
    void clear(int tet) {
        for (int patch = first(tet); patch != NONE; patch = first(tet)) {
            integers[STRIDE * patch + TET] = NONE;
            vacant.add(patch);
            firstOf[tet] = next[patch];
        }
    }

    int tet(int patch) {
        return integers[STRIDE * patch + TET];
    }

    float handedness(int patch) {
        return floats[STRIDE * patch + HANDEDNESS];
    }

    /** At rest: how far a corner of the tet is from the wall, along its outward normal. */
    float height(int patch, int corner) {
        return floats[STRIDE * patch + HEIGHT + corner];
    }

    void setHeight(int patch, int corner, double height) {
        floats[STRIDE * patch + HEIGHT + corner] = (float) height;
    }

    /** The integral over the wall of a corner's weight. The four add up to its area. */
    float share(int patch, int corner) {
        return floats[STRIDE * patch + SHARE + corner];
    }

    void addShare(int patch, int corner, double share) {
        floats[STRIDE * patch + SHARE + corner] += (float) share;
    }

    /** The tet of the mesh that is just outside the wall. */
    int beyond(int patch) {
        return integers[STRIDE * patch + BEYOND];
    }

    /** Stores four weights in that tet, just outside the patch's largest triangle. */
    double[] place(int patch, double[] dest) {
        System.arraycopy(places, 4 * patch, dest, 0, 4);
        return dest;
    }

    void setBeyond(int patch, int meshTet, double[] place) {
        integers[STRIDE * patch + BEYOND] = meshTet;
        System.arraycopy(place, 0, places, 4 * patch, 4);
    }

    /** The tet with the opposite wall, or {@link Shell#NONE} if that has been removed. */
    int opposite(int patch) {
        return integers[STRIDE * patch + OPPOSITE];
    }

    void setOpposite(int patch, int tet) {
        integers[STRIDE * patch + OPPOSITE] = tet;
    }

    /** The particle at a corner of the tet. */
    int own(int patch, int corner) {
        return integers[STRIDE * patch + OWN + corner];
    }

    /** The copy of that particle in the opposite tet, or the same one if there is none. */
    int twin(int patch, int corner) {
        return integers[STRIDE * patch + TWIN + corner];
    }

    void setTwins(int patch, int corner, int own, int twin) {
        integers[STRIDE * patch + OWN + corner] = own;
        integers[STRIDE * patch + TWIN + corner] = twin;
    }

    /** 1 if a corner's particle is the first of its row, or else -1. */
    int sign(int patch, int corner) {
        return (twin(patch, corner) - own(patch, corner)) >> 31 | 1;
    }

    /** A corner's row in the {@link TwinTable}, or {@link Shell#NONE}. */
    int row(int patch, int corner) {
        return integers[STRIDE * patch + ROW + corner];
    }

    void setRow(int patch, int corner, int row) {
        integers[STRIDE * patch + ROW + corner] = row;
    }

    boolean hasRows(int patch) {
        return (row(patch, 0) & row(patch, 1) & row(patch, 2) & row(patch, 3)) != NONE;
    }

    /** Whether the two walls are so nearly where they were to each other that {@link Seams} keeps them apart. */
    boolean isClosed(int patch) {
        return integers[STRIDE * patch + CLOSED] == 1;
    }

    void setClosed(int patch, boolean closed) {
        integers[STRIDE * patch + CLOSED] = closed ? 1 : 0;
    }

    /** One coordinate of the unit outward normal, as last measured. */
    float facing(int patch, int axis) {
        return floats[STRIDE * patch + FACING + axis];
    }

    void setFacing(int patch, float x, float y, float z) {
        floats[STRIDE * patch + FACING] = x;
        floats[STRIDE * patch + FACING + 1] = y;
        floats[STRIDE * patch + FACING + 2] = z;
    }

    /** Metres that the twins must stay apart, as {@link Soundings} last found. */
    float clearance(int patch) {
        return floats[STRIDE * patch + CLEARANCE];
    }

    void setClearance(int patch, float clearance) {
        floats[STRIDE * patch + CLEARANCE] = clearance;
    }

    /** One coordinate of the opposite wall's offset when that was, in edge lengths. */
    float soundedAt(int patch, int axis) {
        return floats[STRIDE * patch + SOUNDED_AT + axis];
    }

    void setSoundedAt(int patch, float x, float y, float z) {
        floats[STRIDE * patch + SOUNDED_AT] = x;
        floats[STRIDE * patch + SOUNDED_AT + 1] = y;
        floats[STRIDE * patch + SOUNDED_AT + 2] = z;
    }

    private void makeRoom() {
        if (next.length < limit) {
            next = Arrays.copyOf(next, 2 * limit);
            integers = Arrays.copyOf(integers, STRIDE * next.length);
            floats = Arrays.copyOf(floats, STRIDE * next.length);
            places = Arrays.copyOf(places, 4 * next.length);
        }
    }

    /** Writes or reads the patches, whose numbers of other things are below these bounds. */
    void transfer(Archive archive, int meshTets, int tets, int particles, int rows) {
        limit = archive.count(limit);
        archive.require(limit <= Integer.MAX_VALUE / STRIDE / 2, "a count exceeds the file's size");
        integers = archive.ints(integers, STRIDE * limit, NONE, Integer.MAX_VALUE);
        floats = archive.floats(floats, STRIDE * limit);
        places = archive.doubles(places, 4 * limit);
        makeRoom();
        for (int patch = 0; patch < limit; patch++) {
            boolean sound = tet(patch) < tets && opposite(patch) < tets && beyond(patch) != NONE;
            for (int k = 0; k < 4; k++) {
                sound &= own(patch, k) < particles && twin(patch, k) < particles && row(patch, k) < rows;
                sound &= opposite(patch) == NONE || (own(patch, k) != NONE && twin(patch, k) != NONE);
                sound &= opposite(patch) != NONE || row(patch, k) == NONE;
            }
            archive.require(!exists(patch) || (sound && beyond(patch) < meshTets), "a wall is out of place");
        }
        archive.members(vacant, limit, patch -> !exists(patch));
        firstOf = Shell.withRoomFor(tets, firstOf);
        archive.chains(firstOf, tets, next, limit, this::tet);
    }
}
