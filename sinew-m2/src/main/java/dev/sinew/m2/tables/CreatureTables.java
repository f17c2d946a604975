package dev.sinew.m2.tables;

import dev.sinew.core.BadInputException;
import dev.sinew.core.format.AssetSource;
import dev.sinew.core.support.InputFiles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** {@code CreatureModelData.dbc} and {@code CreatureDisplayInfo.dbc}, of clients 1 to 5. Immutable. */
public final class CreatureTables {
    private static final int MODEL_PATH = 2;
    private static final int DISPLAY_MODEL = 1;
    private static final int SCALE = 4;
    private static final int FIRST_SKIN = 6;
    private static final int SKINS = 3;

    /** Tables before 3.0 have fewer fields, and not this one. */
    private static final int GEOSETS = 14;

    /** {@code path} has forward slashes and no extension, for the tables say .mdx where the file is an .m2. */
    private record ModelRow(int id, String path, float scale) {}

    private record DisplayRow(int id, float scale, List<String> skins, int geosets) {}

    private static final Table<Map<String, List<ModelRow>>> MODELS =
            new Table<>("CreatureModelData.dbc", CreatureTables::modelsByStem);
    private static final Table<Map<Integer, List<DisplayRow>>> DISPLAYS =
            new Table<>("CreatureDisplayInfo.dbc", CreatureTables::displaysByModel);

    private final Map<String, List<ModelRow>> models;
    private final Map<Integer, List<DisplayRow>> displays;

    private CreatureTables(Map<String, List<ModelRow>> models, Map<Integer, List<DisplayRow>> displays) {
        this.models = models;
        this.displays = displays;
    }

    /**
     * Takes each table from the first root that has it, in {@code DBFilesClient} or at its top. A root's tables are read
     * once, and kept for as long as that root object is.
     *
     * @return nothing unless both are found
     * @throws BadInputException if one is damaged
     */
    public static Optional<CreatureTables> in(List<? extends AssetSource> roots) {
        return MODELS.in(roots)
                .flatMap(models -> DISPLAYS.in(roots).map(displays -> new CreatureTables(models, displays)));
    }

    /**
     * Reads tables from memory.
     *
     * @throws BadInputException if one is damaged
     */
    public static CreatureTables of(byte[] modelData, byte[] displayInfo) {
        return new CreatureTables(modelsByStem(MODELS.name, modelData), displaysByModel(DISPLAYS.name, displayInfo));
    }

    /** Returns by id the displays of the model whose path in the client ends {@code file}, in any letter case. */
    public List<CreatureDisplay> displaysAt(String file) {
        String path = "/" + lower(withoutExtension(file));
        return displays(file, model -> path.endsWith("/" + lower(model.path)));
    }

    /** Returns by id the displays of the models of this name in any folder, for a file taken out of its client. */
    public List<CreatureDisplay> displaysNamed(String file) {
        return displays(file, model -> true);
    }

    private List<CreatureDisplay> displays(String file, Predicate<ModelRow> wanted) {
        return models.getOrDefault(lower(InputFiles.stem(file)), List.of()).stream()
                .filter(wanted)
                .flatMap(model ->
                        displays.getOrDefault(model.id, List.of()).stream().map(row -> display(model, row)))
                .sorted(Comparator.comparingInt(CreatureDisplay::id))
                .toList();
    }

    /** Skins lie in the model's folder. Each four bits of the geosets, from the lowest, pick in one of groups 1 to 8. */
    private static CreatureDisplay display(ModelRow model, DisplayRow row) {
        String folder = model.path.substring(0, model.path.lastIndexOf('/') + 1);
        List<String> skins = new ArrayList<>(SKINS);
        row.skins.forEach(skin -> skins.add(skin.isEmpty() ? "" : folder + withoutExtension(skin) + ".blp"));
        List<Integer> geosets = new ArrayList<>();
        for (int group = 1, bits = row.geosets; bits != 0; group++, bits >>>= 4) {
            if ((bits & 15) != 0) {
                geosets.add(100 * group + (bits & 15));
            }
        }
        return new CreatureDisplay(row.id, model.scale * row.scale, skins, geosets);
    }

    private static Map<String, List<ModelRow>> modelsByStem(String file, byte[] bytes) {
        Dbc table = new Dbc(file, bytes, SCALE + 1);
        Map<Integer, ModelRow> byId = new HashMap<>();
        for (int row = 0; row < table.rows(); row++) {
            int id = table.integer(row, 0);
            byId.put(id, new ModelRow(id, withoutExtension(table.string(row, MODEL_PATH)), table.scale(row, SCALE)));
        }
        Map<String, List<ModelRow>> byStem = new HashMap<>();
        for (ModelRow model : byId.values()) {
            String stem = lower(model.path.substring(model.path.lastIndexOf('/') + 1));
            byStem.computeIfAbsent(stem, unused -> new ArrayList<>()).add(model);
        }
        return byStem;
    }

    private static Map<Integer, List<DisplayRow>> displaysByModel(String file, byte[] bytes) {
        Dbc table = new Dbc(file, bytes, FIRST_SKIN + SKINS);
        Map<Integer, List<DisplayRow>> byModel = new HashMap<>();
        IntStream.range(0, table.rows()).forEach(row -> {
            List<String> skins = List.of(
                    table.string(row, FIRST_SKIN),
                    table.string(row, FIRST_SKIN + 1),
                    table.string(row, FIRST_SKIN + 2));
            int geosets = table.fields() > GEOSETS ? table.integer(row, GEOSETS) : 0;
            byModel.computeIfAbsent(table.integer(row, DISPLAY_MODEL), unused -> new ArrayList<>())
                    .add(new DisplayRow(table.integer(row, 0), table.scale(row, SCALE), skins, geosets));
        });
        return byModel;
    }

    private static String withoutExtension(String written) {
        String path = written.replace('\\', '/');
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? path.substring(0, dot) : path;
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    /** One kind of table, and what each root has of it. */
    private static final class Table<T> {
        private final String name;
        private final BiFunction<String, byte[], T> reader;
        private final Map<AssetSource, Optional<T>> byRoot = new WeakHashMap<>();

        Table(String name, BiFunction<String, byte[], T> reader) {
            this.name = name;
            this.reader = reader;
        }

        synchronized Optional<T> in(List<? extends AssetSource> roots) {
            for (AssetSource root : roots) {
                Optional<T> table = byRoot.computeIfAbsent(root, unread -> read(unread.followingLinks()));
                if (table.isPresent()) {
                    return table;
                }
            }
            return Optional.empty();
        }

        private Optional<T> read(AssetSource root) {
            return root.find("DBFilesClient/" + name)
                    .or(() -> root.find(name))
                    .map(path -> reader.apply(root.label(path), root.read(path)));
        }
    }
}
