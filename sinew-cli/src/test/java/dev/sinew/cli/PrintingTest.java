package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class PrintingTest {
    private static final String NAME = "a\nb" + (char) 0x9b + "c" + (char) 0x202e + "d";
    private static final String ESCAPED = "a\\nb\\u009bc\\u202ed";

    @TempDir
    Path folder;

    @Test
    void namesStayTextInTablesMessagesAndJson() throws IOException {
        Path model = Files.writeString(
                folder.resolve("odd.gltf"),
                "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"name\":" + new ObjectMapper().writeValueAsString(NAME)
                        + "}]}");
        Run json = sinew("pose", model, "--at", "rest", "--json");

        assertThat(sinew("pose", model, "--at", "rest").out()).contains(ESCAPED);
        assertThat(sinew("crowd", "--clips", NAME).err()).contains(ESCAPED).hasLineCount(1);
        assertThat(sinew("inspect", "--" + NAME).err()).contains(ESCAPED);
        assertThat(json.out()).contains(ESCAPED);
        assertThat(json.json().at("/poses/0/joints/0/name").asText()).isEqualTo(NAME);
    }

    @Test
    @Timeout(60)
    void standardOutputThatCannotBeWrittenIsAFailure() throws IOException {
        for (String command : List.of("inspect", "--help", "completion", "view")) {
            Writer closed = Writer.nullWriter();
            closed.close();
            StringWriter err = new StringWriter();

            assertThat(Sinew.run(new PrintWriter(closed), new PrintWriter(err), command))
                    .as(command)
                    .isOne();
            assertThat(err.toString()).containsOnlyOnce("standard output: cannot be written");
        }
    }
}
