package dev.sinew.fuzz;

import dev.sinew.core.BadInputException;
import dev.sinew.soft.body.SavedSession;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.Theatre;
import dev.sinew.soft.io.SurfaceFiles;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.io.TetSeeds;
import dev.sinew.soft.uv.TetUvSidecar;
import dev.sinew.soft.uv.WedgeUvLayout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The readers of soft bodies. */
final class SoftTargets {
    private SoftTargets() {}

    /** A mesh in any format, and for TetGen its elements as a second part. */
    static final class Tets implements Target {
        @Override
        public List<byte[]> seeds() {
            List<byte[]> seeds = new ArrayList<>(TetSeeds.encodings());
            seeds.add(Parts.join(List.of(
                    Parts.utf8("# nodes\n4 3 1 1\n1 0 0 0 9 1\n2 1 0 0 9 1\n3 0 1 0 9 1\n4 0 0 1 9 1\n"),
                    Parts.utf8("1 4 1\n1 1 2 3 4 7\n"))));
            return seeds;
        }

        @Override
        public void run(byte[] input) throws IOException {
            List<byte[]> parts = Parts.split(input);
            Path file = Files.write(Fuzz.file(parts.size() > 1 ? "pair.node" : "single.mesh"), parts.get(0));
            if (parts.size() > 1) {
                Files.write(Fuzz.file("pair.ele"), parts.get(1));
            }
            TetMeshFiles.readWithoutUvs(file);
        }
    }

    /** A surface, and perhaps a material library as a second part. */
    static final class Surfaces implements Target {
        @Override
        public List<byte[]> seeds() {
            ByteBuffer binary = ByteBuffer.allocate(134).order(ByteOrder.LITTLE_ENDIAN);
            return List.of(
                    Parts.join(List.of(Parts.utf8("""
                                    mtllib a.mtl
                                    usemtl m
                                    v 0 0 0
                                    v 2 0 0
                                    v 2 3 0
                                    v 0 3 1e0
                                    vt 0.5
                                    vt 0 1 0
                                    f 1/1 2/1/9 \\
                                     -2/1 -1/-1 # quad
                                    """), Parts.utf8("newmtl m\nmap_Kd -s 1 1 1 maps\\skin.png\n"))),
                    Parts.utf8("""
                            solid a
                            facet normal 0 0 1
                            outer loop
                            vertex 0 0 0
                            vertex 1 0 0
                            vertex 0 2.5 0
                            endloop
                            endfacet
                            endsolid a
                            """),
                    Parts.utf8("""
                            ply
                            format ascii 1.0
                            comment TextureFile skin.png
                            element vertex 3
                            property float x
                            property float y
                            property float z
                            element face 1
                            property list uchar int vertex_indices
                            property list uchar float texcoord
                            end_header
                            0 0 0 1 0 0 0 1 0
                            3 0 1 2 6 0 0 1 0 0 1
                            """),
                    Parts.utf8("""
                            # vtk DataFile Version 3.0

                            ASCII
                            DATASET POLYDATA
                            POINTS 4 float
                            0 0 0 1 0 0 0 1 0 1 1 0
                            TRIANGLE_STRIPS 1 5
                            4 0 1 2 3
                            POINT_DATA 4
                            TEXTURE_COORDINATES uv 2 float
                            0 0 1 0 0 1 1 1
                            """),
                    binary.putInt(80, 1).putFloat(108, 1).putFloat(124, 1).array());
        }

        @Override
        public void run(byte[] input) throws IOException {
            List<byte[]> parts = Parts.split(input);
            Path file = Files.write(Fuzz.file("surface.obj"), parts.get(0));
            SurfaceFiles.read(file);
            if (parts.size() > 1) {
                Files.write(Fuzz.file("a.mtl"), parts.get(1));
                SurfaceFiles.findTextures(file).forEach(Objects::requireNonNull);
            }
        }
    }

    /** A saved session. It is read as it is, and again with a right checksum, which gets the fuzzer to its contents. */
    static final class Session implements Target {
        @Override
        public List<byte[]> seeds() throws IOException {
            return List.of(Theatre.smallFile());
        }

        @Override
        public void run(byte[] input) throws IOException {
            Fuzz.allowingRefusal(() -> SavedSession.read("fuzz.session", input));
            SavedSession.read("fuzz.session", Theatre.resealed(input))
                    .world()
                    .bodies()
                    .forEach(SoftBody::measure);
        }
    }

    static final class Sidecar implements Target {
        @Override
        public List<byte[]> seeds() {
            float[] uvs = new float[WedgeUvLayout.floatCount(1)];
            uvs[1] = 1.5e-7f;
            return List.of(Parts.utf8(TetUvSidecar.write(uvs, 1, 4)));
        }

        @Override
        public void run(byte[] input) {
            TetUvSidecar.Result result = TetUvSidecar.tryRead(new String(input, StandardCharsets.UTF_8), 1, 4);
            if (result instanceof TetUvSidecar.Failed failed) {
                throw new BadInputException("fuzz.tetuv", failed.cause());
            }
            // Writing refuses UVs that are too few or not finite.
            TetUvSidecar.write(((TetUvSidecar.Loaded) result).uvs(), 1, 4);
        }
    }
}
