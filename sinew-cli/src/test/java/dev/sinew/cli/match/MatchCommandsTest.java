package dev.sinew.cli.match;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sinew.cli.Run;
import dev.sinew.core.testing.Corpus;
import dev.sinew.core.testing.HumanRig;
import dev.sinew.gltf.Gltf;
import dev.sinew.match.log.ShotLog;
import dev.sinew.match.log.ShotLogWriter;
import dev.sinew.match.log.ShotRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatchCommandsTest {
    private static final String EMPTY = "ff000000".repeat(4);

    @TempDir
    Path folder;

    @Test
    void decodeShowsTheSlotsOfHexAsDumpsPrintIt() throws IOException {
        JsonNode slot = sinew("snapshot", "decode", "0x07 FF FF 33 " + EMPTY, "--json")
                .json()
                .at("/slots/0");
        assertThat(List.of(
                        slot.get("clip").asDouble(),
                        slot.get("timeRatio").asDouble(),
                        slot.get("weight").asDouble()))
                .containsExactly(7.0, 1.0, 0.2);
        assertThat(sinew("snapshot", "decode", "0700"))
                .extracting(Run::exit, run -> run.err().contains("40 hex digits"))
                .containsExactly(1, true);
    }

    @Test
    void deltaTakesTheShortWayRoundLoopingClips() throws IOException {
        String start = "030000ff" + EMPTY;
        String end = "03ffffff" + EMPTY;
        assertThat(sinew("snapshot", "delta", start, end, "--json")
                        .json()
                        .get("delta")
                        .asDouble())
                .isEqualTo(1);
        assertThat(sinew("snapshot", "delta", start, end, "--looping", "1,3", "--json")
                        .json()
                        .get("delta")
                        .asDouble())
                .isZero();
    }

    @Test
    void aFolderLendsTheClipsOfEachModelInItButTheBorrowers() throws IOException {
        Path hero = folder.resolve("Hero.glb");
        Gltf.write(new HumanRig().turn("Armature", 180, 0, 1, 0).model("Hero"), hero);
        for (String clip : List.of("Idle", "Run")) {
            assertThat(sinew("convert", "--clips", clip, "-o", folder.resolve(clip + ".GLB"))
                            .exit())
                    .isZero();
        }
        Files.writeString(folder.resolve("._Run.glb"), "a resource fork");
        Files.writeString(folder.resolve("Run.glb.meta"), "an editor's notes");

        JsonNode model =
                sinew("inspect", hero, "--clips-from", folder, "--json").json();
        JsonNode draft =
                sinew("character", hero, "--clips-from", folder, "--json").json();

        assertThat(model.get("clips").findValuesAsText("name")).containsExactly("Idle", "Run");
        assertThat(model.at("/humanoid/bones/leftLowerLeg").asText()).isEqualTo("LeftLeg");
        assertThat(draft.get("facing").asDouble()).isEqualTo(180);
        assertThat(draft.at("/sources/run").asText()).isEqualTo("Run");
        assertThat(sinew("inspect", hero, "--clips-from", Files.createDirectory(folder.resolve("empty")))
                        .err())
                .contains("empty: has no model with clips");
    }

    @Test
    void aDraftIsPlayedAndEditsAreNeverOverwrittenUnasked() throws IOException {
        Path file = folder.resolve("hero.json");
        Path log = folder.resolve("shots.jsonl");
        assertThat(sinew("character", "-o", file).exit()).isZero();
        String edited = Files.readString(file).replace("\"scale\": 1", "\"scale\": 1.5");
        Files.writeString(file, edited);
        assertThat(sinew("character", "-o", file).err()).contains("--force");
        assertThat(file).hasContent(edited);
        assertThat(sinew("character", file, "--json").json().get("scale").asDouble())
                .isEqualTo(1.5);

        JsonNode report = sinew("arena", file, "--players", 4, "--seconds", 4, "--log", log, "--json")
                .json();
        assertThat(report.get("confirmedHits").asLong())
                .isEqualTo(report.get("seenHits").asLong())
                .isPositive();
        assertThat(Files.readAllLines(log)).hasSize(report.get("shots").asInt());
    }

    @Test
    void theArenaPrintsAllThreeAgreementsAndTheCheaters() {
        assertThat(sinew("arena", "--players", 4, "--seconds", 3, "--cheaters").out())
                .contains(
                        "the whole pose",
                        "100.0%",
                        "position only",
                        "nothing",
                        "kbit/s",
                        "Server tick",
                        "subtle snapshot",
                        "origin away");
    }

    @ParameterizedTest
    @CsvSource({"--tick-rate,10", "--loss,5", "--players,1", "--seconds,0", "--rtt,NaN"})
    void aNumberOutOfRangeIsBadUsage(String option, String value) {
        assertThat(sinew("arena", option, value).exit()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "gltf/humanoid/Knight.glb, 1, Running_A",
        "gltf/humanoid/M2MHuman.glb, 1, Run Anime",
        "gltf/khronos/Fox.glb, 0.01, Run",
        "m2/v264-hobgoblin/Hobgoblin.M2, 1, Run"
    })
    void realModelsGetADraftThatFitsAndPlays(String model, double scale, String run) throws IOException {
        Path file = folder.resolve("draft.json");
        JsonNode draft =
                sinew("character", Corpus.file(model), "-o", file, "--json").json();
        assertThat(draft.get("scale").asDouble()).isEqualTo(scale);
        assertThat(draft.at("/sources/run").asText()).isEqualTo(run);
        assertThat(draft.get("groups").fieldNames()).toIterable().contains("head", "body", "arm", "leg");
        assertThat(draft.get("coverage").asDouble()).isGreaterThan(0.85);
        assertThat(draft.get("looseness").asDouble())
                .isLessThan(0.04 * draft.get("height").asDouble() + 0.005);
        JsonNode report =
                sinew("arena", file, "--players", 6, "--seconds", 5, "--json").json();
        assertThat(report.get("confirmedHits").asLong())
                .isEqualTo(report.get("seenHits").asLong())
                .isPositive();
    }

    @Test
    void higherRewindCapServesALongerRoundTrip() throws IOException {
        JsonNode capped = sinew("arena", "--players", 6, "--seconds", 8, "--rtt", 700, "--json")
                .json();
        JsonNode raised = sinew("arena", "--players", 6, "--seconds", 8, "--rtt", 700, "--max-rewind", 1000, "--json")
                .json();

        assertThat(capped.get("confirmedHits").asInt()).isZero();
        assertThat(capped.get("playersBeyondCap").asInt()).isEqualTo(6);
        assertThat(raised.get("playersBeyondCap").asInt()).isZero();
        assertThat(raised.get("confirmedHits").asInt())
                .isPositive()
                .isEqualTo(raised.get("seenHits").asInt());
    }

    @Test
    void aFailureIsNeverRoundedUpToAWhole() {
        assertThat(Stream.of(1.0, 0.99999, 1 - 1e-13, 0.29, 0.0).map(ReportWords::percent))
                .containsExactly("100.0%", "99.9%", "99.9%", "29.0%", "0.0%");
    }

    @Test
    void logThatAServerHasAddedToIsReplacedOnlyByForce() throws IOException {
        Path log = folder.resolve("shots.jsonl");
        List<Object> arena = new ArrayList<>(List.of("arena", "--players", 4, "--seconds", 3, "--log", log));
        assertThat(sinew(arena.toArray()).exit()).isZero();
        List<ShotRecord> shots = new ArrayList<>();
        ShotLog.read(log, shots::add);
        try (ShotLogWriter server = ShotLogWriter.appendingTo(log)) {
            server.append(shots.get(0));
        }

        assertThat(sinew(arena.toArray()).err()).contains("only sinew arena", "--force");
        assertThat(Files.readAllLines(log)).hasSize(shots.size() + 1);
        arena.add("--force");
        assertThat(sinew(arena.toArray()).exit()).isZero();
        assertThat(Files.readAllLines(log)).hasSameSizeAs(shots);
    }

    @Test
    void logReplacesOnlyALog() throws IOException {
        Path notes = Files.writeString(folder.resolve("hero.json"), "{\"version\": 1}");

        assertThat(sinew("arena", "--log", notes).err()).contains("is not a shot log");
        assertThat(notes).hasContent("{\"version\": 1}");
        for (int run = 0; run < 2; run++) {
            assertThat(sinew("arena", "--players", 4, "--seconds", 3, "--log", folder.resolve("shots"))
                            .exit())
                    .isZero();
        }
    }

    @Test
    void arenaSetsParametersInAnyLetterCase() throws IOException {
        Path file = folder.resolve("hero.json");
        sinew("character", "-o", file);
        Object[] match = {"arena", file, "--players", 4, "--seconds", 3, "--json"};
        JsonNode plain = sinew(match).json();

        Files.writeString(
                file,
                Files.readString(file)
                        .replace("\"airborne\": ", "\"Airborne\": ")
                        .replace("\"forward\": ", "\"FORWARD\": "));

        assertThat(file).content().contains("FORWARD");
        assertThat(sinew(match).json().get("animationBytesPerCharacter"))
                .isEqualTo(plain.get("animationBytesPerCharacter"));
    }
}
