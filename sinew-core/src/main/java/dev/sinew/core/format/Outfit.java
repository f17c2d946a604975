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

    /**
     * A whole look that the game has for the model, such as an M2 creature's display. The model is opened again to take one.
     *
     * @param chosen whether the model was opened in it
     */
    record Variant(int id, String name, boolean chosen) {}

    /**
     * One drawing of a part's triangles, in a format that lays several over each other or animates their look.
     *
     * @param part an index into {@link #parts}
     * @param mesh that part itself for one of its passes, and for the others its triangles with their own UVs and material
     * @param order higher ones are drawn later
     * @param reflection whether the texture is looked up by the normal as the camera sees it, and not by UVs
     * @param doubled whether a material that multiplies also doubles, so that mid grey changes nothing
     */
    record Pass(int part, MeshPart mesh, int order, boolean reflection, boolean doubled) {}

    /** How the passes look during one clip. */
    @FunctionalInterface
    interface PassMotion {
        /** The numbers for each pass: two rows of three that move its UVs, then linear red, green, blue and alpha. */
        int NUMBERS = 10;

        /** The numbers of every pass, some seconds into the clip and on the clock of the global loops. */
        float[] at(double seconds, double clock);
    }

    /** The looks that there are, if the game's tables list any. */
    default List<Variant> variants() {
        return List.of();
    }

    /** Every pass, or none where each part is simply drawn once. */
    default List<Pass> passes() {
        return List.of();
    }

    /** The motion of the {@link #passes} during a clip, or {@link #AT_REST}. May read the clip's file. */
    default PassMotion passMotion(int clip) {
        return (seconds, clock) -> new float[0];
    }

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
