package dev.sinew.gltf;

import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.format.ModelFormat;
import dev.sinew.core.model.Model;
import dev.sinew.gltf.internal.read.ModelReader;
import java.util.List;
import java.util.regex.Pattern;

/** glTF 2.0, as JSON or as one binary file, and the VRM avatars and animations that are built on it. */
public final class GltfFormat implements ModelFormat {
    /** Members come in any order, so any that only glTF has will do. */
    private static final Pattern JSON =
            Pattern.compile("(?s)[{/].*\"(asset|accessors|buffers|bufferViews|scenes|scene|skins"
                    + "|samplers|primitives|pbrMetallicRoughness|extensionsUsed|extensionsRequired|mesh)\"\\s*:");

    /** Creates the format, which has no state. */
    public GltfFormat() {}

    @Override
    public String name() {
        return "glTF";
    }

    @Override
    public List<String> extensions() {
        return List.of("glb", "gltf", "vrm", "vrma");
    }

    @Override
    public boolean recognises(ModelFile file) {
        return file.startsWith("glTF") || JSON.matcher(file.opening()).lookingAt();
    }

    @Override
    public Model read(ModelFile file, ImportOptions options) {
        return ModelReader.read(file, file.stem(), options);
    }
}
