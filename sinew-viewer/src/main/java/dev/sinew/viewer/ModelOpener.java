package dev.sinew.viewer;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.ImportedModel;
import dev.sinew.core.format.Outfit;
import java.util.OptionalInt;

/** Opens the models that a page picks. It is called by one thread at a time. */
@FunctionalInterface
public interface ModelOpener {
    /**
     * Opens one of the paths that were given to {@link Viewer.Builder#browse}, and never another.
     *
     * @param variant the id of an {@link Outfit.Variant}, or nothing for the model's usual look
     * @throws BadInputException if it cannot. The page shows the message
     */
    ImportedModel open(String path, OptionalInt variant);
}
