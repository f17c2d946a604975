package dev.sinew.gltf;

import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.format.ModelFormat;
import dev.sinew.core.model.Model;
import dev.sinew.gltf.internal.read.ModelReader;
import java.util.List;

/** glTF 2.0, as JSON or as one binary file. */
public final class GltfFormat implements ModelFormat {
    /** Creates the format, which has no state. */
    public GltfFormat() {}

    @Override
    public String name() {
        return "glTF";
    }

    @Override
    public List<String> extensions() {
        return List.of("glb", "gltf", "vrm");
    }

    /** Claims any JSON object, since the members that mark glTF may come last. */
    @Override
    public boolean recognises(ModelFile file) {
        return file.startsWith("glTF") || file.opening().startsWith("{");
    }

    @Override
    public Model read(ModelFile file, ImportOptions options) {
        return ModelReader.read(file, file.stem(), options);
    }
}
