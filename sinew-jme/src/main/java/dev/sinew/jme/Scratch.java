package dev.sinew.jme;

import dev.sinew.core.pose.LocalPose;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.snapshot.AnimSet;
import java.util.Map;
import java.util.WeakHashMap;

/** The buffers that a thread poses in. Controls share them, because a crowd's update is bound by cache misses. */
record Scratch(Poser poser, LocalPose locals, Pose modelSpace) {
    private static final ThreadLocal<Map<AnimSet, Scratch>> OF_THREAD = ThreadLocal.withInitial(WeakHashMap::new);

    static Scratch of(AnimSet clips) {
        return OF_THREAD
                .get()
                .computeIfAbsent(
                        clips,
                        set -> new Scratch(
                                new Poser(set.skeleton()), new LocalPose(set.skeleton()), new Pose(set.skeleton())));
    }
}
