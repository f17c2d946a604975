package dev.sinew.cli.m2;

import dev.sinew.cli.common.Output;
import dev.sinew.core.model.Model;
import dev.sinew.m2.files.ListFile;
import dev.sinew.m2.files.M2Folder;
import dev.sinew.m2.format.M2Parser;
import dev.sinew.m2.model.M2Model;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The options that say where an M2 model's siblings and textures are, and which of its geosets show. */
public class M2Options {
    private static final int ALL = -1;

    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    @Option(
            names = "--root",
            showDefaultValue = Help.Visibility.NEVER,
            paramLabel = "FOLDER",
            description = "M2: an extracted client's root, to search for textures. Repeat it; the first match counts.")
    List<Path> roots = new ArrayList<>();

    @Option(names = "--listfile", paramLabel = "FILE", description = "M2: lines of ID;PATH that name file ids.")
    @Nullable
    Path listFile;

    @Option(
            names = "--texture",
            showDefaultValue = Help.Visibility.NEVER,
            paramLabel = "TYPE=FILE",
            converter = {TextureTypes.class, FileName.class},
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

    /** Opens an M2 model lazily, and warns of what it had to leave out. */
    public Model open(Path file) {
        return open(file, folder(file)).model();
    }

    /** Opens a model that only lends its clips: the chosen textures and geosets are for the main one. */
    public Model openForClips(Path file) {
        return builder(file, folder(file)).build().model();
    }

    /** Opens a model for {@code inspect}, with the JSON fields and the text that only M2 has. */
    public Inspected inspect(Path file) {
        M2Folder folder = folder(file);
        M2Model model = open(file, folder);
        M2Report report = M2Report.of(model, folder);
        return new Inspected(model.model(), Map.of("m2", report), report.text());
    }

    /** Opens a model for the viewer, with the images that it may be dressed in. Warns of nothing. */
    public Choices choices(Path file) {
        M2Folder folder = folder(file);
        return new Choices(dressed(file, folder), images(folder), folder.texturesNearby());
    }

    private M2Folder folder(Path file) {
        M2Folder folder = M2Folder.beside(file).withRoots(roots);
        return listFile == null ? folder : folder.withListFile(ListFile.read(listFile));
    }

    private static M2Model.Builder builder(Path file, M2Folder folder) {
        return M2Model.builder(new M2Parser().setLazyAnimations(true).parse(file, folder));
    }

    /** The images that were given, by type. {@code inspect} lists those nearby by bare names, so such names work. */
    private Map<Integer, Path> images(M2Folder folder) {
        Map<Integer, Path> images = new LinkedHashMap<>(textures);
        images.replaceAll((type, image) -> Files.exists(image)
                ? image
                : folder.texturesNearby().stream()
                        .filter(near -> String.valueOf(near.getFileName()).equalsIgnoreCase(image.toString()))
                        .findFirst()
                        .orElse(image));
        return images;
    }

    private M2Model dressed(Path file, M2Folder folder) {
        M2Model.Builder builder = builder(file, folder);
        images(folder).forEach(builder::texture);
        return (geosets.contains(ALL) ? builder.allGeosets() : builder.geosets(geosets)).build();
    }

    private M2Model open(Path file, M2Folder folder) {
        M2Model model = dressed(file, folder);
        if (command != null) {
            for (String warning : model.warnings()) {
                command.commandLine().getErr().println("warning: " + Output.printable(warning));
            }
        }
        return model;
    }

    /** A model, the images that it was given by type of slot, and the other images beside it. */
    public record Choices(M2Model model, Map<Integer, Path> given, List<Path> nearby) {}

    /** A model and what {@code inspect} adds to its report. */
    public record Inspected(Model model, Map<String, Object> fields, String text) {}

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
                return ALL;
            }
            if (!word.matches("[0-9]{1,5}")) {
                throw new TypeConversionException("'" + text + "' is neither a geoset's number nor all");
            }
            return Integer.valueOf(word);
        }
    }
}
