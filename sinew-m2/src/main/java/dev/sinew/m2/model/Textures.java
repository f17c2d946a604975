package dev.sinew.m2.model;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.AssetSource;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.IoFailures;
import dev.sinew.m2.blp.Blp;
import dev.sinew.m2.files.M2Files;
import dev.sinew.m2.files.Sibling;
import dev.sinew.m2.format.M2;
import dev.sinew.m2.format.M2Texture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Fills a model's texture slots. Images are read and converted only when somebody asks for their bytes. */
final class Textures {
    private static final String PNG = "image/png";
    private static final byte[] PNG_MAGIC = {(byte) 0x89, 'P', 'N', 'G'};
    private static final byte[] JPEG_MAGIC = {(byte) 0xff, (byte) 0xd8, (byte) 0xff};
    private static final byte[] BLP_MAGIC = {'B', 'L', 'P'};

    record Image(String name, String mimeType, Supplier<byte[]> reader) {}

    /** A file that may hold an image. {@code label} is how messages name it. */
    record ImageFile(String name, String label, Supplier<byte[]> reader) {
        static ImageFile of(Path file) {
            return new ImageFile(String.valueOf(file.getFileName()), file.toString(), () -> InputFiles.read(file));
        }

        static ImageFile in(AssetSource folder, String name) {
            return new ImageFile(name, folder.label(name), () -> folder.read(name));
        }

        static ImageFile among(M2Files files, Sibling sibling) {
            String label = sibling.label();
            String name = label.substring(Math.max(label.lastIndexOf('/'), label.lastIndexOf('\\')) + 1);
            return new ImageFile(name, label, () -> {
                try {
                    byte[] bytes = files.read(sibling);
                    if (bytes == null) {
                        throw new BadInputException(label, "is missing.");
                    }
                    return bytes;
                } catch (IOException problem) {
                    throw new BadInputException(label, "cannot be read: " + IoFailures.describe(problem), problem);
                }
            });
        }
    }

    private Textures() {}

    static List<TextureSlot> slots(M2 m2, Map<Integer, Image> supplied) {
        var types = new TreeSet<>(m2.textures().stream().map(M2Texture::type).toList());
        for (int type : supplied.keySet()) {
            if (!types.contains(type)) {
                throw new BadInputException(
                        m2.file(), "has no texture of type " + type + ". Its types are " + types + ".");
            }
        }
        return m2.textures().stream()
                .map(slot -> new TextureSlot(
                        slot,
                        named(m2.files(), slot)
                                .or(() -> Optional.ofNullable(supplied.get(slot.type())))
                                .map(image -> new Texture(
                                        image.name, image.mimeType, wrap(slot, 0x1), wrap(slot, 0x2), image.reader))))
                .toList();
    }

    private static Texture.Wrap wrap(M2Texture slot, int bit) {
        return (slot.flags() & bit) != 0 ? Texture.Wrap.REPEAT : Texture.Wrap.CLAMP;
    }

    private static Optional<Image> named(M2Files files, M2Texture slot) {
        Sibling sibling = new Sibling(Sibling.Kind.BLP, slot.path(), slot.fileId());
        boolean found = slot.type() == 0 && (!slot.path().isEmpty() || slot.fileId() != 0) && files.contains(sibling);
        return found ? Optional.of(image(files, sibling)) : Optional.empty();
    }

    static Image image(M2Files files, Sibling sibling) {
        ImageFile file = ImageFile.among(files, sibling);
        return new Image(file.name, PNG, () -> {
            byte[] bytes = file.reader.get();
            return InputFiles.startsWith(bytes, PNG_MAGIC) ? bytes : Blp.toPng(file.label, bytes);
        });
    }

    /** Reads the file once now, so that a wrong name or format is reported to whoever gave it. */
    static Image image(ImageFile file) {
        byte[] bytes = file.reader.get();
        if (InputFiles.startsWith(bytes, BLP_MAGIC)) {
            return new Image(file.name, PNG, () -> Blp.toPng(file.label, file.reader.get()));
        }
        boolean png = InputFiles.startsWith(bytes, PNG_MAGIC);
        if (!png && !InputFiles.startsWith(bytes, JPEG_MAGIC)) {
            throw new BadInputException(file.label, "is not a BLP, PNG or JPEG image.");
        }
        return new Image(file.name, png ? PNG : "image/jpeg", file.reader);
    }
}
