package dev.sinew.fbx;

import dev.sinew.core.support.Vec;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of a file's objects, with its properties and what is connected to it. It does not change once its scene is made. */
final class SceneObject {
    /** The kinds of object that bear on a model. */
    enum Kind {
        NODE,
        MESH,
        /** A NURBS or patch surface. */
        CURVED_SURFACE,
        SKIN,
        /** One joint's share of a skin. */
        CLUSTER,
        BLEND_SHAPE,
        /** One slider of a blend shape. */
        BLEND_CHANNEL,
        SHAPE,
        VERTEX_CACHE,
        MATERIAL,
        TEXTURE,
        /** An image's file name and, if it is embedded, its bytes. */
        VIDEO,
        POSE,
        TAKE,
        LAYER,
        /** The curves of one property in one layer. */
        CURVE_NODE,
        CURVE,
        OTHER
    }

    /** A connection's other end, and the property that it leads to; empty for the object as a whole. */
    record Link(SceneObject object, String property) {}

    /** A property's values follow its name, type, label and flags. */
    private static final int FIRST_VALUE = 4;

    private static final int MAX_NAME = 1024;

    private final FbxField field;
    private final Kind kind;
    private final String name;
    private final Map<String, FbxField> properties;
    private final Map<String, FbxField> defaults;
    private final Map<Kind, List<Link>> sources = new EnumMap<>(Kind.class);
    private final List<Link> drivenProperties = new ArrayList<>(0);

    /** {@code defaults} are the properties of the file's template for its class. */
    SceneObject(FbxField field, Map<String, FbxField> defaults) {
        this.field = field;
        this.defaults = defaults;
        kind = kindOf(field);
        name = withoutClass(field.text(1));
        if (name.length() > MAX_NAME) {
            throw field.bad("has a name longer than the limit of " + MAX_NAME + " characters");
        }
        properties = propertiesOf(field);
    }

    /** A binary file puts an object's class after its name, and an ASCII file before. */
    static String withoutClass(String label) {
        int binary = label.indexOf("\0\1");
        int ascii = label.indexOf("::");
        return binary >= 0 ? label.substring(0, binary) : label.substring(ascii < 0 ? 0 : ascii + 2);
    }

    static Map<String, FbxField> propertiesOf(FbxField owner) {
        Map<String, FbxField> properties = new HashMap<>();
        for (FbxField property : owner.child("Properties70").children()) {
            properties.put(property.text(0), property);
        }
        return properties;
    }

    private static Kind kindOf(FbxField field) {
        return switch (field.name()) {
            case "Model" -> Kind.NODE;
            case "Geometry", "Deformer" ->
                switch (field.text(2)) {
                    case "Mesh" -> Kind.MESH;
                    case "Nurbs", "NurbsSurface", "TrimNurbsSurface", "Patch" -> Kind.CURVED_SURFACE;
                    case "Shape" -> Kind.SHAPE;
                    case "Skin" -> Kind.SKIN;
                    case "Cluster" -> Kind.CLUSTER;
                    case "BlendShape" -> Kind.BLEND_SHAPE;
                    case "BlendShapeChannel" -> Kind.BLEND_CHANNEL;
                    case "VertexCacheDeformer" -> Kind.VERTEX_CACHE;
                    default -> Kind.OTHER;
                };
            case "Material" -> Kind.MATERIAL;
            case "Texture", "LayeredTexture" -> Kind.TEXTURE;
            case "Video" -> Kind.VIDEO;
            case "Pose" -> Kind.POSE;
            case "AnimationStack" -> Kind.TAKE;
            case "AnimationLayer" -> Kind.LAYER;
            case "AnimationCurveNode" -> Kind.CURVE_NODE;
            case "AnimationCurve" -> Kind.CURVE;
            default -> Kind.OTHER;
        };
    }

    /** Connects this object to another, or to one of its properties. */
    void connectTo(SceneObject target, String property) {
        target.sources.computeIfAbsent(kind, k -> new ArrayList<>(3)).add(new Link(this, property));
        if (kind == Kind.CURVE_NODE && !property.isEmpty()) {
            drivenProperties.add(new Link(target, property));
        }
    }

    FbxField field() {
        return field;
    }

    Kind kind() {
        return kind;
    }

    String name() {
        return name;
    }

    /** What is connected to this object or its properties, in the file's order. */
    List<Link> links(Kind of) {
        return sources.getOrDefault(of, List.of());
    }

    /** The first object of a kind that is connected to it. */
    @Nullable
    SceneObject first(Kind of) {
        List<Link> links = links(of);
        return links.isEmpty() ? null : links.get(0).object;
    }

    /** The properties that a curve node animates. */
    List<Link> drivenProperties() {
        return drivenProperties;
    }

    /** Whether it gives a property itself, rather than through its template. */
    boolean states(String property) {
        return properties.containsKey(property);
    }

    double number(String property, double otherwise) {
        FbxField found = property(property);
        return found == null ? otherwise : found.number(FIRST_VALUE, otherwise);
    }

    long integer(String property, long otherwise) {
        FbxField found = property(property);
        return found == null ? otherwise : found.integer(FIRST_VALUE, otherwise);
    }

    String text(String property) {
        FbxField found = property(property);
        return found == null ? "" : found.text(FIRST_VALUE);
    }

    /** A new vector, with {@code otherwise} for each component that the file does not give. */
    Vec vector(String property, double otherwise) {
        FbxField found = property(property);
        return found == null
                ? new Vec(otherwise, otherwise, otherwise)
                : new Vec(
                        found.number(FIRST_VALUE, otherwise),
                        found.number(FIRST_VALUE + 1, otherwise),
                        found.number(FIRST_VALUE + 2, otherwise));
    }

    private @Nullable FbxField property(String property) {
        FbxField own = properties.get(property);
        return own != null ? own : defaults.get(property);
    }
}
