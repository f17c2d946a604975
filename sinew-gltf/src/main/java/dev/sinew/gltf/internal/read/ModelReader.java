package dev.sinew.gltf.internal.read;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Json;
import dev.sinew.core.support.JsonDialect;
import dev.sinew.gltf.internal.Glb;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a whole document. What its parts and the core refuse as an argument gains the file's name here. */
public final class ModelReader {
    private static final Set<String> SUPPORTED = Set.of(
            "KHR_mesh_quantization",
            SpecularGlossiness.EXTENSION,
            Meshopt.EXT,
            Meshopt.KHR,
            DracoPrimitive.EXTENSION,
            MaterialReader.TRANSFORM,
            Glb.UNLIT,
            Nodes.VISIBILITY,
            HumanoidReader.VRM_0,
            HumanoidReader.VRM_1,
            HumanoidReader.VRM_ANIMATION,
            Animations.POINTER);

    /** Extensions that change only how a renderer shades, and so no vertex or joint. */
    private static final Pattern SHADING = Pattern.compile("(KHR|VRMC)_materials_.*|KHR_lights_punctual");

    private ModelReader() {}

    /** Keeps the bytes, which must not change. */
    public static Model read(ModelFile file, String name, ImportOptions options) {
        Resources resources = new Resources(file);
        Set<String> warnings = new LinkedHashSet<>();
        Model model;
        try {
            Container container = Container.open(file, JsonDialect.exported(options.memoryLimit()));
            Json root = container.root();
            checkExtensions(root, warnings::add);
            Budget budget = new Budget(options, file.bytes().length);
            Buffers buffers = new Buffers(container, resources, budget);
            Animations animations = new Animations(root, buffers, budget, warnings::add);
            Nodes nodes = new Nodes(root, animations.movedNodes());
            MaterialReader materials = new MaterialReader(root, buffers, resources);
            NotesReader notes = new NotesReader(root);
            List<MeshPart> parts = new MeshReader(root, buffers, budget, nodes, materials).parts(notes);
            model = new Model(name, nodes.skeleton(), parts, nodes.attachments(), animations.clips(nodes));
            model = model.withNotes(notes.finish(model.skeleton().joints()));
            model = HumanoidReader.declare(model, root, warnings::add);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(file.name(), String.valueOf(e.getMessage()), e);
        }
        warnings.forEach(options::warn);
        return model;
    }

    private static void checkExtensions(Json root, Consumer<String> warnings) {
        List<String> refused = unsupported(root.get("extensionsRequired"))
                .filter(SHADING.asMatchPredicate().negate())
                .toList();
        if (!refused.isEmpty()) {
            throw new IllegalArgumentException("requires " + String.join(", ", refused)
                    + ", which Sinew does not support. Export it again without that");
        }
        List<String> ignored = unsupported(root.get("extensionsUsed")).toList();
        if (!ignored.isEmpty()) {
            warnings.accept("extensions were ignored: " + String.join(", ", ignored));
        }
    }

    private static Stream<String> unsupported(Json names) {
        return names.items().stream()
                .map(Json::text)
                .filter(name -> !SUPPORTED.contains(name) && !MaterialReader.IMAGE_EXTENSIONS.contains(name));
    }
}
