package dev.sinew.cli.common;

import dev.sinew.core.support.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Aligned columns of text. A column of numbers is set to the right. */
public final class Table {
    private static final Pattern NUMBER = Pattern.compile("-?[0-9][0-9.,]*%?x?|-?");

    private final List<List<String>> rows = new ArrayList<>();
    private final int headings;

    /** Starts a table, with a row of headings if any are given. */
    public Table(String... headings) {
        this.headings = headings.length == 0 ? 0 : 1;
        if (headings.length > 0) {
            rows.add(List.of(headings));
        }
    }

    /** Formats as {@link String#format} does, the same in every locale. Only the pattern can start a new line. */
    @SuppressWarnings("AnnotateFormatMethod")
    public static String format(String pattern, Object... values) {
        Object[] printable = Arrays.stream(values)
                .map(value -> value instanceof Number ? value : Printable.line(String.valueOf(value)))
                .toArray();
        return String.format(Locale.ROOT, pattern, printable);
    }

    /** Adds a row. */
    public Table row(Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> Printable.line(cell.toString()))
                .toList());
        return this;
    }

    @Override
    public String toString() {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        boolean[] words = new boolean[widths.length];
        for (int r = 0; r < rows.size(); r++) {
            for (int c = 0; c < rows.get(r).size(); c++) {
                String cell = rows.get(r).get(c);
                widths[c] = Math.max(widths[c], cell.length());
                words[c] |= r >= headings && !NUMBER.matcher(cell).matches();
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int c = 0; c < row.size(); c++) {
                String padding = " ".repeat(widths[c] - row.get(c).length());
                line.append(words[c] ? row.get(c) + padding : padding + row.get(c))
                        .append("  ");
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
