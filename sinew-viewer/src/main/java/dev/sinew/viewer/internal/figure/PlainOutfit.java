package dev.sinew.viewer.internal.figure;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.Outfit;
import dev.sinew.core.mesh.MeshPart;
import java.util.List;
import java.util.stream.IntStream;

/** The outfit of a model whose file leaves no choice of images: each part is a piece. */
record PlainOutfit(List<MeshPart> parts) implements Outfit {
    @Override
    public String piecesTitle() {
        return "Parts";
    }

    @Override
    public List<Piece> pieces() {
        return IntStream.range(0, parts.size())
                .mapToObj(i -> new Piece(parts.get(i).name(), parts.get(i).visible(), List.of(i)))
                .toList();
    }

    @Override
    public List<MeshPart> partsShownIn(int clip) {
        return parts;
    }

    @Override
    public List<Slot> slots() {
        return List.of();
    }

    @Override
    public List<String> images() {
        return List.of();
    }

    @Override
    public List<String> missingFiles() {
        return List.of();
    }

    @Override
    public Outfit withImage(int type, int image) {
        throw new BadInputException("the model", "has no choice of images");
    }
}
