package dev.sinew.fbx;

import dev.sinew.core.support.Quat;
import dev.sinew.core.support.Vec;
import dev.sinew.fbx.SceneNode.Inheritance;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Expresses the three kinds of scale inheritance in joints that inherit in the usual way alone.
 *
 * <p>Under a parent whose scale is the same on every axis, a child need only divide that out. Any other parent is
 * <em>split</em> in two: a joint without the scale, which carries such children, and a joint under it with the scale,
 * which carries meshes and ordinary children. Immutable.
 */
final class ScaleInheritance {
    private static final double EVEN_WITHIN = 2e-5;
    private static final double SMALLEST_DIVISOR = 1e-4;

    /** Bounds the depth of calls when an animated scale is evaluated. */
    private static final int MAX_COST = 1024;

    private static final Signal<Vec> ONE = Signal.resting(new Vec(1, 1, 1));

    private final Set<SceneNode> split = new HashSet<>();

    /** The motions of a node's two joints. Unless the node is split, the first has all of it. */
    record Motions(NodeMotion joint, NodeMotion scaler) {}

    /** A node's own scale, what it takes from above along its own axes, and their product. */
    private record Scales(Signal<Vec> own, Signal<Vec> taken, Signal<Vec> whole) {}

    ScaleInheritance(Collection<SceneNode> nodes, List<TakeSpan> spans, FbxScene scene, WorkAllowance allowance) {
        Set<SceneObject> parents = new HashSet<>();
        for (SceneNode node : nodes) {
            if (node.parent != null && node.inheritance != Inheritance.WHOLE) {
                parents.add(node.parent.object);
            }
        }
        Set<SceneObject> even = alwaysEven(parents, spans, scene, allowance);
        Set<SceneNode> takingUneven = new HashSet<>();
        for (SceneNode node : nodes) {
            if (node.inheritance != Inheritance.WHOLE
                    && (node.inheritance == Inheritance.ALONG_OWN_AXES ? split : takingUneven).contains(node.parent)) {
                takingUneven.add(node);
            }
            if (parents.contains(node.object) && (takingUneven.contains(node) || !even.contains(node.object))) {
                split.add(node);
            }
        }
    }

    /** Those of some nodes whose own scale is even at rest and in every take. Only their scale curves are decoded. */
    private static Set<SceneObject> alwaysEven(
            Set<SceneObject> nodes, List<TakeSpan> spans, FbxScene scene, WorkAllowance allowance) {
        Set<SceneObject> even = new HashSet<>(nodes);
        even.removeIf(node -> !isEven(node.vector(NodeMotion.SCALE, 1)));
        for (int i = 0; i < spans.size() && !even.isEmpty(); i++) {
            WorkAllowance forTake = allowance.withMemoryFreed();
            Take take = new Take(spans.get(i).take(), scene, forTake);
            for (SceneObject node : take.animatedObjects()) {
                if (even.contains(node)) {
                    Signal<Vec> scale = take.vector(node, NodeMotion.SCALE, 1);
                    if (!isEven(CurveFit.ofVectors(scale, spans.get(i), scene.clock(), forTake)
                            .values())) {
                        even.remove(node);
                    }
                }
            }
        }
        return even;
    }

    /** Whether scales stay the same on every axis, and clear of zero. */
    private static boolean isEven(float[] scales) {
        for (int at = 0; at < scales.length; at += 3) {
            if (!isEven(new Vec().set(scales, at)) || scales[at] * scales[0] < 0) {
                return false;
            }
        }
        return true;
    }

    private static boolean isEven(Vec scale) {
        double size = Math.abs(scale.x);
        return size >= SMALLEST_DIVISOR
                && Math.abs(scale.y - scale.x) <= EVEN_WITHIN * size
                && Math.abs(scale.z - scale.x) <= EVEN_WITHIN * size;
    }

    boolean isSplit(SceneNode node) {
        return split.contains(node);
    }

    /** The joints' motions, in the file's space, for nodes that are given parents first. */
    Map<SceneNode, Motions> motions(Iterable<SceneNode> nodes, PropertyValues values) {
        Map<SceneNode, Scales> scales = new HashMap<>();
        Map<SceneNode, Motions> motions = new HashMap<>();
        for (SceneNode node : nodes) {
            NodeMotion own = NodeMotion.of(node.object, values);
            Scales above = scales.getOrDefault(node.parent, new Scales(ONE, ONE, ONE));
            Signal<Vec> taken = switch (node.inheritance) {
                case WHOLE -> ONE;
                case ALONG_OWN_AXES -> above.whole;
                case WITHOUT_PARENTS -> above.taken;
            };
            Signal<Vec> whole = taken.equals(ONE) ? own.scale() : NodeMotion.product(own.scale(), taken);
            if (taken.cost() > MAX_COST) {
                throw node.object.field().bad("takes its scale from more than " + MAX_COST + " curves and ancestors");
            }
            scales.put(node, new Scales(own.scale(), taken, whole));

            boolean usual = node.inheritance == Inheritance.WHOLE;
            boolean underBareJoint = !usual && split.contains(node.parent);
            Signal<Vec> translation =
                    underBareJoint ? NodeMotion.product(own.translation(), above.whole) : own.translation();
            Signal<Vec> scale;
            if (usual || underBareJoint) {
                scale = isSplit(node) ? ONE : whole;
            } else if (isSplit(node)) {
                scale = quotient(ONE, above.whole);
            } else {
                scale = node.inheritance == Inheritance.ALONG_OWN_AXES ? own.scale() : quotient(own.scale(), above.own);
            }
            motions.put(
                    node,
                    new Motions(
                            new NodeMotion(translation, own.rotation(), scale),
                            new NodeMotion(Signal.resting(new Vec()), Signal.resting(new Quat()), whole)));
        }
        return motions;
    }

    private static Signal<Vec> quotient(Signal<Vec> scale, Signal<Vec> even) {
        return scale.with(even, (a, b) -> new Vec().set(a).scale(1 / b.x));
    }
}
