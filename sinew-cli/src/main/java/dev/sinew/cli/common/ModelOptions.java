package dev.sinew.cli.common;

import dev.sinew.cli.m2.M2Options;
import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.ClipBinding;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.gltf.Gltf;
import dev.sinew.gltf.ReadOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Opens models of any format, for every command that takes one. */
public final class ModelOptions {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Option(
            names = "--clips-from",
            showDefaultValue = Help.Visibility.NEVER,
            paramLabel = "FILE",
            description = "Add another file's clips, bound by joint name. Repeat it for several.")
    List<Path> clipFiles = new ArrayList<>();

    @Option(
            names = "--allow-outside-paths",
            description = "Let a glTF file read buffers and images outside its own folder.")
    boolean outsidePaths;

    @Mixin
    M2Options m2 = new M2Options();

    /** Opens a model, or makes the mannequin when no file is given. */
    public Model open(@Nullable Path file) {
        return withBorrowedClips(file == null ? Mannequin.create() : read(file));
    }

    /** The options that only M2 has. */
    public M2Options m2() {
        return m2;
    }

    /** Opens a model with the details that {@code inspect} reports for its format. */
    public M2Options.Inspected inspect(@Nullable Path file) {
        if (file != null && FileKind.of(file) == FileKind.M2) {
            M2Options.Inspected found = m2.inspect(file);
            return new M2Options.Inspected(withBorrowedClips(found.model()), found.fields(), found.text());
        }
        return new M2Options.Inspected(open(file), Map.of(), "");
    }

    /**
     * The index of a clip that the user gave by index or by name.
     *
     * @throws BadInputException if the model has no such clip
     */
    public static int clipIndex(Model model, String clip) {
        if (clip.matches("[0-9]{1,9}") && Integer.parseInt(clip) < model.clips().size()) {
            return Integer.parseInt(clip);
        }
        try {
            return model.clipIndex(clip);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    model.name(),
                    clip.matches("[0-9]+")
                            ? "no clip " + clip + "; it has " + model.clips().size() + ", counted from 0"
                            : String.valueOf(e.getMessage()),
                    e);
        }
    }

    /** The files given with {@code --clips-from}. */
    public List<Path> clipFiles() {
        return List.copyOf(clipFiles);
    }

    /** Opens a model that only lends its clips. */
    public Model readForClips(Path file) {
        return FileKind.of(file) == FileKind.M2 ? m2.openForClips(file) : read(file);
    }

    /** Opens a model with its own clips alone. */
    public Model read(Path file) {
        return FileKind.of(file) == FileKind.M2
                ? m2.open(file)
                : Gltf.read(
                        file, ReadOptions.DEFAULT.withOutsidePaths(outsidePaths).withWarnings(this::warn));
    }

    private Model withBorrowedClips(Model own) {
        Model model = own;
        for (Path file : clipFiles) {
            Model other = readForClips(file);
            model = model.withClipsFrom(other);
            List<String> unmatched = new ClipBinding(other.skeleton(), model.skeleton()).unmatchedJoints();
            if (!unmatched.isEmpty()) {
                warn(file + ": " + unmatched.size() + " of its joints have no match in " + model.name() + ": "
                        + String.join(", ", unmatched));
            }
        }
        return model;
    }

    private void warn(String message) {
        Output.warn(command, message);
    }
}
