package dev.sinew.cli.m2;

import dev.sinew.core.BadInputException;
import dev.sinew.core.model.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options that say where an M2 model's siblings and textures are. */
public class M2Options {
    @Option(names = "--root", paramLabel = "FOLDER", description = "A folder to search for M2 textures.")
    List<Path> roots = new ArrayList<>();

    /** Opens an M2 model lazily. */
    public Model open(Path file) {
        throw new BadInputException(file.toString(), "M2 models cannot be read yet");
    }

    /** Opens a model for {@code inspect}, with the JSON fields and the text that only M2 has. */
    public Inspected inspect(Path file) {
        return new Inspected(open(file), Map.of(), "");
    }

    /** A model and what {@code inspect} adds to its report. */
    public record Inspected(Model model, Map<String, Object> fields, String text) {}
}
