package dev.sinew.gltf.internal.write;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Humanoid;
import dev.sinew.gltf.ExportReport;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One export, built in memory by the constructor. */
public final class ModelWriter {
    private static final int NAMES_SHOWN = 5;

    private final List<byte[]> pieces;
    private final ExportReport report;

    /** @param clips indices in the model, rising */
    public ModelWriter(Model model, int[] clips, Consumer<ClipInfo> progress) {
        List<ExportedClip> takes = new ArrayList<>();
        List<ExportReport.Skipped> skipped = new ArrayList<>();
        for (int clip : clips) {
            ClipInfo info = model.clips().get(clip);
            try {
                takes.add(ExportedClip.read(model, clip));
            } catch (BadInputException e) {
                skipped.add(new ExportReport.Skipped(info.name(), String.valueOf(e.getMessage())));
            }
            progress.accept(info);
        }
        Switches switches = new Switches(takes);
        List<Integer> parts = new ArrayList<>();
        List<String> hidden = new ArrayList<>();
        for (int index = 0; index < model.parts().size(); index++) {
            MeshPart part = model.parts().get(index);
            if (!part.visible() && !switches.changes(part)) {
                hidden.add(part.name());
            } else if (part.vertexCount() > 0) {
                parts.add(index);
            }
        }
        List<String> leftOut = new ArrayList<>(model.notes().leftOut());
        if (!hidden.isEmpty()) {
            leftOut.add(hidden.size() + " hidden mesh " + (hidden.size() == 1 ? "part" : "parts") + " ("
                    + String.join(", ", hidden.subList(0, Math.min(hidden.size(), NAMES_SHOWN)))
                    + (hidden.size() > NAMES_SHOWN ? ", ...)" : ")"));
        }

        Mounts mounts = new Mounts(model, takes);
        Document document = new Document(model.name(), model.notes());
        NodeWriter nodes = new NodeWriter(document, model, mounts.rests());
        MaterialWriter materials = new MaterialWriter(document);
        Map<Integer, List<Integer>> morphs = new MeshWriter(document, nodes, materials, model, switches).write(parts);
        new AnimationWriter(document, nodes, model, morphs).write(takes, mounts, switches);

        model.humanoid()
                .filter(humanoid -> humanoid.evidence() == Humanoid.Evidence.DECLARED)
                .ifPresent(nodes::declare);

        pieces = document.finish();
        report = new ExportReport(
                pieces.stream().mapToLong(piece -> piece.length).sum(),
                parts.size(),
                materials.imageCount(),
                takes.stream().map(take -> take.info().name()).toList(),
                skipped,
                materials.skipped(),
                mounts.inexactJoints(),
                leftOut);
    }

    public void writeTo(OutputStream out) throws IOException {
        for (byte[] piece : pieces) {
            out.write(piece);
        }
    }

    public ExportReport report() {
        return report;
    }
}
