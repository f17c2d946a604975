package dev.sinew.viewer.internal.figure;

import dev.sinew.character.Draft;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.BadInputException;
import dev.sinew.core.format.Outfit;
import dev.sinew.core.model.Model;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The model that is being viewed, shared by every page. Thread-safe. */
public final class Subject {
    private final Model model;
    private final Outfit outfit;
    private @Nullable GameCharacter character;

    /** Without a character, one is drafted when first needed, so that opening a model reads none of its clips. */
    public Subject(Model model, @Nullable GameCharacter character, @Nullable Outfit outfit) {
        this.model = model;
        this.character = character;
        this.outfit = outfit == null ? new PlainOutfit(model.parts()) : outfit;
    }

    public Model model() {
        return model;
    }

    /** This subject, with a model that differs only in its clips. */
    public synchronized Subject withModel(Model other) {
        return new Subject(other, character, outfit);
    }

    /** The model with hitboxes and states. Throws {@link BadInputException} if none can be drafted. */
    public synchronized GameCharacter character() {
        if (character == null) {
            character = Draft.of(model).character();
        }
        return character;
    }

    public List<Outfit.Variant> variants() {
        return outfit.variants();
    }

    public Wardrobe newWardrobe() {
        return new Wardrobe(outfit);
    }
}
