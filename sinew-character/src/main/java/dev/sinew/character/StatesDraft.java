package dev.sinew.character;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sinew.character.ClipRoles.Pick;
import dev.sinew.core.animator.Transition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Drafts the clips, aim, states and transitions of a character file from the roles that a model can fill. */
final class StatesDraft {
    /** For each clip of the model, the keys that say where it comes from. */
    private final List<ObjectNode> sources;

    private final ClipRoles roles;
    private final MoveDraft move;
    private final Anatomy anatomy;
    private final Map<String, Integer> written = new LinkedHashMap<>();

    StatesDraft(List<ObjectNode> sources, ClipRoles roles, MoveDraft move, Anatomy anatomy) {
        this.move = move;
        this.sources = sources;
        this.roles = roles;
        this.anatomy = anatomy;
    }

    /** Returns the model's clip behind each that the file names. */
    Map<String, Integer> writeTo(ObjectNode file) {
        List<Integer> spine = anatomy.spine();
        ObjectNode clips = file.putObject("clips");
        for (Pick pick : roles.picks()) {
            if (pick.role().isGait() && pick.role() != Role.SNEAK) {
                continue;
            }
            ObjectNode clip = writeClip(clips, pick.name(), pick);
            if (pick.role() == Role.FIRE && !spine.isEmpty()) {
                clip.set("mask", anatomy.reference(spine.get(0)));
            } else if (pick.role() == Role.IDLE) {
                if (roles.isHeld(pick)) {
                    clip.putArray("range").add(0).add(0);
                }
                move.strides().forEach(stride -> writeStride(clips, stride));
            }
        }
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
        return written;
    }

    private ObjectNode writeClip(ObjectNode clips, String name, Pick pick) {
        ObjectNode clip = clips.putObject(name);
        clip.setAll(sources.get(pick.clip()));
        written.put(name, pick.clip());
        boolean steady = pick.role().isGait() && pick.motion().travels();
        return clip.put("loop", pick.role() != Role.FIRE).put("rootMotion", steady ? "steady" : "remove");
    }

    private void writeStride(ObjectNode clips, MoveDraft.Stride stride) {
        ObjectNode clip = writeClip(clips, stride.name(), stride.pick());
        move.keepInStep(stride, clip);
        if (stride.veer() != 0) {
            clip.put("veer", stride.veer());
        }
    }

    private void writeStates(ObjectNode states) {
        states.putObject("idle").put("clip", "idle");
        if (!move.strides().isEmpty()) {
            move.writeMove(states.putObject("move"));
        }
        roles.find(Role.CROUCH).ifPresent(pick -> states.putObject("crouch").put("clip", "crouch"));
        roles.find(Role.SNEAK)
                .filter(pick -> states.has("move"))
                .ifPresent(pick -> move.writeSneak(states.putObject("sneak"), pick));
        roles.find(Role.JUMP).ifPresent(pick -> states.putObject("jump").put("clip", "jump"));
        roles.find(Role.FIRE)
                .ifPresent(pick -> states.putObject("fire").put("clip", "fire").put("overlay", true));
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
