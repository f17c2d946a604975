package dev.sinew.m2.format;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.IoFailures;
import dev.sinew.m2.files.M2Files;
import dev.sinew.m2.files.Sibling;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a model's other files as blocks, with the messages for those that are absent or unreadable. */
final class Siblings {
    private Siblings() {}

    static @Nullable FileBlock read(M2Files files, Sibling sibling) {
        try {
            byte[] bytes = files.read(sibling);
            if (bytes == null) {
                return null;
            }
            FileBlock block = new FileBlock(sibling.label(), bytes);
            Containers.refuseArchives(block);
            return block;
        } catch (IOException problem) {
            throw new BadInputException(sibling.label(), "cannot be read: " + IoFailures.describe(problem), problem);
        }
    }

    static FileBlock require(M2Files files, Sibling sibling, String model) {
        FileBlock block = read(files, sibling);
        if (block == null) {
            String byId = sibling.fileId() == 0
                    ? ""
                    : ", or name it " + Integer.toUnsignedString(sibling.fileId()) + "."
                            + sibling.kind().extension() + ", or give a list file";
            throw new BadInputException(sibling.label(), "is missing. Put it beside " + model + byId + ".");
        }
        return block;
    }
}
