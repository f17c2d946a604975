package dev.sinew.examples;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Crowd;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.gltf.Gltf;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.joml.Vector3f;

/** Poses 10,000 characters on two threads. Arguments: none, or a glTF file and two of its clips. */
public final class PoseCrowd {
    private PoseCrowd() {}

    public static void main(String[] args) {
        Model model = args.length == 0 ? Mannequin.create() : Gltf.read(Path.of(args[0]));
        Clip walk = model.clip(args.length == 0 ? "Walk" : args[1]);
        Clip run = model.clip(args.length == 0 ? "Run" : args[2]);

        Crowd crowd = new Crowd(model.skeleton(), 10_000);
        ExecutorService pool = Executors.newSingleThreadExecutor();
        for (int frame = 0; frame < 60; frame++) {
            float seconds = frame / 60f;
            crowd.pose(
                    (character, poser) -> {
                        float phase = (seconds + character * 0.37f) % 1;
                        float haste = character / 10_000f;
                        poser.layer(walk, phase * walk.duration(), 1 - haste).layer(run, phase * run.duration(), haste);
                    },
                    pool,
                    2);
        }
        pool.shutdown();

        int joint = model.skeleton().jointCount() - 1;
        System.out.println("Kernel: " + Poser.kernel());
        System.out.println(
                "The last character's " + model.skeleton().joints().get(joint).name() + " is at height "
                        + crowd.get(9_999).position(joint, new Vector3f()).y);
    }
}
