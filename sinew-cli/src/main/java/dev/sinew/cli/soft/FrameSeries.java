package dev.sinew.cli.soft;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sinew.cli.common.Output;
import dev.sinew.cli.common.Table;
import dev.sinew.core.support.InputFiles;
import dev.sinew.core.support.OutputFiles;
import dev.sinew.core.support.Purpose;
import dev.sinew.soft.io.TetMeshFiles;
import dev.sinew.soft.mesh.TetMesh;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Numbered VTK files, and the index that ParaView opens. */
final class FrameSeries {
    private static final String TITLE = "Sinew simulation frame";
    private static final Purpose INDEX =
            Purpose.startingWith("a series that Sinew wrote", "{\"file-series-version\":\"1.0\",\"files\":[");

    private final Path file;
    private final Path index;
    private final OutputFiles files;
    private final Purpose frame = new Purpose("a frame of a series that Sinew wrote", this::isEarlierFrame);
    private final List<Map<String, Object>> entries = new ArrayList<>();

    FrameSeries(Path file, OutputFiles files) {
        this.file = file;
        this.files = files;
        index = file.resolveSibling(file.getFileName() + ".series");
        files.check(index, INDEX);
    }

    void add(TetMesh mesh, double time) {
        Path target = numbered(entries.size());
        files.check(target, frame);
        files.add(target, frame, out -> TetMeshFiles.writeVtk(mesh, TITLE, out));
        entries.add(Output.fields("name", target.getFileName().toString(), "time", time));
    }

    /** Adds the index, which it returns, and drops the end of an earlier series that was longer. */
    Path finish() {
        for (int number = entries.size(); Files.exists(numbered(number)); number++) {
            files.remove(numbered(number), frame);
        }
        Map<String, Object> fields = Output.fields("file-series-version", "1.0", "files", entries);
        files.add(index, INDEX, out -> out.write(new ObjectMapper().writeValueAsBytes(fields)));
        return index;
    }

    private Path numbered(int number) {
        return file.resolveSibling(InputFiles.stem(file) + Table.format("_%04d.vtk", number));
    }

    /** A frame under the library's plain title is known by the index beside it, and by having no sidecar. */
    private boolean isEarlierFrame(Path old) {
        String title = MeshCommand.titleOf(old);
        return title.equals(TITLE)
                || (title.equals(MeshCommand.TITLE)
                        && INDEX.recognises(index)
                        && TetMeshFiles.findSidecar(old).isEmpty());
    }
}
