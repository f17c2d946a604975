package dev.sinew.viewer;

import static dev.sinew.m2.fixture.Track.at;

import dev.sinew.core.format.ImportOptions;
import dev.sinew.formats.Models;
import dev.sinew.formats.Roots;
import dev.sinew.m2.fixture.Blps;
import dev.sinew.m2.fixture.Bytes;
import dev.sinew.m2.fixture.Dbcs;
import dev.sinew.m2.fixture.M2Writer;
import dev.sinew.m2.fixture.Track;
import dev.sinew.m2.model.M2Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A root with a damaged model, and a creature that is green in display 1 and black in display 2. */
final class SampleClient {
    private static final int UNLIT_TWO_SIDED = 0x5;
    private static final int BLACK = 0xff000000;

    private SampleClient() {}

    /** The creature's added pass is black until its UVs jump, at the end of its one clip, and then purple. */
    static Viewer.Builder browsing(Path root) throws IOException {
        Path folder = Files.createDirectories(root.resolve("Creature/Imp"));
        Track jump = new Track().in(0, at(0, 3_500_000), 0, 0, 0, 0.5f, 0, 0).interpolation(0);
        new M2Writer(264)
                .sequence(0, 0, 3_600_000, M2Writer.IN_FILE)
                .bone(-1, Track.none())
                .texture(11, "")
                .texture(0, "Glow.blp")
                .texture(0, "Sheen.blp")
                .material(UNLIT_TWO_SIDED, 0)
                .material(UNLIT_TWO_SIDED, 4)
                .material(UNLIT_TWO_SIDED, 6)
                .transform(Track.none(), Track.none(), Track.none())
                .transform(jump, Track.none(), Track.constant(0.4f, 1, 1))
                .triangle(0, 0, 0, -1)
                .pass(1, 0x80, 1, 2, -1)
                .pass(2, 0, 1, 1, -1)
                .write()
                .writeTo(folder);
        Bytes glow = new Bytes();
        for (int texel = 0; texel < 20; texel++) {
            glow.u32(texel < 15 ? BLACK : 0xff7700ff);
        }
        Files.write(folder.resolve("Glow.blp"), Blps.of(3, 8, 2, 20, 1, glow));
        // Only the doubling reflection makes the yellow skin green.
        Files.write(folder.resolve("Sheen.blp"), Blps.texel(0xff208080));
        Files.write(folder.resolve("Yellow.blp"), Blps.texel(0xffffff00));
        Files.write(folder.resolve("Black.blp"), Blps.texel(BLACK));
        Files.writeString(root.resolve("Broken.m2"), "MD20");
        new Dbcs()
                .model(3, "Creature\\Imp\\Imp.mdx", 1)
                .display(1, 3, 1, 0, "Yellow", "")
                .display(2, 3, 2, 0, "Black", "")
                .writeTo(root);
        ImportOptions options = ImportOptions.DEFAULT.withRoots(Roots.open(root));
        return Viewer.builder()
                .browse(
                        List.of("Broken.m2", "Creature/Imp/Imp.m2"),
                        (path, variant) -> Models.BUILT_IN.read(
                                Path.of(path),
                                options.with(
                                        M2Settings.DEFAULT.withDisplay(variant.orElse(M2Settings.FIRST_DISPLAY)))));
    }
}
