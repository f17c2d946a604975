package dev.sinew.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sinew.arena.match.Arms;
import dev.sinew.arena.match.Course;
import dev.sinew.character.CharacterFile;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.snapshot.PackedSnapshot;
import dev.sinew.match.log.LoggedState;
import dev.sinew.match.log.ShotLogWriter;
import dev.sinew.match.log.ShotRecord;
import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.hitbox.Ray;
import dev.sinew.rewind.referee.Verdict;
import dev.sinew.viewer.internal.figure.Subject;
import dev.sinew.viewer.internal.match.LoggedMatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Made-up shots from the origin along +Z, at players who are two balls. A pillar stands in the way from 4.8 m to 6.2 m. */
class ShotStoryTest {
    private static final GameCharacter BALLS = CharacterFile.parse("balls", """
            {"version": 2, "clips": {"Idle": {}}, "states": {"idle": {"clip": "Idle"}},
             "hitboxes": {"head": {"joint": "Hips", "sphere": {"centre": [0, 1, 0], "radius": 0.1}},
                          "belly": {"joint": "Hips", "sphere": {"radius": 0.25}}}}
            """, Samples.MANNEQUIN);
    private static final Point BELLY = new PosedBody(BALLS.body())
            .pose(new CharacterState(BALLS.body()), 0)
            .shape(1)
            .centre();
    private static final int TARGET = 1;

    @TempDir
    Path folder;

    private static Point at(double x, double z) {
        return new Point(x, 0, z);
    }

    private static LoggedState bellyAt(int player, double x, double z) {
        return LoggedState.of(
                player, new CharacterState(BALLS.body()).setPosition(x - BELLY.x(), -BELLY.y(), z - BELLY.z()));
    }

    private JsonNode story(
            List<ShotRecord.Hit> hits, ShotRecord.Attack attack, List<LoggedState> rewound, LoggedState... present)
            throws IOException {
        ShotRecord.Claim claim =
                new ShotRecord.Claim(TARGET, new PackedSnapshot().toString(), new Verdict.Drift(0, true), false);
        ShotRecord shot = new ShotRecord(
                BALLS.fingerprint(),
                20,
                10,
                104,
                0,
                0,
                100,
                0.2,
                new Ray(Point.ZERO, at(0, 1), 100),
                List.of(),
                hits.isEmpty() ? "MISS" : "HIT",
                hits.isEmpty() ? null : hits.get(0),
                hits.stream().skip(1).toList(),
                attack == null ? claim : null,
                rewound,
                List.of(present),
                BALLS.definitionHash(),
                null,
                attack,
                new ShotRecord.Limits(0.75, 0.1, 0.25f));
        Path file = folder.resolve("shots.jsonl");
        try (ShotLogWriter log = ShotLogWriter.to(Files.newOutputStream(file))) {
            log.append(shot);
        }
        try (FakePage page = new FakePage(new LoggedMatch(file, new Subject(Samples.MANNEQUIN, BALLS, null))::open)) {
            page.send("pick", "'id':0");
            return page.last("shot");
        }
    }

    private static void assertNearest(JsonNode story, double gap) {
        assertThat(story.at("/miss/nearest/hitbox").asText()).isEqualTo("belly");
        assertThat(story.at("/miss/nearest/gap").asDouble(-1)).isCloseTo(gap, within(1e-5));
    }

    @Test
    void aMissNamesTheNearestLimbAndNotTheWallBehindIt() throws IOException {
        JsonNode story = story(List.of(), null, List.of(bellyAt(TARGET, 0.4, 3)), bellyAt(TARGET, 0, 3));
        assertNearest(story, 0.15);
        assertThat(story.at("/miss/wall").isNull()).isTrue();
        assertThat(story.at("/unrewound/hitbox").asText()).isEqualTo("belly");
        assertThat(story.at("/limits/maxRewind").asDouble()).isEqualTo(0.75);
        assertThat(story.at("/limits/threshold").asDouble()).isEqualTo(0.25);
    }

    @Test
    void aWallStopsARayWithAndWithoutRewind() throws IOException {
        JsonNode story = story(List.of(), null, List.of(bellyAt(TARGET, 0.1, 8)), bellyAt(TARGET, 0, 8));
        assertThat(story.at("/miss/wall").asDouble()).isCloseTo(4.8, within(1e-9));
        assertNearest(story, 0);
        assertThat(story.at("/unrewound/wall").asBoolean()).isTrue();
        assertThat(story.at("/unrewound/hitbox").isNull()).isTrue();
    }

    @Test
    void aHitOnABystanderIsAboutTheBystander() throws IOException {
        ShotRecord.Hit hit = new ShotRecord.Hit(2, "belly", "body", at(0, 1.75), 1.75, Verdict.PoseUsed.SERVER);
        JsonNode story = story(
                List.of(hit),
                null,
                List.of(bellyAt(TARGET, 0, 3), bellyAt(2, 0, 2)),
                bellyAt(TARGET, 0, 3),
                bellyAt(2, 1, 2));
        assertThat(List.of("/row/struck", "/seen/player", "/rewound/player", "/present/player"))
                .allMatch(pointer -> story.at(pointer).asInt() == 2);
        assertThat(story.at("/others/0/player").asInt()).isEqualTo(TARGET);
        assertThat(story.at("/unrewound/hitbox").isNull()).isTrue();
    }

    @Test
    void everyPelletThatHitIsShown() throws IOException {
        JsonNode story = story(
                List.of(
                        new ShotRecord.Hit(TARGET, "belly", "body", at(0, 2.75), 2.75, Verdict.PoseUsed.SERVER),
                        new ShotRecord.Hit(2, "belly", "body", at(0.6, 1.75), 1.85, Verdict.PoseUsed.SERVER)),
                null,
                List.of(bellyAt(TARGET, 0, 3), bellyAt(2, 0.6, 2)));
        assertThat(story.at("/row/struck").asInt()).isEqualTo(TARGET);
        assertThat(story.at("/laterHits")).hasSize(1);
        assertThat(story.at("/laterHits/0/target").asInt()).isEqualTo(2);
    }

    @Test
    void aSwingIsMeasuredFromItsBladeAtTheRecordedInstant() throws IOException {
        List<Course.Mark> trail = List.of(
                new Course.Mark(99, Point.ZERO, at(-1, 0), 0.05),
                new Course.Mark(100, Point.ZERO, at(0, 1), 0.05),
                new Course.Mark(101, Point.ZERO, at(1, 0), 0.05));
        JsonNode story = story(
                List.of(),
                new ShotRecord.Attack(Arms.SWORD, TARGET, trail, List.of(), false),
                List.of(bellyAt(TARGET, 0, 1.5)));
        assertNearest(story, 0.2);
        assertThat(story.at("/row/trail")).hasSize(3);
        assertThat(story.at("/weapon")).hasSize(1);
    }

    @Test
    void aBoltThatAWallStopsShortSaysSo() throws IOException {
        List<Course.Mark> trail = List.of(
                new Course.Mark(99, Point.ZERO, at(0, 3), 0.1), new Course.Mark(100, at(0, 3), at(0, 4.7), 0.1));
        JsonNode story = story(
                List.of(),
                new ShotRecord.Attack(Arms.BOLT, TARGET, trail, List.of(), true),
                List.of(bellyAt(TARGET, 0, 8)));
        assertThat(story.at("/miss/wall").asDouble()).isCloseTo(4.7, within(1e-9));
    }
}
