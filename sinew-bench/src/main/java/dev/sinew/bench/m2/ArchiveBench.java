package dev.sinew.bench.m2;

import dev.sinew.bench.Jmh;
import dev.sinew.core.format.Folder;
import dev.sinew.mpq.Archives;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code sinew bench mpq}. */
@Command(name = "mpq", description = "Time opening an MPQ archive, and an M2 inside one. Needs smpq.")
public final class ArchiveBench implements Callable<Integer> {
    @Parameters(paramLabel = "MODEL.m2", description = "It is packed with the files beside it.")
    @SuppressWarnings("NullAway.Init")
    Path model;

    @Mixin
    Jmh jmh = new Jmh();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("sinew-mpq");
        try {
            Path packed = pack(
                    scratch.resolve("model.mpq"),
                    model.toAbsolutePath().resolveSibling(""),
                    Folder.beside(model).list(""));
            int shift = ByteBuffer.wrap(Files.readAllBytes(packed))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getChar(14);
            Map<String, String> params = Map.of(
                    "archive", packed.toString(),
                    "model", String.valueOf(model.getFileName()),
                    "sectorSize", String.valueOf(512 << shift));
            double inflate = jmh.run(ArchiveWorkloads.class, "inflate", params).nanos();
            double open = jmh.run(ArchiveWorkloads.class, "openModel", params).nanos();
            double few = openArchiveOf(5_000, scratch);
            double many = openArchiveOf(50_000, scratch);
            System.out.printf(Locale.ROOT, "Inflate the model's file         %8.0f us%n", inflate / 1000);
            System.out.printf(
                    Locale.ROOT, "Open the model from the archive  %8.0f us  %.2fx%n", open / 1000, open / inflate);
            System.out.printf(Locale.ROOT, "Open an archive of 5,000 files   %8.0f us%n", few / 1000);
            System.out.printf(
                    Locale.ROOT, "Open an archive of 50,000 files  %8.0f us  %.2fx%n", many / 1000, many / few);
            return 0;
        } finally {
            try (Stream<Path> made = Files.walk(scratch)) {
                for (Path path : made.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    private double openArchiveOf(int count, Path scratch) throws IOException {
        Path archive = Files.write(scratch.resolve(count + ".mpq"), CrowdedArchive.of(count));
        if (Archives.open(archive).read(String.valueOf(count - 1)).length != 1) {
            throw new IllegalStateException(archive + " lacks its last file");
        }
        return jmh.run(ArchiveWorkloads.class, "openArchive", Map.of("archive", archive.toString()))
                .nanos();
    }

    /** In version 2, as the clients from 2007 to 2010 have them. */
    private static Path pack(Path archive, Path folder, List<String> names) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("smpq", "-cq", "-M", "2", archive.toString()));
        command.addAll(names);
        if (new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .inheritIO()
                        .start()
                        .waitFor()
                != 0) {
            throw new IOException("smpq could not write " + archive);
        }
        return archive;
    }
}
