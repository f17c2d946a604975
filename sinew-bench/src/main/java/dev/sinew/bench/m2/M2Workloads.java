package dev.sinew.bench.m2;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.model.Model;
import dev.sinew.core.stream.ClipLibrary;
import dev.sinew.m2.format.M2;
import dev.sinew.m2.format.M2Parser;
import dev.sinew.m2.model.M2Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Opening an M2 from the page cache, and asking it for clips. The young generation is small and its regions large, so
 * that a file's array lands in memory that has been touched: first page faults would cost many times the read itself.
 */
@Fork(jvmArgsPrepend = {"-Xmn64m", "-XX:G1HeapRegionSize=8m"})
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class M2Workloads {
    @Param("")
    public String file;

    /** The clip to load and ask for. */
    @Param("0")
    public int clip;

    private Path path;
    private M2Model opened;
    private ClipLibrary library;

    @Setup
    public void open() {
        path = Path.of(file);
        opened = M2Model.open(path);
        library = new ClipLibrary(opened.model(), Long.MAX_VALUE, Runnable::run);
        library.await(clip);
    }

    @Benchmark
    public byte[] readBytes() throws IOException {
        return Files.readAllBytes(path);
    }

    @Benchmark
    public M2 lazyParse() {
        return new M2Parser().setLazyAnimations(true).parse(path);
    }

    @Benchmark
    public Model lazyModel() {
        return M2Model.open(path).model();
    }

    @Benchmark
    public M2 eagerParse() {
        return new M2Parser().parse(path);
    }

    @Benchmark
    public Clip loadClip() {
        return opened.model().baker().bake(opened.model().curves(clip));
    }

    @Benchmark
    public boolean pending() {
        return opened.m2().sequenceKeysPending(clip);
    }

    @Benchmark
    public @Nullable Clip request() {
        return library.request(clip);
    }
}
