package dev.sinew.gltf.internal.write;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.Optional;

/** What an export says of itself in {@code asset}, which Sinew writes first. */
public final class Stamp {
    static final String GENERATOR = "Sinew";
    static final String MODEL = "model";

    private Stamp() {}

    /** The model's name from the start of a file: empty text if it records none, and nothing if it is no export. */
    public static Optional<String> modelName(String head) {
        int json = head.indexOf("JSON{\"asset\":");
        if (!head.startsWith("glTF") || json < 0) {
            return Optional.empty();
        }
        String generator = "";
        String model = "";
        try (JsonParser parser = new JsonFactory().createParser(head.substring(head.indexOf(':', json) + 1))) {
            while (model.isEmpty()
                    && parser.nextValue() != null
                    && !parser.getParsingContext().inRoot()) {
                switch (parser.getParsingContext().pathAsPointer().toString()) {
                    case "/generator" -> generator = parser.getText();
                    case "/extras/sinew/" + MODEL -> model = parser.getText();
                    default -> {}
                }
            }
        } catch (IOException e) {
            return Optional.empty();
        }
        return generator.equals(GENERATOR) ? Optional.of(model) : Optional.empty();
    }
}
