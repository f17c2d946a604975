package dev.sinew.cli.match;

import dev.sinew.character.CharacterFile;
import dev.sinew.character.Draft;
import dev.sinew.character.GameCharacter;
import dev.sinew.cli.common.ModelOptions;
import dev.sinew.core.BadInputException;
import dev.sinew.core.model.Model;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Opens the character that a match is played with. */
public final class Characters {
    private Characters() {}

    /** Reads a character file, if the name ends in .json, and otherwise drafts one for a model or the mannequin. */
    public static GameCharacter open(@Nullable Path file, ModelOptions models) {
        return file != null && isCharacterFile(file)
                ? CharacterFile.read(file, models::open)
                : draft(file, models).character();
    }

    static boolean isCharacterFile(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    }

    static Draft draft(@Nullable Path file, ModelOptions models) {
        Model model = models.open(file);
        try {
            return Draft.of(model);
        } catch (BadInputException e) {
            throw file != null && e.file().equals(model.name())
                    ? new BadInputException(file.toString(), e.reason(), e)
                    : e;
        }
    }
}
