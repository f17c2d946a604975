package dev.sinew.m2.format;

import java.util.Arrays;
import java.util.List;

/** One level of detail: triangles over the model's vertices, and how each group of them is drawn. Immutable. */
public final class M2Skin {
    /**
     * A run of triangles.
     *
     * @param geoset 0 is always drawn; on characters {@code geoset / 100} is a group of alternatives
     * @param firstCorner where the run starts in the skin's triangle list
     * @param cornerCount three for each triangle
     */
    public record Section(int geoset, int firstCorner, int cornerCount) {}

    /**
     * One pass over a section. Indices into the model's lists are as the file has them, and may be out of range.
     *
     * @param section an index into {@link #sections()}
     * @param priority the sorting plane
     * @param shader the game's shader id
     * @param layer 0 for a section's first pass
     * @param material an index into {@link M2#materials()}
     * @param color an index into {@link M2#colors()}, or -1
     * @param weight an index into {@link M2#textureWeights()}, or -1
     * @param units the textures that the pass combines
     */
    public record Batch(
            int section, int priority, int shader, int layer, int material, int color, int weight, List<Unit> units) {}

    /**
     * One texture of a batch.
     *
     * @param texture an index into {@link M2#textures()}, or -1
     * @param uvSet 0 or 1, or -1 for a reflection map
     * @param transform an index into {@link M2#textureTransforms()}, or -1
     */
    public record Unit(int texture, int uvSet, int transform) {}

    private final String file;
    private final int[] corners;
    private final List<Section> sections;
    private final List<Batch> batches;

    M2Skin(String file, int[] corners, List<Section> sections, List<Batch> batches) {
        this.file = file;
        this.corners = corners;
        this.sections = sections;
        this.batches = batches;
    }

    /** Returns the name of the file that holds the skin. */
    public String file() {
        return file;
    }

    /** Returns the runs of triangles. */
    public List<Section> sections() {
        return sections;
    }

    /** Returns the passes, of which several may draw one section. */
    public List<Batch> batches() {
        return batches;
    }

    /** Returns a new array of a section's counter-clockwise triangles, as indices into {@link M2#vertices()}. */
    public int[] triangles(Section section) {
        return Arrays.copyOfRange(corners, section.firstCorner, section.firstCorner + section.cornerCount);
    }
}
