package dev.sinew.gltf;

import static dev.sinew.gltf.Fixture.array;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadFilesTest {
    private static final ReadOptions TRUSTING = ReadOptions.DEFAULT.withOutsidePaths(true);

    private final Fixture file = Fixture.triangle();

    @TempDir
    Path scratch;

    private Path write(String name, byte[] bytes) throws IOException {
        Path path = scratch.resolve(name);
        Files.createDirectories(path.getParent());
        return Files.write(path, bytes);
    }

    private Path modelNaming(String uri) throws IOException {
        return write("model/a.gltf", file.json(uri).getBytes(StandardCharsets.UTF_8));
    }

    private static void assertTriangle(Model model) {
        assertThat(array(model.parts().get(0).positions())).containsExactly(0, 0, 0, 1, 0, 0, 0, 1, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "a.bin, a.bin",
        "my%20data+1.bin, my data+1.bin",
        "my data.bin, my data.bin",
        "100%.bin, 100%.bin",
        "a%20b.bin, a%20b.bin",
        "./sub/../a.bin, a.bin",
        "Data\\\\Mesh.BIN, data/mesh.bin"
    })
    void aBufferIsFoundHoweverItsUriIsSpelled(String uri, String name) throws IOException {
        write("model/" + name, file.buffer());

        assertTriangle(Gltf.read(modelNaming(uri)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void textWithAByteOrderMarkAndCrlfIsRead(String encoding) throws IOException {
        assertTriangle(Gltf.read(("\uFEFF\r\n" + file.embedded().replace("\n", "\r\n\t")).getBytes(encoding), "a"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "\0\0", "\0\0\0"})
    void aJsonChunkMayBePaddedWronglyAndHoldLatinNames(String padding) {
        byte[] json =
                (file.with("nodes", "{'name':'Kopf\u00e4'}").json("") + padding).getBytes(StandardCharsets.ISO_8859_1);

        assertTriangle(Gltf.read(Fixture.glb(json, file.buffer()), "a"));
    }

    @Test
    void aMissingBufferIsNamed() throws IOException {
        Path model = modelNaming("gone.bin");

        assertThatThrownBy(() -> Gltf.read(model))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("a.gltf", "gone.bin", "missing");
    }

    @Test
    void aBufferThatIsAnLfsPointerOrCutShortSaysSo() throws IOException {
        Path model = modelNaming("a.bin");

        write("model/a.bin", Fixture.ascii("version https://git-lfs.github.com/spec/v1\n"));
        assertThatThrownBy(() -> Gltf.read(model)).hasMessageContainingAll("a.gltf", "a.bin", "git lfs pull");
        write("model/a.bin", new byte[20]);
        assertThatThrownBy(() -> Gltf.read(model))
                .hasMessageContainingAll("a.gltf", "a.bin", "truncated", "20 bytes of 36");
    }

    @Test
    void aPathOutsideTheFolderIsReadOnlyWhenAllowed() throws IOException {
        Path outside = write("outside.bin", file.buffer());
        Files.createSymbolicLink(Files.createDirectory(scratch.resolve("model")).resolve("link.bin"), outside);
        Files.createSymbolicLink(scratch.resolve("model/up"), scratch);

        for (String uri : List.of(
                "../outside.bin",
                "%2E%2E%2Foutside.bin",
                "..\\\\outside.bin",
                outside.toString(),
                outside.toUri().toString(),
                "link.bin",
                "LINK.bin",
                "up/outside.bin")) {
            Path model = modelNaming(uri);
            assertThatThrownBy(() -> Gltf.read(model))
                    .as(uri)
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("outside its folder");
            assertTriangle(Gltf.read(model, TRUSTING));
        }
    }

    @Test
    void aModelInALinkedFolderFindsItsOwnFiles() throws IOException {
        write("model/a.bin", file.buffer());
        Path link = Files.createSymbolicLink(
                scratch.resolve("link"), modelNaming("a.bin").getParent());

        assertTriangle(Gltf.read(link.resolve("a.gltf")));
    }

    @Test
    void nothingIsDownloadedAndBytesOpenNoFile() throws IOException {
        Path remote = modelNaming("https://example.invalid/a.bin");
        byte[] local = file.json(write("a.bin", file.buffer()).toString()).getBytes(StandardCharsets.UTF_8);

        assertThatThrownBy(() -> Gltf.read(remote, TRUSTING)).hasMessageContaining("downloads nothing");
        assertThatThrownBy(() -> Gltf.read(local, "a", TRUSTING)).hasMessageContaining("given as bytes");
    }

    @ParameterizedTest
    @CsvSource({"gone.png, missing", "../outside.png, outside its folder"})
    void anImageThatCannotBeHadLeavesTheModelUsable(String uri, String cause) throws IOException {
        write("outside.png", new byte[1]);
        Fixture textured = Fixture.triangle("", ",'material':0")
                .with("nodes", "{'mesh':0}")
                .with("materials", "{'emissiveTexture':{'index':0}}")
                .with("textures", "{'source':0}")
                .with("images", "{'uri':'" + uri + "'}");
        Model model = Gltf.read(write("model/a.glb", textured.glb()));

        assertTriangle(model);
        Texture texture = model.parts().get(0).material().textures().get(Material.Slot.EMISSION);
        assertThatThrownBy(texture::bytes).isInstanceOf(BadInputException.class).hasMessageContainingAll(uri, cause);
    }
}
