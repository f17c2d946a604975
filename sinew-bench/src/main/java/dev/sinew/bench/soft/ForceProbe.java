package dev.sinew.bench.soft;

import dev.sinew.soft.mesh.TetMesh;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Presses the highest face of a body that is held by its base, so little that linear FEM gives the right force. */
final class ForceProbe {
    /** The depth of the press, as a share of the body's size. */
    static final float DEPTH = 2e-4f;

    private final BodyRecipe specimen;
    private final int face;
    private final float depth;
    private final double expected;

    ForceProbe(BodyRecipe specimen) {
        this.specimen = specimen;
        TetMesh mesh = TetMesh.of(specimen.positions(), specimen.corners());
        int top = highestFace(mesh);
        float base = specimen.baseHeight();
        face = top;
        depth = DEPTH * mesh.bounds().size();
        expected = depth
                * new LinearFem(specimen)
                        .stiffness(
                                particle -> corners(mesh, top).anyMatch(corner -> corner == particle),
                                particle -> mesh.coordinate(particle, 1) <= base);
    }

    static int highestFace(TetMesh mesh) {
        return IntStream.range(0, 4 * mesh.tetCount())
                .filter(open -> mesh.neighbour(open) < 0)
                .boxed()
                .max(Comparator.comparingDouble(open -> corners(mesh, open)
                        .mapToDouble(particle -> mesh.coordinate(particle, 1))
                        .sum()))
                .orElseThrow();
    }

    private static IntStream corners(TetMesh mesh, int face) {
        return IntStream.range(0, 3).map(corner -> mesh.faceCorner(face, corner));
    }

    /** An engine's force over that of linear FEM on the same mesh. */
    double forceRatio(Engine engine) {
        return engine.probeForce(specimen, face / 4, face % 4, depth) / expected;
    }
}
