package dev.sinew.fbx;

/** A file's unit of time, the tick, and the length of the frames that it was animated on. */
record FileClock(double ticksPerSecond, double ticksPerFrame) {
    private static final double USUAL_TICKS = 46_186_158_000d;
    private static final double NEWER_TICKS = 141_120_000d;
    private static final int USUAL_DEFINITION = 127;
    private static final int FIRST_HEADER_WITH_DEFINITION = 1004;

    private static final double NTSC = 1000d / 1001;
    private static final int CUSTOM_MODE = 14;

    /** Frames a second, by the setting TimeMode. */
    private static final double[] RATES = {
        30,
        120,
        100,
        60,
        50,
        48,
        30,
        30,
        30 * NTSC,
        30 * NTSC,
        25,
        24,
        1000,
        24 * NTSC,
        24,
        96,
        72,
        60 * NTSC,
        120 * NTSC
    };

    static FileClock of(FbxField header, SceneObject settings) {
        boolean newer = header.child("FBXHeaderVersion").integer(0, 0) >= FIRST_HEADER_WITH_DEFINITION
                && header.child("OtherFlags").child("TCDefinition").integer(0, USUAL_DEFINITION) != USUAL_DEFINITION;
        double ticks = newer ? NEWER_TICKS : USUAL_TICKS;
        long mode = settings.integer("TimeMode", 0);
        double custom = settings.number("CustomFrameRate", 0);
        double rate = mode == CUSTOM_MODE && custom >= 1 && custom <= 1000
                ? custom
                : RATES[mode >= 0 && mode < RATES.length ? (int) mode : 0];
        return new FileClock(ticks, ticks / rate);
    }

    double seconds(double ticks) {
        return ticks / ticksPerSecond;
    }

    double nearestFrame(double ticks) {
        return Math.rint(Math.rint(ticks / ticksPerFrame) * ticksPerFrame);
    }
}
