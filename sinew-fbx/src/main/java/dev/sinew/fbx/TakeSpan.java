package dev.sinew.fbx;

import dev.sinew.fbx.SceneObject.Kind;
import dev.sinew.fbx.SceneObject.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A take, and the ticks at which it starts and stops. */
record TakeSpan(SceneObject take, double start, double stop) {

    /** Every take of a scene. Exporters state a span in one of three places; one that is stated nowhere is its keys'. */
    static List<TakeSpan> all(FbxScene scene, WorkAllowance allowance) {
        Map<String, FbxField> summaries = new HashMap<>();
        scene.takeSummaries().forEach(take -> summaries.putIfAbsent(take.text(0), take.child("LocalTime")));
        List<TakeSpan> spans = new ArrayList<>();
        for (SceneObject take : scene.all(Kind.TAKE)) {
            String prefix = take.states("LocalStart") || take.states("LocalStop") ? "Local" : "Reference";
            FbxField summary = summaries.get(take.name());
            TakeSpan span;
            if (take.states(prefix + "Start") || take.states(prefix + "Stop")) {
                span = between(take, take.integer(prefix + "Start", 0), take.integer(prefix + "Stop", 0));
            } else if (summary != null && !summary.isEmpty()) {
                span = between(take, summary.integer(0, 0), summary.integer(1, 0));
            } else {
                span = ofKeys(take, allowance);
            }
            spans.add(span);
        }
        return spans;
    }

    private static TakeSpan between(SceneObject take, long start, long stop) {
        return new TakeSpan(take, (double) start, (double) Math.max(start, stop));
    }

    private static TakeSpan ofKeys(SceneObject take, WorkAllowance allowance) {
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (Link layer : take.links(Kind.LAYER)) {
            for (Link node : layer.object().links(Kind.CURVE_NODE)) {
                allowance.work(take.field(), 1);
                for (Link curve : node.object().links(Kind.CURVE)) {
                    allowance.work(take.field(), 8);
                    for (double tick : curve.object()
                            .field()
                            .child("KeyTime")
                            .array(allowance)
                            .doubles()) {
                        first = Math.min(first, (long) tick);
                        last = Math.max(last, (long) tick);
                    }
                }
            }
        }
        return first <= last ? between(take, first, last) : between(take, 0, 0);
    }
}
