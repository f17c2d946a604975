package dev.sinew.fbx;

import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.support.Decimals;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Gathers what was left out or changed, to give one warning for each kind. */
final class Omissions {
    private static final int NAMES_SHOWN = 4;

    private final Map<String, Set<String>> namesByKind = new LinkedHashMap<>();

    void add(String kind, String name) {
        namesByKind.computeIfAbsent(kind, k -> new LinkedHashSet<>()).add(name);
    }

    void report(ImportOptions options) {
        namesByKind.forEach((kind, names) -> options.warn(kind + ": "
                + names.stream().limit(NAMES_SHOWN).map(Decimals::quote).collect(Collectors.joining(", "))
                + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "")));
    }
}
