package dev.sinew.m2.format;

import dev.sinew.core.BadInputException;
import dev.sinew.core.support.InputFiles;
import dev.sinew.m2.files.M2Files;
import dev.sinew.m2.files.M2Folder;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/**
 * Reads M2 models of versions 256 to 274, plain or chunked. Once set up, a parser may be shared between threads.
 *
 * <pre>{@code
 * M2 m2 = new M2Parser().setLazyAnimations(true).parse(Path.of("Hobgoblin.M2"));
 * }</pre>
 */
public final class M2Parser {
    private static final int FIRST_VERSION = 256;
    private static final int LAST_VERSION = 274;

    private boolean lazyAnimations;

    /** Creates an eager parser. */
    public M2Parser() {}

    /**
     * Chooses when {@code .anim} files are read: all during the parse (the default), or each on {@link
     * M2#loadSequence}.
     *
     * @return this parser
     */
    public M2Parser setLazyAnimations(boolean lazy) {
        lazyAnimations = lazy;
        return this;
    }

    /**
     * Reads a model whose other files lie beside it.
     *
     * @throws BadInputException if the model or its {@code .skel} is missing or damaged
     */
    public M2 parse(Path file) {
        return parse(file, M2Folder.beside(file));
    }

    /**
     * Reads a model whose other files come from {@code files}.
     *
     * @throws BadInputException if the model or its {@code .skel} is missing or damaged
     */
    public M2 parse(Path file, M2Files files) {
        // An archive may have gigabytes, so it is recognised before it is read.
        Containers.refuseArchives(new FileBlock(file.toString(), InputFiles.head(file, 64)));
        return parse(file.toString(), InputFiles.read(file), files);
    }

    /**
     * Reads a model from memory, as from an archive.
     *
     * @param name the model's file name or path, from which its other files' names follow
     * @param bytes the file; the model keeps its keys in this array, so the caller must not change it afterwards
     * @throws BadInputException if the model or its {@code .skel} is missing or damaged
     */
    public M2 parse(String name, byte[] bytes, M2Files files) {
        Map<String, FileBlock> chunks = Containers.open(new FileBlock(name, bytes));
        FileBlock body = Objects.requireNonNull(chunks.get("MD21"));
        body.require(1, 0, 8, "the header");
        int version = body.i32(4);
        if (version < FIRST_VERSION || version > LAST_VERSION) {
            throw body.bad("has M2 version " + Integer.toUnsignedString(version) + ", and only versions "
                    + FIRST_VERSION + " to " + LAST_VERSION + " are known.");
        }
        body.require(1, 0, Header.END.at(version), "the header");
        String stem = InputFiles.stem(name);
        RigReader.Rig rig = new RigReader(version).read(body, chunks, stem, files);
        M2 m2 = new M2(body, chunks, stem, files, rig, lazyAnimations);
        if (!lazyAnimations) {
            rig.residency().loadAll();
        }
        return m2;
    }
}
