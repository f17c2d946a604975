package dev.sinew.m2.model;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.AssetSource;
import dev.sinew.core.support.InputFiles;
import dev.sinew.m2.files.Sibling;
import dev.sinew.m2.format.M2;
import dev.sinew.m2.tables.CreatureDisplay;
import dev.sinew.m2.tables.CreatureTables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The displays that the roots' tables have for one model, and the one that it opens in. */
record Displays(List<CreatureDisplay> all, Optional<CreatureDisplay> chosen) {
    private static final int LISTED = 24;

    /** {@code wanted} is an id, or {@link M2Settings#FIRST_DISPLAY}. */
    static Displays of(M2 m2, List<AssetSource> roots, int wanted) {
        boolean asked = wanted != M2Settings.FIRST_DISPLAY;
        // The displays of a playable race are its thousands of townsfolk, and none of them is the race's own look.
        if (!asked && has(m2, TextureType.BODY.number())) {
            return new Displays(List.of(), Optional.empty());
        }
        Optional<CreatureTables> tables = CreatureTables.in(roots);
        List<CreatureDisplay> all =
                tables.map(found -> found.displaysAt(m2.file())).orElse(List.of());
        // Scenery may share a creature's name, but has no slot for its skin.
        if (all.isEmpty() && tables.isPresent() && (asked || has(m2, TextureType.SKIN1.number()))) {
            all = tables.get().displaysNamed(m2.file());
        }
        if (!asked) {
            return new Displays(all, bestDressed(m2, all));
        }
        Optional<CreatureDisplay> chosen =
                all.stream().filter(display -> display.id() == wanted).findFirst();
        if (chosen.isEmpty()) {
            throw new BadInputException(
                    m2.file(),
                    "has no display " + wanted + ". "
                            + (tables.isEmpty()
                                    ? "Give a root that holds CreatureModelData.dbc and CreatureDisplayInfo.dbc, such as the client's folder."
                                    : all.isEmpty()
                                            ? "The tables list none for it."
                                            : "It has "
                                                    + listed(all.stream()
                                                            .map(CreatureDisplay::id)
                                                            .toList()) + "."));
        }
        return new Displays(all, chosen);
    }

    /** The first whose skins are all at hand, or else the first. */
    private static Optional<CreatureDisplay> bestDressed(M2 m2, List<CreatureDisplay> all) {
        boolean needsSkin = has(m2, TextureType.SKIN1.number());
        Map<Sibling, Boolean> present = new HashMap<>();
        return all.stream()
                .filter(display -> !needsSkin || !display.skins().get(0).isEmpty())
                .filter(display -> skins(m2, display).values().stream()
                        .allMatch(skin -> present.computeIfAbsent(skin, m2.files()::contains)))
                .findFirst()
                .or(() -> all.stream().findFirst());
    }

    /** By type, a display's skins for which the model has a slot. */
    static Map<Integer, Sibling> skins(M2 m2, CreatureDisplay display) {
        Map<Integer, Sibling> skins = new TreeMap<>();
        int type = TextureType.SKIN1.number();
        for (String path : display.skins()) {
            if (!path.isEmpty() && has(m2, type)) {
                skins.put(type, new Sibling(Sibling.Kind.BLP, path, 0));
            }
            type++;
        }
        return skins;
    }

    private static boolean has(M2 m2, int type) {
        return m2.textures().stream().anyMatch(slot -> slot.type() == type);
    }

    static String listed(List<Integer> ids) {
        return ids.stream().limit(LISTED).map(Object::toString).collect(Collectors.joining(", "))
                + (ids.size() > LISTED ? " and " + (ids.size() - LISTED) + " more" : "");
    }

    /** Such as "32385: Hobgoblin1Red, Hobgoblin2, ×0.75". */
    static String title(CreatureDisplay display) {
        String skins = display.skins().stream()
                .filter(skin -> !skin.isEmpty())
                .map(skin -> InputFiles.stem(skin) + ", ")
                .collect(Collectors.joining());
        return display.id() + ": " + skins + "×" + display.scale();
    }
}
