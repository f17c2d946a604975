package dev.sinew.m2.model;

import dev.sinew.core.format.ImportOptions;
import dev.sinew.m2.files.ListFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the game's tables would tell of an M2. Give it to {@link ImportOptions#with}.
 *
 * @param listFile turns file ids into paths
 * @param textures images by type of slot, as for {@link M2Model.Builder#texture(int, Path)}. One that is beside the
 *     model may be given by its bare name
 * @param geosets as for {@link M2Model.Builder#geosets}; every geoset if it holds {@link #ALL_GEOSETS}
 */
public record M2Settings(@Nullable ListFile listFile, Map<Integer, Path> textures, List<Integer> geosets) {
    /** No list file, no textures, and the default geosets. */
    public static final M2Settings DEFAULT = new M2Settings(null, Map.of(), List.of());

    /** Stands for every geoset. */
    public static final int ALL_GEOSETS = -1;

    /** Copies the collections. */
    public M2Settings {
        textures = Map.copyOf(textures);
        geosets = List.copyOf(geosets);
    }
}
