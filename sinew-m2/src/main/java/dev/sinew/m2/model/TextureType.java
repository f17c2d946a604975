package dev.sinew.m2.model;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The common types of texture slot that the game fills from its tables. */
public enum TextureType {
    /** A character's skin. */
    BODY(1, "Body"),
    /** An item, or a character's cape. */
    ITEM(2, "Item"),
    /** A character's hair. */
    HAIR(6, "Hair"),
    /** A creature's first skin. */
    SKIN1(11, "Skin 1"),
    /** A creature's second skin. */
    SKIN2(12, "Skin 2"),
    /** A creature's third skin. */
    SKIN3(13, "Skin 3");

    private final int number;
    private final String title;

    TextureType(int number, String title) {
        this.number = number;
        this.title = title;
    }

    static Optional<TextureType> of(int number) {
        return Stream.of(values()).filter(type -> type.number == number).findFirst();
    }

    /** Returns the number by which files give it. */
    public int number() {
        return number;
    }

    /** Returns the word by which users give it, such as {@code skin1}. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    String title() {
        return title;
    }
}
