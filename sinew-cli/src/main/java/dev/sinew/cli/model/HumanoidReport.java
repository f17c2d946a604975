package dev.sinew.cli.model;

import dev.sinew.cli.common.Output;
import dev.sinew.cli.common.Table;
import dev.sinew.core.model.Model;
import dev.sinew.core.skeleton.Humanoid;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The humanoid map, as {@code inspect} shows it. */
final class HumanoidReport {
    private HumanoidReport() {}

    static Map<String, Object> fields(Model model, Humanoid humanoid) {
        return Output.fields(
                "evidence", humanoid.evidence().name().toLowerCase(Locale.ROOT),
                "facing", humanoid.facing(),
                "bones", names(model, humanoid));
    }

    static String summary(Humanoid humanoid) {
        String how = switch (humanoid.evidence()) {
            case DECLARED -> "as the file declares";
            case NAMES -> "found by name";
            case SHAPE -> "found by shape";
        };
        return Table.format(
                "%d bones, %s; facing %.0f degrees", humanoid.joints().size(), how, humanoid.facing());
    }

    /** A row for each bone, with left and right side by side; nothing for a model that is no humanoid. */
    static String table(Model model) {
        Map<String, String> names =
                model.humanoid().map(humanoid -> names(model, humanoid)).orElse(Map.of());
        Table table = new Table("Bone", "Joint", "On the right");
        names.forEach((bone, joint) -> {
            if (bone.startsWith("left")) {
                table.row(bone, joint, names.getOrDefault(bone.replace("left", "right"), "-"));
            } else if (!bone.startsWith("right") || !names.containsKey(bone.replace("right", "left"))) {
                table.row(bone, joint, "");
            }
        });
        return names.isEmpty() ? "" : "\n" + table;
    }

    private static Map<String, String> names(Model model, Humanoid humanoid) {
        Map<String, String> names = new LinkedHashMap<>();
        humanoid.joints()
                .forEach((bone, joint) -> names.put(
                        bone.key(), model.skeleton().joints().get(joint).name()));
        return names;
    }
}
