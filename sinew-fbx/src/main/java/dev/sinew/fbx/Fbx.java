package dev.sinew.fbx;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.model.Model;
import java.nio.file.Path;

/**
 * Reads FBX files as models in metres, with Y up and the file's front towards +Z. A take's keys are decoded when its
 * clip is first used, and an image when its texture is. Every method may be called from any thread.
 */
public final class Fbx {
    private Fbx() {}

    /**
     * Reads a file with the default options.
     *
     * @throws BadInputException if it is missing, damaged, past a limit or of a version outside 7.1 to 7.7
     */
    public static Model read(Path file) {
        return read(file, ImportOptions.DEFAULT);
    }

    /** As {@link #read(Path)}, with options. */
    public static Model read(Path file, ImportOptions options) {
        return new FbxFormat().read(ModelFile.of(file, options), options);
    }
}
