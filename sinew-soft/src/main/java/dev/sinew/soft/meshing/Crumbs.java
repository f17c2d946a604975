package dev.sinew.soft.meshing;

import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.mesh.TetMesh;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;

/** Sweeps away what stuffing leaves of a part thinner than a tet: a few tets that share no face with the rest. */
final class Crumbs {
    private static final int LARGEST = 4;

    private Crumbs() {}

    /** The mesh without its crumbs, or empty if it is nothing else. */
    static Optional<TetMesh> sweep(TetMesh mesh) {
        BitSet kept = inLargerPieces(mesh);
        int[] renumbered = new int[mesh.particleCount()];
        Arrays.fill(renumbered, -1);
        IntList positions = new IntList();
        IntList corners = new IntList();
        kept.stream().forEach(tet -> {
            for (int corner = 0; corner < 4; corner++) {
                int particle = mesh.corner(tet, corner);
                if (renumbered[particle] < 0) {
                    renumbered[particle] = positions.size() / 3;
                    for (int axis = 0; axis < 3; axis++) {
                        positions.addFloat(mesh.coordinate(particle, axis));
                    }
                }
                corners.add(renumbered[particle]);
            }
        });
        return kept.isEmpty() ? Optional.empty() : Optional.of(TetMesh.of(positions.toFloats(), corners.toArray()));
    }

    private static BitSet inLargerPieces(TetMesh mesh) {
        int[] pieces = mesh.pieces();
        int[] sizes = new int[pieces.length];
        Arrays.stream(pieces).forEach(piece -> sizes[piece]++);
        BitSet kept = new BitSet();
        for (int tet = 0; tet < pieces.length; tet++) {
            kept.set(tet, sizes[pieces[tet]] > LARGEST);
        }
        return kept;
    }
}
