package dev.sinew.gltf.internal.read;

import dev.sinew.gltf.internal.Component;
import java.nio.ByteBuffer;

/** The transforms that meshopt applies, in place, to decoded attributes. */
final class MeshoptFilters {
    private static final float SQRT_HALF = (float) Math.sqrt(0.5);

    private MeshoptFilters() {}

    static void apply(String filter, int stride, ByteBuffer data) {
        boolean suits = switch (filter) {
            case "NONE" -> true;
            case "EXPONENTIAL" -> stride % 4 == 0;
            case "QUATERNION" -> stride == 8;
            case "OCTAHEDRAL", "COLOR" -> stride == 4 || stride == 8;
            default -> throw new IllegalArgumentException("its filter is unknown: " + filter);
        };
        if (!suits) {
            throw new IllegalArgumentException("a byteStride of " + stride + " does not suit the filter " + filter);
        }
        if (filter.equals("EXPONENTIAL")) {
            for (int at = 0; at < data.limit(); at += Float.BYTES) {
                int packed = data.getInt(at);
                data.putFloat(at, Math.scalb((float) ((packed << 8) >> 8), packed >> 24));
            }
        } else if (!filter.equals("NONE")) {
            applyToFourComponents(filter, stride, data);
        }
    }

    private static void applyToFourComponents(String filter, int stride, ByteBuffer data) {
        Component type = stride == 4 ? Component.BYTE : Component.SHORT;
        int mask = stride == 4 ? 0xFF : 0xFFFF;
        int[] element = new int[4];
        for (int at = 0; at < data.limit(); at += stride) {
            for (int c = 0; c < 4; c++) {
                element[c] = type.integer(data, at + c * type.bytes());
            }
            switch (filter) {
                case "OCTAHEDRAL" -> octahedral(element, mask >> 1);
                case "QUATERNION" -> quaternion(element);
                default -> color(element, mask);
            }
            for (int c = 0; c < 4; c++) {
                if (type == Component.BYTE) {
                    data.put(at + c, (byte) element[c]);
                } else {
                    data.putShort(at + 2 * c, (short) element[c]);
                }
            }
        }
    }

    private static void octahedral(int[] element, int max) {
        float x = element[0] / (float) element[2];
        float y = element[1] / (float) element[2];
        float z = 1 - Math.abs(x) - Math.abs(y);
        float fold = Math.min(z, 0);
        x -= Math.copySign(fold, x);
        y -= Math.copySign(fold, y);
        float scale = max / (float) Math.sqrt(x * x + y * y + z * z);
        element[0] = Math.round(x * scale);
        element[1] = Math.round(y * scale);
        element[2] = Math.round(z * scale);
    }

    private static void quaternion(int[] element) {
        float scale = SQRT_HALF / (element[3] | 3);
        float x = element[0] * scale;
        float y = element[1] * scale;
        float z = element[2] * scale;
        float largest = (float) Math.sqrt(Math.max(0, 1 - x * x - y * y - z * z));
        int omitted = element[3] & 3;
        element[omitted] = Math.round(largest * Short.MAX_VALUE);
        element[(omitted + 1) % 4] = Math.round(x * Short.MAX_VALUE);
        element[(omitted + 2) % 4] = Math.round(y * Short.MAX_VALUE);
        element[(omitted + 3) % 4] = Math.round(z * Short.MAX_VALUE);
    }

    private static void color(int[] element, int max) {
        int luma = element[0] & max;
        int orange = element[1];
        int green = element[2];
        // Alpha's highest set bit marks how many bits the channels use.
        int full = 2 * Integer.highestOneBit(element[3] & max) - 1;
        int alpha = element[3] & (full >> 1);
        float scale = max / (float) full;
        element[0] = Math.round((luma + orange - green) * scale);
        element[1] = Math.round((luma + green) * scale);
        element[2] = Math.round((luma - orange - green) * scale);
        element[3] = Math.round(((alpha << 1) | (alpha & 1)) * scale);
    }
}
