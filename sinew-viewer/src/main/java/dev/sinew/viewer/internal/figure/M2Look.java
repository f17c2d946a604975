package dev.sinew.viewer.internal.figure;

import dev.sinew.core.support.InputFiles;
import dev.sinew.m2.format.M2Texture;
import dev.sinew.m2.model.M2Model;
import dev.sinew.m2.model.TextureSlot;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An M2 model and the images that may fill the texture slots that the game would.
 *
 * @param opened gives the geosets that show at first
 * @param given the images that the user chose, by type of slot
 * @param nearby the other candidates
 */
public record M2Look(M2Model opened, Map<Integer, Path> given, List<Path> nearby) {
    private static final int FIRST_CREATURE_SKIN = 11;
    private static final Map<Integer, String> LABELS =
            Map.of(0, "Missing files", 1, "Body", 2, "Item", 6, "Hair", 11, "Skin 1", 12, "Skin 2", 13, "Skin 3");
    private static final Map<Integer, String> HINTS = Map.of(1, "skin", 2, "cape", 6, "hair");

    public M2Look {
        given = Map.copyOf(given);
        nearby = List.copyOf(nearby);
    }

    static String label(int type) {
        return LABELS.getOrDefault(type, "Type " + type);
    }

    static String name(Path image) {
        return String.valueOf(image.getFileName());
    }

    List<Path> candidates() {
        return Stream.concat(nearby.stream(), given.values().stream().sorted())
                .distinct()
                .toList();
    }

    /** The types of slot that the model does not fill by itself. */
    List<Integer> openTypes() {
        return opened.textureSlots().stream()
                .filter(slot -> slot.texture().isEmpty()
                        || given.containsKey(slot.wanted().type()))
                .map(TextureSlot::wanted)
                .map(M2Texture::type)
                .distinct()
                .sorted()
                .toList();
    }

    /** The given images and, since the game's tables are not at hand, a guess by name for each other slot. */
    Map<Integer, Path> firstChoice() {
        Map<Integer, Path> choice = new TreeMap<>(given);
        String stem = InputFiles.stem(Path.of(opened.m2().file())).toLowerCase(Locale.ROOT);
        Set<String> named = opened.textureSlots().stream()
                .flatMap(slot -> slot.texture().stream())
                .map(texture -> texture.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        for (int type : openTypes()) {
            boolean creature = type >= FIRST_CREATURE_SKIN && LABELS.containsKey(type);
            String hint = creature ? stem + (type - FIRST_CREATURE_SKIN + 1) : HINTS.get(type);
            if (hint != null && !choice.containsKey(type)) {
                nearby.stream()
                        .filter(image -> !choice.containsValue(image) && !named.contains(lower(image)))
                        .filter(image -> creature || lower(image).contains(hint))
                        .min(Comparator.comparing((Path image) -> !lower(image).contains(hint))
                                .thenComparing(image -> !lower(image).startsWith(stem)))
                        .ifPresent(image -> choice.put(type, image));
            }
        }
        return choice;
    }

    /** The model with every geoset, in these images. */
    M2Model dressed(Map<Integer, Path> images) {
        M2Model.Builder builder = M2Model.builder(opened.m2()).allGeosets();
        images.forEach(builder::texture);
        return builder.build();
    }

    private static String lower(Path image) {
        return name(image).toLowerCase(Locale.ROOT);
    }
}
