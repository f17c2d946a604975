package dev.sinew.viewer.internal.figure;

import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.Model;
import dev.sinew.m2.model.M2Model;
import dev.sinew.viewer.internal.wire.Packet;
import dev.sinew.viewer.internal.wire.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which of a model's parts show and, for M2, in which images. One per scene. */
public final class Wardrobe {
    /** The clip for which the parts of a model at rest show. */
    public static final int AT_REST = -1;

    private static final Pattern GEOSET = Pattern.compile("Geoset(\\d+)");

    /** What one switch shows or hides: a glTF part, or all the parts of a geoset. */
    record Piece(String name, boolean on) {}

    record Slot(int type, String name, int image) {}

    private final Model model;
    private final @Nullable M2Look look;
    private final List<Piece> pieces = new ArrayList<>();
    private final int[] pieceOfPart;
    private Map<Integer, Path> images = Map.of();
    private @Nullable M2Model dressed;

    public Wardrobe(Model model, @Nullable M2Look look) {
        this.model = model;
        this.look = look;
        if (look != null) {
            try {
                dress(look, look.firstChoice());
            } catch (BadInputException badGuess) {
                dress(look, look.given());
            }
        }
        Map<Integer, Integer> pieceOfGeoset = new HashMap<>();
        pieceOfPart = new int[parts().size()];
        for (int index = 0; index < pieceOfPart.length; index++) {
            MeshPart part = parts().get(index);
            Matcher geoset = GEOSET.matcher(part.name());
            if (look != null && geoset.lookingAt()) {
                pieceOfPart[index] = pieceOfGeoset.computeIfAbsent(
                        Integer.valueOf(geoset.group(1)),
                        id -> add(id.toString(), look.opened().geosets().getOrDefault(id, false)));
            } else {
                pieceOfPart[index] = add(part.name(), part.visible());
            }
        }
    }

    /** Every part, in an order that no choice changes. */
    public List<MeshPart> parts() {
        return (dressed == null ? model : dressed.model()).parts();
    }

    /** Whether each part shows during a clip that is resident. An M2 sequence may bring out props. */
    public boolean[] shown(int clip) {
        List<MeshPart> parts = parts();
        Set<MeshPart> allowed = new HashSet<>(
                dressed != null
                                && clip != AT_REST
                                && clip < dressed.m2().sequences().size()
                        ? dressed.partsShownIn(clip)
                        : parts.stream()
                                .filter(part -> dressed == null || part.visible())
                                .toList());
        boolean[] shown = new boolean[parts.size()];
        for (int part = 0; part < shown.length; part++) {
            shown[part] = pieces.get(pieceOfPart[part]).on && allowed.contains(parts.get(part));
        }
        return shown;
    }

    /** The parts that show at rest. */
    public List<MeshPart> worn() {
        boolean[] shown = shown(AT_REST);
        return IntStream.range(0, shown.length)
                .filter(part -> shown[part])
                .mapToObj(parts()::get)
                .toList();
    }

    /** Obeys the request {@code piece}. */
    public void switchPiece(Request request) {
        int index = request.integer("piece", 0, pieces.size() - 1);
        pieces.set(index, new Piece(pieces.get(index).name, request.flag("on")));
    }

    /** Obeys the request {@code image}, which names a candidate by its number and so can reach no other file. */
    public void chooseImage(Request request) {
        if (look == null) {
            throw request.unknown();
        }
        int type = request.integer("slot", 0, Integer.MAX_VALUE);
        int image = request.integer("image", -1, look.candidates().size() - 1);
        Map<Integer, Path> choice = new TreeMap<>(images);
        choice.remove(type);
        if (image >= 0) {
            choice.put(type, look.candidates().get(image));
        }
        dress(look, choice);
    }

    /** The packet {@code wardrobe}: the choices, and how they stand. */
    public Packet describe() {
        List<Path> candidates = look == null ? List.of() : look.candidates();
        List<Slot> slots = (look == null ? List.<Integer>of() : look.openTypes())
                .stream()
                        .map(type -> new Slot(
                                type,
                                M2Look.label(type),
                                images.containsKey(type) ? candidates.indexOf(images.get(type)) : -1))
                        .toList();
        return new Packet("wardrobe")
                .put("geosets", look != null)
                .put("pieces", List.copyOf(pieces))
                .put("slots", slots)
                .put("images", candidates.stream().map(M2Look::name).toList());
    }

    private int add(String name, boolean on) {
        pieces.add(new Piece(name, on));
        return pieces.size() - 1;
    }

    private void dress(M2Look source, Map<Integer, Path> choice) {
        dressed = source.dressed(choice);
        images = choice;
    }
}
