package dev.sinew.soft.body;

import dev.sinew.core.support.Vec;
import dev.sinew.soft.internal.IntList;
import dev.sinew.soft.internal.cut.Cells;
import dev.sinew.soft.internal.cut.FaceUvs;
import dev.sinew.soft.internal.geometry.FlatMapping;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.uv.WedgeUvLayout;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Makes a mesh of a body's material where it is now and at rest, with a tet for each cell. */
final class PresentMesh {
    private final Tissue tissue;
    private final Cells cells;
    private final int[] kept;
    private final IntList positions = new IntList();
    private final BitSet taken = new BitSet();
    private final Vec place = new Vec();

    private PresentMesh(Tissue tissue) {
        this.tissue = tissue;
        cells = tissue.topology.cells;
        kept = IntStream.range(0, cells.count()).filter(cells::exists).toArray();
    }

    static TetMesh of(Tissue tissue) {
        return new PresentMesh(tissue).build();
    }

    private TetMesh build() {
        for (int i = 0; i < 3 * tissue.particles.count(); i++) {
            positions.addFloat(tissue.particles.position(tissue.index(i / 3), i % 3));
        }
        int[] numberOf = new int[cells.points.count()];
        Arrays.fill(numberOf, -1);
        int[] corners = new int[4 * kept.length];
        for (int i = 0; i < corners.length; i++) {
            int corner = 4 * kept[i >> 2] + (i & 3);
            if (numberOf[cells.point(corner)] < 0) {
                numberOf[cells.point(corner)] = number(corner);
            }
            corners[i] = numberOf[cells.point(corner)];
        }
        float[] rest = positions.toFloats();
        for (int point = 0; point < numberOf.length; point++) {
            if (numberOf[point] >= 0) {
                cells.points.rest(point, place).store(rest, 3 * numberOf[point]);
            }
        }
        TetMesh mesh = TetMesh.of(rest, corners)
                .withRegions(IntStream.of(kept)
                        .map(cell -> tissue.mesh.region(cells.meshTet(cell)))
                        .toArray());
        return (tissue.mesh.tetCornerUVs().isPresent() ? mesh.withUvs(uvs(mesh)) : mesh)
                .strainedTo(positions.toFloats());
    }

    /** The body's particle if the point is at one, and otherwise a new one after those. */
    private int number(int corner) {
        int particle = tissue.particle(tissue.tets.particleAt(4 * cells.tet(corner >> 2) + (corner & 3)));
        if (cells.weight(corner, corner & 3) == 1 && !taken.get(particle)) {
            taken.set(particle);
            return particle;
        }
        tissue.probe.position(corner, place);
        positions.addFloat((float) place.x);
        positions.addFloat((float) place.y);
        positions.addFloat((float) place.z);
        return positions.size() / 3 - 1;
    }

    private float[] uvs(TetMesh mesh) {
        FaceUvs known = new FaceUvs(tissue.topology);
        FlatMapping flat = new FlatMapping(mesh);
        float[] uvs = new float[WedgeUvLayout.floatCount(kept.length)];
        for (int i = 0; i < 4 * kept.length; i++) {
            int cell = kept[i >> 2];
            int face = 4 * cell + (i & 3);
            if (cells.link(face) >= 0 && cells.tet(cells.link(face) >> 2) == cells.tet(cell)) {
                flat.map(i, uvs, 6 * i);
            } else {
                for (int corner = 0; corner < 3; corner++) {
                    int point = cells.point(4 * cell + WedgeUvLayout.tetCorner(i & 3, corner));
                    known.write(face, point, uvs, 6 * i + 2 * corner);
                }
            }
        }
        return uvs;
    }
}
