package dev.sinew.m2.model;

import dev.sinew.core.BadInputException;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.FileNotes;
import dev.sinew.core.model.Model;
import dev.sinew.core.support.Require;
import dev.sinew.m2.files.Sibling;
import dev.sinew.m2.format.M2;
import dev.sinew.m2.format.M2Parser;
import dev.sinew.m2.format.M2Sequence;
import dev.sinew.m2.format.M2Skin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * An M2 as the common {@link Model}, with what only M2 has. Immutable, and safe on any thread.
 *
 * <p>Clip {@code i} is sequence {@code i}, and the global loops that move a bone follow. Clips read their keys with
 * {@link M2#readSequence}, so playing one never changes the parsed M2.
 *
 * <pre>{@code
 * Model plain = M2Model.open(Path.of("Hobgoblin.M2")).model();
 * Model green = M2Model.builder(m2).texture(11, Path.of("Hobgoblin1Green.blp")).build().model();
 * }</pre>
 */
public final class M2Model {
    private final M2 m2;
    private final float scale;
    private final Model model;
    private final List<SectionParts.Part> parts;
    private final List<TextureSlot> textureSlots;

    private M2Model(Builder from) {
        m2 = from.m2;
        scale = from.scale;
        m2.warnings().forEach(from.warnings);
        Bones bones = new Bones(m2.bones(), scale);
        textureSlots = Textures.slots(m2, from.textures);
        parts = anySkin(m2, from.warnings)
                .map(skin -> new SectionParts(m2, bones, textureSlots).of(skin, from.choose(skin), from.everyPass))
                .orElse(List.of());
        model = new Model(
                        m2.stem(),
                        bones.skeleton(),
                        parts.stream().map(SectionParts.Part::mesh).toList(),
                        bones.attachments(m2.attachments()),
                        new SequenceClips(m2, bones).sources())
                .withNotes(new FileNotes("", Map.of(), leftOut(m2)));
    }

    private static List<String> leftOut(M2 m2) {
        Map<String, List<?>> records = new TreeMap<>(Map.of(
                "cameras", m2.cameras(),
                "lights", m2.lights(),
                "particles", m2.emitters(),
                "ribbons", m2.ribbons(),
                "moving textures", m2.textureTransforms()));
        records.values().removeIf(List::isEmpty);
        return List.copyOf(records.keySet());
    }

    /**
     * Opens a model lazily, with the files beside it and the default geosets.
     *
     * @throws BadInputException if the model is missing or damaged
     */
    public static M2Model open(Path file) {
        return builder(new M2Parser().setLazyAnimations(true).parse(file)).build();
    }

    /** Starts from a parsed model, lazy or eager. */
    public static Builder builder(M2 m2) {
        return new Builder(m2);
    }

    private static Optional<M2Skin> anySkin(M2 m2, Consumer<String> warnings) {
        for (int index = 0; index < m2.skinCount(); index++) {
            try {
                Optional<M2Skin> skin = m2.readSkin(index);
                if (skin.isPresent()) {
                    return skin;
                }
            } catch (BadInputException problem) {
                warnings.accept(problem.getMessage());
            }
        }
        if (m2.vertices().size() > 0) {
            warnings.accept(m2.file() + " has no usable skin, so it has joints but no mesh. Put " + m2.stem()
                    + "00.skin beside it.");
        }
        return Optional.empty();
    }

    /** Returns the character: Y up, facing +Z, in the game's yards. */
    public Model model() {
        return model;
    }

    /** Returns what the file's lengths were multiplied by. */
    public float scale() {
        return scale;
    }

    /** Returns the parsed file. */
    public M2 m2() {
        return m2;
    }

    /** Returns each geoset of the skin in use, in order, and whether it was chosen. */
    public SortedMap<Integer, Boolean> geosets() {
        SortedMap<Integer, Boolean> geosets = new TreeMap<>();
        parts.forEach(part -> geosets.put(part.geoset(), part.chosen()));
        return Collections.unmodifiableSortedMap(geosets);
    }

    /** Returns the texture slots, in the file's order. */
    public List<TextureSlot> textureSlots() {
        return textureSlots;
    }

    /** Returns each mesh part with its geoset and passes. */
    List<SectionParts.Part> sectionParts() {
        return parts;
    }

    /**
     * Returns the parts that show at some time during a sequence, such as the rod while fishing. {@link
     * MeshPart#visible} tells the same of Stand. Reads the sequence's file if it has one.
     *
     * @throws BadInputException if that file is missing or damaged
     */
    public List<MeshPart> partsShownIn(int sequence) {
        Require.index("sequence", sequence, m2.sequences().size());
        return model.parts().stream().filter(part -> part.isShownIn(sequence)).toList();
    }

    /**
     * Picks one of the variations of a sequence's action, by their frequencies, as the game does each time it plays.
     *
     * @param seed the same seed gives the same choice on any machine; seeds in a row give unrelated ones
     * @return a clip index; {@code sequence} itself where no variation has a frequency
     */
    public int pickVariation(int sequence, long seed) {
        List<M2Sequence> sequences = m2.sequences();
        int action = sequences.get(sequence).id();
        long total =
                sequences.stream().mapToLong(other -> weight(other, action)).sum();
        if (total == 0) {
            return sequence;
        }
        long roll = Long.remainderUnsigned(new SplittableRandom(seed).nextLong(), total);
        int picked = -1;
        while (roll >= 0) {
            roll -= weight(sequences.get(++picked), action);
        }
        return picked;
    }

    private static int weight(M2Sequence sequence, int action) {
        return sequence.id() == action ? Math.max(0, sequence.frequency()) : 0;
    }

    /** The choices that the game's tables would make. For one thread. */
    public static final class Builder {
        private final M2 m2;
        private final Map<Integer, Textures.Image> textures = new HashMap<>();
        private List<Integer> geosets = List.of();
        private List<Integer> displayGeosets = List.of();
        private float scale = 1;
        private boolean everyPass;
        private boolean allGeosets;
        private Consumer<String> warnings = warning -> {};

        private Builder(M2 m2) {
            this.m2 = m2;
        }

        /**
         * Shows these geosets in place of the defaults of their groups ({@code id / 100}). A group's 00, such as 1500,
         * empties it. Geoset 0 always shows.
         */
        public Builder geosets(Collection<Integer> ids) {
            geosets = List.copyOf(ids);
            return this;
        }

        /** Multiplies every length: the mesh, the joints, their travel and the clips' speeds. */
        public Builder scale(float factor) {
            if (!(factor > 0 && Float.isFinite(factor))) {
                throw new IllegalArgumentException("a scale must be above 0, not " + factor);
            }
            scale = factor;
            return this;
        }

        /** Takes a display's geosets, where the model has them and {@link #geosets} does not say otherwise. */
        Builder displayGeosets(List<Integer> ids) {
            displayGeosets = ids;
            return this;
        }

        /** Makes a mesh of each further pass too, for {@link M2Model#sectionParts}. */
        Builder everyPass() {
            everyPass = true;
            return this;
        }

        /** Shows every geoset at once. */
        public Builder allGeosets() {
            allGeosets = true;
            return this;
        }

        /**
         * Fills the slots of a type, such as 11 for a creature's skin, from a BLP, PNG or JPEG file. Type 0 stands in
         * for the textures that the model names and that are missing.
         *
         * @throws BadInputException if the file is missing or of another format
         */
        public Builder texture(int type, Path file) {
            return texture(type, Textures.ImageFile.of(file));
        }

        Builder texture(int type, Textures.ImageFile file) {
            textures.put(type, Textures.image(file));
            return this;
        }

        /** Fills the slots of a type from a BLP among {@link M2#files()}, which is read when it is first needed. */
        public Builder texture(int type, Sibling blp) {
            textures.put(type, Textures.image(m2.files(), blp));
            return this;
        }

        /** Has {@link #build} send a line for each thing that was left out, such as a skin that is missing. */
        public Builder warnings(Consumer<String> listener) {
            warnings = listener;
            return this;
        }

        /**
         * Reads the most detailed skin present, and no {@code .anim}.
         *
         * @throws BadInputException if the model is damaged, or lacks a geoset or texture type that was asked for
         */
        public M2Model build() {
            try {
                return new M2Model(this);
            } catch (IllegalArgumentException problem) {
                throw new BadInputException(
                        m2.file(), "is damaged: " + problem.getMessage() + ". Extract the file again.", problem);
            }
        }

        private Set<Integer> choose(M2Skin skin) {
            NavigableSet<Integer> present = new TreeSet<>();
            skin.sections().forEach(section -> present.add(section.geoset()));
            List<Integer> wanted = new ArrayList<>(geosets);
            displayGeosets.stream()
                    .filter(id -> present.contains(id) && geosets.stream().noneMatch(asked -> asked / 100 == id / 100))
                    .forEach(wanted::add);
            return allGeosets ? present : Geosets.choose(m2, present, wanted);
        }
    }
}
