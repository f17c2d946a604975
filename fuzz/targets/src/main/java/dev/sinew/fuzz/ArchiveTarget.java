package dev.sinew.fuzz;

import dev.sinew.mpq.Archives;
import dev.sinew.mpq.Smpq;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An MPQ archive, with every file that it lists read. */
final class ArchiveTarget implements Target {
    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        Map<String, byte[]> files = Map.of("a/b.txt", Parts.utf8("sector ".repeat(1500)), "c", new byte[3]);
        for (String options : List.of("-M 1", "-M 2 -C BZIP2", "-M 3 -U", "-M 4 -E -F")) {
            Path archive = Fuzz.file("seed.mpq");
            Files.deleteIfExists(archive);
            seeds.add(Files.readAllBytes(Smpq.write(archive, files, options.split(" ", -1))));
        }
        return seeds;
    }

    @Override
    public void run(byte[] input) throws IOException {
        Archives archive = Archives.open(Files.write(Fuzz.file("fuzz.mpq"), input));
        archive.read("a/b.txt");
        archive.paths().forEach(archive::read);
    }
}
