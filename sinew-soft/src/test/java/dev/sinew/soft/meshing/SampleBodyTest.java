package dev.sinew.soft.meshing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.mesh.TetMesh;
import org.junit.jupiter.api.Test;

class SampleBodyTest {
    @Test
    void padIsOneBlockOfThreeLayersInTheirOwnMaterials() {
        SampleBody pad = SampleBody.pad();
        TetMesh mesh = pad.mesh();
        double[] millimetres = new double[3];
        for (int tet = 0; tet < mesh.tetCount(); tet++) {
            assertThat(mesh.signedVolume(tet)).isPositive();
            millimetres[mesh.region(tet)] += 1000 * mesh.signedVolume(tet) / (0.08 * 0.06);
        }
        assertThat(millimetres).containsExactly(new double[] {2, 10, 8}, within(1e-3));
        assertThat(mesh.boundaryFaceCount()).isEqualTo(4 * (16 * 12 + 16 * 5 + 12 * 5));
        SoftBody body = pad.body();
        assertThat(body.material(0).youngsModulus()).isEqualTo(200_000);
        assertThat(body.material(1).youngsModulus()).isEqualTo(3000);
        assertThat(body.material(2).youngsModulus()).isEqualTo(30_000);
    }
}
