package dev.sinew.rewind.guide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.animator.AnimGraph;
import dev.sinew.core.animator.Animator;
import dev.sinew.core.animator.State;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.rewind.history.History;
import dev.sinew.rewind.history.RemoteView;
import dev.sinew.rewind.history.Rewinder;
import dev.sinew.rewind.history.View;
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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The code of the guide in docs/rewind.md: the page must quote each marked passage. */
class GuideTest {
    private static final int TICK_RATE = 64;
    private static final int PLAYERS = 2;

    @Test
    void theGuideConfirmsAHeadshotOnARunningPlayer() {
        // guide
        Model model = Mannequin.create();
        Skeleton skeleton = model.skeleton();
        AnimSet clips = new AnimSet(skeleton, List.of(AnimSet.Entry.loop(model.clip("Run"))));
        Shape skull = new Shape.Sphere(new Point(0, 0.1, 0), 0.12);
        Body body = new Body(clips, List.of(new Hitbox("head", "head", skeleton.jointIndex("Head"), skull)));
        AnimGraph graph =
                AnimGraph.builder(clips.table()).state(State.clip("run", "Run")).build();
        // end

        // guide
        History history = new History(PLAYERS, TICK_RATE);
        Referee referee = new Referee(history, Walls.NONE);
        RemoteView screen = new RemoteView(PLAYERS, TICK_RATE, referee.rules().maxGap());

        CharacterState shooter = new CharacterState(body);
        CharacterState runner = new CharacterState(body).setFacing(Math.PI / 2);
        Animator animator = new Animator(graph, TICK_RATE);
        for (int tick = 0; tick <= 100; tick++) {
            animator.step();
            runner.setPosition(4.0 * tick / TICK_RATE, 0, 20).setSnapshot(animator.snapshot());

            history.beginTick(tick);
            history.record(0, shooter);
            history.record(1, runner);
            if (tick % 3 != 0) { // This stands for your network, losing every third packet.
                screen.receive(1, tick, runner);
            }
        }
        // end

        // guide
        double viewTick = 90.25;
        CharacterState drawn = new CharacterState(body);
        screen.sample(1, viewTick, drawn);
        PosedBody posed = new PosedBody(body).pose(drawn, viewTick / TICK_RATE);

        Ray ray = Ray.through(new Point(0, 1.6, 0), posed.shape(0).centre(), 100);
        RemoteView.Sighting seen = screen.look(ray, viewTick, 0, Walls.NONE);
        Shot shot = new Shot(0, 0, shooter.life(), viewTick, ray, seen.pairs(), null);
        // end

        // guide
        double latency = 0.110 + 0.040; // The round trip that you measured, and the interpolation delay.
        Verdict verdict = referee.judge(shot, latency);
        String news =
                verdict instanceof Verdict.Hit hit ? "hit the " + hit.hitbox().group() : "no hit";
        // end

        assertThat(news).isEqualTo("hit the head");
        assertThat(((Verdict.Hit) verdict).distance()).isEqualTo(seen.contact().distance());
        assertThat(new Rewinder(history, Walls.NONE).trace(ray, View.of(100, 0, List.of())))
                .isNull();
    }

    @Test
    void thePageQuotesThisCode() throws IOException {
        String page = Files.readString(Path.of("../docs/rewind.md")).replaceAll("\\s", "");
        String source = Files.readString(Path.of("src/test/java/dev/sinew/rewind/guide/GuideTest.java"));
        assertThat(Pattern.compile("(?sm)^ +// guide$(.*?)// end")
                        .matcher(source)
                        .results())
                .hasSize(4)
                .allSatisfy(
                        passage -> assertThat(page).contains(passage.group(1).replaceAll("\\s", "")));
    }
}
