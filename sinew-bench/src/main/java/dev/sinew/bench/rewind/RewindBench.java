package dev.sinew.bench.rewind;

import static dev.sinew.bench.rewind.Rounds.median;
import static dev.sinew.bench.rewind.Rounds.print;
import static dev.sinew.bench.rewind.Rounds.timed;

import com.sun.management.ThreadMXBean;
import dev.sinew.arena.match.MatchSettings;
import dev.sinew.character.Draft;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.gltf.Gltf;
import dev.sinew.match.bots.Cheat;
import dev.sinew.match.sim.Arena;
import dev.sinew.match.sim.Conditions;
import dev.sinew.match.sim.Report;
import dev.sinew.rewind.history.History;
import dev.sinew.rewind.history.Rewinder;
import dev.sinew.rewind.history.Walls;
import dev.sinew.rewind.hitbox.PosedBody;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * {@code sinew bench rewind}. A tick's phases depend on each other and each takes microseconds, so they are timed in
 * place, and the two designs take turns in one JVM, where a noisy neighbour slows both alike.
 */
@Command(name = "rewind", description = "Measures what rewind costs a server, beside posing everyone each tick.")
public final class RewindBench implements Runnable {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    enum Part {
        agreement,
        cost,
        crowd
    }

    @Parameters(arity = "0..1", paramLabel = "MODEL", description = "A glTF character (default: the mannequin).")
    @Nullable
    Path file;

    @Option(names = "--only", split = ",", paramLabel = "PART", description = "Some of: ${COMPLETION-CANDIDATES}.")
    Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Rounds of 0.2 s to warm up, and as many to measure (default: ${DEFAULT-VALUE}).")
    int rounds = 15;

    /** One round's mean microseconds a tick in each phase. */
    record Round(double animate, double record, double judge, double pose) {
        double rewind() {
            return record + judge;
        }
    }

    @Override
    public void run() {
        GameCharacter character =
                Draft.of(file == null ? Mannequin.create() : Gltf.read(file)).character();
        print(
                "%s, %d hitboxes; JDK %s; %s",
                character.model().name(), character.body().hitboxes().size(), Runtime.version(), Poser.kernel());
        new PosedBody(character.body()).warmUp();
        if (parts.contains(Part.cost)) {
            cost(character);
        }
        if (parts.contains(Part.crowd)) {
            Battle battle = new Battle(character, 10_000, 128);
            List<Round> measured = Rounds.measure(rounds, () -> play(battle));
            double micros = median(measured, round -> round.animate + round.rewind());
            print(
                    "%n10,000 characters at 128 Hz: %.0f us a tick, which is %.0f%% of a core",
                    micros, micros * 128 / 1e4);
            print(
                    "  animate %.0f, record %.0f, judge %.0f",
                    median(measured, Round::animate), median(measured, Round::record), median(measured, Round::judge));
        }
        if (parts.contains(Part.agreement)) {
            agreement(character);
        }
    }

    private void cost(GameCharacter character) {
        Battle battle = new Battle(character, 1000, 64);
        Battle peers = new Battle(character, 1000, 64);
        CapsuleHistory capsules = new CapsuleHistory(character.body(), 1000, 64);
        List<Round> measured = Rounds.measure(rounds, () -> {
            Round own = play(battle);
            return new Round(own.animate, own.record, own.judge, poseEveryone(peers, capsules));
        });
        Rewinder counter = new Rewinder(battle.history, Walls.NONE);
        long firedBefore = battle.fired;
        long garbage = 0;
        for (int tick = 0; tick < 256; tick++) {
            battle.animate();
            battle.aim();
            garbage += allocatedBy(battle::record);
            battle.judge();
            battle.retrace(counter);
        }
        print(
                "%n1,000 characters at 64 Hz, each firing once a second (%.0f%% hit; %.2f poses a shot)",
                100.0 * battle.hits / battle.fired, (double) counter.posedCount() / (battle.fired - firedBefore));
        print(
                "  record                         %6.1f us a tick, with %d bytes of garbage",
                median(measured, Round::record), garbage);
        print("  judge                          %6.1f", median(measured, Round::judge));
        print(
                "  pose everyone, store capsules  %6.1f: %.1fx the two above",
                median(measured, Round::pose), median(measured, round -> round.pose / round.rewind()));
        print(
                "  move and animate, as both must %6.1f: %.1fx with that counted",
                median(measured, Round::animate),
                median(measured, round -> (round.animate + round.pose) / (round.animate + round.rewind())));
        History[] kept = new History[1];
        print(
                "  history                        %6.1f bytes a character and tick",
                allocatedBy(() -> kept[0] = new History(1000, 64)) / (65.0 * kept[0].capacity()));
    }

    private static void agreement(GameCharacter character) {
        Arena arena = new Arena(character, MatchSettings.of(64, 32), Conditions.of(100, 15, 0.05), 1);
        IntStream.range(0, 32).forEach(player -> arena.addBot(Cheat.NONE));
        IntStream.range(0, 64 * 600).forEach(tick -> arena.step());
        arena.drain(shot -> {});
        Report report = arena.report();
        print("%n32 bots for 10 minutes at 100 ms, 15 ms of jitter and 5%% loss");
        print(
                "  %,d of %,d seen hits confirmed; %d unseen hits",
                report.confirmedHits(), report.seenHits(), report.unseenHits());
        print(
                "  %.2f bytes of animation a character, with %.0f%% sent each tick",
                report.animationBytesPerCharacter(), Math.floor(100 * report.sentShare()));
    }

    /** Making the shots is the clients' work, and is not timed. */
    static Round play(Battle battle) {
        long animate = 0;
        long record = 0;
        long judge = 0;
        double ticks = 0;
        for (long start = System.nanoTime(); System.nanoTime() - start < Rounds.NANOS; ticks++) {
            animate += timed(battle::animate);
            battle.aim();
            record += timed(battle::record);
            judge += timed(battle::judge);
        }
        return new Round(animate / ticks / 1e3, record / ticks / 1e3, judge / ticks / 1e3, 0);
    }

    /** The peer plays the same battle, but is charged nothing for recording positions or for judging. */
    static double poseEveryone(Battle battle, CapsuleHistory capsules) {
        long nanos = 0;
        double ticks = 0;
        for (long start = System.nanoTime(); System.nanoTime() - start < Rounds.NANOS; ticks++) {
            battle.animate();
            battle.aim();
            battle.record();
            nanos += timed(() -> capsules.record(battle.states));
        }
        return nanos / ticks / 1e3;
    }

    private static long allocatedBy(Runnable work) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        work.run();
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }
}
