package dev.sinew.core.support;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;

/** Who wrote a JSON document, which decides what is forgiven and how a mistake is pointed out. */
public final class JsonDialect {
    /**
     * A person. Keys match in any letter case, a single value stands for a list of one, a key given twice is a mistake,
     * and errors give the line.
     */
    public static final JsonDialect TYPED = new JsonDialect(
            true,
            lenient()
                    .enable(
                            JsonReadFeature.ALLOW_YAML_COMMENTS,
                            JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(
                            StreamReadConstraints.builder().maxNestingDepth(32).build()));

    private static final int BYTES_PER_TOKEN = 64;

    final boolean typed;
    final JsonFactory factory;

    private JsonDialect(boolean typed, JsonFactoryBuilder builder) {
        this.typed = typed;
        factory = builder.build();
    }

    /**
     * A program. A number may stand for a name, and errors give the path, for the document may be one line.
     *
     * @param memoryLimit about how many bytes the parsed values may take
     */
    public static JsonDialect exported(long memoryLimit) {
        return new JsonDialect(
                false,
                lenient()
                        // Exporters write NaN into numbers that nothing reads.
                        .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxNestingDepth(200)
                                .maxStringLength((int) Math.min(memoryLimit / 2, Integer.MAX_VALUE))
                                .maxTokenCount(Math.max(1, memoryLimit / BYTES_PER_TOKEN))
                                .build()));
    }

    private static JsonFactoryBuilder lenient() {
        return new JsonFactoryBuilder()
                // The default pool is a thread-local, which would keep an unloaded plugin's classes.
                .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
                .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA);
    }
}
