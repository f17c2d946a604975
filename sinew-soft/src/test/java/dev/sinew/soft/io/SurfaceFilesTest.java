package dev.sinew.soft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.soft.internal.geometry.Triangle;
import dev.sinew.soft.mesh.TriangleSurface;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SurfaceFilesTest {
    @TempDir
    Path folder;

    private TriangleSurface read(String text) throws IOException {
        return SurfaceFiles.read(Files.writeString(folder.resolve("part.obj"), text));
    }

    @Test
    void objPolygonsBecomeTrianglesWithTheirUvs() throws IOException {
        TriangleSurface quad = read(
                "\uFEFFv 0 0 0 1 1 1\r\nV 2 0 0\r\nv 2 3 0\nv\t0 3 0\nvt 0.5\nvt 0.25 0.75 0\nf 1/1 2/1/9 \\\n -2/1 -1/-1 # quad");
        assertThat(quad.triangleCount()).isEqualTo(2);
        assertThat(List.of(quad.coordinate(1, 1, 0), quad.coordinate(1, 2, 1), quad.uv(1, 2, 1), quad.uv(0, 0, 0)))
                .containsExactly(2f, 3f, 0.75f, 0.5f);
        assertThat(read("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1//1 2//1 3//1\n").hasUvs())
                .isFalse();
    }

    @Test
    void stlIsReadAsTextOrBinaryEvenIfBothSaySolid() throws IOException {
        TriangleSurface text = read(
                "solid a vertex\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nVERTEX 0 2.5E0 0\nendloop\nendfacet\nendsolid a\n");
        byte[] bytes = Encodings.bytes(
                ByteOrder.LITTLE_ENDIAN,
                "solid" + " ".repeat(75),
                1,
                new float[] {0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2.5f, 0},
                new byte[2]);
        for (TriangleSurface surface : List.of(text, SurfaceFiles.read(Files.write(folder.resolve("b.stl"), bytes)))) {
            assertThat(surface.triangleCount()).isOne();
            assertThat(surface.coordinate(0, 2, 1)).isEqualTo(2.5f);
        }
    }

    @Test
    void faultsAreNamedWithTheirLine() {
        assertThatThrownBy(() -> read("v 0 0 0\nf 1 1 2\n"))
                .hasMessageContainingAll("part.obj", "line 2", "vertex 2 is out of range");
        assertThatThrownBy(() -> read("v 0 0 0\nv 0 0\nv 1 1 1\n")).hasMessageContainingAll("line 2", "too few");
        assertThatThrownBy(() -> read("v 0 0 0\n"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no triangles");
    }

    @Test
    void textureIsFoundOnlyInTheObjsFolder() throws IOException {
        Path inner = Files.createDirectory(folder.resolve("inner"));
        Path obj = Files.writeString(inner.resolve("a.obj"), "mtllib my a.mtl\n");
        Files.writeString(inner.resolve("my a.mtl"), "newmtl m\nmap_Kd ..\\skin.png\n");
        Files.writeString(folder.resolve("skin.png"), "");
        assertThat(SurfaceFiles.findTextures(obj))
                .containsExactly(inner.toRealPath().resolve("skin.png"));
        Path own = Files.writeString(inner.resolve("skin.png"), "");
        assertThat(SurfaceFiles.findTextures(obj)).containsExactly(own.toRealPath());
    }

    @Test
    void oneLineMayNameSeveralLibraries() throws IOException {
        Files.writeString(folder.resolve("a.mtl"), "newmtl other\n");
        Files.writeString(folder.resolve("my b.mtl"), "newmtl m\nmap_Kd skin.png\n");
        Path skin = Files.writeString(folder.resolve("skin.png"), "");
        Path obj = Files.writeString(folder.resolve("a.obj"), "mtllib a.mtl my b.mtl\nusemtl m\n");

        assertThat(SurfaceFiles.findTextures(obj)).containsExactly(skin);
    }

    @Test
    void objThatNamesUvsWhichItLacksHasNone() throws IOException {
        assertThat(read("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1/1 2/2 3/3\n").hasUvs()).isFalse();
    }

    @Test
    void everyFormatGivesTheSameQuad() throws IOException {
        String points = "0 0 0\n2 0 0\n2 3 0\n0 3 0\n";
        String ply = """
ply
format ascii 1.0
element vertex 4
property float x
property float y
property float z
element face 1
property list uchar int vertex_indices
end_header
""";
        String vtk = "# vtk DataFile Version 3.0\n\nASCII\nDATASET POLYDATA\nPOINTS 4 float\n" + points;
        for (String text : List.of(
                ply + points + "4 0 1 2 3\n",
                vtk + "LINES 1 3\n2 0 1\nPOLYGONS 1 5\n4 0 1 2 3\n",
                vtk + "POLYGONS 2 4\nOFFSETS vtktypeint64\n0 4\nCONNECTIVITY vtktypeint64\n0 1 2 3\n",
                vtk + "TRIANGLE_STRIPS 1 5\n4 1 2 0 3\n",
                """
                <VTKFile type="PolyData"><PolyData><Piece NumberOfPoints="4" NumberOfPolys="1">
                <Points><DataArray type="Float32" format="ascii">%s</DataArray></Points>
                <Polys><DataArray type="Int32" Name="connectivity" format="ascii">0 1 2 3</DataArray>
                <DataArray type="Int32" Name="offsets" format="ascii">4</DataArray></Polys>
                </Piece></PolyData></VTKFile>""".formatted(points),
                """
$MeshFormat
2.2 0 8
$EndMeshFormat
$Nodes
4
1 0 0 0
2 2 0 0
3 2 3 0
4 0 3 0
$EndNodes
$Elements
1
1 3 2 0 1 1 2 3 4
$EndElements
""")) {
            TriangleSurface quad = read(text);
            Triangle triangle = new Triangle(quad);
            assertThat(quad.triangleCount()).as(text).isEqualTo(2);
            assertThat(triangle.at(0).normal().z + triangle.at(1).normal().z)
                    .as(text)
                    .isEqualTo(2 * 6);
            assertThatThrownBy(() -> TetMeshFiles.read(folder.resolve("part.obj")))
                    .hasMessageContainingAll("is a surface", "sinew soft mesh");
        }
    }

    @Test
    void binaryPlyGivesItsFacesUvsAndTexture() throws IOException {
        Path skin = Files.writeString(folder.resolve("my skin.png"), "");
        Path file = Files.write(
                folder.resolve("scan.ply"),
                Encodings.bytes(
                        ByteOrder.BIG_ENDIAN,
                        """
ply
format binary_big_endian 1.0
comment TextureFile my skin.png
element vertex 3
property float x
property float y
property float z
property float quality
element face 1
property list int uint vertex_indices
property list int float texcoord
end_header
""".replace("\n", "\r\n"),
                        new float[] {0, 0, 0, 9, 1, 0, 0, 9, 0, 2.5f, 0, 9},
                        new int[] {3, 0, 1, 2, 6},
                        new float[] {0, 0, 1, 0, 0.25f, 0.75f}));
        TriangleSurface scan = SurfaceFiles.read(file);

        assertThat(List.of(scan.coordinate(0, 2, 1), scan.uv(0, 2, 0), scan.uv(0, 2, 1)))
                .containsExactly(2.5f, 0.25f, 0.75f);
        assertThat(SurfaceFiles.findTextures(file)).containsExactly(skin);
    }

    @Test
    void onlyTheMaterialsInUseGiveTextures() throws IOException {
        Files.writeString(
                folder.resolve("a.mtl"), "newmtl floor\nmap_Kd floor.png\nnewmtl cow\nmap_Kd -s 1 1 1 cow.png\n");
        Path cow = Files.writeString(folder.resolve("cow.png"), "");

        assertThat(SurfaceFiles.findTextures(Files.writeString(folder.resolve("a.obj"), "mtllib a.mtl\nusemtl cow\n")))
                .containsExactly(cow.toRealPath());
    }
}
