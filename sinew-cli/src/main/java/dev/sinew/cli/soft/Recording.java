package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.OutputFiles;
import dev.sinew.core.support.Purpose;
import dev.sinew.gltf.Gltf;
import dev.sinew.gltf.WriteOptions;
import dev.sinew.soft.body.RenderSurface;
import dev.sinew.soft.body.SoftBody;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector4fc;
import org.jspecify.annotations.Nullable;

/** Writes what a simulation gives: its last surface as OBJ or GLB, or its tets as a VTK series. */
final class Recording {
    private static final String MARK = "# Written by Sinew";
    private static final Purpose RESULT = Purpose.startingWith("the result of an earlier simulation", MARK);
    private static final String JOINT = "body";

    private final Path file;
    private final String format;
    private final Material outside;
    private final Material inside;
    private final OutputFiles files;
    private final Purpose export = new Purpose(RESULT.description(), this::isEarlierExport);
    private final @Nullable FrameSeries series;

    Recording(Path file, Optional<Texture> skin, Optional<Texture> flesh, Output output, OutputFiles files) {
        this.file = file;
        this.files = files;
        format = file.toString().toLowerCase(Locale.ROOT).replaceFirst("(?s).*\\.", "");
        output.require(
                Set.of("obj", "glb", "vtk").contains(format), "The output's name must end in .obj, .glb or .vtk");
        if (format.equals("obj")) {
            Stream.of(file, library(file)).forEach(written -> files.check(written, RESULT));
        } else if (format.equals("glb")) {
            files.check(file, export);
        }
        series = format.equals("vtk") ? new FrameSeries(file, files) : null;
        outside = skin.map(texture -> textured("outside", texture)).orElse(Material.matt("outside", 0.8f, 0.62f, 0.5f));
        inside = flesh.map(texture -> textured("inside", texture)).orElse(Material.matt("inside", 0.6f, 0.06f, 0.07f));
    }

    private boolean isEarlierExport(Path old) {
        return Gltf.exportedName(old)
                        .filter(name -> name.isEmpty() || name.equals(InputFiles.stem(file)))
                        .isPresent()
                && Gltf.read(old).skeleton().joints().get(0).name().equals(JOINT);
    }

    private static Path library(Path obj) {
        return obj.resolveSibling(InputFiles.stem(obj).replaceAll("\\s", "_") + ".mtl");
    }

    private static Material textured(String name, Texture texture) {
        return Material.matt(name, 1, 1, 1).withTexture(Material.Slot.COLOR, texture);
    }

    void frame(SoftBody body, double time) {
        if (series != null && body.remainingTets() > 0) {
            series.add(AxesOptions.blaming(file, body::toMesh), time);
        }
    }

    /** Adds the last files, and returns the one to open. */
    Path finish(SoftBody body) {
        if (series != null) {
            return series.finish();
        }
        RenderSurface surface = body.surface();
        if (format.equals("glb")) {
            List<MeshPart> parts = Stream.of(
                            part(surface, 0, surface.outsideTriangleCount(), outside),
                            part(surface, surface.outsideTriangleCount(), surface.triangleCount(), inside))
                    .filter(part -> part.vertexCount() > 0)
                    .toList();
            Skeleton root = new Skeleton(List.of(new Joint(JOINT, 0, -1, Transform.IDENTITY)));
            Model model = new Model(InputFiles.stem(file), root, parts, List.of(), List.of());
            files.add(file, export, out -> Gltf.write(model, out, WriteOptions.DEFAULT));
        } else {
            Path library = library(file);
            String materials = MARK + "\n" + describe(outside, library, "skin") + describe(inside, library, "inside");
            files.add(library, RESULT, out -> out.write(materials.getBytes(StandardCharsets.UTF_8)));
            files.add(
                    file,
                    RESULT,
                    out -> writeObj(
                            surface, library, new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8))));
        }
        return file;
    }

    private static MeshPart part(RenderSurface surface, int from, int to, Material material) {
        int[] corners = Arrays.copyOfRange(surface.triangles(), 3 * from, 3 * to);
        int first = IntStream.of(corners).min().orElse(0);
        int end = IntStream.of(corners).max().orElse(-1) + 1;
        Arrays.setAll(corners, i -> corners[i] - first);
        float[] uvs = Arrays.copyOfRange(surface.uvs(), 2 * first, 2 * end);
        for (int v = 1; v < uvs.length; v += 2) {
            uvs[v] = 1 - uvs[v];
        }
        return MeshPart.builder(
                        material.name(),
                        Arrays.copyOfRange(surface.positions(), 3 * first, 3 * end),
                        corners,
                        Skin.rigid(0))
                .normals(Arrays.copyOfRange(surface.normals(), 3 * first, 3 * end))
                .uvs(uvs)
                .material(material)
                .build();
    }

    private String describe(Material material, Path library, String role) {
        Texture texture = material.textures().get(Material.Slot.COLOR);
        Vector4fc colour = material.color();
        String plain = "newmtl " + material.name() + "\nKd " + colour.x() + " " + colour.y() + " " + colour.z() + "\n";
        if (texture == null) {
            return plain;
        }
        Skins.Saved image = Skins.save(texture, library, role, files);
        return "# Textured" + image.receipt() + "\n" + plain + "map_Kd "
                + image.file().getFileName() + "\n";
    }

    private static void writeObj(RenderSurface surface, Path library, Writer out) throws IOException {
        out.write(MARK + "\nmtllib " + library.getFileName() + "\n");
        for (int vertex = 0; vertex < surface.vertexCount(); vertex++) {
            writeRow("v", surface.positions(), 3, vertex, out);
            writeRow("vt", surface.uvs(), 2, vertex, out);
            writeRow("vn", surface.normals(), 3, vertex, out);
        }
        for (int triangle = 0; triangle < surface.triangleCount(); triangle++) {
            if (triangle == 0 || triangle == surface.outsideTriangleCount()) {
                out.write(triangle < surface.outsideTriangleCount() ? "usemtl outside\n" : "usemtl inside\n");
            }
            out.write('f');
            for (int corner = 0; corner < 3; corner++) {
                int vertex = surface.triangles()[3 * triangle + corner] + 1;
                out.write(" " + vertex + "/" + vertex + "/" + vertex);
            }
            out.write('\n');
        }
        out.flush();
    }

    private static void writeRow(String keyword, float[] values, int each, int vertex, Writer out) throws IOException {
        out.write(keyword);
        for (int i = 0; i < each; i++) {
            out.write(" " + values[each * vertex + i]);
        }
        out.write('\n');
    }
}
