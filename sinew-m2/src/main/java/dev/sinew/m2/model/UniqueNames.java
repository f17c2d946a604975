package dev.sinew.m2.model;

import java.util.HashMap;
import java.util.Map;

/** Hands out each name once. A repeat becomes {@code Name.2}, {@code Name.3} and so on; no wanted name has a dot. */
final class UniqueNames {
    private final Map<String, Integer> uses = new HashMap<>();

    String claim(String wanted) {
        int use = uses.merge(wanted, 1, Integer::sum);
        return use == 1 ? wanted : wanted + "." + use;
    }
}
