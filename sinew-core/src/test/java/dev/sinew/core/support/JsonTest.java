package dev.sinew.core.support;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import org.junit.jupiter.api.Test;

class JsonTest {
    @Test
    void anotherFilesFaultKeepsItsWayOutAsPlainText() {
        Json model = Json.parse("hero.json", "{\"model\":1}", JsonDialect.exported(1 << 20))
                .get("model");

        assertThatThrownBy(() -> model.blaming(() -> {
                    throw new BadInputException("a.glb", "is missing.").withRemedy("Copy it.");
                }))
                .hasMessage("hero.json: model: a.glb: is missing. Copy it.");
    }
}
