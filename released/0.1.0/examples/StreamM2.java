package dev.sinew.examples;

import dev.sinew.core.clip.Clip;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.pose.Poser;
import dev.sinew.core.stream.ClipLibrary;
import dev.sinew.m2.model.M2Model;
import java.nio.file.Path;
import java.util.List;

/** Plays a World of Warcraft model's clip as soon as it has streamed in. Arguments: an .m2 file and a clip's name. */
public final class StreamM2 {
    private StreamM2() {}

    public static void main(String[] args) throws InterruptedException {
        Model model = M2Model.open(Path.of(args[0])).model(); // Opens no .anim file.
        int wanted = model.clipIndex(args[1]);
        List<Clip> globalLoops = model.globalLoops();
        Poser poser = new Poser(model.skeleton());
        Pose pose = new Pose(model.skeleton());

        try (ClipLibrary library = new ClipLibrary(model, 4 << 20)) {
            Clip stand = library.pin(model.clipIndex("Stand")).join();
            for (int frame = 0; library.state(wanted) != ClipLibrary.State.MISSING; frame++) {
                double clock = frame / 60.0;
                Clip clip = library.request(wanted); // Never waits: null means "not yet".
                globalLoops.forEach(loop -> poser.loop(loop, clock));
                poser.layer(clip != null ? clip : stand, (float) clock, 1).into(pose);
                if (clip != null) {
                    System.out.println("Playing " + clip.name() + " from frame " + frame + ", with "
                            + library.stats().residentBytes() + " bytes of clips resident");
                    return;
                }
                Thread.sleep(16);
            }
            throw library.failure(wanted).orElseThrow();
        }
    }
}
