package dev.sinew.cli.soft;

import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.OutputFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** The images on a body: beside {@code liver.vtk}, its skin is {@code liver.skin.png} or {@code liver.skin.jpg}. */
public final class Skins {
    private Skins() {}

    /** An image that is read when first needed, and must then be a PNG or JPEG. */
    public static Texture open(Path file) {
        boolean jpeg = file.toString().matches("(?i).*\\.jpe?g");
        byte[] magic = jpeg ? new byte[] {(byte) 0xFF, (byte) 0xD8} : new byte[] {(byte) 0x89, 'P', 'N', 'G'};
        return new Texture(
                InputFiles.stem(file),
                jpeg ? "image/jpeg" : "image/png",
                Texture.Wrap.REPEAT,
                Texture.Wrap.REPEAT,
                () -> {
                    byte[] bytes = InputFiles.read(file);
                    if (!InputFiles.startsWith(bytes, magic)) {
                        throw new BadInputException(
                                file.toString(), "is not a " + (jpeg ? "JPEG" : "PNG") + " image. Convert it to PNG");
                    }
                    return bytes;
                });
    }

    /** The skin beside a mesh, if there is one. */
    public static Optional<Texture> beside(Path mesh) {
        return Stream.of(".skin.png", ".skin.jpg")
                .map(ending -> mesh.resolveSibling(InputFiles.stem(mesh) + ending))
                .filter(Files::exists)
                .findFirst()
                .map(Skins::open);
    }

    /** Saves an image beside a file, and returns where. */
    static Path save(Texture texture, Path beside, String role) {
        String extension = texture.mimeType().equals("image/jpeg") ? ".jpg" : ".png";
        Path file = beside.resolveSibling(InputFiles.stem(beside) + "." + role + extension);
        byte[] bytes = texture.bytes();
        OutputFiles.write(file, out -> out.write(bytes));
        return file;
    }
}
