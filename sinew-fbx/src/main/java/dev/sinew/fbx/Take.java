package dev.sinew.fbx;

import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Vec;
import dev.sinew.fbx.SceneObject.Kind;
import dev.sinew.fbx.SceneObject.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The properties of objects as one take animates them, with its layers combined. For one thread. */
final class Take implements PropertyValues {
    private static final int MAX_LAYERS = 256;

    private final FbxScene scene;
    private final WorkAllowance allowance;
    private final List<Link> layers;
    private final Map<SceneObject, Map<String, List<Contribution>>> contributions = new LinkedHashMap<>();

    private record Contribution(int layer, SceneObject curveNode) {}

    /** Finds what each layer animates, and decodes no curve. */
    Take(SceneObject take, FbxScene scene, WorkAllowance allowance) {
        this.scene = scene;
        this.allowance = allowance;
        layers = take.links(Kind.LAYER);
        if (layers.size() > MAX_LAYERS) {
            throw take.field().bad("has " + layers.size() + " layers, and the limit is " + MAX_LAYERS);
        }
        for (int layer = 0; layer < layers.size(); layer++) {
            for (Link link : layers.get(layer).object().links(Kind.CURVE_NODE)) {
                List<Link> driven = link.object().drivenProperties();
                allowance.work(take.field(), Budget.OBJECT * (1L + driven.size()));
                for (Link target : driven) {
                    add(target, new Contribution(layer, link.object()));
                }
            }
        }
    }

    /** Of two curve nodes for one property in one layer, the first counts. */
    private void add(Link target, Contribution contribution) {
        List<Contribution> list = contributions
                .computeIfAbsent(target.object(), object -> new HashMap<>())
                .computeIfAbsent(target.property(), property -> new ArrayList<>(1));
        if (list.isEmpty() || list.get(list.size() - 1).layer != contribution.layer) {
            list.add(contribution);
        }
    }

    Set<SceneObject> animatedObjects() {
        return contributions.keySet();
    }

    @Override
    public Signal<Vec> vector(SceneObject object, String property, double otherwise) {
        Vec rest = object.vector(property, otherwise);
        Signal<Vec> signal = Signal.resting(rest);
        for (Contribution next : contributions(object, property)) {
            Signal<Vec> value = curves(next.curveNode, rest);
            SceneObject layer = layers.get(next.layer).object();
            signal = next.layer == 0
                    ? value
                    : new LayerBlend(layer, object, property).apply(signal, value, weight(layer));
        }
        return signal;
    }

    /** A layer's weight, in percent, is animated in one layer and blends with nothing. */
    private Signal<Vec> weight(SceneObject layer) {
        Vec rest = layer.vector("Weight", 100);
        List<Contribution> keyed = contributions(layer, "Weight");
        return keyed.isEmpty() ? Signal.resting(rest) : curves(keyed.get(0).curveNode, rest);
    }

    private List<Contribution> contributions(SceneObject object, String property) {
        return contributions.getOrDefault(object, Map.of()).getOrDefault(property, List.of());
    }

    /** A component that has no keys takes the curve node's own value. */
    private Signal<Vec> curves(SceneObject node, Vec rest) {
        List<Link> links = node.links(Kind.CURVE);
        allowance.work(node.field(), Budget.OBJECT * (1L + links.size()));
        String driven = node.drivenProperties().get(0).property();
        List<Signal<Double>> axes = new ArrayList<>(List.of(
                Signal.held(node.number("d|X", node.number("d|" + driven, rest.x))),
                Signal.held(node.number("d|Y", rest.y)),
                Signal.held(node.number("d|Z", rest.z))));
        for (Link link : links) {
            KeyCurve curve = new KeyCurve(link.object().field(), scene, allowance);
            if (!curve.isEmpty()) {
                int axis = switch (link.property()) {
                    case "d|Y", "Y" -> 1;
                    case "d|Z", "Z" -> 2;
                    default -> 0;
                };
                axes.set(axis, Signal.of(curve));
            }
        }
        Signal<Double> x = axes.get(0);
        Signal<Double> y = axes.get(1);
        Signal<Double> z = axes.get(2);
        return Signal.from(time -> new Vec(x.at(time), y.at(time), z.at(time)), x, y, z);
    }
}
