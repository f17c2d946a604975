package dev.sinew.cli.net;

import dev.sinew.character.GameCharacter;
import dev.sinew.core.internal.kernel.KernelChoice;
import dev.sinew.rewind.hitbox.PosedBody;

/** The posing kernels that this JVM uses. */
final class Kernels {
    private Kernels() {}

    static String name() {
        return KernelChoice.vector() ? "vector" : "scalar";
    }

    /** Plain kernels are quick enough from the start. */
    static void warmUp(GameCharacter character) {
        if (KernelChoice.vector()) {
            new PosedBody(character.body()).warmUp();
        }
    }
}
