package dev.sinew.fbx;

/** An array in a file. Each call decodes it anew, converting from whichever type of number it was stored as. */
sealed interface NumberArray permits PackedArray, TextArray {
    int length();

    int[] ints();

    float[] floats();

    double[] doubles();
}
