package dev.sinew.viewer.internal.figure;

import dev.sinew.core.format.Outfit;
import dev.sinew.core.format.Outfit.Piece;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.skeleton.Skeleton;
import dev.sinew.viewer.internal.wire.Packet;
import dev.sinew.viewer.internal.wire.Request;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Which of a model's parts show, and in which images. One per scene. */
public final class Wardrobe {
    /** A pass: {@code part} draws it, and it shows when the part that it lies {@code on} does. */
    record Layer(int part, int on, int order, boolean reflection, boolean doubled) {}

    private final List<Piece> pieces;
    private Outfit outfit;

    public Wardrobe(Outfit outfit) {
        this.outfit = outfit;
        pieces = new ArrayList<>(outfit.pieces());
    }

    /** Every part, in an order that no choice changes. */
    public List<MeshPart> parts() {
        return outfit.parts();
    }

    /** The packet {@code mesh}, in which the further passes follow the parts as parts of their own. */
    public Packet packWithPasses(Skeleton skeleton, Consumer<Packet> page) {
        List<MeshPart> drawn = new ArrayList<>(parts());
        List<Layer> layers = new ArrayList<>();
        for (Outfit.Pass pass : outfit.passes()) {
            boolean further = !pass.mesh().equals(drawn.get(pass.part()));
            layers.add(new Layer(
                    further ? drawn.size() : pass.part(),
                    pass.part(),
                    pass.order(),
                    pass.reflection(),
                    pass.doubled()));
            if (further) {
                drawn.add(pass.mesh());
            }
        }
        return MeshPackets.pack(skeleton, drawn, page).put("passes", layers);
    }

    /** How the passes look during a clip that is resident. */
    public Outfit.PassMotion passMotion(int clip) {
        return outfit.passMotion(clip);
    }

    /** Whether each part shows during a clip that is resident, which may bring out props. */
    public boolean[] shown(int clip) {
        List<MeshPart> parts = parts();
        Set<MeshPart> allowed = new HashSet<>(outfit.partsShownIn(clip));
        boolean[] shown = new boolean[parts.size()];
        for (Piece piece : pieces) {
            piece.parts().forEach(part -> shown[part] = piece.on() && allowed.contains(parts.get(part)));
        }
        return shown;
    }

    /** The parts that show at rest. */
    public List<MeshPart> worn() {
        boolean[] shown = shown(Outfit.AT_REST);
        return IntStream.range(0, shown.length)
                .filter(part -> shown[part])
                .mapToObj(parts()::get)
                .toList();
    }

    /** Obeys the request {@code piece}. */
    public void switchPiece(Request request) {
        int index = request.integer("piece", 0, pieces.size() - 1);
        Piece piece = pieces.get(index);
        pieces.set(index, new Piece(piece.name(), request.flag("on"), piece.parts()));
    }

    /** Obeys the request {@code image}, which names a candidate by its number and so can reach no other file. */
    public void chooseImage(Request request) {
        outfit = outfit.withImage(
                request.integer("slot", 0, Integer.MAX_VALUE),
                request.integer("image", -1, outfit.images().size() - 1));
    }

    /** The packet {@code wardrobe}: the choices, and how they stand. */
    public Packet describe() {
        return new Packet("wardrobe")
                .put("title", outfit.piecesTitle())
                .put("pieces", List.copyOf(pieces))
                .put("slots", outfit.slots())
                .put("images", outfit.images())
                .put("missing", outfit.missingFiles());
    }
}
