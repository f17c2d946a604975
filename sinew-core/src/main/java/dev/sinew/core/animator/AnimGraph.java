package dev.sinew.core.animator;

import dev.sinew.core.snapshot.ClipTable;
import dev.sinew.core.support.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The states and transitions that a kind of character has. Immutable, and shared by all of that
 * kind's {@link Animator}s.
 */
public final class AnimGraph {
    private static final int MAX_STATES = 1024;

    /** Each takes one of the five slots while it plays, and the base needs one. */
    private static final int MAX_OVERLAYS = 4;

    private final ClipTable clips;
    private final List<String> parameters;
    private final List<String> triggers;
    private final List<Transition> transitions;
    final float[] defaults;
    final Motion[] motions;
    final Motion initial;

    /** The exits of each state, in the order declared. */
    final Exit[][] exits;

    /** The numbers of the layers above the base, from the lowest up. There is at least one. */
    final int[] layers;

    /** For each of those, its exits while it is empty. */
    final Exit[][] exitsOfEmptyLayers;

    /** Whether any clip has root motion. */
    final boolean travels;

    /** Whether a parameter bears on the speed or the exits of any layer above the base. */
    final boolean overlaysWatchParameters;

    /** A bit for each trigger that bears on the base. */
    final long baseTriggers;

    private AnimGraph(Builder builder) {
        clips = builder.clips;
        parameters = List.copyOf(builder.parameters);
        triggers = List.copyOf(builder.triggers);
        transitions = builder.exits.stream().map(exit -> exit.transition).toList();
        defaults = Arrays.copyOf(builder.defaults, parameters.size());
        motions = builder.motions.toArray(Motion[]::new);
        initial = Stream.of(motions)
                .filter(motion -> motion.layer == Motion.BASE)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("there must be a state that is no overlay"));
        exits = Stream.of(motions)
                .map(motion -> exitsOf(motion, motion.layer, builder.exits))
                .toArray(Exit[][]::new);
        int[] used = overlayLayers(Stream.of(motions));
        layers = used.length == 0 ? new int[] {0} : used;
        exitsOfEmptyLayers = IntStream.of(layers)
                .mapToObj(layer -> exitsOf(null, layer, builder.exits))
                .toArray(Exit[][]::new);
        overlaysWatchParameters = Stream.of(motions)
                        .anyMatch(motion -> motion.layer != Motion.BASE && motion.speedParameter >= 0)
                || builder.exits.stream()
                        .anyMatch(exit -> exit.compares() && (exit.target == null || exit.target.layer != Motion.BASE));
        baseTriggers = builder.exits.stream()
                .filter(exit -> exit.target != null && exit.target.layer == Motion.BASE)
                .mapToLong(exit -> exit.triggers)
                .reduce(0, (a, b) -> a | b);
        travels =
                IntStream.range(0, clips.size()).anyMatch(id -> clips.entry(id).path() != null);
    }

    /** Starts a graph over a table of clips. */
    public static Builder builder(ClipTable clips) {
        return new Builder(clips);
    }

    /** The clips that the graph's snapshots name. */
    public ClipTable clips() {
        return clips;
    }

    /** The parameters' names. A name's index is its handle for {@link Animator#set(int, float)}. */
    public List<String> parameters() {
        return parameters;
    }

    /** The triggers' names. A name's index is its handle for {@link Animator#trigger(int)}. */
    public List<String> triggers() {
        return triggers;
    }

    /** The handle of a parameter. An unknown name is refused with the nearest ones. */
    public int parameterIndex(String name) {
        return Names.indexOf("parameter", name, parameters);
    }

    /** The handle of a trigger. An unknown name is refused with the nearest ones. */
    public int triggerIndex(String name) {
        return Names.indexOf("trigger", name, triggers);
    }

    /** The states, in the order declared. */
    public List<State> states() {
        return Stream.of(motions).map(motion -> motion.state).toList();
    }

    /** The transitions, in the order in which they are tried. */
    public List<Transition> transitions() {
        return transitions;
    }

    private static int[] overlayLayers(Stream<Motion> motions) {
        return motions.mapToInt(motion -> motion.layer)
                .filter(layer -> layer != Motion.BASE)
                .distinct()
                .sorted()
                .toArray();
    }

    private static Exit[] exitsOf(@Nullable Motion from, int layer, List<Exit> all) {
        return all.stream().filter(exit -> exit.leaves(from, layer)).toArray(Exit[]::new);
    }

    /**
     * Collects a graph. Declare each thing before what names it. A mistake throws {@link
     * IllegalArgumentException} from the call that makes it, with the nearest valid names.
     */
    public static final class Builder {
        private final ClipTable clips;
        private final List<String> parameters = new ArrayList<>();
        private final float[] defaults = new float[256];
        private final List<String> triggers = new ArrayList<>();
        private final List<String> stateNames = new ArrayList<>();
        private final List<Motion> motions = new ArrayList<>();
        private final List<Exit> exits = new ArrayList<>();

        private Builder(ClipTable clips) {
            this.clips = clips;
        }

        /** Declares a number that the game sets, and its first value. There may be 256. */
        public Builder parameter(String name, float initial) {
            Animator.requireFinite(name, initial);
            declare("parameter", name, parameters, defaults.length);
            defaults[parameters.size() - 1] = initial;
            return this;
        }

        /** Declares a signal that lasts for one step. There may be 64. */
        public Builder trigger(String name) {
            declare("trigger", name, triggers, Long.SIZE);
            return this;
        }

        /** Adds one of up to 1,024 states. An animator starts in the first that is no overlay. */
        public Builder state(State state) {
            if (state.name().equals(Transition.ANY) || state.name().equals(Transition.NONE)) {
                throw new IllegalArgumentException(
                        "a state cannot be named " + state.name() + ", which has a meaning in transitions");
            }
            Motion motion = new Motion(state, motions.size(), clips, parameters);
            if (overlayLayers(Stream.concat(motions.stream(), Stream.of(motion))).length > MAX_OVERLAYS) {
                throw new IllegalArgumentException("state " + state.name()
                        + " would make a fifth layer above the base, and a snapshot has slots for four");
            }
            declare("state", state.name(), stateNames, MAX_STATES);
            motions.add(motion);
            return this;
        }

        /** Adds a transition, which is tried after those added before it. */
        public Builder transition(Transition transition) {
            Motion target = find(transition.to());
            boolean fromAny = transition.from().equals(Transition.ANY);
            Motion source = fromAny ? null : find(transition.from());
            if (!fromAny && !shareLayer(source, target)) {
                throw new IllegalArgumentException("a transition stays in its layer, but " + transition.from() + " is "
                        + layerOf(source) + " and " + transition.to() + " is " + layerOf(target));
            }
            exits.add(new Exit(transition, source, target, parameters, triggers));
            return this;
        }

        /** Makes the graph. */
        public AnimGraph build() {
            return new AnimGraph(this);
        }

        /** Null stands for any overlay while it is empty. */
        private static boolean shareLayer(@Nullable Motion a, @Nullable Motion b) {
            if (a != null && b != null) {
                return a.layer == b.layer;
            }
            return (a == null || a.layer != Motion.BASE) && (b == null || b.layer != Motion.BASE);
        }

        private static String layerOf(@Nullable Motion state) {
            if (state == null) {
                return "an empty overlay";
            }
            return state.layer == Motion.BASE ? "a base state" : "an overlay in layer " + state.layer;
        }

        private @Nullable Motion find(String state) {
            return state.equals(Transition.NONE) ? null : motions.get(Names.indexOf("state", state, stateNames));
        }

        private static void declare(String kind, String name, List<String> names, int limit) {
            if (names.contains(name)) {
                throw new IllegalArgumentException("two " + kind + "s are named " + name);
            }
            if (names.size() == limit) {
                throw new IllegalArgumentException("there may be at most " + limit + " " + kind + "s");
            }
            names.add(name);
        }
    }
}
