package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Joint;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.skeleton.Transform;
import dev.sinew.gltf.Gltf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarningsTest {
    @TempDir
    Path folder;

    /** The mannequin's skeleton with a tail, which its one clip moves. */
    private Path lender() {
        List<Joint> joints = new ArrayList<>(Mannequin.create().skeleton().joints());
        int tail = joints.size();
        joints.add(new Joint("Tail", tail, 0, Transform.translation(0, 0, -0.2f)));
        Curve wag = new Curve(Curve.Interpolation.LINEAR, 3, new float[] {0, 1}, new float[] {0, 0, 0, 1, 0, 0});
        ClipCurves clip =
                new ClipCurves("Idle", 1, List.of(new Channel(tail, Channel.Kind.TRANSLATION, wag)), List.of());
        Path file = folder.resolve("tailed.glb");
        List<ClipSource> clips = List.of(ClipSource.of(clip, ClipInfo.Playback.LOOP));
        Gltf.write(new Model("tailed", new Skeleton(joints), List.of(), List.of(), clips), file);
        return file;
    }

    @Test
    void anUnmatchedJointIsReportedByEveryRoute() throws IOException {
        Path lender = lender();
        Model mannequin = Mannequin.create();
        Path bare = folder.resolve("bare.glb");
        Gltf.write(new Model("bare", mannequin.skeleton(), mannequin.parts(), List.of(), List.of()), bare);
        Path character = Files.writeString(folder.resolve("hero.json"), """
                {"version": 1, "clips": {"Idle": {"file": "tailed.glb"}}, "states": {"idle": {"clip": "Idle"}},
                 "hitboxes": {"trunk": {"joint": "Hips", "sphere": {"radius": 0.2}}}}
                """);

        for (Run run : List.of(
                sinew("inspect", "--clips-from", lender),
                sinew("character", bare, "--clips-from", lender),
                sinew("character", character))) {
            assertThat(run.exit()).as(run.err()).isZero();
            assertThat(run.err()).as(run.out()).containsPattern("warning: tailed: .*no match.*Tail");
        }
    }
}
