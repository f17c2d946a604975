package dev.sinew.soft.meshing;

import dev.sinew.core.mesh.Texture;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import dev.sinew.soft.uv.UvBaker;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/**
 * A body made in code, for trying things without a file. Immutable.
 *
 * @param mesh in metres, with wedge UVs, its lowest point near y = 0
 * @param material one that suits its size, and runs in real time
 * @param outside the PNG for its skin. Wedge UVs start at the image's bottom left, so draw it with {@code 1 - v}
 * @param inside the PNG for faces that are cut open
 */
public record SampleBody(TetMesh mesh, SoftMaterial material, Texture outside, Texture inside) {
    private static final int AROUND = 64;
    private static final int ALONG = 32;
    private static final int PIXELS = 512;

    /** A jelly watermelon, 0.36 m long on the x axis, of about so many tets. 6,000 is a good number. */
    public static SampleBody melon(int tets) {
        TriangleSurface rind = rind();
        return new SampleBody(
                UvBaker.bake(TetMesher.fill(rind, tets), rind).mesh(),
                new SoftMaterial(30_000, 0.45, 1000, 8),
                texture("rind", SampleBody::stripes),
                texture("flesh", SampleBody::flesh));
    }

    private static TriangleSurface rind() {
        int[][] quad = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
        int corners = 6 * AROUND * ALONG;
        float[] positions = new float[3 * corners];
        float[] uvs = new float[2 * corners];
        for (int i = 0; i < corners; i++) {
            float u = (float) (i / 6 % AROUND + quad[i % 6][0]) / AROUND;
            float v = (float) (i / 6 / AROUND + quad[i % 6][1]) / ALONG;
            double radius = 0.13 * StrictMath.sin(Math.PI * v);
            positions[3 * i] = (float) (-0.18 * StrictMath.cos(Math.PI * v));
            positions[3 * i + 1] = (float) (0.13 - radius * StrictMath.cos(2 * Math.PI * u));
            positions[3 * i + 2] = (float) (-radius * StrictMath.sin(2 * Math.PI * u));
            uvs[2 * i] = u;
            uvs[2 * i + 1] = v;
        }
        return new TriangleSurface(positions, IntStream.range(0, corners).toArray(), uvs);
    }

    private interface Paint {
        int rgb(double u, double v);
    }

    private static int stripes(double u, double v) {
        double wobble = 0.06 * wave(7 * v + 3 * u) + 0.04 * wave(19 * v - 5 * u) + 0.02 * wave(43 * v + 11 * u);
        double light = Math.max(0, Math.min(1, 0.5 + 2.5 * wave(12 * u + wobble)));
        return mix(0x14501E, 0x86BE58, light * (0.9 + 0.1 * wave(61 * v) * wave(97 * u)));
    }

    private static int flesh(double u, double v) {
        int cells = 16;
        SplittableRandom cell = new SplittableRandom(cells * (long) (u * cells) + (long) (v * cells));
        double x = u * cells % 1 - cell.nextDouble(0.25, 0.75);
        double y = v * cells % 1 - cell.nextDouble(0.25, 0.75);
        double seed = Math.max(0, Math.min(1, 5 - 4 * Math.sqrt(x * x / 0.006 + y * y / 0.02)));
        int pulp = mix(0xDC2C40, 0xF55A64, 0.5 + 0.5 * wave(23 * u + wave(9 * v) / 3) * wave(29 * v + wave(7 * u) / 3));
        return mix(pulp, 0x2A1410, cell.nextInt(3) == 0 ? 0 : seed);
    }

    private static double wave(double turns) {
        return StrictMath.sin(2 * Math.PI * turns);
    }

    private static int mix(int from, int to, double share) {
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            rgb |= (int) (((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
        }
        return rgb;
    }

    private static Texture texture(String name, Paint paint) {
        return new Texture(name, "image/png", Texture.Wrap.REPEAT, Texture.Wrap.REPEAT, () -> {
            BufferedImage image = new BufferedImage(PIXELS, PIXELS, BufferedImage.TYPE_INT_RGB);
            for (int y = 0; y < PIXELS; y++) {
                for (int x = 0; x < PIXELS; x++) {
                    image.setRGB(x, y, paint.rgb((x + 0.5) / PIXELS, 1 - (y + 0.5) / PIXELS));
                }
            }
            ByteArrayOutputStream png = new ByteArrayOutputStream();
            try {
                ImageIO.write(image, "png", png);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return png.toByteArray();
        });
    }
}
