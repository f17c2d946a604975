package dev.sinew.character;

import dev.sinew.core.animator.AnimGraph;
import dev.sinew.core.animator.Condition;
import dev.sinew.core.animator.State;
import dev.sinew.core.animator.Transition;
import dev.sinew.core.support.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the parameters, triggers, states and transitions of a character file. */
final class StatesReader {
    private static final String FINISHED = "finished";
    private static final Pattern COMPARISON = Pattern.compile("([^<>=!]++)([<>]=?|==?|!=)(.*)");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");
    private static final double DEFAULT_FADE = 0.15;

    private final Node root;
    private final List<String> clips;
    private final List<String> parameters;
    private final List<String> signals = new ArrayList<>();
    private final List<String> states = new ArrayList<>();

    StatesReader(Node root, List<String> clips) {
        this.root = root;
        this.clips = clips;
        parameters = root.members("parameters").stream().map(Node::name).toList();
    }

    void declare(AnimGraph.Builder graph) {
        for (Node parameter : root.members("parameters")) {
            parameter.at(() -> graph.parameter(parameter.name(), (float) parameter.number()));
        }
        for (Node trigger : root.items("triggers")) {
            if (trigger.text().equals(FINISHED)) {
                throw trigger.mistake("a trigger cannot be named finished, which has a meaning in conditions");
            }
            trigger.at(() -> graph.trigger(trigger.text()));
            signals.add(trigger.text());
        }
        signals.add(FINISHED);
        for (Node state : root.members("states")) {
            state.at(() -> graph.state(state(state)));
            states.add(state.name());
        }
        states.addAll(List.of(Transition.ANY, Transition.NONE));
        for (Node transition : root.items("transitions")) {
            transition.allowing("from", "to", "when", "fade", "keepPhase");
            String to = transition.get("to").oneOf("state", states);
            List<Condition> when =
                    transition.items("when").stream().map(this::condition).toList();
            float fade = (float) transition.number("fade", DEFAULT_FADE);
            if (transition.get("from").items().isEmpty()) {
                throw transition.mistake("\"from\" names no state");
            }
            for (Node from : transition.get("from").items()) {
                transition.at(() -> graph.transition(new Transition(
                        from.oneOf("state", states), to, fade, when, transition.flag("keepPhase", false))));
            }
        }
    }

    private State state(Node node) {
        node.allowing("clip", "blend", "clips", "speed", "speedParameter", "overlay");
        if (node.find("clip").isPresent() == node.find("clips").isPresent()) {
            throw node.mistake("state " + node.name() + " needs either \"clip\", or \"blend\" and \"clips\"");
        }
        List<String> axes = node.items("blend").stream().map(this::parameter).toList();
        List<State.Point> points = node.find("clip")
                .map(clip -> List.of(new State.Point(clip.oneOf("clip", clips), 0, 0, 1)))
                .orElseGet(() -> node.items("clips").stream()
                        .map(point -> point.at(
                                () -> point(point, node.get("blend").items().size())))
                        .toList());
        return new State(
                node.name(),
                axes,
                points,
                (float) node.number("speed", 1),
                node.find("speedParameter").map(this::parameter).orElse(null),
                node.flag("overlay", false));
    }

    private State.Point point(Node point, int axes) {
        double[] at =
                Arrays.copyOf(point.allowing("clip", "at", "speed").get("at").numbers(axes), 2);
        return new State.Point(
                point.get("clip").oneOf("clip", clips), (float) at[0], (float) at[1], (float) point.number("speed", 1));
    }

    private String parameter(Node name) {
        return name.oneOf("parameter", parameters);
    }

    private Condition condition(Node node) {
        String text = node.text().strip();
        Matcher comparison = COMPARISON.matcher(text);
        if (!comparison.matches()) {
            if (parameters.contains(text) && !signals.contains(text)) {
                throw node.mistake(text + " is a parameter, so compare it with a number, as in \"" + text + " > 0.5\"");
            }
            String signal = signals.get(node.at(() -> Names.indexOf("trigger", text, signals)));
            return signal.equals(FINISHED) ? Condition.finished() : Condition.trigger(signal);
        }
        String number = comparison.group(3).strip();
        if (!NUMBER.matcher(number).matches()) {
            throw node.mistake(
                    "\"" + text + "\" must end in one number, such as 0.5. Give several conditions as a list");
        }
        Condition.Kind kind = switch (comparison.group(2)) {
            case ">" -> Condition.Kind.ABOVE;
            case ">=" -> Condition.Kind.AT_LEAST;
            case "<" -> Condition.Kind.BELOW;
            case "<=" -> Condition.Kind.AT_MOST;
            case "!=" -> Condition.Kind.UNEQUAL;
            default -> Condition.Kind.EQUAL;
        };
        int parameter =
                node.at(() -> Names.indexOf("parameter", comparison.group(1).strip(), parameters));
        return new Condition(kind, parameters.get(parameter), Float.parseFloat(number));
    }
}
