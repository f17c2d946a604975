package dev.sinew.cli.model;

import dev.sinew.cli.common.ModelOptions;
import dev.sinew.cli.common.Output;
import dev.sinew.cli.common.Table;
import dev.sinew.cli.soft.TetInspection;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.format.ImportedModel;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Morph;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sinew inspect}. */
@Command(
        name = "inspect",
        description = "Describe a model or a tet mesh.",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  sinew inspect Knight.glb --joints",
            "  sinew inspect XBot.glb --clips-from Running.glb",
            "  sinew inspect liver.msh --uv liver.tetuv"
        })
public final class InspectCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "FILE", description = "The file (default: the built-in mannequin).")
    @Nullable
    Path file;

    @Option(names = "--joints", description = "List the joints too.")
    boolean listJoints;

    @Mixin
    Output output = new Output();

    @Mixin
    ModelOptions models = new ModelOptions();

    @Mixin
    TetInspection tets = new TetInspection();

    @Override
    public void run() {
        if (file != null && !models.recognises(file)) {
            output.refuse("is for a model, not a tet mesh", "--joints", "--clips-from", "--texture", "--geosets");
            tets.inspect(file, output);
            return;
        }
        output.refuse("is for a tet mesh", "--uv");
        ImportedModel imported = file == null ? Mannequin::create : models.readInDetail(file);
        Model model = models.withBorrowedClips(imported.model(), file);
        Optional<ImportedModel.Report> details = imported.report();
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("name", model.name());
        report.put("size", model.size());
        report.put(
                "joints",
                model.skeleton().joints().stream()
                        .map(j -> Output.fields("name", j.name(), "source", j.source(), "parent", j.parent()))
                        .toList());
        report.put("morphs", model.skeleton().morphs().stream().map(Morph::name).toList());
        report.put(
                "attachments",
                model.attachments().stream()
                        .map(a -> Output.fields("name", a.name(), "joint", a.joint()))
                        .toList());
        report.put(
                "parts",
                model.parts().stream()
                        .map(p -> Output.fields(
                                "name",
                                p.name(),
                                "vertices",
                                p.vertexCount(),
                                "triangles",
                                triangles(p),
                                "material",
                                p.material().name(),
                                "visible",
                                p.visible()))
                        .toList());
        report.put(
                "clips",
                model.clips().stream()
                        .map(c -> Output.fields(
                                "name", c.name(), "duration", c.duration(), "state", state(c), "playback", playback(c)))
                        .toList());
        model.humanoid().ifPresent(humanoid -> report.put("humanoid", HumanoidReport.fields(model, humanoid)));
        details.ifPresent(more -> report.put(more.key(), more.fields()));
        output.print(
                report,
                () -> summary(model) + (listJoints ? "\n" + joints(model) : "") + HumanoidReport.table(model) + "\n"
                        + clips(model) + "\n"
                        + details.stream()
                                .flatMap(more -> more.sections().stream())
                                .map(InspectCommand::section)
                                .collect(Collectors.joining("\n")));
    }

    private static String section(ImportedModel.Section section) {
        Table table = new Table(section.headings().toArray(String[]::new));
        section.rows().forEach(row -> table.row(row.toArray()));
        Table notes = new Table();
        section.notes().forEach(notes::row);
        return table.toString() + notes;
    }

    private static int triangles(MeshPart part) {
        return part.triangles().limit() / 3;
    }

    private static String state(ClipInfo clip) {
        return clip.streamed() ? "pending" : "resident";
    }

    private static String playback(ClipInfo clip) {
        return clip.playback().name().toLowerCase(Locale.ROOT);
    }

    private static Table summary(Model model) {
        List<MeshPart> parts = model.parts();
        return new Table()
                .row("Model", model.name())
                .row("Size", Table.format("%.4g", model.size()) + " (the diagonal, in its own units)")
                .row("Joints", model.skeleton().jointCount())
                .row("Humanoid", model.humanoid().map(HumanoidReport::summary).orElse("no"))
                .row("Mesh parts", parts.size())
                .row("Vertices", parts.stream().mapToLong(MeshPart::vertexCount).sum())
                .row(
                        "Triangles",
                        parts.stream().mapToLong(InspectCommand::triangles).sum())
                .row("Morphs", model.skeleton().morphs().size())
                .row("Attachments", model.attachments().size());
    }

    private static Table joints(Model model) {
        Table table = new Table("#", "Joint", "Parent", "Source");
        List<Joint> joints = model.skeleton().joints();
        for (int j = 0; j < joints.size(); j++) {
            Joint joint = joints.get(j);
            table.row(
                    j,
                    joint.name(),
                    joint.parent() < 0 ? "-" : joints.get(joint.parent()).name(),
                    joint.source());
        }
        return table;
    }

    private static String clips(Model model) {
        Table table = new Table("#", "Clip", "Seconds", "Plays", "State");
        for (int i = 0; i < model.clips().size(); i++) {
            ClipInfo clip = model.clips().get(i);
            table.row(i, clip.name(), Table.format("%.3f", clip.duration()), playback(clip), state(clip));
        }
        return model.clips().isEmpty() ? "No clips.\n" : table.toString();
    }
}
