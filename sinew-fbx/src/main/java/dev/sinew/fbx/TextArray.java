package dev.sinew.fbx;

/** An array of an ASCII file. A double holds its integers exactly, and key times up to 54 hours. */
final class TextArray implements NumberArray {
    private final double[] numbers;

    TextArray(double[] numbers) {
        this.numbers = numbers;
    }

    @Override
    public int length() {
        return numbers.length;
    }

    @Override
    public int[] ints() {
        int[] result = new int[numbers.length];
        for (int i = 0; i < result.length; i++) {
            // Through long, for some exporters write flags and bit patterns without a sign.
            result[i] = (int) (long) numbers[i];
        }
        return result;
    }

    @Override
    public float[] floats() {
        float[] result = new float[numbers.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = (float) numbers[i];
        }
        return result;
    }

    @Override
    public double[] doubles() {
        return numbers.clone();
    }
}
