package dev.sinew.bench.jme;

import dev.sinew.bench.Jmh;
import dev.sinew.bench.peers.JmeRig;
import dev.sinew.bench.peers.RigOptions;
import dev.sinew.bench.peers.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code sinew bench jme}. */
@Command(
        name = "jme",
        description = "Update a jMonkeyEngine scene of 1,000 blended characters under SinewControl and AnimComposer.",
        sortOptions = false,
        footerHeading = "%nExample:%n",
        footer = "  sinew bench jme Knight.glb --clips Walking_A,Running_A,Idle")
public final class JmeBench implements Runnable {
    private static final int ROUNDS = 3;

    @Mixin
    RigOptions options = new RigOptions();

    @Mixin
    Jmh jmh = new Jmh();

    @Override
    public void run() {
        RigOptions.Rig rig = options.open();
        // Loaded here as well, where a file that jMonkeyEngine refuses gives a plain message.
        int joints = new JmeRig(rig.file()).newArmature().getJointCount();
        System.out.printf(
                Locale.ROOT,
                "%s%n%n%-14s %18s %14s %20s%n",
                rig.heading(),
                "",
                "ns per character",
                "ms per frame",
                "garbage bytes each");
        // In turns, because both sides wait on memory, whose speed drifts with whatever else the machine runs.
        List<Jmh.Score> composed = new ArrayList<>();
        List<Jmh.Score> driven = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            composed.add(jmh.run(ControlledCrowd.class, "animComposer", rig.params()));
            driven.add(jmh.run(ControlledCrowd.class, "sinewControl", rig.params()));
        }
        double composer = row("AnimComposer", composed);
        double sinew = row("SinewControl", driven);
        System.out.printf(
                Locale.ROOT,
                "%nSinewControl is %.1f times as fast. Both end with the armature's %d joints in model space.%n",
                composer / sinew,
                joints);
    }

    private static double row(String name, List<Jmh.Score> rounds) {
        rounds.sort(Comparator.comparingDouble(Jmh.Score::nanos));
        Jmh.Score score = rounds.get(ROUNDS / 2);
        System.out.printf(
                Locale.ROOT,
                "%-14s %,18.0f %14.2f %20.2f%n",
                name,
                score.nanos(),
                score.nanos() * Workload.CHARACTERS / 1e6,
                score.bytes());
        return score.nanos();
    }
}
