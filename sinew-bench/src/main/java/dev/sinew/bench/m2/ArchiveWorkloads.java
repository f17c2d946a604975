package dev.sinew.bench.m2;

import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.model.Model;
import dev.sinew.formats.Models;
import dev.sinew.mpq.Archives;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Opening an archive, and a model in it, from the page cache. The heap is set up as for {@link M2Workloads}. */
@Fork(jvmArgsPrepend = {"-Xmn64m", "-XX:G1HeapRegionSize=8m"})
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class ArchiveWorkloads {
    @Param("")
    public String archive;

    /** The model's path inside it, or nothing. */
    @Param("")
    public String model;

    @Param("4096")
    public int sectorSize;

    private final List<byte[]> sectors = new ArrayList<>();
    private final Inflater inflater = new Inflater();
    private ImportOptions options;
    private int size;

    @Setup
    public void open() {
        Archives files = Archives.open(Path.of(archive));
        options = ImportOptions.DEFAULT.withRoots(List.of(files));
        byte[] plain = model.isEmpty() ? new byte[0] : files.read(model);
        size = plain.length;
        byte[] packed = new byte[2 * sectorSize];
        for (int at = 0; at < size; at += sectorSize) {
            Deflater deflater = new Deflater();
            deflater.setInput(plain, at, Math.min(sectorSize, size - at));
            deflater.finish();
            sectors.add(Arrays.copyOf(packed, deflater.deflate(packed)));
            deflater.end();
        }
    }

    @Benchmark
    public Archives openArchive() {
        return Archives.open(Path.of(archive));
    }

    /** The model's own file alone, from sectors that are already in memory. */
    @Benchmark
    public byte[] inflate() throws DataFormatException {
        byte[] plain = new byte[size];
        int at = 0;
        for (byte[] sector : sectors) {
            inflater.reset();
            inflater.setInput(sector);
            at += inflater.inflate(plain, at, size - at);
        }
        return plain;
    }

    @Benchmark
    public Model openModel() {
        return Models.open(Path.of(model), options);
    }
}
