package dev.sinew.m2.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.m2.fixture.Archive;
import dev.sinew.m2.fixture.Bytes;
import dev.sinew.m2.fixture.Imp;
import dev.sinew.m2.fixture.M2Writer;
import dev.sinew.m2.fixture.M2Writer.Form;
import dev.sinew.m2.fixture.Track;
import dev.sinew.m2.fixture.Tracks;
import dev.sinew.m2.model.M2Model;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadModelTest {
    private static void assertRefused(Archive archive, String... words) {
        assertThatThrownBy(archive::lazy)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Imp.")
                .hasMessageContainingAll(words);
    }

    private static Archive patched(int at, int value) {
        Archive archive = Imp.archive();
        ByteBuffer.wrap(archive.get(Archive.MODEL))
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(at, value);
        return archive;
    }

    @ParameterizedTest
    @CsvSource({"PTCH,delta", "SKIN,Open the .m2", "BLP2,texture", "MDLX,Warcraft III", "RIFF,no MD21", "glTF,not an M2"
    })
    void otherFilesAreNamedForWhatTheyAre(String magic, String cause) {
        Archive archive = new Archive();
        archive.files.put(Archive.MODEL, new Bytes().text(magic).padTo(400).toArray());

        assertRefused(archive, cause);
    }

    @Test
    void anArchiveOfAnySizeSaysHowToExtractIt(@TempDir Path temp) throws IOException {
        for (long size : new long[] {100, 3L << 30}) {
            Path file = temp.resolve("common.MPQ");
            try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
                sparse.writeBytes("MPQ\u001a");
                sparse.setLength(size);
            }
            assertThatThrownBy(() -> new M2Parser().parse(file)).hasMessageContainingAll("MPQ archive", "Extract");
        }
    }

    @Test
    void unknownVersionsAreRefused() {
        assertRefused(patched(4, 255), "version 255");
        assertRefused(patched(4, 275), "version 275");
    }

    @Test
    void anOffsetOrCountPastTheEndIsRefused() {
        assertRefused(patched(48, 0x7ffffff0), "the bones", "past the end");
        assertRefused(patched(60, -1), "the vertices", "past the end");
    }

    @ParameterizedTest
    @CsvSource({"264,PLAIN", "274,CHUNKED"})
    void everyTruncationIsRefused(int version, Form form) {
        Archive archive = Imp.writer(version, form).write();
        byte[] whole = archive.get(Archive.MODEL);
        for (int length = 0; length < whole.length - 40; length += 7) {
            archive.files.put(Archive.MODEL, Arrays.copyOf(whole, length));
            assertThatThrownBy(archive::lazy).as("%d bytes", length).isInstanceOf(BadInputException.class);
        }
    }

    @Test
    void badHierarchiesAreRefused() {
        assertRefused(
                new M2Writer(264)
                        .bone(-1, Track.none())
                        .bone(2, Track.none())
                        .bone(1, Track.none())
                        .write(),
                "cycle");
        assertRefused(new M2Writer(264).bone(0, Track.none()).write(), "cycle");
        assertRefused(new M2Writer(264).bone(5, Track.none()).write(), "parent 5");
    }

    @Test
    void smallFilesThatWouldCostMuchAreRefused() {
        int keys = 40_000;
        Bytes model = new Bytes().text("MD20").u32(256).padTo(324 + 4 * keys);
        Bytes weights = new Bytes();
        for (int track = 0; track < 2000; track++) {
            weights.u16(1, -1).u32(0, 0, keys, 324, keys, 324);
        }
        model.set(100, model.array(2000, weights));
        Archive sharedKeys = new Archive();
        sharedKeys.files.put(Archive.MODEL, model.toArray());
        M2Writer manySlots = new M2Writer(264);
        for (int i = 0; i < 2400; i++) {
            manySlots.sequence(i, 0, 1, 0).bone(-1, Track.none());
        }

        assertRefused(sharedKeys, "67108864 keys");
        assertRefused(manySlots.write(), "16777216 slots");
    }

    @Test
    void aMissingSkeletonSaysWhereToPutIt() {
        Archive archive = Imp.writer(274, Form.SKEL).write();
        archive.files.remove("Imp.skel");

        assertRefused(archive, "Imp.skel", "missing", "8003.skel");
    }

    @ParameterizedTest
    @CsvSource({"256,PLAIN", "264,PLAIN", "274,CHUNKED", "274,SKEL"})
    void damageAnywhereGivesAResultOrTheTypedError(int version, Form form) {
        Archive archive = Imp.writer(version, form).write();
        List<String> names = archive.files.keySet().stream().sorted().toList();
        int[] nasty = {0, 1, 2, -1, 0x7fffffff, 0x80000000, 0xffff, 0x7fc00000, 0x40000000, 400, 0x20001};
        Random random = new Random(version);
        int refused = 0;
        int runs = Integer.getInteger("sinew.fuzz", 500);
        for (int run = 0; run < runs; run++) {
            String name = random.nextBoolean() ? Archive.MODEL : names.get(random.nextInt(names.size()));
            byte[] whole = archive.get(name);
            ByteBuffer damaged = ByteBuffer.wrap(whole.clone()).order(ByteOrder.LITTLE_ENDIAN);
            for (int hit = random.nextInt(3); hit >= 0; hit--) {
                damaged.putInt(random.nextInt(whole.length - 3), nasty[random.nextInt(nasty.length)]);
            }
            archive.files.put(name, damaged.array());
            archive.asked.clear();
            try {
                useEverything(run % 2 == 0 ? archive.lazy() : archive.eager());
            } catch (BadInputException expected) {
                refused++;
            }
            archive.files.put(name, whole);
        }
        assertThat(refused).isBetween(runs / 20, runs - runs / 20);
    }

    private static void useEverything(M2 m2) {
        for (int sequence = 0; sequence < m2.sequences().size(); sequence++) {
            m2.loadSequence(sequence);
            for (M2Track track : Tracks.all(m2)) {
                track.keys(sequence).sample(500, new float[4]);
            }
        }
        M2Model model = M2Model.builder(m2).build();
        for (int clip = 0; clip < model.model().clips().size(); clip++) {
            model.model().curves(clip);
        }
    }
}
