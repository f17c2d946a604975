package dev.sinew.cli.m2;

import dev.sinew.cli.common.Table;
import dev.sinew.core.mesh.Texture;
import dev.sinew.m2.files.M2Folder;
import dev.sinew.m2.files.Sibling;
import dev.sinew.m2.format.M2;
import dev.sinew.m2.format.M2Texture;
import dev.sinew.m2.model.M2Model;
import dev.sinew.m2.model.TextureSlot;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} says of an M2 beyond the common model. Its components are the JSON fields. */
record M2Report(
        int version,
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
    }

    static M2Report of(M2Model model, M2Folder folder) {
        M2 m2 = model.m2();
        return new M2Report(
                m2.version(),
                geosets(model, true),
                geosets(model, false),
                model.textureSlots().stream().map(Slot::of).toList(),
                folder.texturesNearby().stream()
                        .map(file -> String.valueOf(file.getFileName()))
                        .toList(),
                m2.events().size(),
                m2.lights().size(),
                m2.cameras().size(),
                m2.ribbons().size(),
                m2.emitters().size(),
                model.warnings());
    }

    private static List<Integer> geosets(M2Model model, boolean shown) {
        return model.geosets().entrySet().stream()
                .filter(entry -> entry.getValue() == shown)
                .map(Map.Entry::getKey)
                .toList();
    }

    String text() {
        Table facts = new Table().row("M2 version", version + "");
        facts.row(
                "Records",
                Table.format(
                        "%d events, %d lights, %d cameras, %d ribbons, %d particle emitters",
                        events, lights, cameras, ribbons, emitters));
        if (!geosetsShown.isEmpty()) {
            facts.row("Geosets shown", joined(geosetsShown, ","));
        }
        if (!geosetsHidden.isEmpty()) {
            facts.row("Geosets hidden", joined(geosetsHidden, ",") + " (choose with --geosets)");
        }
        return textures.isEmpty() ? facts.toString() : facts + "\n" + textureText();
    }

    private String textureText() {
        Table table = new Table("Texture type", "State", "File");
        for (Slot slot : textures) {
            String state = slot.found != null ? "found" : slot.wanted.isEmpty() ? "empty" : "missing";
            table.row(TextureTypes.describe(slot.type), state, slot.found != null ? slot.found : slot.wanted);
        }
        StringBuilder text = new StringBuilder(table.toString());
        List<Slot> lacking =
                textures.stream().filter(slot -> slot.found == null).toList();
        if (!lacking.isEmpty() && !texturesNearby.isEmpty()) {
            int more = texturesNearby.size() - NEARBY_SHOWN;
            text.append("BLP files beside the model: ")
                    .append(joined(texturesNearby.stream().limit(NEARBY_SHOWN).toList(), ", "))
                    .append(more > 0 ? " and " + more + " more\n" : "\n");
        }
        lacking.stream()
                .filter(slot -> slot.wanted.isEmpty())
                .findFirst()
                .ifPresent(slot -> text.append("The game fills empty slots from its tables. Fill one with: --texture ")
                        .append(slot.type)
                        .append("=FILE\n"));
        if (lacking.stream().anyMatch(slot -> !slot.wanted.isEmpty())) {
            text.append("Put missing textures beside the model, or name the extracted client with --root FOLDER.\n");
        }
        return text.toString();
    }

    private static String joined(List<?> items, String separator) {
        return items.stream().map(Object::toString).collect(Collectors.joining(separator));
    }
}
