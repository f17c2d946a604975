package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** One run of the command, in this JVM. */
public record Run(int exit, String out, String err) {
    public static Run sinew(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Sinew.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Arrays.stream(args).map(Object::toString).toArray(String[]::new));
        return new Run(exit, out.toString(), err.toString());
    }

    /** The output of a run that must have succeeded. */
    public JsonNode json() throws IOException {
        assertThat(exit).as(err).isZero();
        return new ObjectMapper().readTree(out);
    }
}
