package dev.sinew.character;

import dev.sinew.core.animator.AnimGraph;
import dev.sinew.core.animator.Condition;
import dev.sinew.core.animator.State;
import dev.sinew.core.animator.Transition;
import dev.sinew.core.support.Json;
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

    private final Json root;
    private final List<String> clips;
    private final List<String> parameters;
    private final List<String> signals = new ArrayList<>();
    private final List<String> states = new ArrayList<>();

    StatesReader(Json root, List<String> clips) {
        this.root = root;
        this.clips = clips;
        parameters = root.get("parameters").members().stream().map(Json::name).toList();
    }

    void declare(AnimGraph.Builder graph) {
        for (Json parameter : root.get("parameters").members()) {
            parameter.blaming(() -> graph.parameter(parameter.name(), (float) parameter.decimal()));
        }
        for (Json trigger : root.get("triggers").items()) {
            if (trigger.text().equals(FINISHED)) {
                throw trigger.mistake("a trigger cannot be named finished, which has a meaning in conditions");
            }
            trigger.blaming(() -> graph.trigger(trigger.text()));
            signals.add(trigger.text());
        }
        signals.add(FINISHED);
        for (Json state : root.get("states").members()) {
            state.blaming(() -> graph.state(state(state)));
            states.add(state.name());
        }
        states.addAll(List.of(Transition.ANY, Transition.NONE));
        for (Json transition : root.get("transitions").items()) {
            transition.allowing("from", "to", "when", "fade", "keepPhase");
            String to = transition.need("to").oneOf("state", states);
            List<Condition> when =
                    transition.get("when").items().stream().map(this::condition).toList();
            float fade = (float) transition.get("fade").decimal(DEFAULT_FADE);
            if (transition.need("from").items().isEmpty()) {
                throw transition.mistake("\"from\" names no state");
            }
            for (Json from : transition.need("from").items()) {
                transition.blaming(() -> graph.transition(new Transition(
                        from.oneOf("state", states),
                        to,
                        fade,
                        when,
                        transition.get("keepPhase").flag(false))));
            }
        }
    }

    private State state(Json node) {
        node.allowing("clip", "blend", "clips", "speed", "speedParameter", "overlay", "velocity");
        if (node.find("clip").isPresent() == node.find("clips").isPresent()) {
            throw node.mistake("state " + node.name() + " needs either \"clip\", or \"blend\" and \"clips\"");
        }
        List<String> axes =
                node.get("blend").items().stream().map(this::parameter).toList();
        List<State.Point> points = node.find("clip")
                .map(clip -> List.of(new State.Point(clip.oneOf("clip", clips), 0, 0, 1)))
                .orElseGet(() -> node.get("clips").items().stream()
                        .map(point -> point.blaming(
                                () -> point(point, node.need("blend").items().size())))
                        .toList());
        return new State(
                node.name(),
                axes,
                points,
                (float) node.get("speed").decimal(1),
                node.find("speedParameter").map(this::parameter).orElse(null),
                node.get("overlay").flag(false),
                node.get("velocity").flag(false));
    }

    private State.Point point(Json point, int axes) {
        double[] at =
                Arrays.copyOf(point.allowing("clip", "at", "speed").need("at").decimals(axes), 2);
        return new State.Point(point.need("clip").oneOf("clip", clips), (float) at[0], (float) at[1], (float)
                point.get("speed").decimal(1));
    }

    private String parameter(Json name) {
        return name.oneOf("parameter", parameters);
    }

    private Condition condition(Json node) {
        String text = node.text().strip();
        Matcher comparison = COMPARISON.matcher(text);
        if (!comparison.matches()) {
            if (parameters.contains(text) && !signals.contains(text)) {
                throw node.mistake(text + " is a parameter, so compare it with a number, as in \"" + text + " > 0.5\"");
            }
            String signal = signals.get(node.blaming(() -> Names.indexOf("trigger", text, signals)));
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
        int parameter = node.blaming(
                () -> Names.indexOf("parameter", comparison.group(1).strip(), parameters));
        return new Condition(kind, parameters.get(parameter), Float.parseFloat(number));
    }
}
