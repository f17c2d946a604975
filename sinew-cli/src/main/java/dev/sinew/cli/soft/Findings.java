package dev.sinew.cli.soft;

import dev.sinew.cli.common.Output;
import dev.sinew.cli.common.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Named values, to print as a table or as JSON. */
final class Findings {
    private static final int LONGEST_LIST = 20;

    private final Map<String, Object> fields = new LinkedHashMap<>();
    private final Table table = new Table();

    Findings add(String key, String label, Object value) {
        fields.put(key, value);
        table.row(label, text(value));
        return this;
    }

    void print(Output output) {
        output.print(fields, table::toString);
    }

    private static String text(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().limit(LONGEST_LIST).map(Findings::text).collect(Collectors.joining(", "))
                    + (list.size() > LONGEST_LIST ? ", ..." : "");
        }
        return value instanceof Double || value instanceof Float ? Table.format("%.5g", value) : value.toString();
    }
}
