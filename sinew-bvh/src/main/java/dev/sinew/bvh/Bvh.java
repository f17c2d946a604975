package dev.sinew.bvh;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.model.Model;
import java.nio.file.Path;

/** Reads BVH files: a skeleton in the file's units, no mesh, and one clip that is named after the file. */
public final class Bvh {
    private Bvh() {}

    /**
     * Reads a file with the default options.
     *
     * @throws BadInputException if it is missing, damaged or past a limit
     */
    public static Model read(Path file) {
        return read(file, ImportOptions.DEFAULT);
    }

    /**
     * Reads a file.
     *
     * @throws BadInputException if it is missing, damaged or past a limit
     */
    public static Model read(Path file, ImportOptions options) {
        return new BvhFormat().read(ModelFile.of(file, options), options);
    }
}
