package dev.sinew.match.testing;

import dev.sinew.character.Draft;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.sample.Mannequin;

/** The character that tests play with, drafted once. */
public final class Cast {
    public static final GameCharacter MANNEQUIN = Draft.of(Mannequin.create()).character();

    private Cast() {}
}
