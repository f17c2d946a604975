package dev.sinew.character;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Names;
import dev.sinew.core.support.Require;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A JSON value that knows its file, line and name, so that every mistake can be reported where it stands. */
final class Node {
    private static final JsonFactory JSON = JsonFactory.builder()
            // The default pool is a thread-local, which would keep an unloaded plugin's classes.
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(32).build())
            .build();

    private final String file;
    private final int line;
    private final String name;
    private final JsonToken kind;
    private final String text;
    private final List<Node> children = new ArrayList<>();

    private Node(String file, String name, JsonParser parser) throws IOException {
        this.file = file;
        this.name = name;
        line = parser.currentTokenLocation().getLineNr();
        kind = parser.currentToken();
        text = parser.getText();
        while (kind.isStructStart() && !parser.nextToken().isStructEnd()) {
            String key = name;
            if (kind == JsonToken.START_OBJECT) {
                key = parser.currentName();
                parser.nextToken();
            }
            children.add(new Node(file, key, parser));
        }
    }

    static Node parse(String file, byte[] bytes) {
        try (JsonParser parser = JSON.createParser(bytes)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new BadInputException(file, "is not a character file, which is one JSON object");
            }
            Node root = new Node(file, "the file", parser);
            if (parser.nextToken() != null) {
                throw new Node(file, "", parser).mistake("there is more after the closing brace");
            }
            return root;
        } catch (JsonProcessingException e) {
            String where =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + ": ";
            String cause = e.getOriginalMessage().replaceFirst("(?s)(\\s*\\([^(]*\\[Source|: enable `).*", "");
            throw new BadInputException(file, where + "not valid JSON: " + cause, e);
        } catch (IOException e) {
            throw new BadInputException(file, "is not text in UTF-8, UTF-16 or UTF-32", e);
        }
    }

    /** The key that this value has, or that its list has. */
    String name() {
        return name;
    }

    BadInputException mistake(String what) {
        return new BadInputException(file, "line " + line + ": " + what);
    }

    /** Runs a step, and reports at this value whatever the step refuses. */
    <T> T at(Supplier<T> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw mistake(String.valueOf(e.getMessage()));
        } catch (BadInputException e) {
            throw e.file().equals(file) ? e : mistake(String.valueOf(e.getMessage()));
        }
    }

    /** Checks that this is an object with no keys but these, in any letter case. */
    Node allowing(String... keys) {
        Set<Integer> seen = new HashSet<>();
        for (Node child : members()) {
            if (!seen.add(child.at(() -> Names.indexOf("key", child.name, List.of(keys))))) {
                throw child.mistake("\"" + child.name + "\" is given twice");
            }
        }
        return this;
    }

    /** The value of a key. One that is null counts as absent. */
    Optional<Node> find(String key) {
        return members().stream()
                .filter(child -> child.name.equalsIgnoreCase(key) && child.kind != JsonToken.VALUE_NULL)
                .findFirst();
    }

    Node get(String key) {
        return find(key).orElseThrow(() -> mistake(name + " needs \"" + key + "\""));
    }

    List<Node> members() {
        require(kind == JsonToken.START_OBJECT, "an object in braces");
        return children;
    }

    /** The members of the object under a key, if there is one. */
    List<Node> members(String key) {
        return find(key).map(Node::members).orElse(List.of()).stream()
                .filter(child -> child.kind != JsonToken.VALUE_NULL)
                .toList();
    }

    /** The items of the list under a key. A single value stands for a list of one. */
    List<Node> items(String key) {
        return find(key).map(Node::items).orElse(List.of());
    }

    List<Node> items() {
        return kind == JsonToken.START_ARRAY ? children : List.of(this);
    }

    String text() {
        require(kind == JsonToken.VALUE_STRING, "text in quotes");
        return text;
    }

    /** The index of the name that this value gives, or the index that it gives itself. */
    int index(String what, List<String> names) {
        if (kind == JsonToken.VALUE_NUMBER_INT) {
            return at(() -> Require.index(what, (int) number(), names.size()));
        }
        return at(() -> Names.indexOf(what, text(), names));
    }

    /** The valid spelling of the name that this value gives. */
    String oneOf(String what, List<String> names) {
        return names.get(at(() -> Names.indexOf(what, text(), names)));
    }

    double number() {
        require(kind.isNumeric() && Math.abs(Double.parseDouble(text)) <= Float.MAX_VALUE, "a number");
        return Double.parseDouble(text);
    }

    double number(String key, double otherwise) {
        return find(key).map(Node::number).orElse(otherwise);
    }

    double[] numbers(int count) {
        require(items().size() == count, count == 1 ? "one number" : "a list of " + count + " numbers");
        return items().stream().mapToDouble(Node::number).toArray();
    }

    boolean flag(String key, boolean otherwise) {
        return find(key).map(Node::flag).orElse(otherwise);
    }

    private boolean flag() {
        require(kind.isBoolean(), "true or false");
        return kind == JsonToken.VALUE_TRUE;
    }

    private void require(boolean holds, String wanted) {
        if (!holds) {
            String found = kind == JsonToken.START_OBJECT
                    ? "an object"
                    : kind == JsonToken.START_ARRAY
                            ? "a list of " + children.size()
                            : kind == JsonToken.VALUE_STRING ? "\"" + text + "\"" : text;
            throw mistake("\"" + name + "\" must be " + wanted + ", not " + found);
        }
    }
}
