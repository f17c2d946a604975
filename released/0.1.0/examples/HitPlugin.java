package dev.sinew.examples;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.core.stream.ClipLibrary;
import dev.sinew.gltf.Gltf;
import dev.sinew.rewind.history.History;
import dev.sinew.rewind.history.Walls;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.hitbox.Shape;
import dev.sinew.rewind.referee.Referee;
import dev.sinew.rewind.referee.Shot;
import dev.sinew.rewind.referee.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** What a server's plugin does with Sinew: loads a model, streams a clip, poses it and judges a shot. */
public final class HitPlugin implements Function<Path, String> {
    @Override
    public String apply(Path glb) {
        Model model = Gltf.read(glb);
        try (ClipLibrary library = new ClipLibrary(model, 1 << 20)) {
            Clip run = library.await(model.clipIndex("Run"));
            Pose pose = new Pose(model.skeleton());
            new Poser(model.skeleton()).layer(run, 0.25f, 1).into(pose);

            AnimSet clips = new AnimSet(model.skeleton(), List.of(AnimSet.Entry.loop(run)));
            Shape skull = new Shape.Sphere(new Point(0, 0.1, 0), 0.12);
            Body body = new Body(
                    clips, List.of(new Hitbox("head", "head", model.skeleton().jointIndex("Head"), skull)));
            CharacterState target = new CharacterState(body)
                    .setPosition(0, 0, 10)
                    .setSnapshot(new PackedSnapshot().set(0, 0, 0.25f, 1));
            History history = new History(2, 20);
            history.beginTick(0);
            history.record(0, new CharacterState(body));
            history.record(1, target);

            Ray ray = Ray.through(
                    new Point(0, 1.6, 0),
                    new PosedBody(body).pose(target, 0).shape(0).centre(),
                    100);
            Verdict verdict = new Referee(history, Walls.NONE).judge(new Shot(0, 0, 0, 0, ray), 0);
            return "pose " + Long.toHexString(pose.hash()) + ", "
                    + (verdict instanceof Verdict.Hit hit ? "hit at " + hit.distance() : verdict);
        }
    }
}
