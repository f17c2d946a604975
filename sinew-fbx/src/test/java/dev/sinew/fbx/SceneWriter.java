package dev.sinew.fbx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Builds FBX files for tests, for the docs' samples and for the fuzzer's seeds. They are in metres unless set otherwise. */
public final class SceneWriter {
    static final long SECOND = 46_186_158_000L;
    static final int HOLD = 0x2;
    static final int LEAP = 0x102;
    static final int LINE = 0x4;
    static final int AUTO = 0x108;
    static final int USER = 0x408;

    final FieldWriter root = new FieldWriter("");
    final FieldWriter header = root.add("FBXHeaderExtension").with("FBXVersion", 7400);
    final FieldWriter settings = root.add("GlobalSettings").set("UnitScaleFactor", 100.0);
    final FieldWriter definitions = root.add("Definitions");
    private final FieldWriter objects = root.add("Objects");
    private final FieldWriter connections = root.add("Connections");

    /** A skinned, morphing, textured quad on two bones, with one take of two layers called "Wave". */
    public static SceneWriter puppet() {
        SceneWriter scene = new SceneWriter();
        FieldWriter hips = scene.node("Hips", null).set("Lcl Scaling", 1, 2, 1).set("RotationPivot", 0, 1, 0);
        FieldWriter arm =
                scene.node("Arm", hips).set("Lcl Translation", 1, 0, 0).set("InheritType", 2);
        FieldWriter body = scene.node("Body", null);
        FieldWriter mesh = scene.quad(body);
        element(mesh, "Normal", "ByVertice").with("Normals", new double[] {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
        element(mesh, "UV", "ByPolygonVertex")
                .with("UV", new double[] {0, 0, 1, 1})
                .with("UVIndex", new int[] {0, 1, 1, 0});
        FieldWriter skin = scene.attach("Deformer", "", "Skin", mesh);
        scene.cluster(skin, hips, new int[] {0, 1, 3}, 1, 0.5, 1).with("Transform", translation(0, 0, 0));
        scene.cluster(skin, arm, new int[] {1, 2}, 0.5, 1).with("TransformLink", translation(1, 0, 0));
        FieldWriter smile = scene.blendChannel(mesh, "Smile", 100);
        scene.shape(smile, 2, 0, 0, 1);
        FieldWriter texture = scene.texture(scene.attach("Material", "Skin", "", body), "DiffuseColor", "skin.png");
        scene.attach("Video", "", "Clip", texture).with("Content", new byte[] {1, 2, 3});
        FieldWriter take = scene.take("Wave", 0, 1);
        FieldWriter base = scene.layer(take);
        scene.animate(base, arm, "Lcl Rotation", "Z", AUTO, 0, 0, 0.5, 60, 1, 90);
        scene.animate(base, smile, "DeformPercent", "DeformPercent", HOLD, 0, 0, 0.5, 100);
        scene.animate(scene.layer(take).set("Weight", 50), arm, "Lcl Rotation", "X", LINE, 0, 0, 0.25, 20)
                .child("Post-Extrapolation")
                .with("Type", 'M');
        return scene;
    }

    FieldWriter object(String type, String name, String subclass) {
        return objects.add(type, 1000L + objects.children.size(), new FieldWriter.Label(name, type), subclass);
    }

    void connect(FieldWriter source, FieldWriter target) {
        connections.add("C", "OO", source.values.get(0), target == null ? 0L : target.values.get(0));
    }

    void connect(FieldWriter source, FieldWriter target, String property) {
        connections.add("C", "OP", source.values.get(0), target.values.get(0), property);
    }

    FieldWriter attach(String type, String name, String subclass, FieldWriter target) {
        FieldWriter object = object(type, name, subclass);
        connect(object, target);
        return object;
    }

    FieldWriter node(String name, FieldWriter parent) {
        return attach("Model", name, "LimbNode", parent);
    }

    FieldWriter mesh(FieldWriter node, double[] points, int... corners) {
        return attach("Geometry", "", "Mesh", node).with("Vertices", points).with("PolygonVertexIndex", corners);
    }

    /** The unit square in X and Y, facing +Z. */
    FieldWriter quad(FieldWriter node) {
        return mesh(node, new double[] {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, 0, 1, 2, ~3);
    }

    static FieldWriter element(FieldWriter mesh, String kind, String mapping) {
        return mesh.add("LayerElement" + kind, 0).with("MappingInformationType", mapping);
    }

    FieldWriter cluster(FieldWriter skin, FieldWriter bone, int[] points, double... weights) {
        FieldWriter cluster = attach("Deformer", "", "Cluster", skin);
        connect(bone, cluster);
        return cluster.with("Indexes", points).with("Weights", weights);
    }

    static double[] translation(double x, double y, double z) {
        return new double[] {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1};
    }

    FieldWriter blendChannel(FieldWriter mesh, String name, double... fullWeights) {
        return attach("Deformer", name, "BlendShapeChannel", attach("Deformer", "", "BlendShape", mesh))
                .with("FullWeights", fullWeights);
    }

    FieldWriter shape(FieldWriter channel, int point, double... offset) {
        return attach("Geometry", "", "Shape", channel)
                .with("Indexes", new int[] {point})
                .with("Vertices", offset);
    }

    FieldWriter texture(FieldWriter material, String property, String path) {
        FieldWriter texture = object("Texture", "", "").with("RelativeFilename", path);
        connect(texture, material, property);
        return texture;
    }

    FieldWriter take(String name, double start, double stop) {
        return object("AnimationStack", name, "")
                .set("LocalStart", Math.round(start * SECOND))
                .set("LocalStop", Math.round(stop * SECOND));
    }

    FieldWriter layer(FieldWriter take) {
        return attach("AnimationLayer", "", "", take);
    }

    /** Animates one axis of a property with keys of one kind, each a time in seconds and a value. Returns the curve. */
    FieldWriter animate(
            FieldWriter layer, FieldWriter target, String property, String axis, int flags, double... keys) {
        FieldWriter node = attach("AnimationCurveNode", "", "", layer);
        connect(node, target, property);
        return curve(node, axis, flags, keys);
    }

    FieldWriter curve(FieldWriter curveNode, String axis, int flags, double... keys) {
        long[] times = new long[keys.length / 2];
        float[] values = new float[times.length];
        for (int key = 0; key < times.length; key++) {
            times[key] = Math.round(keys[2 * key] * SECOND);
            values[key] = (float) keys[2 * key + 1];
        }
        FieldWriter curve = object("AnimationCurve", "", "")
                .with("KeyTime", times)
                .with("KeyValueFloat", values)
                .with("KeyAttrFlags", new int[] {flags})
                .with("KeyAttrDataFloat", new FieldWriter.Bits(0, 0, 0, 0))
                .with("KeyAttrRefCount", new int[] {times.length});
        connect(curve, curveNode, "d|" + axis);
        return curve;
    }

    public String text() {
        StringBuilder out = new StringBuilder("; FBX 7.4.0 project file\n");
        root.children.forEach(field -> field.writeText(out));
        return out.toString();
    }

    public byte[] binary(int version, boolean deflate) {
        return binary(version, deflate, ByteOrder.LITTLE_ENDIAN);
    }

    byte[] binary(int version, boolean deflate, ByteOrder order) {
        ByteBuffer out = ByteBuffer.allocate(4 << 20).order(order);
        out.put("Kaydara FBX Binary  \0\32".getBytes(UTF_8)).put((byte) (order == ByteOrder.BIG_ENDIAN ? 1 : 0));
        out.putInt(version);
        root.children.forEach(field -> field.writeBinary(out, version >= 7500, deflate));
        return Arrays.copyOf(out.array(), out.position() + (version >= 7500 ? 25 : 13));
    }
}
