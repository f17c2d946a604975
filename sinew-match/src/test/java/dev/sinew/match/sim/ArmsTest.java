package dev.sinew.match.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.arena.match.Arms;
import dev.sinew.arena.match.JudgedShot;
import dev.sinew.arena.match.MatchSettings;
import dev.sinew.character.CharacterFile;
import dev.sinew.character.GameCharacter;
import dev.sinew.match.bots.Bot;
import dev.sinew.match.bots.Cheat;
import dev.sinew.match.log.LoggedState;
import dev.sinew.match.log.Replay;
import dev.sinew.match.log.ShotLog;
import dev.sinew.match.log.ShotLogWriter;
import dev.sinew.match.log.ShotRecord;
import dev.sinew.match.testing.Cast;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.PosedBody;
import dev.sinew.rewind.referee.Refusal;
import dev.sinew.rewind.referee.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArmsTest {
    private static final Conditions BAD = new Conditions(150, 15, 0.1, 0.02, 0.02);

    private static Arena arena(Arms arms, int tickRate, List<Cheat> cheats) {
        Arena arena = new Arena(Cast.MANNEQUIN, MatchSettings.of(tickRate, 10).withArms(arms), BAD, 7);
        cheats.forEach(arena::addBot);
        IntStream.range(cheats.size(), 10).forEach(player -> arena.addBot(Cheat.NONE));
        return arena;
    }

    private static Report finish(Arena arena, int seconds, Consumer<JudgedShot> shots) {
        IntStream.range(0, seconds * arena.server().settings().tickRate())
                .forEach(tick -> arena.step().forEach(shots));
        arena.drain(shots);
        return arena.report();
    }

    @Test
    void theRifleIsTheCharactersHitscanWeaponAndItsLogKeepsEveryPelletThatHit(@TempDir Path folder) throws IOException {
        String shotgun = """
                "weapons": {"shotgun": {"kind": "hitscan", "rate": 0.8, "range": 9, "radius": 0.02, "cone": 30,
                    "pellets": 8, "spread": 5, "pierces": 1},""";
        String text = Cast.MANNEQUIN.draft().orElseThrow().replaceFirst("\"weapons\"\\s*:\\s*\\{", shotgun);
        GameCharacter armed = CharacterFile.parse("armed.json", text, Cast.MANNEQUIN.model());
        Arena arena = new Arena(armed, MatchSettings.of(20, 10), BAD, 7);
        IntStream.range(0, 10).forEach(player -> arena.addBot(Cheat.NONE));
        List<ShotRecord> shots = new ArrayList<>();
        List<Verdict> verdicts = new ArrayList<>();
        Report report = finish(arena, 15, shot -> {
            shots.add(ShotRecord.of(arena.server(), shot));
            verdicts.addAll(shot.course().verdicts());
        });

        assertThat(report.confirmedHits()).isEqualTo(report.seenHits()).isGreaterThan(20);
        assertThat(report.unseenHits()).isZero();
        assertThat(report.refusals()).isEmpty();
        assertThat(verdicts).hasSizeGreaterThan(8 * shots.size());
        assertThat(shots).filteredOn(shot -> shot.hit() != null).allSatisfy(shot -> {
            assertThat(shot.hit().distance()).isLessThanOrEqualTo(9);
            assertThat(shot.ray().at(shot.hit().distance()))
                    .isEqualTo(shot.hit().point());
        });

        Path log = folder.resolve("pellets.jsonl");
        try (ShotLogWriter writer = ShotLogWriter.appendingTo(log)) {
            for (ShotRecord shot : shots) {
                writer.append(shot);
            }
        }
        List<String> logged = new ArrayList<>();
        ShotLog.read(log, shot -> shot.hits().forEach(hit -> logged.add(hit.target() + hit.hitbox() + hit.point())));
        assertThat(logged)
                .hasSizeGreaterThan(2 * (int) report.seenHits())
                .isEqualTo(verdicts.stream()
                        .filter(Verdict.Hit.class::isInstance)
                        .map(Verdict.Hit.class::cast)
                        .map(hit -> hit.target() + hit.hitbox().name() + hit.point())
                        .toList());
    }

    @Test
    void playersOfOtherSizesLeansAndTeamsAreSeenAsTheServerHasThemAndSpareTheirOwn(@TempDir Path folder)
            throws IOException {
        for (Arms arms : Arms.values()) {
            MatchSettings settings =
                    MatchSettings.of(20, 10).withArms(arms).withTeams(2).withVaried(true);
            Arena arena = new Arena(Cast.MANNEQUIN, settings, BAD, 7);
            IntStream.range(0, 10).forEach(player -> arena.addBot(Cheat.NONE));
            List<ShotRecord> shots = new ArrayList<>();
            Report report = finish(arena, 12, shot -> shots.add(ShotRecord.of(arena.server(), shot)));

            assertThat(report.confirmedHits())
                    .as("%s", report)
                    .isEqualTo(report.seenHits())
                    .isGreaterThan(10);
            assertThat(report.unseenHits()).isZero();
            assertThat(report.refusals()).isEmpty();
            assertThat(shots).noneMatch(shot -> shot.hit() != null && shot.hit().target() % 2 == shot.shooter() % 2);
            assertThat(shots.stream().flatMap(shot -> shot.rewound().stream()))
                    .anyMatch(state ->
                            state.bearing().scale() != 1 && state.bearing().pitch() != 0);

            Path log = folder.resolve(arms + ".jsonl");
            try (ShotLogWriter writer = ShotLogWriter.appendingTo(log)) {
                for (ShotRecord shot : shots) {
                    writer.append(shot);
                }
            }
            assertThat(Replay.read(log, Cast.MANNEQUIN, 1000).shots())
                    .map(ShotRecord::rewound)
                    .isEqualTo(shots.stream().map(ShotRecord::rewound).toList());
        }
    }

    @Test
    void everyHonestSwordAndBoltHitIsConfirmedAndNoneIsUnseen() {
        for (Arms arms : List.of(Arms.SWORD, Arms.BOLT)) {
            for (int tickRate : new int[] {20, 64}) {
                Report report = finish(arena(arms, tickRate, List.of()), 12, shot -> {});

                assertThat(report.confirmedHits())
                        .as("%s", report)
                        .isEqualTo(report.seenHits())
                        .isBetween(20L, report.shots() - 1);
                assertThat(report.unseenHits() + report.unanswered()).isZero();
                assertThat(report.refusals()).isEmpty();
                assertThat(report.confirmedWithoutRewind()).isBetween(1L, report.seenHits() * 9 / 10);
            }
        }
    }

    @Test
    void aLongerReachAFasterSwingAndASteeredBoltAreRefused() {
        Report swords = finish(arena(Arms.SWORD, 20, Cheat.with(Arms.SWORD)), 12, shot -> {});
        Report bolts = finish(arena(Arms.BOLT, 20, Cheat.with(Arms.BOLT)), 8, shot -> {});

        for (Report.Cheater cheater : List.of(
                swords.cheaters().get(Cheat.LONG_REACH), bolts.cheaters().get(Cheat.STEERED_BOLT))) {
            assertThat(cheater.refusals().get(Refusal.ORIGIN_AWAY)).isEqualTo(cheater.shots());
        }
        Report.Cheater fast = swords.cheaters().get(Cheat.FAST_SWING);
        long allowed = 2 + (long) (12 * Cast.MANNEQUIN.weapon("sword").rate());
        assertThat(fast.shots() - fast.refusals().get(Refusal.TOO_FAST)).isLessThanOrEqualTo(allowed);
    }

    @Test
    void aClientPredictsTheVeryStatesThatTheServerLaterRecords() {
        Arena arena = new Arena(Cast.MANNEQUIN, MatchSettings.of(64, 2), new Conditions(200, 0, 0, 0, 0), 7);
        Bot bot = arena.addBot(Cheat.NONE);
        arena.addBot(Cheat.NONE);
        List<LoggedState> predicted = new ArrayList<>();
        List<LoggedState> recorded = new ArrayList<>();
        for (int tick = 0; tick < 300; tick++) {
            arena.step();
            predicted.add(LoggedState.of(0, bot.client().predicted()));
            recorded.add(LoggedState.of(0, arena.server().history().state(0, tick)));
        }
        assertThat(recorded).containsSequence(predicted.subList(40, 280));
        assertThat(recorded.indexOf(predicted.get(200)) - 200).isBetween(7, 8);
    }

    @Test
    void aBoltFliesOnWhenItsShooterLeaves() {
        Arena arena = arena(Arms.BOLT, 20, List.of());
        do {
            arena.step();
        } while (arena.server().attacksBegun().isEmpty());
        int shooter = arena.server().attacksBegun().get(0).shooter();
        arena.remove(shooter);
        List<JudgedShot> judged = new ArrayList<>();

        finish(arena, 2, judged::add);

        assertThat(judged)
                .filteredOn(shot -> shot.shot().shooter() == shooter)
                .singleElement()
                .satisfies(shot -> assertThat(shot.course().trail()).isNotEmpty());
    }

    @Test
    void theLogHoldsEachTrailAndTheTargetWhereItWasStruck(@TempDir Path folder) throws IOException {
        Body body = Cast.MANNEQUIN.body();
        for (Arms arms : List.of(Arms.SWORD, Arms.BOLT)) {
            Arena arena = arena(arms, 20, Cheat.with(arms));
            List<ShotRecord> written = new ArrayList<>();
            finish(arena, 6, shot -> written.add(ShotRecord.of(arena.server(), shot)));
            Path file = folder.resolve(arms + ".jsonl");
            try (ShotLogWriter log = ShotLogWriter.appendingTo(file)) {
                for (ShotRecord shot : written) {
                    log.append(shot);
                }
            }
            List<ShotRecord> read = new ArrayList<>();
            ShotLog.read(file, read::add);

            assertThat(read)
                    .usingRecursiveFieldByFieldElementComparatorIgnoringFields("draft")
                    .isEqualTo(written);
            assertThat(read).filteredOn(shot -> shot.hit() != null).isNotEmpty().allSatisfy(shot -> {
                LoggedState target = shot.rewound().stream()
                        .filter(state -> state.player() == shot.hit().target())
                        .findFirst()
                        .orElseThrow();
                PosedBody posed = new PosedBody(body).pose(target.on(body), 0);
                assertThat(posed.overlaps(
                                body.hitboxIndex(shot.hit().hitbox()),
                                shot.hit().point(),
                                0.07))
                        .isTrue();
                assertThat(shot.attack().trail()).isNotEmpty();
            });
        }
    }
}
