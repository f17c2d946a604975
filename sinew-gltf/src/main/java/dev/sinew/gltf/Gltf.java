package dev.sinew.gltf;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.model.Model;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.OutputFiles;
import dev.sinew.gltf.internal.read.ModelReader;
import dev.sinew.gltf.internal.write.ModelWriter;
import dev.sinew.gltf.internal.write.Stamp;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;

/** Reads and writes glTF 2.0. Every method may be called from any thread. */
public final class Gltf {
    private Gltf() {}

    /**
     * Reads a {@code .glb} or {@code .gltf} file and its buffers. Keys are checked now and decoded when their clip is
     * first used; an image is read when its texture is.
     *
     * @throws BadInputException if the file is missing, damaged, of another format or needs an unsupported extension
     */
    public static Model read(Path file) {
        return read(file, ReadOptions.DEFAULT);
    }

    /** As {@link #read(Path)}, with options. */
    public static Model read(Path file, ReadOptions options) {
        return new GltfFormat().read(ModelFile.of(file, options.common()), options.common());
    }

    /**
     * Reads a model that needs no other file, and copies the bytes.
     *
     * @param name what the model is called, and how errors refer to it
     * @throws BadInputException as {@link #read(Path)} does, and if a buffer lies in another file
     */
    public static Model read(byte[] bytes, String name) {
        return read(bytes, name, ReadOptions.DEFAULT);
    }

    /** As {@link #read(byte[], String)}, with options. No option lets it open a file. */
    public static Model read(byte[] bytes, String name, ReadOptions options) {
        return ModelReader.read(ModelFile.of(name, bytes.clone()), name, options.common());
    }

    /**
     * Writes a model as one {@code .glb} file: its joints, visible mesh parts, textures and clips. A failure leaves any
     * file that was there as it was. A clip or texture that cannot be read is left out, and named in the report.
     *
     * @throws BadInputException if the file cannot be written
     */
    public static ExportReport write(Model model, Path file) {
        return write(model, file, WriteOptions.DEFAULT);
    }

    /**
     * As {@link #write(Model, Path)}, with options.
     *
     * @throws IllegalArgumentException if they name a clip that the model lacks
     */
    public static ExportReport write(Model model, Path file, WriteOptions options) {
        ModelWriter writer = new ModelWriter(model, options.clips(model), options.progress());
        OutputFiles.write(file, writer::writeTo);
        return writer.report();
    }

    /**
     * As {@link #write(Model, Path, WriteOptions)}, to a stream that is left open. Nothing is written until the whole
     * export is ready.
     */
    public static ExportReport write(Model model, OutputStream out, WriteOptions options) throws IOException {
        ModelWriter writer = new ModelWriter(model, options.clips(model), options.progress());
        writer.writeTo(out);
        return writer.report();
    }

    /**
     * The name of the model that a file is Sinew's export of, or nothing if another tool wrote the file. The name is
     * empty text in an export of release 0.1.0.
     *
     * @throws BadInputException if the file cannot be read
     */
    public static Optional<String> exportedName(Path file) {
        return Stamp.modelName(InputFiles.opening(file));
    }
}
