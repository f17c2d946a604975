package dev.sinew.fbx;

import dev.sinew.core.support.Budget;
import dev.sinew.fbx.SceneObject.Kind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file's objects, connected, and its settings. Immutable. */
final class FbxScene {
    private final FbxField root;
    private final Map<Long, SceneObject> byId = new HashMap<>();
    private final Map<Kind, List<SceneObject>> byKind = new EnumMap<>(Kind.class);
    private final FileSpace space;
    private final FileClock clock;

    FbxScene(FbxField root, WorkAllowance allowance) {
        this.root = root;
        readObjects(allowance);
        root.child("Connections").children().forEach(this::connect);
        SceneObject settings = new SceneObject(root.child("GlobalSettings"), Map.of());
        space = new FileSpace(settings);
        clock = FileClock.of(header(), settings);
    }

    private void readObjects(WorkAllowance allowance) {
        Map<String, Map<String, FbxField>> templates = new HashMap<>();
        for (FbxField type : root.child("Definitions").children("ObjectType")) {
            templates.put(type.text(0), SceneObject.propertiesOf(type.child("PropertyTemplate")));
        }
        for (FbxField field : root.child("Objects").children()) {
            allowance.hold(field, 2 * Budget.OBJECT);
            SceneObject object = new SceneObject(field, templates.getOrDefault(field.name(), Map.of()));
            byKind.computeIfAbsent(object.kind(), kind -> new ArrayList<>()).add(object);
            byId.putIfAbsent(field.integer(0, 0), object);
        }
        // This id stands for the scene itself.
        byId.remove(0L);
    }

    /** Exporters leave connections to objects that they did not write. */
    private void connect(FbxField connection) {
        SceneObject source = object(connection.integer(1, 0));
        SceneObject target = object(connection.integer(2, 0));
        String type = connection.text(0);
        if (source != null && target != null && (type.equals("OO") || type.equals("OP"))) {
            source.connectTo(target, connection.text(3));
        }
    }

    /** The objects of a kind, in the file's order. */
    List<SceneObject> all(Kind kind) {
        return byKind.getOrDefault(kind, List.of());
    }

    @Nullable
    SceneObject object(long id) {
        return byId.get(id);
    }

    FileSpace space() {
        return space;
    }

    FileClock clock() {
        return clock;
    }

    /** The list of takes that files keep from version 6, beside the objects that hold their keys. */
    List<FbxField> takeSummaries() {
        return root.child("Takes").children("Take");
    }

    boolean isFromBlender() {
        return header().child("Creator").text(0).startsWith("Blender");
    }

    /** Whether ASCII arrays give the floats of keys' tangents as the integers with the same bits. */
    boolean spellsTangentsAsBits() {
        return header().child("FBXVersion").integer(0, 0) >= 7200;
    }

    private FbxField header() {
        return root.child("FBXHeaderExtension");
    }
}
