package dev.sinew.soft.meshing;

import static dev.sinew.soft.meshing.Paint.lobules;
import static dev.sinew.soft.meshing.Paint.mix;
import static dev.sinew.soft.meshing.Paint.noise;
import static dev.sinew.soft.meshing.Paint.texture;
import static dev.sinew.soft.meshing.Paint.wave;

import dev.sinew.core.mesh.Texture;
import dev.sinew.core.support.Vec;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.soft.mesh.TriangleSurface;
import dev.sinew.soft.uv.UvBaker;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A body made in code, for trying things without a file. Immutable.
 *
 * @param mesh in metres, with wedge UVs, its lowest point near y = 0
 * @param material one that suits its size, and runs in real time
 * @param outside the PNG for its skin. Wedge UVs start at the image's bottom left, so draw it with {@code 1 - v}
 * @param inside the PNG for faces that are cut open
 * @param layers the regions that have another material and inside than these; {@link #body} applies them
 */
public record SampleBody(TetMesh mesh, SoftMaterial material, Texture outside, Texture inside, List<Layer> layers) {
    private static final int AROUND = 64;
    private static final int ALONG = 32;

    /** One region of a layered body: its tag in the mesh, its material, and the PNG for its cut faces. */
    public record Layer(int region, SoftMaterial material, Texture inside) {}

    /** Copies the list. */
    public SampleBody {
        layers = List.copyOf(layers);
    }

    /** A body of one material. */
    public SampleBody(TetMesh mesh, SoftMaterial material, Texture outside, Texture inside) {
        this(mesh, material, outside, inside, List.of());
    }

    /** A new body of this mesh, with each layer in its own material. Nothing holds it. */
    public SoftBody body() {
        SoftBody body = new SoftBody(mesh, material);
        layers.forEach(layer -> body.setMaterial(layer.region, layer.material));
        return body;
    }

    /**
     * A pad for practising sutures: 80 mm along x, 60 along z and 20 high, centred on the y axis. From the top down it has
     * 2 mm of skin at 200 kPa, 10 of fat at 3 kPa and 8 of muscle at 30 kPa, which are regions 0, 1 and 2.
     */
    public static SampleBody pad() {
        return SkinPad.create();
    }

    /** A jelly watermelon, 0.36 m long on the x axis, of about so many tets. 6,000 is a good number. */
    public static SampleBody melon(int tets) {
        TriangleSurface rind = spindle((x, y, z) -> new Vec(0.18 * x, 0.13 + 0.13 * y, 0.13 * z));
        return new SampleBody(
                UvBaker.bake(TetMesher.fill(rind, tets), rind).mesh(),
                new SoftMaterial(30_000, 0.45, 1000, 8),
                texture("rind", SampleBody::stripes),
                texture("flesh", SampleBody::flesh));
    }

    /**
     * Something like a liver at 5 kPa, 0.22 m long on the x axis, of about so many tets. Its bulk is at negative x, and
     * its thin left lobe reaches to x = 0.11. 10,000 is a good number.
     */
    public static SampleBody liver(int tets) {
        TriangleSurface capsule = spindle(SampleBody::liverShape);
        return new SampleBody(
                UvBaker.bake(TetMesher.fill(capsule, tets), capsule).mesh(),
                new SoftMaterial(5000, 0.45, 1060, 10),
                texture("capsule", SampleBody::capsule),
                texture("parenchyma", SampleBody::parenchyma));
    }

    /** Where a place on the unit sphere goes. */
    private interface Shape {
        Vec of(double x, double y, double z);
    }

    private static Vec liverShape(double x, double y, double z) {
        double bulk = 1 - 0.45 * x;
        double groove = 1 - 0.18 * StrictMath.exp(-60 * (x - 0.3) * (x - 0.3));
        double height = (y > 0 ? 0.066 * groove : 0.024) * y * bulk * (1 - 0.25 * z);
        return new Vec(0.11 * x, 0.028 + height, 0.075 * z * (1 - 0.25 * x) * groove - 0.02 * x * x);
    }

    private static int capsule(double u, double v) {
        int ground = mix(0x603838, 0x824C46, 0.65 * noise(14 * u, 9 * v) + 0.35 * noise(47 * u, 31 * v));
        return mix(0x523234, ground, 0.7 + 0.3 * lobules(130 * u, 90 * v));
    }

    private static int parenchyma(double u, double v) {
        int ground = mix(0x92484A, 0xB66C60, noise(25 * u, 25 * v));
        double vessel = Math.max(0, Math.min(1, 14 * (noise(55 * u + 99, 55 * v) - 0.87)));
        return mix(mix(0x763434, ground, 0.4 + 0.6 * lobules(110 * u, 110 * v)), 0x442228, vessel);
    }

    /** A closed surface with its poles on the x axis. */
    private static TriangleSurface spindle(Shape shape) {
        int[][] quad = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
        int corners = 6 * AROUND * ALONG;
        float[] positions = new float[3 * corners];
        float[] uvs = new float[2 * corners];
        for (int i = 0; i < corners; i++) {
            float u = (float) (i / 6 % AROUND + quad[i % 6][0]) / AROUND;
            float v = (float) (i / 6 / AROUND + quad[i % 6][1]) / ALONG;
            double radius = StrictMath.sin(Math.PI * v);
            shape.of(
                            -StrictMath.cos(Math.PI * v),
                            -radius * StrictMath.cos(2 * Math.PI * u),
                            -radius * StrictMath.sin(2 * Math.PI * u))
                    .store(positions, 3 * i);
            uvs[2 * i] = u;
            uvs[2 * i + 1] = v;
        }
        return new TriangleSurface(positions, IntStream.range(0, corners).toArray(), uvs);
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
}
