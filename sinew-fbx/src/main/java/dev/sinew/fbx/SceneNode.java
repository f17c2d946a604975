package dev.sinew.fbx;

import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.fbx.SceneObject.Kind;
import dev.sinew.fbx.SceneObject.Link;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node in its place in the hierarchy. */
final class SceneNode {
    /** What a node takes from the scale of those above it. The constants are numbered as in the file. */
    enum Inheritance {
        /** All of it, but along the node's own axes, so that nothing shears. */
        ALONG_OWN_AXES,
        /** All of it, as in a product of matrices. */
        WHOLE,
        /** As the first, but without the parent's own scale. Maya calls this segment scale compensation. */
        WITHOUT_PARENTS
    }

    final SceneObject object;

    /** Its place among the file's nodes. */
    final int source;

    final @Nullable SceneNode parent;
    final Inheritance inheritance;
    final boolean visible;
    final List<SceneNode> children = new ArrayList<>();

    private SceneNode(SceneObject object, int source, @Nullable SceneNode parent) {
        this.object = object;
        this.source = source;
        this.parent = parent;
        long type = object.integer("InheritType", 1);
        inheritance = parent == null || type < 0 || type > 2 ? Inheritance.WHOLE : Inheritance.values()[(int) type];
        visible = object.number("Visibility", 1) != 0 && (parent == null || parent.shows(object));
        if (parent != null) {
            parent.children.add(this);
        }
    }

    /** A group of levels of detail shows only its first, the finest. */
    private boolean shows(SceneObject child) {
        return (visible || child.integer("Visibility Inheritance", 1) == 0)
                && (!object.field().text(2).equals("LodGroup") || child.equals(object.first(Kind.NODE)));
    }

    /** A scene's nodes in the file's order, but for ancestors moved ahead of their descendants. */
    static Map<SceneObject, SceneNode> all(FbxScene scene) {
        List<SceneObject> objects = scene.all(Kind.NODE);
        if (objects.size() > Skeleton.MAX_JOINTS) {
            throw objects.get(Skeleton.MAX_JOINTS)
                    .field()
                    .bad("is past the limit of " + Skeleton.MAX_JOINTS + " nodes");
        }
        Map<SceneObject, SceneObject> parents = new HashMap<>();
        Map<SceneObject, Integer> sources = new HashMap<>();
        for (SceneObject object : objects) {
            sources.put(object, sources.size());
            for (Link child : object.links(Kind.NODE)) {
                if (child.property().isEmpty()) {
                    parents.put(child.object(), object);
                }
            }
        }
        Map<SceneObject, SceneNode> nodes = new LinkedHashMap<>();
        Deque<SceneObject> unplaced = new ArrayDeque<>();
        for (SceneObject object : objects) {
            for (SceneObject at = object; at != null && !nodes.containsKey(at); at = parents.get(at)) {
                if (unplaced.size() == objects.size()) {
                    throw at.field().bad("is its own ancestor: the nodes form a cycle");
                }
                unplaced.push(at);
            }
            while (!unplaced.isEmpty()) {
                SceneObject next = unplaced.pop();
                nodes.put(next, new SceneNode(next, sources.getOrDefault(next, 0), nodes.get(parents.get(next))));
            }
        }
        return nodes;
    }

    String name() {
        return object.name().isEmpty() ? "node_" + source : object.name();
    }
}
