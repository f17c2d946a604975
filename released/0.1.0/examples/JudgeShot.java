package dev.sinew.examples;

import dev.sinew.character.Draft;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.animator.Animator;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.gltf.Gltf;
import dev.sinew.rewind.history.History;
import dev.sinew.rewind.history.Walls;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.referee.Referee;
import dev.sinew.rewind.referee.Shot;
import dev.sinew.rewind.referee.Verdict;
import java.nio.file.Path;

/** Judges a shot at a runner's head as a lagging player saw it. Arguments: none, or a glTF file. */
public final class JudgeShot {
    private static final int TICK_RATE = 64;
    private static final int SHOOTER = 0;
    private static final int RUNNER = 1;

    private JudgeShot() {}

    public static void main(String[] args) {
        Model model = args.length == 0 ? Mannequin.create() : Gltf.read(Path.of(args[0]));
        GameCharacter character = Draft.of(model).character(); // Guessed states and fitted hitboxes.
        Body body = character.body();

        History history = new History(2, TICK_RATE);
        Animator animator =
                new Animator(character.graph(), TICK_RATE).set("speed", 4).set("forward", 4);
        CharacterState shooter = new CharacterState(body);
        CharacterState runner = new CharacterState(body).setFacing(Math.PI / 2);
        for (int tick = 0; tick <= 100; tick++) {
            animator.step();
            history.beginTick(tick);
            history.record(SHOOTER, shooter);
            history.record(
                    RUNNER, runner.setPosition(4.0 * tick / TICK_RATE, 0, 20).setSnapshot(animator.snapshot()));
        }

        // The player's screen is ten ticks behind, and they aim at the head that it shows.
        int viewTick = 90;
        history.read(RUNNER, viewTick, runner);
        PosedBody seen = new PosedBody(body).pose(runner, (double) viewTick / TICK_RATE);
        int head = body.hitboxes().stream().map(Hitbox::group).toList().indexOf("head");
        Ray ray = Ray.through(new Point(0, 1.6, 0), seen.shape(head).centre(), 100);

        Referee referee = new Referee(history, Walls.NONE);
        Verdict rewound = referee.judge(new Shot(SHOOTER, 0, shooter.life(), viewTick, ray), 10.0 / TICK_RATE);
        Verdict present = referee.judge(new Shot(SHOOTER, 1, shooter.life(), 100, ray), 0);
        System.out.println("Rewound: " + describe(rewound) + ". In the present: " + describe(present));
    }

    private static String describe(Verdict verdict) {
        if (verdict instanceof Verdict.Hit hit) {
            return "hit the " + hit.hitbox().group();
        }
        return verdict instanceof Verdict.Refused refused ? "refused as " + refused.reason() : "missed";
    }
}
