package dev.sinew.soft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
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
    void onlyTheMaterialsInUseGiveTextures() throws IOException {
        Files.writeString(
                folder.resolve("a.mtl"), "newmtl floor\nmap_Kd floor.png\nnewmtl cow\nmap_Kd -s 1 1 1 cow.png\n");
        Path cow = Files.writeString(folder.resolve("cow.png"), "");

        assertThat(SurfaceFiles.findTextures(Files.writeString(folder.resolve("a.obj"), "mtllib a.mtl\nusemtl cow\n")))
                .containsExactly(cow.toRealPath());
    }
}
