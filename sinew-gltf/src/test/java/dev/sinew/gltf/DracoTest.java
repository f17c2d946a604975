package dev.sinew.gltf;

import static dev.sinew.gltf.Fixture.array;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.openize.drako.AttributeType;
import com.openize.drako.Draco;
import com.openize.drako.DracoMesh;
import com.openize.drako.DrakoException;
import com.openize.drako.PointAttribute;
import com.openize.drako.Vector3;
import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.MeshPart;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class DracoTest {
    private static byte[] triangle() throws DrakoException {
        DracoMesh mesh = new DracoMesh();
        mesh.setNumPoints(3);
        mesh.addAttribute(PointAttribute.wrap(
                AttributeType.POSITION,
                new Vector3[] {new Vector3(0, 0, 0), new Vector3(2, 0, 0), new Vector3(0, 2, 0)}));
        mesh.addFace(new int[] {0, 1, 2});
        return Draco.encode(mesh);
    }

    /** A square grid whose opposite edges are joined. */
    static byte[] torus(int side) throws DrakoException {
        DracoMesh mesh = new DracoMesh();
        mesh.setNumPoints(side * side);
        Vector3[] points = new Vector3[side * side];
        for (int row = 0; row < side; row++) {
            int here = row * side;
            int above = (row + 1) % side * side;
            for (int column = 0; column < side; column++) {
                int next = (column + 1) % side;
                points[here + column] = new Vector3(column, row, 0);
                mesh.addFace(new int[] {here + column, here + next, above + next});
                mesh.addFace(new int[] {here + column, above + next, above + column});
            }
        }
        mesh.addAttribute(PointAttribute.wrap(AttributeType.POSITION, points));
        return Draco.encode(mesh);
    }

    static byte[] glb(byte[] stream) {
        Fixture file = new Fixture()
                .with("accessors", "{'componentType':5126,'type':'VEC3','count':3}")
                .with("nodes", "{'mesh':0}");
        return file.with(
                        "meshes",
                        "{'primitives':[{'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':{'bufferView':"
                                + file.view(stream, "") + ",'attributes':{'POSITION':0}}}}]}")
                .glb();
    }

    @Test
    void compressedPositionsAreNotReadAsZeros() throws DrakoException {
        MeshPart part = Gltf.read(glb(triangle()), "a").parts().get(0);

        float[] positions = array(part.positions());
        assertThat(Arrays.stream(array(part.triangles()))
                        .mapToObj(v ->
                                new Vector3f(positions[3 * v], positions[3 * v + 1], positions[3 * v + 2]).round()))
                .containsExactlyInAnyOrder(new Vector3f(), new Vector3f(2, 0, 0), new Vector3f(0, 2, 0));
    }

    @Test
    void aStreamCutShortIsRefused() throws DrakoException {
        byte[] file = glb(Arrays.copyOf(triangle(), 20));

        assertThatThrownBy(() -> Gltf.read(file, "a"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("cannot be decoded");
    }

    @Test
    void aHugeCountIsRefusedBeforeItsTableIsMade() throws DrakoException {
        byte[] file = glb(ByteBuffer.wrap(torus(4)).putInt(40, 0xffffff4d).array());

        assertThatThrownBy(() -> Gltf.read(file, "a"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("larger than the file");
    }

    @Test
    void aStreamOnWhichTheLibraryLoopsIsRefusedAndSpoilsNoLaterRead() throws DrakoException {
        byte[] sound = torus(8);
        byte[] damaged = sound.clone();
        // Among the symbols that join the faces up.
        damaged[39] = 10;

        assertThatThrownBy(() -> Gltf.read(glb(damaged), "a"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("sends the decoder into a loop");
        assertThat(Gltf.read(glb(sound), "a").parts().get(0).triangles().limit())
                .isEqualTo(6 * 8 * 8);
    }

    @Test
    void aLargeRegularMeshIsWithinTheLimitsHoweverWellItCompresses() throws DrakoException {
        assertThat(Gltf.read(glb(torus(150)), "a").parts().get(0).triangles().limit())
                .isEqualTo(6 * 150 * 150);
    }
}
