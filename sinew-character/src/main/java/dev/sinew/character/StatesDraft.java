package dev.sinew.character;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sinew.core.animator.Transition;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Drafts the clips, aim, states and transitions of a character file from the roles that a model can fill. */
final class StatesDraft {
    // Metres a second.
    private static final double WALK = 1.5;
    private static final double STRAFE = 3;
    private static final double RUN = 4.5;

    /** For each clip of the model, the keys that say where it comes from. */
    private final List<ObjectNode> sources;

    private final ClipRoles roles;
    private final Anatomy anatomy;

    StatesDraft(List<ObjectNode> sources, ClipRoles roles, Anatomy anatomy) {
        this.sources = sources;
        this.roles = roles;
        this.anatomy = anatomy;
    }

    void writeTo(ObjectNode file) {
        List<Integer> spine = anatomy.spine();
        ObjectNode clips = file.putObject("clips");
        roles.found().forEach((role, index) -> {
            ObjectNode clip = clips.putObject(role);
            clip.setAll(sources.get(index));
            clip.put("loop", !role.equals("fire")).put("rootMotion", "remove");
            if (role.equals("fire") && !spine.isEmpty()) {
                clip.set("mask", anatomy.reference(spine.get(0)));
            }
        });
        ArrayNode aim = file.putArray("aim");
        for (int joint : spine) {
            ObjectNode share = aim.addObject().set("joint", anatomy.reference(joint));
            share.put("share", 1);
        }
        ObjectNode parameters = file.putObject("parameters");
        Stream.of("speed", "forward", "strafe", "crouch", "airborne").forEach(name -> parameters.put(name, 0));
        file.putArray("triggers").add("fire");
        ObjectNode states = file.putObject("states");
        writeStates(states);
        writeTransitions(states, file.putArray("transitions"));
    }

    private void writeStates(ObjectNode states) {
        states.putObject("idle").put("clip", "idle");
        if (roles.has("walk") || roles.has("run")) {
            writeMove(states.putObject("move"));
        }
        for (String role : List.of("crouch", "sneak", "jump")) {
            if (roles.has(role) && (!role.equals("sneak") || states.has("move"))) {
                states.putObject(role).put("clip", role);
            }
        }
        if (roles.has("fire")) {
            states.putObject("fire").put("clip", "fire").put("overlay", true);
        }
    }

    private void writeMove(ObjectNode move) {
        boolean strafes = roles.has("left") && roles.has("right");
        ArrayNode axes = move.putArray("blend").add(strafes || roles.has("back") ? "forward" : "speed");
        ArrayNode points = move.putArray("clips");
        String slowest = roles.has("walk") ? "walk" : "run";
        if (strafes) {
            axes.add("strafe");
        }
        BiConsumer<String, double[]> place = (role, at) -> {
            if (roles.has(role)) {
                ArrayNode where = points.addObject().put("clip", role).putArray("at");
                Arrays.stream(at, 0, axes.size()).forEach(where::add);
            }
        };
        place.accept("walk", new double[] {WALK, 0});
        place.accept("run", new double[] {RUN, 0});
        place.accept("back", new double[] {-WALK, 0});
        if (strafes) {
            place.accept("left", new double[] {0, -STRAFE});
            place.accept("right", new double[] {0, STRAFE});
            if (!roles.has("back")) {
                points.addObject()
                        .put("clip", slowest)
                        .put("speed", -1)
                        .putArray("at")
                        .add(-WALK)
                        .add(0);
            }
        }
    }

    /** Each base state is entered from any other while its conditions hold, and no two hold at once. */
    private void writeTransitions(ObjectNode states, ArrayNode transitions) {
        for (String state : List.of("jump", "crouch", "sneak", "move", "idle")) {
            if (!states.has(state)) {
                continue;
            }
            ArrayNode when = transitions
                    .addObject()
                    .put("from", Transition.ANY)
                    .put("to", state)
                    .putArray("when");
            if (states.has("jump")) {
                when.add(state.equals("jump") ? "airborne > 0.5" : "airborne <= 0.5");
            }
            boolean moving = state.equals("move") || state.equals("sneak");
            boolean low = state.equals("crouch") || state.equals("sneak");
            if (!state.equals("jump") && states.has(moving ? "sneak" : "crouch")) {
                when.add(low ? "crouch > 0.5" : "crouch <= 0.5");
            }
            if (!state.equals("jump") && states.has("move")) {
                when.add(moving ? "speed > 0.3" : "speed <= 0.3");
            }
        }
        if (states.has("fire")) {
            transitions
                    .addObject()
                    .put("from", Transition.ANY)
                    .put("to", "fire")
                    .put("when", "fire")
                    .put("fade", 0.05);
            transitions
                    .addObject()
                    .put("from", "fire")
                    .put("to", Transition.NONE)
                    .put("when", "finished");
        }
    }
}
