package dev.sinew.rewind.hitbox;

import dev.sinew.core.snapshot.AnimSnapshot;
import java.util.Random;

/** Poses and traces a body in the mixes of clips that play brings, until the JIT compiler has seen them all. */
final class JitWarmUp {
    private static final long NANOS = 3_000_000_000L;

    private JitWarmUp() {}

    static void run(PosedBody posed) {
        Body body = posed.body();
        Random random = new Random(1);
        CharacterState state = new CharacterState(body);
        int clips = body.animations().table().size();
        Ray ray = Ray.through(new Point(1, body.height(), 5), new Point(0, body.height() / 2, 0), 10);
        for (long start = System.nanoTime(); System.nanoTime() - start < NANOS; ) {
            int layers = 1 + random.nextInt(AnimSnapshot.OVERLAY);
            for (int slot = 0; slot < AnimSnapshot.SLOTS && clips > 0; slot++) {
                float weight = slot == AnimSnapshot.OVERLAY ? random.nextInt(3) / 2f : slot < layers ? 1f / layers : 0;
                state.snapshot().set(slot, random.nextInt(clips), random.nextFloat(), weight);
            }
            state.setFacing(random.nextDouble(7)).setAim(random.nextDouble(-1, 1), random.nextDouble(-1, 1));
            posed.pose(state, random.nextDouble(60)).trace(ray);
        }
    }
}
