package dev.sinew.cli.m2;

import dev.sinew.core.support.Names;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The words for the common types of texture slot. */
final class TextureTypes implements ITypeConverter<Integer> {
    private static final Map<Integer, String> WORDS =
            new TreeMap<>(Map.of(1, "body", 2, "item", 6, "hair", 11, "skin1", 12, "skin2", 13, "skin3"));

    static String describe(int type) {
        return WORDS.containsKey(type) ? type + " (" + WORDS.get(type) + ")" : String.valueOf(type);
    }

    @Override
    public Integer convert(String text) {
        String word = text.strip();
        if (word.matches("[0-9]{1,9}")) {
            return Integer.valueOf(word);
        }
        return WORDS.entrySet().stream()
                .filter(entry -> entry.getValue().equalsIgnoreCase(word))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseThrow(() -> new TypeConversionException(Names.unknown("texture type", word, WORDS.values())));
    }
}
