package dev.sinew.soft.internal.contact;

import static dev.sinew.soft.internal.contact.Shell.NONE;
import static dev.sinew.soft.internal.contact.WeldedPoints.meshPosition;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.Archive;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.solver.Tets;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;
import java.util.BitSet;

/** The triangles that cuts have made, gathered into {@linkplain WallPatches patches}. */
final class Walls {
    /** The cosine within which a triangle is parallel to a patch. */
    private static final double PARALLEL = 0.97;

    /** In edge lengths: how far off a patch's plane one of its triangles may be. */
    private static final double OFF_PLANE = 0.02;

    /** In edge lengths squared: a corner with less of a share in a patch does not move it, and needs no twin. */
    private static final double LEAST_SHARE = 1e-8;

    final WallPatches patches = new WallPatches();
    final TwinTable twins = new TwinTable(patches);

    private final TetMesh mesh;
    private final Tets tets;
    private final ContactSurface.Holder holder;
    private final double offPlane;
    private final double leastShare;

    private int[] ofTriangle = new int[0];

    /** The mesh's tets that have changed since the patches last found their twins. */
    private final BitSet changed = new BitSet();

    /** For each patch of the tet being described: the normal at rest of its largest triangle, and that one's area. */
    private float[] largest = new float[0];

    private final double[] place = new double[4];
    private final Vec normal = new Vec();
    private final Vec[] corners = {new Vec(), new Vec(), new Vec(), new Vec()};
    private final Vec[] ends = {new Vec(), new Vec(), new Vec()};
    private final Vec middle = new Vec();

    Walls(TetMesh mesh, Tets tets, ContactSurface.Holder holder, double edgeLength) {
        this.mesh = mesh;
        this.tets = tets;
        this.holder = holder;
        offPlane = OFF_PLANE * edgeLength;
        leastShare = LEAST_SHARE * edgeLength * edgeLength;
    }

    /** The patch that a triangle is in, or {@link Shell#NONE} if it is no wall. */
    int patchOf(int triangle) {
        return ofTriangle[triangle];
    }

    /** Whether a triangle is part of a closed wound, and so needs no search of its own body. */
    boolean isClosed(int triangle) {
        return ofTriangle[triangle] != NONE && patches.isClosed(ofTriangle[triangle]);
    }

    void clear(int tet) {
        for (int patch = patches.first(tet); patch != NONE; patch = patches.next(patch)) {
            twins.leave(patch);
        }
        patches.clear(tet);
        if (!patches.isEmpty()) {
            changed.set(tets.origin(tet));
        }
    }

    /** As {@link ContactSurface#add}, for a tet that has been cleared. */
    void add(int triangle, int tet, float[] weights, int beyond, double[] place) {
        ofTriangle = Shell.withRoomFor(triangle, ofTriangle);
        ofTriangle[triangle] = NONE;
        if (beyond == NONE) {
            return;
        }
        for (int k = 0; k < 4; k++) {
            meshPosition(mesh, mesh.corner(tets.origin(tet), k), corners[k]);
        }
        middle.set(0, 0, 0);
        for (int end = 0; end < 3; end++) {
            ends[end].set(corners[0]);
            for (int k = 1; k < 4; k++) {
                ends[end].add(weights[4 * end + k], corners[k]).add(-weights[4 * end + k], corners[0]);
            }
            middle.add(1.0 / 3, ends[end]);
        }
        normal.set(ends[1]).sub(ends[0]).cross(ends[2].sub(ends[0]));
        double area = normal.length() / 2;
        normal.normalise();
        int patch = patchFacing(tet);
        for (int k = 0; k < 4; k++) {
            patches.addShare(patch, k, area * (weights[k] + weights[4 + k] + weights[8 + k]) / 3);
        }
        if (area >= largest[4 * patch + 3]) {
            normal.store(largest, 4 * patch);
            largest[4 * patch + 3] = (float) area;
            patches.setBeyond(patch, beyond, place);
            for (int k = 0; k < 4; k++) {
                patches.setHeight(patch, k, corners[k].sub(middle).dot(normal));
            }
        }
        ofTriangle[triangle] = patch;
    }

    private int patchFacing(int tet) {
        Vec toCorner = ends[0].set(corners[0]).sub(middle);
        for (int patch = patches.first(tet); patch != NONE; patch = patches.next(patch)) {
            Vec known = ends[1].set(largest, 4 * patch);
            if (known.dot(normal) > PARALLEL && Math.abs(known.dot(toCorner) - patches.height(patch, 0)) < offPlane) {
                return patch;
            }
        }
        int patch = patches.add(tet, (float) Math.signum(mesh.signedVolume(tets.origin(tet))));
        if (largest.length < 4 * patches.limit()) {
            largest = Arrays.copyOf(largest, 8 * patches.limit());
        }
        largest[4 * patch + 3] = 0;
        changed.set(tets.origin(tet));
        return patch;
    }

    /** Finds the twins of the patches that are new, or opposite new ones, and lists those. They are left in no rows. */
    void rematch(IntList dest) {
        for (int meshTet = changed.nextSetBit(0); meshTet >= 0; meshTet = changed.nextSetBit(meshTet + 1)) {
            rematch(meshTet, NONE, dest);
            for (int face = 4 * meshTet; face < 4 * meshTet + 4; face++) {
                int neighbour = mesh.neighbour(face) >> 2;
                if (neighbour >= 0 && !changed.get(neighbour)) {
                    rematch(neighbour, meshTet, dest);
                }
            }
        }
        changed.clear();
    }

    /** Those of a mesh tet's patches that face into another, or with {@link Shell#NONE} all of them. */
    private void rematch(int meshTet, int beyond, IntList dest) {
        for (int tet = meshTet; tet != NONE; tet = holder.nextCopy(tet)) {
            for (int patch = patches.first(tet); patch != NONE; patch = patches.next(patch)) {
                if (beyond == NONE || patches.beyond(patch) == beyond) {
                    twins.leave(patch);
                    findTwins(patch);
                    dest.add(patch);
                }
            }
        }
    }

    private void findTwins(int patch) {
        int tet = patches.tet(patch);
        int beyond = patches.beyond(patch);
        int opposite = holder.tetAt(beyond, patches.place(patch, place));
        patches.setOpposite(patch, opposite);
        for (int k = 0; k < 4; k++) {
            int own = tets.particleAt(4 * tet + k);
            int twin = own;
            for (int other = 0; other < 4 && opposite != NONE && patches.share(patch, k) > leastShare; other++) {
                if (mesh.corner(beyond, other) == mesh.corner(tets.origin(tet), k)) {
                    twin = tets.particleAt(4 * opposite + other);
                }
            }
            patches.setTwins(patch, k, own, twin);
        }
    }

    /** Writes or reads the patches, and which of them each of a shell's triangles is in. */
    void transfer(Archive archive, Shell shell, int[] tetOf, int particles) {
        twins.transfer(archive, particles);
        patches.transfer(archive, mesh.tetCount(), tets.count(), particles, twins.limit());
        ofTriangle = archive.ints(ofTriangle, shell.triangleLimit(), NONE, patches.limit());
        for (int triangle = 0; triangle < shell.triangleLimit(); triangle++) {
            int patch = ofTriangle[triangle];
            archive.require(
                    !shell.exists(triangle) || patch == NONE || patches.tet(patch) == tetOf[triangle],
                    "a wall is out of place");
        }
        IntList unmatched = new IntList();
        changed.stream().forEach(unmatched::add);
        archive.list(unmatched, 0, mesh.tetCount());
        if (archive.isReading()) {
            twins.countMembers();
            changed.clear();
            for (int i = 0; i < unmatched.size(); i++) {
                changed.set(unmatched.get(i));
            }
        }
    }
}
