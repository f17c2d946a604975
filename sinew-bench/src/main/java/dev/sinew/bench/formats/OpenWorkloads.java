package dev.sinew.bench.formats;

import dev.sinew.core.model.Model;
import dev.sinew.formats.Models;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Opening a model from the page cache, with default options. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class OpenWorkloads {
    @Param("")
    public String file;

    @Benchmark
    public Model open() {
        return Models.open(Path.of(file));
    }

    @Benchmark
    public Model openAndBake() {
        Model model = open();
        for (int clip = 0; clip < model.clips().size(); clip++) {
            model.clip(clip);
        }
        return model;
    }
}
