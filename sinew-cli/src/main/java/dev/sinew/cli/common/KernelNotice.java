package dev.sinew.cli.common;

import dev.sinew.character.GameCharacter;
import dev.sinew.core.support.KernelChoice;
import dev.sinew.rewind.hitbox.PosedBody;

/** The posing kernels that this JVM uses. */
public final class KernelNotice {
    private KernelNotice() {}

    /** As the JSON reports give it. */
    public static String name() {
        return KernelChoice.vector() ? "vector" : "scalar";
    }

    /** Plain kernels are quick enough from the start. */
    public static void warmUp(GameCharacter character) {
        if (KernelChoice.vector()) {
            new PosedBody(character.body()).warmUp();
        }
    }
}
