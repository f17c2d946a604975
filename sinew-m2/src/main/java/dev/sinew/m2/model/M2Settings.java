package dev.sinew.m2.model;

import dev.sinew.core.format.ImportOptions;
import dev.sinew.m2.files.ListFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an M2 is to look. Give it to {@link ImportOptions#with}.
 *
 * @param listFile turns file ids into paths
 * @param textures images by type of slot, as for {@link M2Model.Builder#texture(int, Path)}. One that is beside the
 *     model may be given by its bare name
 * @param geosets as for {@link M2Model.Builder#geosets}; every geoset if it holds {@link #ALL_GEOSETS}
 * @param display the id of the creature's display in the roots' tables, or {@link #FIRST_DISPLAY}
 * @param scaled whether the model takes its display's scale. Turn it off for a character file's model: the file has a
 *     scale of its own, and its hitboxes must not depend on the roots
 */
public record M2Settings(
        @Nullable ListFile listFile, Map<Integer, Path> textures, List<Integer> geosets, int display, boolean scaled) {
    /** Stands for the lowest display whose skins are found, if the model has any. */
    public static final int FIRST_DISPLAY = 0;

    /** No list file, no textures, and the default geosets and display. */
    public static final M2Settings DEFAULT = new M2Settings(null, Map.of(), List.of(), FIRST_DISPLAY, true);

    /** Stands for every geoset. */
    public static final int ALL_GEOSETS = -1;

    /** Copies the collections. */
    public M2Settings {
        textures = Map.copyOf(textures);
        geosets = List.copyOf(geosets);
    }

    /** Returns these settings with another display. */
    public M2Settings withDisplay(int id) {
        return new M2Settings(listFile, textures, geosets, id, scaled);
    }

    /** Returns these settings for a model in its file's own size. */
    public M2Settings unscaled() {
        return new M2Settings(listFile, textures, geosets, display, false);
    }
}
