package dev.sinew.mpq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesTest {
    private static final byte[] TEXT = "a sector that shrinks. ".repeat(3001).getBytes(UTF_8);
    private static final byte[] NOISE = new byte[40_003];

    static {
        new Random(1).nextBytes(NOISE);
    }

    private static final Map<String, byte[]> FILES = Map.of(
            "Creature/Wolf/Wolf.m2",
            TEXT,
            "Creature/Wolf/Wolf.blp",
            NOISE,
            "Creature/Wolf/Pup/empty",
            new byte[0],
            "tiny.txt",
            new byte[] {7});

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-M 1",
                "-M 2 -C BZIP2",
                "-M 3 -S",
                "-M 4",
                "-M 1 -E",
                "-M 4 -E -F -S",
                "-M 2 -C none",
                "-M 2 -C none -E -F",
                "-M 4 -U",
                "-M 1 -U -C BZIP2",
                "-M 2 -N -A",
                "-M 2 -O 1031"
            })
    void readsWhatStormLibWrote(String options) throws IOException {
        Archives archive = Archives.open(Smpq.write(folder.resolve("a.mpq"), FILES, options.split(" ", -1)));

        FILES.forEach((name, bytes) -> assertThat(archive.read(name)).as(name).isEqualTo(bytes));
        assertThat(archive.find("CREATURE\\wolf\\WOLF.M2")).contains("creature/wolf/wolf.m2");
        assertThat(archive.find("Creature/Wolf/Dog.m2")).isEmpty();
    }

    @Test
    void listsAFolderAndEveryPath() throws IOException {
        Archives archive = Archives.open(Smpq.write(folder.resolve("a.mpq"), FILES));

        assertThat(archive.list("creature\\WOLF")).containsExactly("Wolf.blp", "Wolf.m2");
        assertThat(archive.list("")).containsExactly("tiny.txt");
        assertThat(archive.paths()).containsExactlyInAnyOrderElementsOf(FILES.keySet());
    }

    @ParameterizedTest
    @CsvSource({"LZMA,LZMA", "PKWARE,PKWARE", "IMPLODE,implode", "HUFFMANN,Huffman"})
    void otherCompressionIsRefusedByName(String option, String name) throws IOException {
        Archives archive = Archives.open(Smpq.write(folder.resolve("a.mpq"), FILES, "-M", "1", "-C", option));

        assertThatThrownBy(() -> archive.read("Creature/Wolf/Wolf.m2"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("a.mpq", "Wolf.m2", name, "smpq -x");
    }

    @Test
    void anIncrementalPatchIsRefusedByName() throws IOException {
        Path file = Smpq.write(folder.resolve("a.mpq"), FILES);
        StoredFile whole = new MpqTables(file).find("tiny.txt").orElseThrow();
        StoredFile patch = new StoredFile(
                whole.archive(), whole.header(), whole.offset(), whole.storedSize(), 1, whole.flags() | 0x100000);

        assertThatThrownBy(() -> patch.read("tiny.txt")).hasMessageContainingAll("tiny.txt", "incremental patch");
    }

    @Test
    void anArchiveMayFollowAProgram() throws IOException {
        byte[] archive = Files.readAllBytes(Smpq.write(folder.resolve("a.mpq"), FILES, "-E", "-F"));
        Path joined = Files.write(folder.resolve("setup.exe"), new byte[9 * 512]);
        Files.write(joined, archive, StandardOpenOption.APPEND);

        assertThat(Archives.open(joined).read("Creature/Wolf/Wolf.m2")).isEqualTo(TEXT);
    }

    @Test
    void filesAndTablesMayLiePastFourGibibytes() throws IOException {
        byte[] small = Files.readAllBytes(Smpq.write(folder.resolve("a.mpq"), FILES, "-M", "2"));
        ByteBuffer header = ByteBuffer.wrap(small.clone(), 0, 44).order(ByteOrder.LITTLE_ENDIAN);
        ByteBuffer high = ByteBuffer.allocate(2 * header.getInt(28)).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.range(0, header.getInt(28)).forEach(block -> high.putShort(2 * block, (short) 1));
        header.putLong(32, 44).putShort(40, (short) 1).putShort(42, (short) 1);
        Path large = folder.resolve("large.mpq");
        try (FileChannel out = FileChannel.open(
                large, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SPARSE)) {
            out.write(new ByteBuffer[] {header, high});
            out.write(ByteBuffer.wrap(small), 1L << 32);
        }

        assertThat(Archives.open(large).read("Creature/Wolf/Wolf.blp")).isEqualTo(NOISE);
    }

    @Test
    void aFileIsReadFromItsOwnSectorsAlone() throws IOException {
        Path file = Smpq.write(folder.resolve("a.mpq"), FILES);
        Archives archive = Archives.open(file);
        StoredFile wolf = new MpqTables(file).find("Creature/Wolf/Wolf.m2").orElseThrow();
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, 0, (int) wolf.offset(), (byte) 0);
        Files.write(file, Arrays.copyOf(bytes, (int) (wolf.offset() + wolf.storedSize())));

        assertThat(archive.read("Creature/Wolf/Wolf.m2")).isEqualTo(TEXT);
    }

    @Test
    void threadsReadAtOnceAndAnInterruptedOneSpoilsNothing() throws IOException {
        Archives archive = Archives.open(Smpq.write(folder.resolve("a.mpq"), FILES, "-E"));
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> archive.read("tiny.txt")).isInstanceOf(BadInputException.class);
        assertThat(Thread.interrupted()).isTrue();

        assertThat(IntStream.range(0, 200).parallel().mapToObj(i -> archive.read("Creature/Wolf/Wolf.m2")))
                .allMatch(bytes -> Arrays.equals(bytes, TEXT));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "4"})
    void damageGivesTheRightBytesOrOneTypedError(String version) throws IOException {
        byte[] whole = Files.readAllBytes(Smpq.write(folder.resolve("a.mpq"), Map.of("a.txt", TEXT), "-M", version));
        Random random = new Random(2);
        int refused = 0;
        for (int i = 0; i < 600; i++) {
            byte[] damaged = Arrays.copyOf(whole, i % 4 == 0 ? random.nextInt(whole.length) : whole.length);
            if (i % 4 != 0) {
                damaged[random.nextInt(i % 4 == 1 ? 100 : whole.length)] ^= (byte) (1 + random.nextInt(255));
            }
            try {
                assertThat(Archives.open(Files.write(folder.resolve("b.mpq"), damaged))
                                .read("a.txt"))
                        .isEqualTo(TEXT);
            } catch (BadInputException e) {
                assertThat(e).hasMessageContaining("b.mpq");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(200);
    }

    @Test
    void eachArchiveOfAClientOverridesThoseBeforeIt() throws IOException {
        List<String> order = List.of(
                "common",
                "common-2",
                "expansion",
                "lichking",
                "enGB/locale-enGB",
                "enGB/lichking-locale-enGB",
                "enGB/patch-enGB",
                "patch",
                "enGB/patch-enGB-2",
                "enGB/patch-enGB-3",
                "patch-2",
                "patch-3",
                "Patch-A",
                "wow-update-base-9999",
                "wow-update-base-15211");
        Smpq.write(folder.resolve("Data/deDE/patch-deDE-9.MPQ"), Map.of("who", NOISE));
        Files.writeString(
                Files.createDirectory(folder.resolve("WTF")).resolve("Config.wtf"), "SET locale \"enGB\"\r\n");
        Smpq.write(folder.resolve("Data/enGB/speech-enGB.MPQ"), Map.of("other", TEXT));
        for (String name : order) {
            Smpq.write(folder.resolve("Data/" + name + ".MPQ"), Map.of("who", name.getBytes(UTF_8)));

            assertThat(Archives.open(folder).read("who")).asString(UTF_8).isEqualTo(name);
            assertThat(Archives.open(folder.resolve("Data")).read("who"))
                    .asString(UTF_8)
                    .isEqualTo(name);
        }
        Smpq.write(folder.resolve("Data/wow-update-16000.MPQ"), Map.of("base/who", NOISE, "enGB/who", TEXT));
        assertThat(Archives.open(folder).read("who")).isEqualTo(TEXT);
    }

    @Test
    void aDeletionMarkerHidesAnEarlierFile() throws IOException {
        Smpq.write(folder.resolve("common.MPQ"), FILES);
        Smpq.write(folder.resolve("patch.MPQ"), Map.of("tiny.txt", new byte[0]), "-D");
        Archives client = Archives.open(folder);

        assertThat(client.find("tiny.txt")).isEmpty();
        assertThat(client.paths()).hasSize(3).doesNotContain("tiny.txt");
    }

    @Test
    void aDamagedListOfNamesSpoilsOnlyTheListOfEveryPath() throws IOException {
        Smpq.write(folder.resolve("common.MPQ"), FILES);
        Path patch = Smpq.write(folder.resolve("patch.MPQ"), Map.of("new/" + "a".repeat(200), TEXT));
        StoredFile list = new MpqTables(patch).find("(listfile)").orElseThrow();
        byte[] bytes = Files.readAllBytes(patch);
        Arrays.fill(bytes, (int) list.offset(), (int) (list.offset() + list.storedSize()), (byte) 0);
        Files.write(patch, bytes);
        Archives client = Archives.open(folder);

        assertThat(client.list("Creature/Wolf")).containsExactly("Wolf.blp", "Wolf.m2");
        assertThatThrownBy(client::paths).hasMessageContainingAll("patch.MPQ", "(listfile)");
    }

    @Test
    void aCascInstallIsNamedWithTheWayOut() throws IOException {
        Files.createFile(Files.createDirectories(folder.resolve("Data/data")).resolve("0f00000012.idx"));
        for (Path given : List.of(folder, folder.resolve("Data"), Files.createDirectory(folder.resolve("_retail_")))) {
            assertThatThrownBy(() -> Archives.in(given)).hasMessageContainingAll("CASC", "wow.export");
        }
        assertThat(Archives.in(Files.createDirectory(folder.resolve("Exports"))))
                .isEmpty();
    }
}
