package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.OutputFiles;
import dev.sinew.core.support.Purpose;
import dev.sinew.gltf.Gltf;
import dev.sinew.gltf.WriteOptions;
import dev.sinew.soft.body.RenderSurface;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.io.SurfaceExport;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector4fc;
import org.jspecify.annotations.Nullable;

/** The files that {@code -o} stands for: a simulation's last surface as OBJ or GLB, or its tets as a VTK series. */
final class SimulationFiles {
    private static final String MARK = "# Written by Sinew";
    private static final Purpose RESULT = Purpose.startingWith("the result of an earlier simulation", MARK);

    private final Path file;
    private final String format;
    private final Material outside;
    private final Map<Integer, Material> insides;
    private final OutputFiles files;
    private final Purpose export = new Purpose(RESULT.description(), this::isEarlierExport);
    private final @Nullable FrameSeries series;

    SimulationFiles(
            Path file, Optional<Texture> skin, Map<Integer, Material> insides, Output output, OutputFiles files) {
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
        this.insides = insides;
    }

    private boolean isEarlierExport(Path old) {
        return Gltf.exportedName(old)
                        .filter(name -> name.isEmpty() || name.equals(InputFiles.stem(file)))
                        .isPresent()
                && Gltf.read(old).skeleton().joints().get(0).name().equals(SurfaceExport.JOINT);
    }

    private static Path library(Path obj) {
        return obj.resolveSibling(InputFiles.stem(obj).replaceAll("\\s", "_") + ".mtl");
    }

    static Material textured(String name, Texture texture) {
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
            Model model = SurfaceExport.toModel(InputFiles.stem(file), surface, outside, this::inside);
            files.add(file, export, out -> Gltf.write(model, out, WriteOptions.DEFAULT));
        } else {
            Path library = library(file);
            String materials = MARK + "\n" + describeOutside(surface, library)
                    + insides.values().stream()
                            .distinct()
                            .map(inside -> describe(inside.name(), inside, library, inside.name()))
                            .collect(Collectors.joining());
            files.add(library, RESULT, out -> out.write(materials.getBytes(StandardCharsets.UTF_8)));
            files.add(file, RESULT, out -> {
                out.write((MARK + "\n").getBytes(StandardCharsets.UTF_8));
                SurfaceExport.writeObj(surface, String.valueOf(library.getFileName()), outside, this::inside, out);
            });
        }
        return file;
    }

    private Material inside(int region) {
        return Objects.requireNonNull(insides.get(region));
    }

    private String describeOutside(RenderSurface surface, Path library) {
        List<Material> skin = surface.skinMaterials();
        if (skin.isEmpty()) {
            return describe(outside.name(), outside, library, "skin");
        }
        return IntStream.range(0, skin.size())
                .mapToObj(i -> describe(SurfaceExport.skinName(i), skin.get(i), library, SurfaceExport.skinName(i)))
                .collect(Collectors.joining());
    }

    private String describe(String name, Material material, Path library, String role) {
        Texture texture = material.textures().get(Material.Slot.COLOR);
        Vector4fc colour = material.color();
        String plain = "newmtl " + name + "\nKd " + colour.x() + " " + colour.y() + " " + colour.z() + "\n";
        if (texture == null) {
            return plain;
        }
        Skins.Saved image = Skins.save(texture, library, role, files);
        return "# Textured" + image.receipt() + "\n" + plain + "map_Kd "
                + image.file().getFileName() + "\n";
    }
}
