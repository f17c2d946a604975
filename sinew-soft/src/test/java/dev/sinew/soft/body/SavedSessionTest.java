package dev.sinew.soft.body;

import static dev.sinew.soft.body.Bodies.FRAME;
import static dev.sinew.soft.body.Bodies.JELLY;
import static dev.sinew.soft.body.Bodies.at;
import static dev.sinew.soft.body.Bodies.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.Texture;
import dev.sinew.soft.Shapes;
import dev.sinew.soft.mesh.FineSurface;
import dev.sinew.soft.mesh.TetMesh;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedSessionTest {
    private static final int SAVED_AT = 37;

    @Test
    void aWorldSavedInMidStrokeHasTheSameBits600StepsLater() throws IOException {
        SoftWorld saved = Theatre.world();
        Theatre.operate(saved, 0, SAVED_AT);
        SoftWorld loaded = SavedSession.read("theatre", Theatre.bytes(saved)).world();
        assertThat(readings(loaded)).isEqualTo(readings(saved));
        assertThat(loaded.links()).hasSize(2);
        assertThat(loaded.bodies().get(0).grabs()).hasSize(1);
        int particles = loaded.bodies().get(0).particleCount();
        for (SoftWorld world : List.of(saved, loaded)) {
            Theatre.operate(world, SAVED_AT, SAVED_AT + 600);
        }
        assertThat(loaded.bodies().get(0).particleCount()).isGreaterThan(particles);
        assertThat(readings(loaded)).isEqualTo(readings(saved));
    }

    @Test
    void aWorldThatIsSavedAndLoadedOverAndOverMatchesOneThatNeverIs() throws IOException {
        SoftWorld steady = Theatre.world();
        SoftWorld relayed = Theatre.world();
        for (int frame = 0; frame < 90; frame += 3) {
            relayed = SavedSession.read("theatre", Theatre.bytes(relayed)).world();
            Theatre.operate(steady, frame, frame + 3);
            Theatre.bytes(relayed);
            Theatre.operate(relayed, frame, frame + 3);
            assertThat(Arrays.mismatch(readings(relayed), readings(steady)))
                    .as("frame %d", frame)
                    .isEqualTo(-1);
        }
    }

    /** All that a caller can see of a world. */
    private static int[] readings(SoftWorld world) {
        IntStream.Builder bits = IntStream.builder();
        Vector3f v = new Vector3f();
        for (SoftBody body : world.bodies()) {
            for (int particle = 0; particle < body.particleCount(); particle++) {
                add(bits, body.position(particle, v));
                add(bits, body.velocity(particle, v));
                bits.add(body.piece(particle));
            }
            add(bits, body.pinForce(v));
            body.grabs().forEach(grab -> add(bits, grab.force(v)));
            body.toMesh().tetCornerUVs().ifPresent(uvs -> bits.add(Arrays.hashCode(uvs)));
            if (body.skin().isPresent()) {
                RenderSurface skin = body.surface();
                bits.add(Arrays.hashCode(Arrays.copyOf(skin.positions(), 3 * skin.vertexCount())));
                bits.add(Arrays.hashCode(Arrays.copyOf(skin.uvs(), 2 * skin.vertexCount())));
            }
        }
        world.colliders().forEach(collider -> add(bits, collider.force(v)));
        world.links().forEach(link -> bits.add(Float.floatToIntBits(link.tension())));
        return bits.build().toArray();
    }

    private static void add(IntStream.Builder bits, Vector3f v) {
        IntStream.range(0, 3).forEach(axis -> bits.add(Float.floatToIntBits(v.get(axis))));
    }

    @Test
    void aFileKeepsASkinsMaterialsAndTheCallersOwnData(@TempDir Path folder) {
        Texture image =
                new Texture("dots", "image/png", Texture.Wrap.CLAMP, Texture.Wrap.MIRROR, () -> new byte[] {7, 8});
        SoftBody body = Bodies.cube();
        Material plain = Material.matt("rind", 0.1f, 0.2f, 0.3f);
        body.setSkin(FineSurface.of(body.mesh().boundary(), plain.withTexture(Material.Slot.NORMAL, image)));
        Path file = folder.resolve("cube.session");
        SavedSession.of(body).attach("score", new byte[] {42}).write(file);

        SavedSession read = SavedSession.read(file);
        Material material =
                read.world().bodies().get(0).surface().skinMaterials().get(0);
        Texture kept = material.textures().get(Material.Slot.NORMAL);
        assertThat(material).isEqualTo(plain.withTexture(Material.Slot.NORMAL, kept));
        assertThat(kept.bytes()).containsExactly(7, 8);
        assertThat(kept.wrapV()).isEqualTo(Texture.Wrap.MIRROR);
        assertThat(read.attachment("score").orElseThrow()).containsExactly(42);
        assertThat(read.attachment("clock")).isEmpty();
    }

    @Test
    void aDamagedOrNewerFileIsRefusedByName() throws IOException {
        byte[] whole = Theatre.bytes(Theatre.world());
        byte[] flipped = whole.clone();
        flipped[whole.length / 2] ^= 1;
        byte[] newer = whole.clone();
        newer[20] = 3;
        assertRefused(flipped, "is damaged: its checksum is wrong");
        assertRefused(Arrays.copyOf(whole, whole.length - 1), "is damaged: it has been cut short");
        assertRefused(Arrays.copyOf(whole, 22), "is damaged");
        assertRefused(newer, "is a saved session of version 3");
        assertRefused(new byte[0], "is not a saved session");
    }

    @Test
    void theFirstVersionWhichHasNoLandingsOpensWhole() throws IOException {
        SoftWorld world = Theatre.world();
        byte[] whole = Theatre.bytes(world);
        byte[] first = Arrays.copyOf(whole, whole.length - 4 * world.bodies().size());
        ByteBuffer.wrap(first).order(ByteOrder.LITTLE_ENDIAN).putInt(20, 1).putInt(24, first.length - 32);
        assertThat(Theatre.bytes(
                        SavedSession.read("op.session", Theatre.resealed(first)).world()))
                .isEqualTo(whole);
    }

    private static void assertRefused(byte[] file, String cause) {
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(() -> SavedSession.read("op.session", file))
                .withMessageStartingWith("op.session: " + cause);
    }

    @Test
    void wrongNumbersUnderARightChecksumAreRefusedOrHarmless() throws IOException {
        byte[] whole = Theatre.smallFile();
        int[] values = {0, 1, 5, -1, -7, 1 << 30, Integer.MAX_VALUE};
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 500; i++) {
            byte[] file = whole.clone();
            ByteBuffer.wrap(file)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(32 + 4 * random.nextInt(whole.length / 4 - 8), values[i % values.length]);
            try {
                SavedSession.read("op.session", Theatre.resealed(file));
            } catch (BadInputException e) {
                assertThat(e.reason()).doesNotContain("checksum");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(50);
    }

    @Test
    void aMeshOfACutAndStretchedBodyKeepsItsShapeAtRest() {
        SoftBody body = Bodies.weightless(Shapes.block(4, 2, 2, 0.05f));
        body.cut(Cut.disc(at(0.11f, 0.1f, 0.05f), at(1, 0, 0), 0.075f));
        for (int particle = 0; particle < body.particleCount(); particle++) {
            body.setPosition(particle, position(body, particle).mul(1.2f, 1, 1));
        }
        TetMesh mesh = body.toMesh();
        SoftBody copy = new SoftBody(mesh, JELLY);
        copy.setGravity(new Vector3f());
        assertThat(copy.measure().volumeRatio()).isBetween(1.199, 1.201);
        assertThat(mesh.atRest().volume()).isBetween(0.001999, 0.002001);
        for (int frame = 0; frame < 60; frame++) {
            copy.step(FRAME);
        }
        assertThat(copy.measure().volumeRatio()).isBetween(0.99, 1.01);
    }
}
