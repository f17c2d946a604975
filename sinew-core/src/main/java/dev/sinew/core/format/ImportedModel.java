package dev.sinew.core.format;

import dev.sinew.core.model.Model;
import java.util.List;
import java.util.Optional;

/** A model with what only its format knows, in a form that a tool can show without knowing the format. */
@FunctionalInterface
public interface ImportedModel {
    /**
     * Facts about a file that a {@link Model} has no place for.
     *
     * @param key the format's name in lower case
     * @param fields the facts for programs
     * @param sections the same for people
     */
    record Report(String key, Record fields, List<Section> sections) {}

    /** A table, which may have no headings, and the lines that follow it. */
    record Section(List<String> headings, List<List<String>> rows, List<String> notes) {}

    /** The common model. */
    Model model();

    /** What {@code sinew inspect} adds to its description. */
    default Optional<Report> report() {
        return Optional.empty();
    }

    /** The choices of look that the file leaves to its game. Making it may read images. */
    default Optional<Outfit> outfit() {
        return Optional.empty();
    }
}
