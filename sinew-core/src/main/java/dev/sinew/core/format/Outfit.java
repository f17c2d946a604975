package dev.sinew.core.format;

import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.MeshPart;
import java.util.List;

/** A model's mesh in one choice of images, and the other choices that there are. Immutable. */
public interface Outfit {
    /** The clip for which the parts of a model at rest show. */
    int AT_REST = -1;

    /**
     * Parts that are shown or hidden together.
     *
     * @param on whether it shows at first
     * @param parts indices into {@link #parts}
     */
    record Piece(String name, boolean on, List<Integer> parts) {}

    /**
     * A place for an image that the file does not name.
     *
     * @param image an index into {@link #images}, or -1 for none
     */
    record Slot(int type, String name, int image) {}

    /** Every part, in an order that no choice changes. */
    List<MeshPart> parts();

    /** What the format calls its pieces, such as "Geosets". */
    String piecesTitle();

    /** The pieces. Each part is in one. */
    List<Piece> pieces();

    /** The parts that a clip, or {@link #AT_REST}, lets show if their piece is on. May read the clip's file. */
    List<MeshPart> partsShownIn(int clip);

    /** The slots, and what fills them. */
    List<Slot> slots();

    /** The names of the images that a slot may take. */
    List<String> images();

    /** The files that the model needs for its mesh or its images, and that were not found, as it names them. */
    List<String> missingFiles();

    /**
     * This outfit with another image, or with none for -1, in the slot of a type.
     *
     * @throws BadInputException if there is no such slot, or the image cannot be used
     */
    Outfit withImage(int type, int image);
}
