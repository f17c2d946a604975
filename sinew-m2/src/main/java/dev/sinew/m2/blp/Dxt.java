package dev.sinew.m2.blp;

import dev.sinew.core.BadInputException;
import java.nio.ByteBuffer;

/** The block formats: blocks of four by four texels, each two end colours and a choice per texel. */
enum Dxt {
    DXT1_OPAQUE(8),
    DXT1(8),
    DXT3(16),
    DXT5(16),
    /** Red and green, each stored as DXT5 stores alpha. */
    BC5(16);

    private final int blockBytes;

    Dxt(int blockBytes) {
        this.blockBytes = blockBytes;
    }

    static Dxt of(String file, int pixelFormat, int alphaBits) {
        return switch (pixelFormat) {
            case 0 -> alphaBits == 0 ? DXT1_OPAQUE : DXT1;
            case 1 -> DXT3;
            case 7 -> DXT5;
            case 11 -> BC5;
            default ->
                throw new BadInputException(
                        file,
                        "has BLP pixel format " + pixelFormat + ", not DXT1, DXT3, DXT5 or BC5. Convert it to PNG.");
        };
    }

    int bytes(int width, int height) {
        return ((width + 3) / 4) * ((height + 3) / 4) * blockBytes;
    }

    void decode(ByteBuffer data, int width, int height, int[] argb) {
        int[] colours = new int[4];
        int at = 0;
        for (int top = 0; top < height; top += 4) {
            for (int left = 0; left < width; left += 4, at += blockBytes) {
                int colourAt = at + blockBytes - 8;
                colours(data.getChar(colourAt), data.getChar(colourAt + 2), colours);
                int choices = data.getInt(colourAt + 4);
                long alphas = data.getLong(at);
                for (int texel = 0; texel < 16; texel++) {
                    int x = left + texel % 4;
                    int y = top + texel / 4;
                    if (x < width && y < height) {
                        int colour = this == BC5
                                ? (ramp(alphas, texel) << 16) | (ramp(data.getLong(colourAt), texel) << 8)
                                : colours[(choices >>> (2 * texel)) & 3];
                        argb[y * width + x] = (alpha(alphas, texel, colour) << 24) | (colour & 0xffffff);
                    }
                }
            }
        }
    }

    private void colours(int first, int second, int[] colours) {
        colours[0] = widen(first);
        colours[1] = widen(second);
        boolean four = first > second || blockBytes == 16;
        colours[2] = mix(colours[0], four ? 2 : 1, colours[1]);
        colours[3] = four ? mix(colours[1], 2, colours[0]) : 0;
    }

    private int alpha(long alphas, int texel, int colour) {
        return switch (this) {
            case DXT1_OPAQUE, BC5 -> 255;
            case DXT1 -> colour >>> 24;
            case DXT3 -> (int) ((alphas >>> (4 * texel)) & 15) * 17;
            case DXT5 -> ramp(alphas, texel);
        };
    }

    private static int ramp(long block, int texel) {
        int first = (int) (block & 255);
        int second = (int) ((block >> 8) & 255);
        int choice = (int) (block >>> (16 + 3 * texel)) & 7;
        if (choice < 2) {
            return choice == 0 ? first : second;
        }
        int steps = first > second ? 7 : 5;
        if (choice > steps) {
            return choice == 6 ? 0 : 255;
        }
        return ((steps + 1 - choice) * first + (choice - 1) * second) / steps;
    }

    private static int widen(int rgb565) {
        int red = rgb565 >> 11;
        int green = (rgb565 >> 5) & 63;
        int blue = rgb565 & 31;
        return 0xff000000
                | (((red << 3) | (red >> 2)) << 16)
                | (((green << 2) | (green >> 4)) << 8)
                | ((blue << 3) | (blue >> 2));
    }

    /** {@code parts} of {@code a} to one of {@code b}. */
    private static int mix(int a, int parts, int b) {
        int mixed = 0xff000000;
        for (int shift = 0; shift < 24; shift += 8) {
            mixed |= ((parts * ((a >> shift) & 255) + ((b >> shift) & 255)) / (parts + 1)) << shift;
        }
        return mixed;
    }
}
