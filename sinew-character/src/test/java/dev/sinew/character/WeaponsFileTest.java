package dev.sinew.character;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.core.BadInputException;
import dev.sinew.core.animator.Animator;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Shape;
import dev.sinew.rewind.weapon.Hitscan;
import dev.sinew.rewind.weapon.Melee;
import dev.sinew.rewind.weapon.Projectile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WeaponsFileTest {
    private static final Model MANNEQUIN = Mannequin.create();
    private static final String FILE = """
            {"version": 2,
             "clips": {"idle": {"source": "Idle"}, "cut": {"source": "Jump", "loop": false}},
             "states": {"idle": {"clip": "idle"}},
             "hitboxes": {"head": {"joint": "Head", "group": "head", "sphere": {"radius": 0.1}}},
             "weapons": {
              "gun": {"kind": "Hitscan", "rate": 2, "range": 30, "pellets": 8, "spread": 9, "cone": 45},
              "bow": {"kind": "projectile", "rate": 1, "range": 80,
                "speed": 40, "gravity": 9.8, "blockedBy": "HEAD"},
              "axe": {"kind": "melee", "rate": 1,
                "shapes": {"joint": "RightHand", "sphere": {"radius": 0.2}},
                "windows": [
                  {"clip": "cut", "from": 0.1, "to": 0.3}]}}}
            """;

    private static GameCharacter parse(String text) {
        return CharacterFile.parse("hero.json", text, MANNEQUIN);
    }

    @Test
    void eachKindOfWeaponIsReadAndCountsInTheFingerprint() {
        GameCharacter hero = parse(FILE);

        assertThat(hero.weapon("gun").kind()).isEqualTo(new Hitscan(30, 0, 8, Math.PI * 0.05, 0));
        assertThat(hero.weapon("gun").cone()).isEqualTo(Math.PI / 4);
        assertThat(hero.weapon("bow").kind()).isEqualTo(new Projectile(80, 0, 40, 9.8, 0));
        assertThat(hero.weapon("bow").blockedBy()).containsExactly("head");
        assertThat(((Melee) hero.weapon("axe").kind()).windows()).containsExactly(new Melee.Window(1, 0.1, 0.3));
        assertThat(parse(FILE.replace("0.3}", "0.4}")).fingerprint()).isNotEqualTo(hero.fingerprint());
    }

    @Test
    void aMistakeInAWeaponIsReportedWithItsLine() {
        String[][] mistakes = {
            {"\"Hitscan\"", "\"hitscam\"", "line 6", "hitscan"},
            {"\"pellets\": 8", "\"pellets\": 0", "line 6", "from 1 to 64"},
            {"\"speed\": 40", "\"speed\": -1", "line 8", "speed must be above 0"},
            {"\"gravity\"", "\"gravty\"", "line 8", "gravity"},
            {"RightHand", "RightHnad", "line 10", "RightHand"},
            {"\"clip\": \"cut\"", "\"clip\": \"cat\"", "line 12", "cut"},
            {"\"to\": 0.3", "\"to\": 30", "line 12", "lie within its clip"},
        };
        for (String[] mistake : mistakes) {
            assertThatThrownBy(() -> parse(FILE.replace(mistake[0], mistake[1])))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("hero.json", mistake[2], mistake[3])
                    .message()
                    .doesNotContain("line 3");
        }
    }

    @Test
    void aCarriedModelBringsItsHitboxesToAJoint(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("hero.json"), FILE.replace("\"weapons\": {", """
                "carries": {
                  "doll": {"file": "doll.glb", "joint": "Hips", "at": [1, 0, 0], "scale": 0.5,
                    "hitboxes": {"top": {"joint": "Head", "sphere": {"radius": 0.2}}}},
                  "dummy": {"file": "doll.glb", "joint": "LeftHand", "group": "shield"}},
                "weapons": {"""));

        Body body = CharacterFile.read(file, path -> MANNEQUIN).body();

        Shape top = new PosedBody(body).pose(new CharacterState(body), 0).shape(body.hitboxIndex("doll.top"));
        assertThat(top.centre().distance(new Point(1, 0.97 + 1.6 / 2, 0))).isLessThan(1e-3);
        assertThat(top.reach()).isCloseTo(0.1, within(1e-6));
        assertThat(body.hitboxes().subList(2, body.hitboxes().size()))
                .hasSizeGreaterThan(10)
                .allMatch(hitbox -> hitbox.group().equals("shield"));
    }

    @Test
    void theMannequinsDraftedSwordCutsFromRightToLeftAtChestHeight() {
        GameCharacter mannequin = Draft.of(MANNEQUIN).character();
        Body blades = ((Melee) mannequin.weapon("sword").kind()).blades();
        Animator animator = new Animator(mannequin.graph(), 40).trigger("sword");
        List<Point> tips = new ArrayList<>();
        for (int tick = 1; tick <= 18; tick++) {
            animator.step();
            CharacterState state = new CharacterState(blades).setSnapshot(animator.snapshot());
            tips.add(((Shape.Capsule) new PosedBody(blades).pose(state, 0).shape(0)).to());
        }

        assertThat(tips.get(7).x()).isLessThan(-1);
        assertThat(tips.get(12).z()).isGreaterThan(1.2);
        assertThat(tips.get(12).y()).isBetween(1.0, 1.5);
        assertThat(tips.get(17).x()).isGreaterThan(1);
    }
}
