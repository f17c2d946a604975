package dev.sinew.m2.model;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.Outfit;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.m2.files.Sibling;
import dev.sinew.m2.format.M2Texture;
import dev.sinew.m2.model.Textures.ImageFile;
import dev.sinew.m2.tables.CreatureDisplay;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An M2 with every geoset, and images in the texture slots that the game would fill. */
final class M2Outfit implements Outfit {
    /** The model gives the scale, and the geosets that show at first. */
    record Opened(M2Model model, Displays displays, List<String> missingSkins) {}

    private final Opened opened;

    private final List<Integer> openTypes;
    private final List<ImageFile> candidates;

    /** The index of a candidate, by type of slot. */
    private final Map<Integer, Integer> choice;

    private final M2Model dressed;
    private final Passes passes;

    private M2Outfit(Opened opened, List<Integer> openTypes, List<ImageFile> candidates, Map<Integer, Integer> choice) {
        this.opened = opened;
        this.openTypes = openTypes;
        this.candidates = candidates;
        this.choice = choice;
        M2Model.Builder builder = M2Model.builder(opened.model.m2())
                .scale(opened.model.scale())
                .allGeosets()
                .everyPass();
        choice.forEach((type, image) -> builder.texture(type, candidates.get(image)));
        dressed = builder.build();
        passes = new Passes(dressed);
    }

    /** Starts in the given images, and a guess by name for each other slot. */
    static Outfit guessed(Opened opened, Map<Integer, ImageFile> given, List<ImageFile> nearby) {
        List<Integer> openTypes = opened.model.textureSlots().stream()
                .filter(slot -> slot.texture().isEmpty()
                        || given.containsKey(slot.wanted().type()))
                .map(TextureSlot::wanted)
                .map(M2Texture::type)
                .distinct()
                .sorted()
                .toList();
        List<ImageFile> candidates = new ArrayList<>(nearby);
        Map<Integer, Integer> chosen = new TreeMap<>();
        given.forEach((type, image) -> {
            int known = candidates.stream()
                    .map(other -> lower(other.name()))
                    .toList()
                    .indexOf(lower(image.name()));
            chosen.put(type, known < 0 ? candidates.size() : known);
            if (known < 0) {
                candidates.add(image);
            } else {
                candidates.set(known, image);
            }
        });
        try {
            return new M2Outfit(opened, openTypes, candidates, guess(opened.model, openTypes, nearby, chosen));
        } catch (BadInputException badGuess) {
            return new M2Outfit(opened, openTypes, candidates, chosen);
        }
    }

    private static Map<Integer, Integer> guess(
            M2Model opened, List<Integer> openTypes, List<ImageFile> nearby, Map<Integer, Integer> given) {
        Map<Integer, Integer> choice = new TreeMap<>(given);
        String stem = lower(opened.model().name());
        List<String> names = nearby.stream().map(image -> lower(image.name())).toList();
        Set<String> named = opened.textureSlots().stream()
                .flatMap(slot -> slot.texture().stream())
                .map(texture -> lower(texture.name()))
                .collect(Collectors.toSet());
        for (TextureType type : TextureType.values()) {
            if (openTypes.contains(type.number()) && !choice.containsKey(type.number())) {
                String hint = hint(type, stem);
                boolean creature = type.compareTo(TextureType.SKIN1) >= 0;
                IntStream.range(0, names.size())
                        .boxed()
                        .filter(image -> !choice.containsValue(image) && !named.contains(names.get(image)))
                        .filter(image -> creature || names.get(image).contains(hint))
                        .min(Comparator.comparing(
                                        (Integer image) -> !names.get(image).contains(hint))
                                .thenComparing(image -> !names.get(image).startsWith(stem)))
                        .ifPresent(image -> choice.put(type.number(), image));
            }
        }
        return choice;
    }

    /** What the game's files for a type of slot usually have in their names. */
    private static String hint(TextureType type, String stem) {
        return switch (type) {
            case BODY -> "skin";
            case ITEM -> "cape";
            case HAIR -> "hair";
            case SKIN1 -> stem + 1;
            case SKIN2 -> stem + 2;
            case SKIN3 -> stem + 3;
        };
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    @Override
    public List<MeshPart> parts() {
        return dressed.model().parts();
    }

    @Override
    public List<Variant> variants() {
        int chosen = opened.displays.chosen().map(CreatureDisplay::id).orElse(-1);
        return opened.displays.all().stream()
                .map(display -> new Variant(display.id(), Displays.title(display), display.id() == chosen))
                .toList();
    }

    @Override
    public List<Pass> passes() {
        return passes.all();
    }

    @Override
    public PassMotion passMotion(int clip) {
        return passes.during(clip);
    }

    @Override
    public String piecesTitle() {
        return "Geosets";
    }

    @Override
    public List<Piece> pieces() {
        Map<Integer, List<Integer>> partsOfGeoset = new LinkedHashMap<>();
        List<Integer> geosets =
                dressed.sectionParts().stream().map(SectionParts.Part::geoset).toList();
        for (int part = 0; part < geosets.size(); part++) {
            partsOfGeoset
                    .computeIfAbsent(geosets.get(part), id -> new ArrayList<>())
                    .add(part);
        }
        Map<Integer, Boolean> chosen = opened.model.geosets();
        return partsOfGeoset.entrySet().stream()
                .map(geoset -> new Piece(
                        geoset.getKey().toString(),
                        chosen.getOrDefault(geoset.getKey(), false),
                        List.copyOf(geoset.getValue())))
                .toList();
    }

    @Override
    public List<MeshPart> partsShownIn(int clip) {
        return clip != AT_REST && clip < dressed.m2().sequences().size()
                ? dressed.partsShownIn(clip)
                : parts().stream().filter(MeshPart::visible).toList();
    }

    @Override
    public List<Slot> slots() {
        return openTypes.stream()
                .map(type -> new Slot(
                        type,
                        TextureType.of(type).map(TextureType::title).orElse(type == 0 ? "Stand-in" : "Type " + type),
                        choice.getOrDefault(type, -1)))
                .toList();
    }

    @Override
    public List<String> images() {
        return candidates.stream().map(ImageFile::name).toList();
    }

    @Override
    public List<String> missingFiles() {
        boolean skinless = parts().isEmpty() && dressed.m2().vertices().size() > 0;
        Stream<String> textures = opened.model.textureSlots().stream()
                .filter(slot -> slot.texture().isEmpty())
                .map(TextureSlot::wanted)
                .filter(wanted -> wanted.type() == 0 && (!wanted.path().isEmpty() || wanted.fileId() != 0))
                .map(wanted -> new Sibling(Sibling.Kind.BLP, wanted.path(), wanted.fileId()).label());
        Stream<String> skin = skinless ? Stream.of(dressed.m2().stem() + "00.skin") : Stream.empty();
        return Stream.concat(Stream.concat(skin, textures), opened.missingSkins.stream())
                .distinct()
                .toList();
    }

    @Override
    public Outfit withImage(int type, int image) {
        Map<Integer, Integer> changed = new TreeMap<>(choice);
        changed.compute(type, (slot, old) -> image < 0 ? null : image);
        return new M2Outfit(opened, openTypes, candidates, changed);
    }
}
