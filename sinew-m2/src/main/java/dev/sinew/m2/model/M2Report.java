package dev.sinew.m2.model;

import dev.sinew.core.format.ImportedModel.Section;
import dev.sinew.core.mesh.Texture;
import dev.sinew.m2.files.Sibling;
import dev.sinew.m2.format.M2;
import dev.sinew.m2.format.M2Texture;
import dev.sinew.m2.tables.CreatureDisplay;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What is said of an M2 beyond the common model. Its components are the JSON fields of {@code sinew inspect}. */
record M2Report(
        int version,
        @Nullable Integer display,
        float scale,
        List<Integer> displays,
        List<Integer> geosetsShown,
        List<Integer> geosetsHidden,
        List<Slot> textures,
        List<String> texturesNearby,
        int events,
        int lights,
        int cameras,
        int ribbons,
        int emitters,
        List<String> warnings) {
    private static final int NEARBY_SHOWN = 24;

    /** {@code wanted} is empty where the game chooses the file, and {@code found} is null for an empty slot. */
    record Slot(int type, String wanted, @Nullable String found) {
        static Slot of(TextureSlot slot) {
            M2Texture texture = slot.wanted();
            boolean named = texture.type() == 0 && (!texture.path().isEmpty() || texture.fileId() != 0);
            return new Slot(
                    texture.type(),
                    named ? new Sibling(Sibling.Kind.BLP, texture.path(), texture.fileId()).label() : "",
                    slot.texture().map(Texture::name).orElse(null));
        }

        List<String> row() {
            return List.of(
                    type
                            + TextureType.of(type)
                                    .map(known -> " (" + known.word() + ")")
                                    .orElse(""),
                    found != null ? "found" : wanted.isEmpty() ? "empty" : "missing",
                    found != null ? found : wanted);
        }
    }

    static M2Report of(M2Model model, Displays displays, List<String> texturesNearby, List<String> warnings) {
        M2 m2 = model.m2();
        return new M2Report(
                m2.version(),
                displays.chosen().map(CreatureDisplay::id).orElse(null),
                model.scale(),
                displays.all().stream().map(CreatureDisplay::id).toList(),
                geosets(model, true),
                geosets(model, false),
                model.textureSlots().stream().map(Slot::of).toList(),
                texturesNearby,
                m2.events().size(),
                m2.lights().size(),
                m2.cameras().size(),
                m2.ribbons().size(),
                m2.emitters().size(),
                List.copyOf(warnings));
    }

    private static List<Integer> geosets(M2Model model, boolean shown) {
        return model.geosets().entrySet().stream()
                .filter(entry -> entry.getValue() == shown)
                .map(Map.Entry::getKey)
                .toList();
    }

    List<Section> sections() {
        List<List<String>> facts = new ArrayList<>();
        facts.add(List.of("M2 version", String.valueOf(version)));
        facts.add(List.of(
                "Records",
                events + " events, " + lights + " lights, " + cameras + " cameras, " + ribbons + " ribbons, " + emitters
                        + " particle emitters"));
        if (display != null) {
            facts.add(List.of("Display", display + ", at scale " + scale));
        }
        if (displays.size() > 1) {
            facts.add(List.of("Displays", Displays.listed(displays) + " (choose with --display)"));
        }
        if (!geosetsShown.isEmpty()) {
            facts.add(List.of("Geosets shown", joined(geosetsShown, ",")));
        }
        if (!geosetsHidden.isEmpty()) {
            facts.add(List.of("Geosets hidden", joined(geosetsHidden, ",") + " (choose with --geosets)"));
        }
        Section first = new Section(List.of(), facts, List.of());
        if (textures.isEmpty()) {
            return List.of(first);
        }
        List<List<String>> slots = textures.stream().map(Slot::row).toList();
        return List.of(first, new Section(List.of("Texture type", "State", "File"), slots, textureAdvice()));
    }

    private List<String> textureAdvice() {
        List<String> notes = new ArrayList<>();
        List<Slot> lacking =
                textures.stream().filter(slot -> slot.found == null).toList();
        if (!lacking.isEmpty() && !texturesNearby.isEmpty()) {
            int more = texturesNearby.size() - NEARBY_SHOWN;
            notes.add("BLP files beside the model: "
                    + joined(texturesNearby.stream().limit(NEARBY_SHOWN).toList(), ", ")
                    + (more > 0 ? " and " + more + " more" : ""));
        }
        lacking.stream()
                .filter(slot -> slot.wanted.isEmpty())
                .findFirst()
                .ifPresent(slot -> notes.add(
                        "The game fills empty slots from its tables, which --root finds for a creature. Fill one with: --texture "
                                + slot.type + "=FILE"));
        if (lacking.stream().anyMatch(slot -> !slot.wanted.isEmpty())) {
            notes.add("Put missing textures beside the model, or name the extracted client with --root FOLDER.");
        }
        return notes;
    }

    private static String joined(List<?> items, String separator) {
        return items.stream().map(Object::toString).collect(Collectors.joining(separator));
    }
}
