package dev.sinew.fbx;

import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.format.ModelFormat;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Skeleton;
import java.util.List;
import java.util.regex.Pattern;

/** FBX as one format among others; see {@link Fbx}. */
public final class FbxFormat implements ModelFormat {
    private static final Pattern ASCII = Pattern.compile("\\A; *FBX \\d|(?m)^\\s*FBXHeaderExtension\\s*:");

    /** Makes the format, which keeps no state. */
    public FbxFormat() {}

    @Override
    public String name() {
        return "FBX";
    }

    @Override
    public List<String> extensions() {
        return List.of("fbx");
    }

    @Override
    public boolean recognises(ModelFile file) {
        return file.startsWith(BinaryFields.MAGIC)
                || ASCII.matcher(file.opening()).find();
    }

    @Override
    public Model read(ModelFile file, ImportOptions options) {
        if (!recognises(file)) {
            throw file.bad(
                    file.opening().isEmpty()
                            ? "is empty"
                            : "is not an FBX file: it begins with neither the binary nor the ASCII header");
        }
        WorkAllowance allowance = new WorkAllowance(options, file.bytes().length);
        Omissions omissions = new Omissions();
        Model model;
        try (ReadAhead ahead = new ReadAhead(options.memoryLimit())) {
            FbxField root = file.startsWith(BinaryFields.MAGIC)
                    ? BinaryFields.read(file, allowance, ahead)
                    : TextFields.read(file, allowance);
            model = model(new FbxScene(root, allowance), file, allowance, omissions);
        }
        omissions.report(options);
        return model;
    }

    private static Model model(FbxScene scene, ModelFile file, WorkAllowance allowance, Omissions omissions) {
        List<TakeSpan> takes = TakeSpan.all(scene, allowance);
        JointTree tree = new JointTree(scene, takes, allowance);
        ShapeWeights weights = new ShapeWeights(scene, allowance);
        Surfaces surfaces = new Surfaces(new TextureImages(scene, file, omissions));
        List<MeshPart> parts = new SceneMeshes(scene, tree, weights, surfaces, allowance, omissions).parts();
        List<ClipSource> clips = takes.stream()
                .map(new TakeClips(scene, tree, weights, allowance)::source)
                .toList();
        return new Model(file.stem(), new Skeleton(tree.joints(), weights.morphs()), parts, List.of(), clips);
    }
}
