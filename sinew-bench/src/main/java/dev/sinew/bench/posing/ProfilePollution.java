package dev.sinew.bench.posing;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.AimChain;
import dev.sinew.core.pose.JointMask;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.pose.Skinner;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.skeleton.Skeleton;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Fills the JIT compiler's profiles with two rigs and every stage of a pose, so that a benchmark cannot have them to itself. */
final class ProfilePollution {
    private static final long NANOS = TimeUnit.SECONDS.toNanos(1);

    private ProfilePollution() {}

    static void run(Model rig) {
        List<Model> models = List.of(Mannequin.create(), rig);
        Random random = new Random(1);
        for (int round = 0; round < 4; round++) {
            Model model = models.get(round % 2);
            Skeleton skeleton = model.skeleton();
            List<Clip> clips = IntStream.range(0, Math.min(model.clips().size(), 6))
                    .mapToObj(model::clip)
                    .toList();
            JointMask mask = JointMask.subtree(skeleton, skeleton.jointCount() / 3);
            AimChain chain = new AimChain(skeleton, new int[] {skeleton.jointCount() / 3}, new float[] {1});
            Poser poser = new Poser(skeleton);
            Pose pose = new Pose(skeleton);
            List<Skinner> skinners = model.parts().stream().map(Skinner::new).toList();
            float[] vertices = new float
                    [3
                            * model.parts().stream()
                                    .mapToInt(MeshPart::vertexCount)
                                    .max()
                                    .orElse(0)];
            long start = System.nanoTime();
            for (int n = 0; System.nanoTime() - start < NANOS; n++) {
                for (int layer = random.nextInt(6); layer > 0; layer--) {
                    poser.layer(
                            clips.get(random.nextInt(clips.size())),
                            random.nextFloat(),
                            random.nextBoolean() ? 1 : random.nextFloat());
                }
                Clip clip = clips.get(random.nextInt(clips.size()));
                switch (random.nextInt(6)) {
                    case 0 -> poser.override(clip, random.nextFloat(), random.nextFloat(), mask);
                    case 1 -> poser.additive(clip, random.nextFloat(), random.nextFloat(), mask);
                    case 2 -> poser.loop(clip, n);
                    case 3 -> poser.aim(chain, random.nextFloat(), random.nextFloat());
                    case 4 -> poser.only(mask);
                    default -> {}
                }
                poser.into(pose);
                if (n % 256 == 0) {
                    skinners.forEach(skinner -> skinner.skin(pose, vertices));
                }
            }
        }
    }
}
