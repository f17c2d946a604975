package dev.sinew.core.support;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Looks names up, and suggests the nearest ones when that fails. */
public final class Names {
    private static final int SUGGESTIONS = 3;

    /** Characters compared when ranking, so that a huge name in a file costs no more than a long one. */
    private static final int COMPARED = 96;

    private Names() {}

    /**
     * The index of the first exact match or, failing that, of the only match in another letter case.
     *
     * @param kind what is named, such as "clip"
     * @throws IllegalArgumentException listing the nearest names
     */
    public static int indexOf(String kind, String wanted, List<String> names) {
        int exact = names.indexOf(wanted);
        if (exact >= 0) {
            return exact;
        }
        int[] loose = IntStream.range(0, names.size())
                .filter(i -> names.get(i).equalsIgnoreCase(wanted))
                .toArray();
        if (loose.length == 1) {
            return loose[0];
        }
        throw new IllegalArgumentException(unknown(kind, wanted, names));
    }

    /** Text such as {@code no clip "Runing"; the nearest are "Running_A", "Running_B"}. */
    public static String unknown(String kind, String wanted, Collection<String> names) {
        List<String> nearest = nearest(wanted, names);
        return Printable.line("no " + kind + " \"" + wanted + "\"; "
                + (nearest.isEmpty()
                        ? "there are none"
                        : (nearest.size() == 1 ? "the nearest is \"" : "the nearest are \"")
                                + String.join("\", \"", nearest) + "\""));
    }

    /** Up to three of the names, nearest first. Those that contain the wanted text come before the rest. */
    public static List<String> nearest(String wanted, Collection<String> names) {
        String key = folded(wanted);
        Map<String, Integer> ranks = new LinkedHashMap<>();
        for (String name : names) {
            String other = folded(name);
            ranks.put(name, editDistance(key, other) + (other.contains(key) ? 0 : COMPARED));
        }
        return ranks.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .limit(SUGGESTIONS)
                .map(Map.Entry::getKey)
                .toList();
    }

    private static String folded(String name) {
        return name.substring(0, Math.min(name.length(), COMPARED)).toLowerCase(Locale.ROOT);
    }

    private static int editDistance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
