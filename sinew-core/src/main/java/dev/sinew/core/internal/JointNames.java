package dev.sinew.core.internal;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Matches the joints of two skeletons by name, through the prefixes that tools add. */
public final class JointNames {
    /** A namespace, or Mixamo's prefix once an exporter has stripped its colon. */
    private static final Pattern NAMESPACE = Pattern.compile("^(.*[:|]|(?i:mixamorig)\\d*)");

    /** The number that some converters put after every name. */
    private static final Pattern SERIAL = Pattern.compile("_\\d{1,6}$");

    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]");

    /** No prefix is looked for beyond this many characters. */
    private static final int LONGEST_PREFIX = 64;

    private JointNames() {}

    /** For each name in {@code from}, the index of its match in {@code to}, or -1. No name is matched twice. */
    public static int[] match(List<String> from, List<String> to) {
        int[] matches = new int[from.size()];
        Arrays.fill(matches, -1);
        List<UnaryOperator<List<String>>> passes = List.of(
                names -> names,
                names -> folded(local(names)),
                names -> folded(withoutSharedPrefix(local(names))),
                names -> folded(withoutSharedPrefix(local(unnumbered(names)))));
        BitSet taken = new BitSet();
        for (UnaryOperator<List<String>> pass : passes) {
            Map<String, Deque<Integer>> free = new HashMap<>();
            List<String> keys = pass.apply(to);
            for (int i = taken.nextClearBit(0); i < keys.size(); i = taken.nextClearBit(i + 1)) {
                free.computeIfAbsent(keys.get(i), key -> new ArrayDeque<>()).add(i);
            }
            List<String> wanted = pass.apply(from);
            for (int i = 0; i < matches.length; i++) {
                Deque<Integer> candidates = free.get(wanted.get(i));
                if (matches[i] < 0 && candidates != null && !candidates.isEmpty()) {
                    matches[i] = candidates.remove();
                    taken.set(matches[i]);
                }
            }
        }
        return matches;
    }

    private static List<String> local(List<String> names) {
        return names.stream()
                .map(name -> NAMESPACE.matcher(name).replaceFirst(""))
                .toList();
    }

    /** Only where most names end so, for "spine_01" and "spine_02" are two joints. */
    private static List<String> unnumbered(List<String> names) {
        List<String> bare = names.stream()
                .map(name -> SERIAL.matcher(name).replaceFirst(""))
                .toList();
        return 2 * names.stream().filter(SERIAL.asPredicate()).count() > names.size() ? bare : names;
    }

    private static List<String> folded(List<String> names) {
        return names.stream()
                .map(name -> PUNCTUATION.matcher(name).replaceAll("").toLowerCase(Locale.ROOT))
                .toList();
    }

    /** Takes off the longest run of whole words that starts more than half of the names, such as "Bip01 ". */
    private static List<String> withoutSharedPrefix(List<String> names) {
        Map<String, Integer> counts = new HashMap<>();
        for (String name : names) {
            for (int end = 1; end < Math.min(name.length(), LONGEST_PREFIX); end++) {
                if (!Character.isLetterOrDigit(name.charAt(end - 1)) || Character.isUpperCase(name.charAt(end))) {
                    counts.merge(name.substring(0, end), 1, Integer::sum);
                }
            }
        }
        String prefix = counts.entrySet().stream()
                .filter(entry -> entry.getValue() > Math.max(names.size() / 2, 1))
                .map(Map.Entry::getKey)
                .max(Comparator.comparingInt(String::length))
                .orElse("");
        return names.stream()
                .map(name -> name.startsWith(prefix) ? name.substring(prefix.length()) : name)
                .toList();
    }
}
