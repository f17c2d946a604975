package dev.sinew.cli.m2;

import dev.sinew.core.support.Names;
import dev.sinew.m2.files.ListFile;
import dev.sinew.m2.model.M2Settings;
import dev.sinew.m2.model.TextureType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that make {@link M2Settings}. */
public class M2Options {
    @Option(names = "--listfile", paramLabel = "FILE", description = "M2: lines of ID;PATH that name file ids.")
    @Nullable
    Path listFile;

    @Option(
            names = "--texture",
            showDefaultValue = Help.Visibility.NEVER,
            paramLabel = "TYPE=FILE",
            converter = {TypeOfSlot.class, FileName.class},
            description = "M2: a BLP, PNG or JPEG for a slot that the game fills. TYPE is a number, or body, item,"
                    + " hair, skin1, skin2 or skin3; inspect lists the empty slots.")
    Map<Integer, Path> textures = new LinkedHashMap<>();

    @Option(
            names = "--geosets",
            showDefaultValue = Help.Visibility.NEVER,
            paramLabel = "ID",
            split = ",",
            converter = GeosetId.class,
            description = "M2: geosets to show in place of their group's default, or all. 1500 empties group 15.")
    List<Integer> geosets = new ArrayList<>();

    @Option(
            names = "--display",
            showDefaultValue = Help.Visibility.NEVER,
            paramLabel = "ID",
            description = "M2: the creature's display in the tables of --root, which gives its skins and scale;"
                    + " inspect lists them.")
    int display = M2Settings.FIRST_DISPLAY;

    private @Nullable ListFile list;

    /** The settings for the main model. */
    public M2Settings settings() {
        return new M2Settings(list(), textures, geosets, display, true);
    }

    /** The same, with another display if one is given. */
    public M2Settings settings(OptionalInt otherDisplay) {
        return settings().withDisplay(otherDisplay.orElse(display));
    }

    /** The settings for a model that only lends its clips: the chosen textures, geosets and display are not for it. */
    public M2Settings settingsForClips() {
        return new M2Settings(list(), Map.of(), List.of(), M2Settings.FIRST_DISPLAY, false);
    }

    private @Nullable ListFile list() {
        if (list == null && listFile != null) {
            list = ListFile.read(listFile);
        }
        return list;
    }

    static final class TypeOfSlot implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            String word = text.strip();
            if (word.matches("[0-9]{1,9}")) {
                return Integer.valueOf(word);
            }
            List<TextureType> types = List.of(TextureType.values());
            try {
                return types.get(Names.indexOf(
                                "texture type",
                                word,
                                types.stream().map(TextureType::word).toList()))
                        .number();
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    static final class FileName implements ITypeConverter<Path> {
        @Override
        public Path convert(String text) {
            return Path.of(text);
        }
    }

    static final class GeosetId implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            String word = text.strip();
            if (word.equalsIgnoreCase("all")) {
                return M2Settings.ALL_GEOSETS;
            }
            if (!word.matches("[0-9]{1,5}")) {
                throw new TypeConversionException("'" + text + "' is neither a geoset's number nor all");
            }
            return Integer.valueOf(word);
        }
    }
}
