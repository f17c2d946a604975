package dev.sinew.core.pose;

import static dev.sinew.core.internal.kernel.SquadKernel.SIZE;

import dev.sinew.core.internal.kernel.HierarchyWalk;
import dev.sinew.core.internal.kernel.Layout;
import dev.sinew.core.internal.kernel.SquadKernel;
import dev.sinew.core.skeleton.Skeleton;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Poses a crowd's characters eight at a time: each is blended alone, and then all go to model space. That is the order
 * with or without a {@link SquadKernel}, so a director sees the same on every machine. For one thread.
 */
final class Squad {
    private final @Nullable SquadKernel kernel;
    private final Layout layout;
    private final Poser[] posers = new Poser[SIZE];
    private final HierarchyWalk[] walks = new HierarchyWalk[SIZE];
    private final float[][] locals = new float[SIZE][];
    private final float[] scratch = new float[SquadKernel.SCRATCH];

    Squad(Skeleton skeleton) {
        layout = Layout.of(skeleton);
        kernel = SquadKernel.of(layout);
        Arrays.setAll(posers, member -> new Poser(skeleton));
        Arrays.setAll(locals, member -> posers[member].blender.locals);
    }

    /** Poses at rest. Those of a full squad share an array, where a kernel can fill it. */
    static Pose[] atRest(Skeleton skeleton, int characters) {
        Layout layout = Layout.of(skeleton);
        int shared = SquadKernel.of(layout) == null ? 0 : characters - characters % SIZE;
        Pose[] poses = new Pose[characters];
        for (int first = 0; first < shared; first += SIZE) {
            float[] matrices = SquadKernel.atRest(layout);
            for (int member = 0; member < SIZE; member++) {
                poses[first + member] = new Pose(skeleton, matrices, member);
            }
        }
        for (int i = shared; i < characters; i++) {
            poses[i] = new Pose(skeleton);
        }
        return poses;
    }

    /** Fills the poses of the squad that starts at a character. */
    void pose(Crowd.Director director, Pose[] poses, int first) {
        int members = Math.min(SIZE, poses.length - first);
        int end = 0;
        int movedEnd = 0;
        int scaledEnd = 0;
        for (int member = 0; member < members; member++) {
            Poser poser = posers[member];
            director.direct(first + member, poser);
            HierarchyWalk walk = poser.blend(poses[first + member]);
            if (!Layers.same(walks[member], walk)) {
                walks[member] = walk;
            }
            end = Math.max(end, walk.end);
            movedEnd = Math.max(movedEnd, poser.blender.movedEnd());
            scaledEnd = Math.max(scaledEnd, poser.blender.scaledEnd);
        }
        if (kernel != null && members == SIZE) {
            kernel.walk(layout, locals, end, movedEnd, scaledEnd, scratch, poses[first].matrices);
            return;
        }
        for (int member = 0; member < members; member++) {
            posers[member].walk(walks[member], poses[first + member].matrices);
        }
    }

    /** Forgets what a director queued before it threw. */
    void clear() {
        for (Poser poser : posers) {
            poser.clear();
        }
    }
}
