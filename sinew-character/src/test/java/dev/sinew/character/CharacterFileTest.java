package dev.sinew.character;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.BadInputException;
import dev.sinew.core.animator.Condition;
import dev.sinew.core.animator.State;
import dev.sinew.core.animator.Transition;
import dev.sinew.core.clip.Channel;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipEvent;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.clip.Curve;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Shape;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CharacterFileTest {
    private static final Model MANNEQUIN = Mannequin.create();
    private static final String FILE = """
            {
              "version": 1,
              "model": "art/hero.glb",
              "scale": 2,
              "facing": 180,
              "clips": {
                "Idle": {},
                "run": {"source": "Run", "events": [{"name": "step", "time": 0.25}]},
                "wave": {"source": "Wave", "loop": false, "mask": "Spine", "additive": true}
              },
              "aim": [{"joint": "Spine", "share": 1}, {"joint": "Head", "share": 3}],
              "parameters": {"speed": 0},
              "triggers": ["greet"],
              "states": {
                "move": {"blend": "speed", "clips": [{"clip": "Idle", "at": 0}, {"clip": "run", "at": 4}]},
                "greet": {"clip": "wave", "overlay": true, "speed": 1.5}
              },
              "transitions": [
                {"from": "none", "to": "greet", "when": ["greet", "speed < 2"], "fade": 0.25},
                {"from": "greet", "to": "none", "when": "finished", "fade": 0.25}
              ],
              "hitboxes": {
                "skull": {"joint": "Head", "group": "head", "sphere": {"centre": [0, 0.1, 0], "radius": 0.12}},
                "trunk": {"joint": "Spine", "capsule": {"from": [0, 0, 0], "to": [0, 0.3, 0], "radius": 0.15}},
                "belt": {"joint": "Hips", "box": {"halfSize": [0.2, 0.1, 0.1], "rotation": [0, 1, 0, 1]}}
              }
            }
            """;

    @TempDir
    Path folder;

    private final List<Path> opened = new ArrayList<>();
    private final Map<String, Model> models = new HashMap<>(Map.of("hero.glb", MANNEQUIN));

    private GameCharacter read(byte[] bytes) throws IOException {
        return CharacterFile.read(Files.write(folder.resolve("hero.json"), bytes), path -> {
            opened.add(path);
            return Optional.ofNullable(models.get(path.getFileName().toString()))
                    .orElseThrow(() -> new BadInputException(path.toString(), "no such file or folder"));
        });
    }

    private GameCharacter read(String text) throws IOException {
        return read(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String edited(String old, String now) {
        assertThat(FILE).contains(old);
        return FILE.replace(old, now);
    }

    private void assertRefused(String old, String now, int line, String words) {
        assertThatThrownBy(() -> read(edited(old, now)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("hero.json: line " + line + ": ", words);
    }

    private static int joint(String name) {
        return MANNEQUIN.skeleton().jointIndex(name);
    }

    private static ClipCurves curves(String name) {
        return MANNEQUIN.curves(MANNEQUIN.clipIndex(name));
    }

    @Test
    void aFileGivesTheCharacterThatCodeBuilds() throws IOException {
        GameCharacter built = GameCharacter.builder(MANNEQUIN)
                .scale(2)
                .facing(Math.PI)
                .clip(ClipSpec.loop("Idle", curves("Idle")))
                .clip(ClipSpec.loop("run", curves("Run").withEvents(List.of(new ClipEvent("step", 0.25f)))))
                .clip(ClipSpec.once("wave", curves("Wave"))
                        .masked(joint("Spine"))
                        .asAdditive())
                .aim(joint("Spine"), 1)
                .aim(joint("Head"), 3)
                .hitbox(new Hitbox("skull", "head", joint("Head"), new Shape.Sphere(new Point(0, 0.1, 0), 0.12)))
                .hitbox(new Hitbox(
                        "trunk", "body", joint("Spine"), new Shape.Capsule(Point.ZERO, new Point(0, 0.3, 0), 0.15)))
                .hitbox(new Hitbox(
                        "belt",
                        "body",
                        joint("Hips"),
                        new Shape.Box(Point.ZERO, new Point(0.2, 0.1, 0.1), new Shape.Rotation(0, 1, 0, 1))))
                .states(graph -> graph.parameter("speed", 0)
                        .trigger("greet")
                        .state(State.blend("move", "speed").at(0, "Idle").at(4, "run"))
                        .state(State.clip("greet", "wave").asOverlay().withSpeed(1.5f))
                        .transition(Transition.of(
                                "none", "greet", 0.25f, Condition.trigger("greet"), Condition.below("speed", 2)))
                        .transition(Transition.of("greet", "none", 0.25f, Condition.finished())))
                .build();
        GameCharacter read = read(FILE);
        assertThat(read.body().hitboxes()).isEqualTo(built.body().hitboxes());
        assertThat(read.graph().transitions()).isEqualTo(built.graph().transitions());
        assertThat(read.fingerprint()).isEqualTo(built.fingerprint());
        assertThat(opened).containsExactly(folder.resolve("art/hero.glb"));
    }

    @Test
    void aClipKeepsItsTravelOnlyWhenAsked() {
        Curve forward = new Curve(Curve.Interpolation.LINEAR, 3, new float[] {0, 1}, new float[] {0, 1, 0, 0, 1, 2});
        Channel travel = new Channel(joint("Hips"), Channel.Kind.TRANSLATION, forward);
        ClipSpec dash = ClipSpec.once("dash", new ClipCurves("dash", 1, List.of(travel), List.of()));

        assertThat(hipsAtEnd(dash.keepingTravel())).isCloseTo(2, within(0.01f));
        assertThat(hipsAtEnd(dash)).isCloseTo(0, within(0.01f));
    }

    private static float hipsAtEnd(ClipSpec spec) {
        GameCharacter character = GameCharacter.builder(MANNEQUIN)
                .clip(spec)
                .hitbox(new Hitbox("belt", "body", joint("Hips"), new Shape.Sphere(Point.ZERO, 0.1)))
                .states(graph -> graph.state(State.clip("only", spec.name())))
                .build();
        Pose pose = new Pose(MANNEQUIN.skeleton());
        new Poser(MANNEQUIN.skeleton())
                .layer(character.body().animations().entries().get(0).clip(), 1, 1)
                .into(pose);
        return pose.position(joint("Hips"), new Vector3f()).z;
    }

    @Test
    void theFingerprintNoticesEverythingThatAffectsAPose() throws IOException {
        List<String> prints = new ArrayList<>(List.of(read(FILE).fingerprint()));
        for (String change : List.of(
                "\"scale\": 2=>\"scale\": 2.001",
                "180=>179",
                "\"Run\"=>\"Walk\"",
                "\"loop\": false=>\"loop\": true",
                "\"mask\": \"Spine\"=>\"mask\": \"Head\"",
                "\"additive\": true=>\"additive\": false",
                "\"share\": 3=>\"share\": 2",
                "\"at\": 4=>\"at\": 5",
                "speed < 2=>speed <= 2",
                "0.12=>0.121",
                "[0, 1, 0, 1]=>[1, 0, 0, 1]",
                "1.5=>1.6")) {
            List<String> sides = Pattern.compile("=>").splitAsStream(change).toList();
            prints.add(read(edited(sides.get(0), sides.get(1))).fingerprint());
        }
        assertThat(prints).doesNotHaveDuplicates();
    }

    @Test
    void aFileAsPeopleSaveItGivesTheSameCharacter() throws IOException {
        String clean = read(FILE).fingerprint();
        String typed = "\uFEFF// Our hero\r\n"
                + edited("\"scale\": 2,", "\"Scale\":\t2.0, /* twice life size */")
                        .replace("art/", "art\\\\")
                        .replace("centre", "center")
                        .replace("\"Head\"", "\"head\"")
                        .replace("0.12}", ".12,}")
                        .replace("speed < 2", " Speed<2 ")
                        .replace("\n", "\r\n");
        for (Charset charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE)) {
            assertThat(read(typed.getBytes(charset)).fingerprint()).isEqualTo(clean);
        }
    }

    @Test
    void aWrongNameIsReportedWithItsLineAndTheNearestValidOne() {
        assertRefused("\"facing\"", "\"faceing\"", 5, "\"facing\"");
        assertRefused("\"Run\"", "\"Runn\"", 8, "nearest are \"Run\"");
        assertRefused("\"mask\": \"Spine\"", "\"mask\": \"Spin\"", 9, "nearest are \"Spine\"");
        assertRefused("\"blend\": \"speed\"", "\"blend\": \"sped\"", 15, "nearest is \"speed\"");
        assertRefused("\"clip\": \"wave\"", "\"clip\": \"wafe\"", 16, "nearest are \"wave\"");
        assertRefused("\"to\": \"greet\"", "\"to\": \"gret\"", 19, "nearest are \"greet\"");
        assertRefused("\"finished\"", "\"finishd\"", 20, "nearest are \"finished\"");
        assertRefused("\"joint\": \"Hips\"", "\"joint\": \"Hip\"", 25, "nearest are \"Hips\"");
    }

    @Test
    void aWrongValueIsReportedWithItsLine() {
        assertRefused("\"version\": 1", "\"version\": 3", 2, "versions 1 and 2");
        assertRefused("hero.glb", "nobody.glb", 3, "nobody.glb: no such file");
        assertRefused("\"scale\": 2", "\"scale\": 0", 4, "above 0");
        assertRefused("\"scale\": 2", "\"scale\": \"2,5\"", 4, "must be a number");
        assertRefused("\"scale\": 2,", "\"scale\": 2", 5, "not valid JSON");
        assertThatThrownBy(() -> read(edited("180", "NaN"))).hasMessageEndingWith("'NaN'");
        assertRefused("\"time\": 0.25", "\"time\": 25", 8, "length");
        assertRefused("\"wave\": {", "\"run\": {", 9, "Duplicate");
        assertRefused("\"Head\", \"share\"", "\"Hips\", \"share\"", 11, "does not hang from Spine");
        assertRefused("\"at\": 4", "\"at\": [4, 1]", 15, "2 numbers where 1 is needed");
        assertRefused("speed < 2", "speed < 2,5", 19, "one number");
        assertRefused("speed < 2", "speed", 19, "compare it");
        assertRefused("\"from\": \"greet\"", "\"from\": \"move\"", 20, "layer");
        assertRefused("0.12", "-0.12", 23, "size of 0 or more");
    }

    @Test
    void clipsComeFromOtherFilesWithTheirTravelTakenOut() throws IOException {
        Vector3fc rest = MANNEQUIN.skeleton().joints().get(joint("Hips")).rest().translation();
        Curve forward = new Curve(Curve.Interpolation.LINEAR, 3, new float[] {0, 1}, new float[] {
            0, rest.y(), rest.z(), 0, rest.y(), rest.z() + 3
        });
        ClipCurves dash = new ClipCurves(
                "mixamo.com", 1, List.of(new Channel(joint("Hips"), Channel.Kind.TRANSLATION, forward)), List.of());
        ClipSource source = new ClipSource(new ClipInfo(dash.name(), 1, ClipInfo.Playback.LOOP), () -> dash);
        models.put("dash.glb", new Model("dash", MANNEQUIN.skeleton(), List.of(), List.of(), List.of(source)));

        GameCharacter inPlace = read(edited("\"source\": \"Run\"", "\"file\": \"dash.glb\""));
        assertThat(beltAtTheEndOfTheRun(inPlace)).isCloseTo(0, within(0.05));
        assertThat(inPlace.rootMotion("run").travel(0, 1, false, new Vector3f()).z)
                .isCloseTo(3, within(1e-3f));

        GameCharacter travelling =
                read(edited("\"source\": \"Run\"", "\"file\": \"dash.glb\", \"rootMotion\": \"keep\""));
        assertThat(beltAtTheEndOfTheRun(travelling)).isCloseTo(-6, within(0.05));
        assertThat(travelling.rootMotion("run")).isNull();
    }

    private static double beltAtTheEndOfTheRun(GameCharacter character) {
        CharacterState state = new CharacterState(character.body());
        state.snapshot().set(0, 1, 1, 1);
        return new PosedBody(character.body()).pose(state, 0).shape(2).centre().z();
    }

    @Property(seed = "1", tries = 120)
    void aDamagedFileGivesACharacterOrTheTypedError(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> values =
                List.of("null", "[]", "{}", "\"\"", "-1", "1e38", "1e999", "true", "[[1]]", "\"any\"", "0", "99");
        var tokens = Pattern.compile("\"[^\"]*\"(?=[,}\\]])|(?<=[ \\[])[\\d.]+|\\[[^\\[]*?]")
                .matcher(FILE)
                .results()
                .toList();
        var token = tokens.get(random.nextInt(tokens.size()));
        String text = FILE.substring(0, token.start())
                + values.get(random.nextInt(values.size()))
                + FILE.substring(token.end());
        try {
            assertThat(CharacterFile.read(text, MANNEQUIN, Map.of(), warning -> {})
                            .fingerprint())
                    .hasSize(64);
        } catch (BadInputException refused) {
            assertThat(refused).hasMessageContaining("line ");
        }
    }
}
