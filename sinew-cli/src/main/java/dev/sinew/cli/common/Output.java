package dev.sinew.cli.common;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --json} option, and the one place where a command's result is printed. */
public final class Output {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n]]");

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Option(names = "--json", description = "Print one JSON object instead of a table.")
    boolean json;

    /** Text from a file, with the control characters that would drive a terminal replaced. */
    public static String printable(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }

    /** A JSON object from names and values in turn, in that order. */
    public static Map<String, Object> fields(Object... namesAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return fields;
    }

    /** Whether JSON was asked for. */
    public boolean json() {
        return json;
    }

    /** Prints a record or map as JSON when that was asked for, and otherwise the text. */
    public void print(Object result, Supplier<String> text) {
        PrintWriter out = command.commandLine().getOut();
        if (json) {
            try {
                new ObjectMapper()
                        .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                        .writeValue(out, result);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            out.println();
        } else {
            out.println(printable(text.get().stripTrailing()));
        }
    }

    /** Prints a warning on standard error. */
    public void warn(String message) {
        warn(command, message);
    }

    static void warn(CommandSpec command, String message) {
        command.commandLine().getErr().println("warning: " + printable(message));
    }

    /** Ends the command as bad usage, with exit code 2, unless a condition on its arguments holds. */
    public void require(boolean holds, String problem) {
        if (!holds) {
            throw new ParameterException(command.commandLine(), problem);
        }
    }

    /** Ends the command as bad usage if one of some options was given, which would otherwise be ignored. */
    public void refuse(String because, String... options) {
        for (String option : options) {
            require(!command.commandLine().getParseResult().hasMatchedOption(option), option + " " + because);
        }
    }
}
