package dev.sinew.m2.model;

import dev.sinew.core.format.AssetSource;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ImportedModel;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.format.ModelFormat;
import dev.sinew.core.format.Outfit;
import dev.sinew.core.model.Model;
import dev.sinew.m2.files.M2Folder;
import dev.sinew.m2.format.M2;
import dev.sinew.m2.format.M2Parser;
import dev.sinew.m2.model.Textures.ImageFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** M2, read lazily. It looks for files and the creature tables in the options' roots, and obeys any {@link M2Settings}. */
public final class M2Format implements ModelFormat {
    /** Creates the format, which has no state. */
    public M2Format() {}

    @Override
    public String name() {
        return "M2";
    }

    @Override
    public List<String> extensions() {
        return List.of("m2");
    }

    /** Also claims the game's files that are mistaken for models, for the parser says what to do with each. */
    @Override
    public boolean recognises(ModelFile file) {
        return Stream.of("MD20", "MD21", "SKIN", "AFM2", "SKL1", "BLP2", "PTCH", "BLTE")
                .anyMatch(file::startsWith);
    }

    @Override
    public Model read(ModelFile file, ImportOptions options) {
        return readInDetail(file, options).model();
    }

    @Override
    public ImportedModel readInDetail(ModelFile file, ImportOptions options) {
        M2Settings settings = options.settings(M2Settings.class).orElse(M2Settings.DEFAULT);
        AssetSource beside = file.folder()
                .orElseThrow(() -> file.bad("is an M2, which needs its other files. Read it from its folder."));
        M2Folder plain = M2Folder.in(beside, options.roots()).withManifestOf(file.name());
        M2Folder folder = settings.listFile() == null ? plain : plain.withListFile(settings.listFile());
        M2 m2 = new M2Parser().setLazyAnimations(true).parse(file.name(), file.bytes(), folder);

        List<String> warnings = new ArrayList<>();
        M2Model.Builder builder = M2Model.builder(m2).warnings(warnings::add);
        Map<Integer, ImageFile> given = new TreeMap<>();
        settings.textures().forEach((type, image) -> given.put(type, givenImage(image, beside)));
        Map<Integer, ImageFile> worn = new TreeMap<>(given);
        Displays displays = Displays.of(m2, options.roots(), settings.display());
        List<String> missingSkins = new ArrayList<>();
        displays.chosen().ifPresent(display -> {
            builder.scale(settings.scaled() ? display.scale() : 1).displayGeosets(display.geosets());
            Displays.skins(m2, display).forEach((type, skin) -> {
                if (given.containsKey(type)) {
                    return;
                }
                if (folder.contains(skin)) {
                    builder.texture(type, skin);
                    worn.put(type, ImageFile.among(folder, skin));
                } else {
                    missingSkins.add(skin.path());
                    warnings.add(m2.file() + ": display " + display.id() + " has the skin " + skin.path()
                            + ", which is missing.");
                }
            });
        });
        given.forEach(builder::texture);
        M2Model model = settings.geosets().contains(M2Settings.ALL_GEOSETS)
                ? builder.allGeosets().build()
                : builder.geosets(settings.geosets()).build();
        warnings.forEach(options::warn);

        return new ImportedModel() {
            @Override
            public Model model() {
                return model.model();
            }

            @Override
            public Optional<Report> report() {
                M2Report facts = M2Report.of(model, displays, folder.texturesNearby(), warnings);
                return Optional.of(new Report("m2", facts, facts.sections()));
            }

            @Override
            public Optional<Outfit> outfit() {
                List<ImageFile> nearby = folder.texturesNearby().stream()
                        .map(name -> ImageFile.in(beside, name))
                        .toList();
                return Optional.of(M2Outfit.guessed(new M2Outfit.Opened(model, displays, missingSkins), worn, nearby));
            }
        };
    }

    /** The report lists the images beside the model by bare names, so such names work. */
    private static ImageFile givenImage(Path image, AssetSource beside) {
        return beside.list("").stream()
                .filter(name -> name.equalsIgnoreCase(image.toString()) && !Files.exists(image))
                .findFirst()
                .map(name -> ImageFile.in(beside.followingLinks(), name))
                .orElseGet(() -> ImageFile.of(image));
    }
}
