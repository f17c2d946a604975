package dev.sinew.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sinew.arena.match.Arms;
import dev.sinew.character.CharacterFile;
import dev.sinew.core.BadInputException;
import dev.sinew.core.model.Model;
import dev.sinew.match.log.ShotRecord;
import dev.sinew.viewer.internal.figure.Subject;
import dev.sinew.viewer.internal.match.LiveMatch;
import dev.sinew.viewer.internal.match.LoggedMatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchSceneTest {
    private static JsonNode pickLastHit(FakePage page) {
        JsonNode hit = page.shots.stream()
                .filter(row -> row.path("outcome").asText().equals("HIT"))
                .reduce((a, b) -> b)
                .orElseThrow();
        page.send("pick", "'id':" + hit.path("id"));
        return page.last("shot");
    }

    @Test
    void honestShooterSawTheRewoundPoseAndNotThePresentOne() {
        try (FakePage page = new FakePage(() -> new LiveMatch(Samples.SUBJECT, Arms.RIFLE))) {
            page.play(4);
            assertThat(page.last("frame").path("players")).hasSize(8);
            JsonNode shot = pickLastHit(page);
            assertThat(shot.at("/row/drift/delta").asDouble(-1)).isZero();
            assertThat(page.floats("shot", "/seen/pose"))
                    .isEqualTo(page.floats("shot", "/rewound/pose"))
                    .isNotEqualTo(page.floats("shot", "/present/pose"));
        }
    }

    @Test
    void longerRoundTripMakesTheServerRewindFurther() {
        try (FakePage page = new FakePage(() -> new LiveMatch(Samples.SUBJECT, Arms.RIFLE))) {
            page.send("network", "'roundTrip':20,'jitter':0,'loss':0");
            page.play(4);
            assertThat(pickLastHit(page).path("ageMillis").asDouble()).isBetween(20.0, 120.0);
            page.send("network", "'roundTrip':150,'jitter':0,'loss':0");
            page.play(6);
            assertThat(pickLastHit(page).path("ageMillis").asDouble()).isBetween(150.0, 300.0);
        }
    }

    @Test
    void shotsOnTheirWayDoNotCountAsFailures() {
        try (FakePage page = new FakePage(() -> new LiveMatch(Samples.SUBJECT, Arms.RIFLE))) {
            page.send("network", "'roundTrip':200,'jitter':0,'loss':0");
            for (int second = 0; second < 6; second++) {
                page.play(1);
                assertThat(page.last("score").path("confirmed"))
                        .isEqualTo(page.last("score").path("seen"));
            }
            assertThat(page.last("score").path("seen").asInt()).isGreaterThan(10);
        }
    }

    @Test
    void swingsAndBoltsShowTheirTrailsAndEveryMissHasAReason() {
        for (Arms arms : List.of(Arms.SWORD, Arms.BOLT)) {
            try (FakePage page = new FakePage(() -> new LiveMatch(Samples.SUBJECT, arms))) {
                page.play(6);
                JsonNode hit = pickLastHit(page);
                assertThat(hit.at("/row/arms").asText()).isEqualTo(arms.name());
                assertThat(hit.at("/row/trail")).isNotEmpty();
                assertThat(hit.at("/rewound/player")).isEqualTo(hit.at("/row/struck"));
                List<JsonNode> misses = page.shots.stream()
                        .filter(row -> row.path("outcome").asText().equals("MISS")
                                && !row.path("trail").isEmpty())
                        .toList();
                assertThat(misses).isNotEmpty();
                for (JsonNode row : misses) {
                    page.send("pick", "'id':" + row.path("id"));
                    JsonNode miss = page.last("shot").path("miss");
                    assertThat(miss.path("wall").isNumber()
                                    || miss.at("/nearest/gap").asDouble() > 0)
                            .as("%s: %s", arms, miss)
                            .isTrue();
                }
            }
        }
    }

    @Test
    void cheatersComeAndGoAndSomeOfTheirShotsAreRefused() {
        try (FakePage page = new FakePage(() -> new LiveMatch(Samples.SUBJECT, Arms.RIFLE))) {
            for (int visit = 0; visit < 2; visit++) {
                page.send("cheaters", "'on':true");
                page.play(4);
                assertThat(page.last("frame").path("players")).hasSize(12);
                page.send("cheaters", "'on':false");
            }
            assertThat(page.frame(0.1).path("players")).hasSize(8);
            assertThat(page.shots).anyMatch(row -> row.path("outcome").asText().equals("ORIGIN_AWAY"));
            page.shots.forEach(row -> page.send("pick", "'id':" + row.path("id")));
            assertThat(page.notices).isEmpty();
        }
    }

    @Test
    void logShowsEveryShotWithItsRecordedVerdict(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("shots.jsonl");
        List<ShotRecord> logged = Samples.writeLog(file);
        try (FakePage page = new FakePage(new LoggedMatch(file, Samples.SUBJECT)::open)) {
            assertThat(page.shots)
                    .extracting(row -> row.path("outcome").asText())
                    .isEqualTo(logged.stream().map(ShotRecord::outcome).toList());
            JsonNode shot = pickLastHit(page);
            ShotRecord.Hit hit = Objects.requireNonNull(
                    logged.get(shot.at("/row/id").asInt()).hit());
            assertThat(shot.at("/row/hitbox").asText()).isEqualTo(hit.hitbox());
            assertThat(shot.at("/row/end/y").asDouble()).isEqualTo(hit.point().y());
        }
    }

    @Test
    void logThatIsEmptyOrOfAnotherCharacterIsRefused(@TempDir Path folder) throws IOException {
        Path file = Files.createFile(folder.resolve("shots.jsonl"));
        assertThatThrownBy(() -> new LoggedMatch(file, Samples.SUBJECT))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("holds no shots");
        Samples.writeLog(file);
        String giant = Samples.SUBJECT.character().draft().orElseThrow().replace("\"scale\":1,", "\"scale\":2,");
        Subject other = new Subject(Samples.MANNEQUIN, CharacterFile.parse("giant", giant, Samples.MANNEQUIN), null);
        assertThatThrownBy(() -> new LoggedMatch(file, other))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("sinew view MODEL --log");
    }

    @Test
    void tornLineOfALogIsNamedAndTheRestShown(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("shots.jsonl");
        int shots = Samples.writeLog(file).size();
        String text = Files.readString(file);
        Files.writeString(file, text.substring(0, text.length() - 50));
        try (FakePage page = new FakePage(new LoggedMatch(file, Samples.SUBJECT)::open)) {
            assertThat(page.shots).hasSize(shots - 1);
            assertThat(page.notices).singleElement().asString().contains("Line " + shots);
        }
    }

    @Test
    void logWithoutATickRateIsRefused(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("shots.jsonl");
        Samples.writeLog(file);
        Files.writeString(file, Files.readString(file).replace("\"tickRate\":64", "\"tickRate\":0"));
        assertThatThrownBy(() -> new LoggedMatch(file, Samples.SUBJECT))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("shots.jsonl");
    }

    @Test
    void modelWithoutClipsFailsTheMatchWithTheReason() {
        Model still =
                new Model("statue", Samples.MANNEQUIN.skeleton(), Samples.MANNEQUIN.parts(), List.of(), List.of());
        try (FakePage page = new FakePage(() -> new LiveMatch(new Subject(still, null, null), Arms.RIFLE))) {
            assertThat(page.last("failure").path("text").asText()).contains("statue", "clip");
        }
    }
}
