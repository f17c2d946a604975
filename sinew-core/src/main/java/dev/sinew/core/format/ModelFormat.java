package dev.sinew.core.format;

import dev.sinew.core.BadInputException;
import dev.sinew.core.model.Model;
import java.util.List;

/** A kind of file that can be read as a {@link Model}. An implementation keeps no state, and serves any thread. */
public interface ModelFormat {
    /** What users call it, such as "glTF". */
    String name();

    /**
     * Its usual extensions, in lower case and without the dot. A file that no format recognises goes by these, so that
     * a damaged one gets its own reader's explanation.
     */
    List<String> extensions();

    /** Whether a file is of this format, judged by {@link ModelFile#startsWith} or {@link ModelFile#opening}. */
    boolean recognises(ModelFile file);

    /**
     * Reads a model that is right-handed and Y up, with times in seconds and joints parents first. Whatever has to be
     * left out is told to {@link ImportOptions#warn} before this returns.
     *
     * @throws BadInputException if the file is damaged, or past a limit
     */
    Model read(ModelFile file, ImportOptions options);

    /** As {@link #read}, with the details that only this format has. Most have none. */
    default ImportedModel readInDetail(ModelFile file, ImportOptions options) {
        Model model = read(file, options);
        return () -> model;
    }
}
