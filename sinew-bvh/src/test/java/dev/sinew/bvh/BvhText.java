package dev.sinew.bvh;

/** BVH files for tests and for the fuzzer's seeds. */
public final class BvhText {
    private BvhText() {}

    /** Hips that turn about three axes in some order, a joint 1 along X from them, and its tip 2 along Y. */
    public static String arm(String rotationOrder, int statedFrames, String... frames) {
        return """
                HIERARCHY
                ROOT Hips
                {
                \tOFFSET 0 5 0
                \tCHANNELS 6 Xposition Yposition Zposition %s
                \tJOINT Bip01 L Arm
                \t{
                \t\tOFFSET 1 0 0
                \t\tCHANNELS 1 Zrotation
                \t\tEnd Site
                \t\t{
                \t\t\tOFFSET 0 2 0
                \t\t}
                \t}
                }
                MOTION
                Frames: %s
                Frame Time: 0.5
                %s
                """.formatted(rotationOrder.replaceAll("[XYZ]", "$0rotation "), statedFrames, String.join("\n", frames));
    }

    /** Three frames in which the hips travel and both joints turn. */
    public static String wave() {
        return arm("ZXY", 3, "0 0 0 0 0 0 0", "1 2 3 90 0 0 0", "2 4 6 90 0 0 90");
    }
}
