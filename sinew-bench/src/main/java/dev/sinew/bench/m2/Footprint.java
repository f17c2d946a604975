package dev.sinew.bench.m2;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.Clip;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.stream.ClipLibrary;
import dev.sinew.m2.model.M2Model;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Measures what playing a model keeps alive, as the growth of the heap between two full collections. */
final class Footprint {
    private Footprint() {}

    /** Bytes per copy of the model, each opened lazily, with its own library, poser and pose. */
    static long afterPlaying(Path file, int[] clips, long budget, int copies) {
        // Loads the classes, which would otherwise count.
        play(file, new int[] {clips[0]}, budget);
        List<Object> kept = new ArrayList<>();
        long before = usedHeap();
        for (int copy = 0; copy < copies; copy++) {
            kept.add(play(file, clips, budget));
        }
        try {
            return (usedHeap() - before) / copies;
        } finally {
            Reference.reachabilityFence(kept);
        }
    }

    private static Object play(Path file, int[] clips, long budget) {
        M2Model opened = M2Model.open(file);
        Model model = opened.model();
        ClipLibrary library = new ClipLibrary(model, budget, Runnable::run);
        Poser poser = new Poser(model.skeleton());
        Pose pose = new Pose(model.skeleton());
        List<Clip> loops = model.globalLoops();
        int missing = 0;
        for (int clip : clips) {
            try {
                poser.layer(library.await(clip), 0.25f, 1);
            } catch (BadInputException problem) {
                if (++missing == clips.length) {
                    throw problem;
                }
            }
            loops.forEach(loop -> poser.loop(loop, 0.25));
            poser.into(pose);
        }
        return List.of(opened, library, poser, pose);
    }

    private static long usedHeap() {
        System.gc();
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
