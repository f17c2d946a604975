package dev.sinew.viewer;

import dev.sinew.arena.match.Arms;
import dev.sinew.arena.match.JudgedShot;
import dev.sinew.arena.match.MatchSettings;
import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.mesh.Material;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.mesh.Skin;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.match.bots.Cheat;
import dev.sinew.match.log.ShotLogWriter;
import dev.sinew.match.log.ShotRecord;
import dev.sinew.match.sim.Arena;
import dev.sinew.match.sim.Conditions;
import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.SavedSession;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftWorld;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.meshing.SampleBody;
import dev.sinew.viewer.internal.figure.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Matrix4f;

/** What the tests look at. */
final class Samples {
    /** Metres from one of the {@link #threeBodies} to the next. */
    static final float APART = 0.4f;

    static final Model MANNEQUIN = Mannequin.create();
    static final Subject SUBJECT = new Subject(MANNEQUIN, null, null);
    static final String MARKUP = "<img src=x onerror=alert(1)>";

    private Samples() {}

    /** The mannequin's mesh under a name that is markup, with Run, a streamed Walk and a clip whose file is missing. */
    static Model streamed() {
        List<ClipSource> clips = List.of(
                streamed("Run", () -> MANNEQUIN.curves(MANNEQUIN.clipIndex("Run"))),
                streamed("Walk", () -> MANNEQUIN.curves(MANNEQUIN.clipIndex("Walk"))),
                streamed(MARKUP, () -> {
                    throw new BadInputException(MARKUP + ".anim", "is missing.");
                }));
        return new Model(MARKUP, MANNEQUIN.skeleton(), MANNEQUIN.parts(), List.of(), clips);
    }

    /** The mannequin's skeleton and one of its clips, as in a file of animation alone. */
    static Model meshless(String name, String clip) {
        ClipSource source = streamed(clip, () -> MANNEQUIN.curves(MANNEQUIN.clipIndex(clip)));
        return new Model(name, MANNEQUIN.skeleton(), List.of(), List.of(), List.of(source));
    }

    /** A grey triangle on the mannequin's skeleton, with no clips, whose texture is not there. */
    static Model lackingTexture(String file) {
        Texture absent = new Texture(file, "image/png", Texture.Wrap.CLAMP, Texture.Wrap.CLAMP, () -> {
            throw new BadInputException(file, "is missing.");
        });
        Skin root = new Skin(new int[] {0}, new Matrix4f().get(new float[16]));
        MeshPart part = MeshPart.builder(
                        "flag", new float[] {0, 0, 0, 0.3f, 0, 0, 0, 1.8f, 0}, new int[] {0, 1, 2}, root)
                .material(Material.matt("grey", 0.5f, 0.5f, 0.5f).withTexture(Material.Slot.COLOR, absent))
                .build();
        return new Model("Flag", MANNEQUIN.skeleton(), List.of(part), List.of(), List.of());
    }

    /** Logs four seconds of a match of the mannequin, and returns its shots. */
    static List<ShotRecord> writeLog(Path file) throws IOException {
        return writeLog(file, Arms.RIFLE);
    }

    static List<ShotRecord> writeLog(Path file, Arms arms) throws IOException {
        Arena arena =
                new Arena(SUBJECT.character(), MatchSettings.of(64, 6).withArms(arms), Conditions.of(150, 5, 0), 3);
        IntStream.range(0, 6).forEach(bot -> arena.addBot(Cheat.NONE));
        List<ShotRecord> shots = new ArrayList<>();
        try (ShotLogWriter log = ShotLogWriter.to(Files.newOutputStream(file))) {
            for (int tick = 0; tick < 4 * 64; tick++) {
                for (JudgedShot judged : arena.step()) {
                    ShotRecord shot = ShotRecord.of(arena.server(), judged);
                    shots.add(shot);
                    log.append(shot);
                }
            }
        }
        return shots;
    }

    private static ClipSource streamed(String name, Supplier<ClipCurves> reader) {
        return new ClipSource(new ClipInfo(name, 1, ClipInfo.Playback.LOOP, true, -1), reader);
    }

    /** Two melons and a liver in a row along x, on the ground. The melons' images are attached. */
    static SavedSession threeBodies() {
        SampleBody melon = SampleBody.melon(600);
        SoftWorld world = new SoftWorld();
        for (TetMesh mesh :
                List.of(melon.mesh(), melon.mesh(), SampleBody.liver(600).mesh())) {
            Matrix4f place = new Matrix4f().translate(APART * world.bodies().size(), 0, 0);
            world.add(new SoftBody(mesh.transformed(place), melon.material()));
        }
        world.add(Collider.ground(0));
        return SavedSession.of(world).attachImage("outside", melon.outside()).attachImage("inside", melon.inside());
    }
}
