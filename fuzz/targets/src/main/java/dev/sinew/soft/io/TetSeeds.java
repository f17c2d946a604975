package dev.sinew.soft.io;

import java.util.Collection;

/** Reaches the fixtures of this package's tests. */
public final class TetSeeds {
    private TetSeeds() {}

    /** One small mesh in every encoding that takes a single file. */
    public static Collection<byte[]> encodings() {
        return Encodings.all().values();
    }
}
